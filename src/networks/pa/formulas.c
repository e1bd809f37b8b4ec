/* c1, c2 and the regimes from exact parameters. */
#include <paverify/formulas.h>

#include "base/rational.h"
#include "claims/document/round.h"
#include "networks/pa/reference.h"

static int round_rate(mpfr_ptr out, size_t rate, const pav_pa_params *params, mpfr_rnd_t rounding) {
    if (pav_pa_params_check(params, NULL) != PAV_OK)
        return pav_round_undefined(out);
    mpq_srcptr point[PAV_PA_INPUT_COUNT];
    pav_pa_point(point, params);
    const pav_model *model = pav_pa_reference();
    return pav_round_formula(out, model->outputs[rate], model, point, rounding);
}

int pav_pa_c1(mpfr_ptr out, const pav_pa_params *params, mpfr_rnd_t rounding) {
    return round_rate(out, PAV_PA_C1, params, rounding);
}

int pav_pa_c2(mpfr_ptr out, const pav_pa_params *params, mpfr_rnd_t rounding) {
    return round_rate(out, PAV_PA_C2, params, rounding);
}

pav_status pav_pa_classify(pav_pa_regime *regime, const pav_pa_params *params, pav_error *error) {
    pav_scoped(mpq) sum;
    pav_scoped(mpq) c2;
    mpq_inits(sum, c2, NULL);
    PAV_TRY(pav_pa_rates_exact(sum, c2, params, error));
    mpq_add(sum, sum, c2);
    int side = mpq_cmp_ui(sum, 1, 1);
    regime->pair = side < 0   ? PAV_PAIR_FINITE
                   : side > 0 ? PAV_PAIR_POLYNOMIAL
                              : PAV_PAIR_LOGARITHMIC;
    regime->below_five_thirds = mpq_cmp_ui(sum, 5, 3) < 0;
    return PAV_OK;
}

const char *pav_pair_regime_name(pav_pair_regime regime) {
    static const char *const names[] = {"finite", "logarithmic", "polynomial"};
    return names[regime];
}
