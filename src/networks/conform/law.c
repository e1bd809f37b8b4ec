#include "networks/conform/law.h"

#include "base/rational.h"

/* Within these bounds no product of a step's law overflows or underflows. The simulators round
 * their own parameters, so that a fault there shows here. */
static double round_within_range(mpq_srcptr value, bool *in_range) {
    double rounded = pav_rational_nearest_double(value);
    *in_range &= mpq_sgn(value) == 0 || (rounded >= 1e-100 && rounded <= 1e100);
    return rounded;
}

static double round_complement(mpq_srcptr chance, bool *in_range) {
    pav_scoped(mpq) complement;
    mpq_init(complement);
    mpq_set_ui(complement, 1, 1);
    mpq_sub(complement, complement, chance);
    return round_within_range(complement, in_range);
}

static pav_status set_growth(pav_step_law *law, mpq_srcptr new_source, mpq_srcptr new_target,
                             mpq_srcptr delta_in, mpq_srcptr delta_out, bool in_range,
                             pav_error *error) {
    pav_scoped(mpq) birth;
    mpq_init(birth);
    mpq_add(birth, new_source, new_target);
    law->event[PAV_SOURCE_IS_NEW] = round_within_range(new_source, &in_range);
    law->event[PAV_TARGET_IS_NEW] = round_within_range(new_target, &in_range);
    law->event[PAV_NO_NEW_NODE] = round_complement(birth, &in_range);
    law->delta[PAV_IN] = round_within_range(delta_in, &in_range);
    law->delta[PAV_OUT] = round_within_range(delta_out, &in_range);
    return in_range ? PAV_OK
                    : pav_fail(error, PAV_LIMIT,
                               "conform needs each delta and each chance to be 0, or between "
                               "1e-100 and 1e100");
}

pav_status pav_step_law_of_pa(pav_step_law *law, const pav_pa_params *params, pav_error *error) {
    PAV_TRY(pav_pa_params_check(params, error));
    *law = (pav_step_law){.birth[PAV_RED] = 1};
    for (int kind = 0; kind < PAV_STEP_KINDS; kind++)
        law->accept[kind][PAV_RED][PAV_RED] = 1;
    return set_growth(law, params->alpha, params->gamma, params->delta_in, params->delta_out, true,
                      error);
}

pav_status pav_step_law_of_dmpa(pav_step_law *law, const pav_dmpa_params *params,
                                pav_error *error) {
    PAV_TRY(pav_dmpa_params_check(params, error));
    bool in_range = true;
    law->grouped = true;
    law->birth[PAV_RED] = round_within_range(params->r, &in_range);
    law->birth[PAV_BLUE] = round_complement(params->r, &in_range);
    for (int kind = 0; kind < PAV_STEP_KINDS; kind++)
        for (int follower = 0; follower < 2; follower++) {
            mpq_srcptr rho = follower == PAV_RED ? params->rho_red[kind] : params->rho_blue[kind];
            law->accept[kind][follower][follower] = round_within_range(rho, &in_range);
            law->accept[kind][follower][1 - follower] = round_complement(rho, &in_range);
        }
    return set_growth(law, params->p, params->q, params->delta_in, params->delta_out, in_range,
                      error);
}
