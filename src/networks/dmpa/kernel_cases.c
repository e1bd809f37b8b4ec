/* The closed forms (11) to (14) in double precision, rearranged so that nothing cancels.
 * proofs-notes/double-kernels.md gives each rearrangement. */
#include <paverify/formulas_d.h>

#include "base/doubles.h"
#include "networks/dmpa/reference.h"

static pav_dmpa_limit_d colour_blind(double r, double rate_in, double rate_out) {
    return (pav_dmpa_limit_d){{r, r}, {{rate_in, rate_out}, {rate_in, rate_out}}};
}

static pav_dmpa_limit_d unbiased(double r, double p, double q, double delta) {
    double total = 1 + (p + q) * delta;
    return colour_blind(r, pav_complement(q, p) / total, pav_complement(p, q) / total);
}

static pav_dmpa_limit_d heterophilic(double r, double p, double delta) {
    double q = 1 - p, b = 1 - r;
    double in = q * r + p * b, out = p * r + q * b;
    return (pav_dmpa_limit_d){
        {in, out},
        {{pav_chance_over(p * b, in + r * delta), pav_chance_over(q * b, out + r * delta)},
         {pav_chance_over(p * r, out + b * delta), pav_chance_over(q * r, in + b * delta)}}};
}

static pav_dmpa_limit_d mixed(double r, double p, double q, double delta) {
    double births = p + q, offset = births * delta, total = 1 + offset;
    double to_blue = p * (1 - r);
    double rate = (MAX(pav_one_minus_sum(p, q), 0) + p * r) / total;
    double gap = ((q + to_blue) + offset) / total; /* 1 - rate */
    double not_p = pav_complement(p, q), out = not_p + p * r;
    double late_followers = to_blue == 0 ? 0 : (p / births) * (gap / (1 + delta));
    return (pav_dmpa_limit_d){
        {births == 0 ? NAN : r * ((q + offset * rate) / gap), out},
        {{rate, pav_chance_over(not_p, out + r * offset)}, {rate + late_followers, 0}}};
}

pav_status pav_dmpa_case_d(pav_dmpa_limit_d *limit, pav_dmpa_case special, double r, double p,
                           double q, double delta, pav_error *error) {
    PAV_TRY(pav_require_probability_d("r", r, error));
    PAV_TRY(pav_require_probability_d("p", p, error));
    PAV_TRY(pav_require_positive_d("delta", delta, error));
    if (pav_dmpa_case_reads_q(special)) {
        PAV_TRY(pav_require_probability_d("q", q, error));
        PAV_TRY(pav_require_probability_d("p + q", p + q, error));
    }
    if (special == PAV_CASE_UNBIASED)
        *limit = unbiased(r, p, q, delta);
    else if (special == PAV_CASE_HOMOPHILIC)
        *limit = colour_blind(r, p / (1 + delta), (1 - p) / (1 + delta));
    else if (special == PAV_CASE_HETEROPHILIC)
        *limit = heterophilic(r, p, delta);
    else
        *limit = mixed(r, p, q, delta);
    if (isnan(limit->theta[PAV_IN]))
        return pav_fail(error, PAV_UNDEFINED, "with p + q = 0, every theta_in is a fixed point");
    return PAV_OK;
}
