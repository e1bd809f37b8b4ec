/* c1, c2 and the regimes in double precision; see proofs-notes/double-kernels.md. */
#include <paverify/formulas_d.h>

#include "base/doubles.h"

#include <float.h>

static pav_status check_domain(const pav_pa_params_d *params, pav_error *error) {
    PAV_TRY(pav_require_probability_d("alpha", params->alpha, error));
    PAV_TRY(pav_require_probability_d("beta", params->beta, error));
    PAV_TRY(pav_require_probability_d("alpha + beta", params->alpha + params->beta, error));
    if (params->beta == 1)
        return pav_refuse_double("beta", 1, "must be below 1, or no node is ever born", error);
    PAV_TRY(pav_require_positive_d("delta_in", params->delta_in, error));
    return pav_require_positive_d("delta_out", params->delta_out, error);
}

static double rate_in(const pav_pa_params_d *params) {
    const double alpha = params->alpha, beta = params->beta;
    return (alpha + beta) / (1 + params->delta_in * pav_complement(beta, alpha));
}

static double rate_out(const pav_pa_params_d *params) {
    const double alpha = params->alpha, beta = params->beta;
    return pav_complement(alpha, beta) / (1 + params->delta_out * pav_complement(beta, alpha));
}

pav_status pav_pa_rates_d(double *c1, double *c2, const pav_pa_params_d *params, pav_error *error) {
    PAV_TRY(check_domain(params, error));
    *c1 = rate_in(params);
    *c2 = rate_out(params);
    return PAV_OK;
}

/* How far rounding, of the parameters and in the formulas above, can have moved a rate. */
static double uncertainty(double rate, double delta, double beta) {
    double through_beta = delta / (1 + delta * (1 - beta));
    return DBL_EPSILON * (2 + rate * (4 + 2 * through_beta));
}

pav_status pav_pa_classify_d(pav_pa_regime *regime, const pav_pa_params_d *params,
                             pav_error *error) {
    PAV_TRY(check_domain(params, error));
    double c1 = rate_in(params), c2 = rate_out(params), sum = c1 + c2;
    double margin = uncertainty(c1, params->delta_in, params->beta) +
                    uncertainty(c2, params->delta_out, params->beta);
    if (fabs(sum - 1) <= margin || fabs(sum - 5.0 / 3) <= margin)
        return pav_fail(error, PAV_LIMIT,
                        "c1 + c2 is within rounding of %s: only exact parameters can decide",
                        fabs(sum - 1) <= margin ? "1" : "5/3");
    regime->pair = sum < 1 ? PAV_PAIR_FINITE : PAV_PAIR_POLYNOMIAL;
    regime->below_five_thirds = sum < 5.0 / 3;
    return PAV_OK;
}
