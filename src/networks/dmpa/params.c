#include "networks/dmpa/params.h"

#include <paverify/solve.h>

#include "base/arith/enclosed.h"
#include "base/rational.h"

enum { PROBABILITY_COUNT = 9 };

void pav_dmpa_slots(pav_param_slot slots[PAV_DMPA_PARAM_COUNT], const pav_dmpa_params *params) {
    static const char *const red[] = {"rho_red1", "rho_red2", "rho_red3"};
    static const char *const blue[] = {"rho_blue1", "rho_blue2", "rho_blue3"};
    pav_dmpa_params *places = (pav_dmpa_params *)params;
    slots[0] = (pav_param_slot){.name = "r", .value = places->r};
    slots[1] = (pav_param_slot){.name = "p", .value = places->p};
    slots[2] = (pav_param_slot){.name = "q", .value = places->q};
    for (int e = 0; e < 3; e++) {
        slots[3 + e] =
            (pav_param_slot){.name = red[e], .family = "rho_red", .value = places->rho_red[e]};
        slots[6 + e] =
            (pav_param_slot){.name = blue[e], .family = "rho_blue", .value = places->rho_blue[e]};
    }
    slots[9] = (pav_param_slot){.name = "delta_in", .family = "delta", .value = places->delta_in};
    slots[10] =
        (pav_param_slot){.name = "delta_out", .family = "delta", .value = places->delta_out};
}

static void for_each_value(pav_dmpa_params *params, void (*action)(mpq_ptr)) {
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, params);
    for (int i = 0; i < PAV_DMPA_PARAM_COUNT; i++)
        action(slots[i].value);
}

void pav_dmpa_params_init(pav_dmpa_params *params) {
    for_each_value(params, mpq_init);
}

void pav_dmpa_params_clear(pav_dmpa_params *params) {
    for_each_value(params, mpq_clear);
}

static pav_status check_domain(const pav_param_slot *slots, int count,
                               const pav_dmpa_params *params, pav_error *error) {
    for (int i = 0; i < count; i++) {
        const char *name = slots[i].set_by ? slots[i].set_by : slots[i].name;
        PAV_TRY(i < PROBABILITY_COUNT ? pav_require_probability(name, slots[i].value, error)
                                      : pav_require_not_negative(name, slots[i].value, error));
    }
    pav_scoped(mpq) births;
    mpq_init(births);
    mpq_add(births, params->p, params->q);
    return pav_require_probability("p + q", births, error);
}

pav_status pav_dmpa_params_check(const pav_dmpa_params *params, pav_error *error) {
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, params);
    return check_domain(slots, PAV_DMPA_PARAM_COUNT, params, error);
}

long pav_dmpa_param_bits(mpq_srcptr value) {
    return (long)MAX(mpz_sizeinbase(mpq_numref(value), 2), mpz_sizeinbase(mpq_denref(value), 2));
}

pav_status pav_dmpa_check_for_algebra(const pav_dmpa_params *params, bool without_deltas,
                                      pav_error *error) {
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, params);
    int count = without_deltas ? PROBABILITY_COUNT : PAV_DMPA_PARAM_COUNT;
    PAV_TRY(check_domain(slots, count, params, error));
    if (mpq_sgn(params->p) == 0 && mpq_sgn(params->q) == 0)
        return pav_fail(error, PAV_UNDEFINED,
                        "p + q = 0: no node is ever born, so delta has no effect and the limit is "
                        "random");
    for (int i = 0; i < count; i++)
        if (pav_dmpa_param_bits(slots[i].value) > PAV_SOLVE_MAX_PARAM_BITS)
            return pav_fail(error, PAV_LIMIT,
                            "%s is too long: its numerator and denominator may have %d bits each "
                            "(about 1200 digits)",
                            slots[i].name, PAV_SOLVE_MAX_PARAM_BITS);
    return PAV_OK;
}

/* Only event 1 can have a denominator that is zero throughout, and only in these two ways. */
pav_status pav_dmpa_refuse_endless(const pav_dmpa_params *params, pav_error *error) {
    bool red = mpq_sgn(params->rho_red[0]) == 0;
    return pav_fail(error, PAV_UNDEFINED,
                    "with rho_red = %d and rho_blue = %d nobody follows a %s newcomer, so event 1 "
                    "never ends and F is undefined",
                    !red, red, red ? "red" : "blue");
}

pav_status pav_dmpa_params_set(pav_dmpa_params *params, const pav_setting *settings, size_t count,
                               pav_error *error) {
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, params);
    PAV_TRY(pav_settings_assign(slots, PAV_DMPA_PARAM_COUNT, settings, count, error));
    return check_domain(slots, PAV_DMPA_PARAM_COUNT, params, error);
}

pav_status pav_dmpa_params_parse(pav_dmpa_params *params, const char *text, pav_error *error) {
    g_autoptr(GArray) settings = pav_settings_new();
    PAV_TRY(pav_settings_parse(settings, text, error));
    return pav_dmpa_params_set(params, pav_settings_data(settings), settings->len, error);
}

void pav_dmpa_params_get_d(pav_dmpa_params_d *rounded, const pav_dmpa_params *params) {
    PAV_DEFAULT_MPFR;
    rounded->r = pav_rational_nearest_double(params->r);
    rounded->p = pav_rational_nearest_double(params->p);
    rounded->q = pav_rational_nearest_double(params->q);
    for (int e = 0; e < 3; e++) {
        rounded->rho_red[e] = pav_rational_nearest_double(params->rho_red[e]);
        rounded->rho_blue[e] = pav_rational_nearest_double(params->rho_blue[e]);
    }
    rounded->delta_in = pav_rational_nearest_double(params->delta_in);
    rounded->delta_out = pav_rational_nearest_double(params->delta_out);
}
