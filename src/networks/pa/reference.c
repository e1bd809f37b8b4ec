#include "networks/pa/reference.h"

const pav_model *pav_pa_reference(void) {
    static pav_model_source source = {
        .path = "verify/models/pa.claims",
        .inputs = "alpha beta delta_in delta_out",
        .outputs = "c1 c2",
    };
    return pav_model_load(&source);
}

void pav_pa_point(mpq_srcptr point[PAV_PA_INPUT_COUNT], const pav_pa_params *params) {
    point[PAV_PA_ALPHA] = params->alpha;
    point[PAV_PA_BETA] = params->beta;
    point[PAV_PA_DELTA_IN] = params->delta_in;
    point[PAV_PA_DELTA_OUT] = params->delta_out;
}

pav_status pav_pa_rates_exact(mpq_ptr c1, mpq_ptr c2, const pav_pa_params *params,
                              pav_error *error) {
    PAV_TRY(pav_pa_params_check(params, error));
    const pav_model *model = pav_pa_reference();
    mpq_srcptr point[PAV_PA_INPUT_COUNT];
    pav_pa_point(point, params);
    g_autoptr(pav_evaluator) evaluator = pav_model_evaluator(model, pav_arith_rational());
    if (pav_model_run(evaluator, model, point) != PAV_DEFINED)
        return pav_fail(error, PAV_LIMIT, "c1 and c2 would have more than %d bits",
                        PAV_MAX_RATIONAL_BITS);
    mpq_set(c1, pav_evaluator_root(evaluator, PAV_PA_C1)->value);
    mpq_set(c2, pav_evaluator_root(evaluator, PAV_PA_C2)->value);
    return PAV_OK;
}
