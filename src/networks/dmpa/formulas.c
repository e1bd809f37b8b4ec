/* DMPA's formulas from exact parameters, correctly rounded. */
#include <paverify/formulas.h>

#include "base/rational.h"
#include "claims/document/round.h"
#include "networks/dmpa/reference.h"

static bool is_probability(mpq_srcptr value) {
    return pav_require_probability("", value, NULL) == PAV_OK;
}

static int round_output(mpfr_ptr out, size_t output, const pav_dmpa_params *params,
                        mpq_srcptr theta_in, mpq_srcptr theta_out, mpfr_rnd_t rounding) {
    if (pav_dmpa_params_check(params, NULL) != PAV_OK || !is_probability(theta_in) ||
        !is_probability(theta_out))
        return pav_round_undefined(out);
    const pav_model *model = pav_dmpa_reference();
    mpq_srcptr point[PAV_DMPA_INPUT_COUNT];
    pav_dmpa_point(point, params, theta_in, theta_out);
    return pav_round_formula(out, model->outputs[output], model, point, rounding);
}

int pav_dmpa_map(mpfr_ptr out, pav_direction direction, const pav_dmpa_params *params,
                 mpq_srcptr theta_in, mpq_srcptr theta_out, mpfr_rnd_t rounding) {
    return round_output(out, PAV_DMPA_F + direction, params, theta_in, theta_out, rounding);
}

int pav_dmpa_jacobian(mpfr_ptr out, pav_direction row, pav_direction column,
                      const pav_dmpa_params *params, mpq_srcptr theta_in, mpq_srcptr theta_out,
                      mpfr_rnd_t rounding) {
    return round_output(out, PAV_DMPA_J + 2 * row + column, params, theta_in, theta_out, rounding);
}

int pav_dmpa_rate(mpfr_ptr out, pav_group group, pav_direction direction,
                  const pav_dmpa_params *params, mpq_srcptr theta_in, mpq_srcptr theta_out,
                  mpfr_rnd_t rounding) {
    return round_output(out, PAV_DMPA_ALPHA + 2 * group + direction, params, theta_in, theta_out,
                        rounding);
}

static int round_case(mpfr_ptr out, size_t output, pav_dmpa_case special, mpq_srcptr r,
                      mpq_srcptr p, mpq_srcptr q, mpq_srcptr delta, mpfr_rnd_t rounding) {
    pav_scoped(mpq) zero;
    pav_scoped(mpq) births;
    mpq_inits(zero, births, NULL);
    q = pav_dmpa_case_reads_q(special) ? q : zero;
    mpq_add(births, p, q);
    if (!is_probability(r) || !is_probability(p) || !is_probability(q) || !is_probability(births) ||
        mpq_sgn(delta) <= 0)
        return pav_round_undefined(out);
    const pav_model *model = pav_dmpa_case_reference(special);
    const mpq_srcptr point[] = {r, p, q, delta};
    return pav_round_formula(out, model->outputs[output], model, point, rounding);
}

int pav_dmpa_case_theta(mpfr_ptr out, pav_direction direction, pav_dmpa_case special, mpq_srcptr r,
                        mpq_srcptr p, mpq_srcptr q, mpq_srcptr delta, mpfr_rnd_t rounding) {
    return round_case(out, PAV_CASE_THETA + direction, special, r, p, q, delta, rounding);
}

int pav_dmpa_case_rate(mpfr_ptr out, pav_group group, pav_direction direction,
                       pav_dmpa_case special, mpq_srcptr r, mpq_srcptr p, mpq_srcptr q,
                       mpq_srcptr delta, mpfr_rnd_t rounding) {
    return round_case(out, PAV_CASE_ALPHA + 2 * group + direction, special, r, p, q, delta,
                      rounding);
}
