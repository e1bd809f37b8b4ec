#include "experiments/dmpa/step_law.h"

#include "networks/dmpa/params.h"

static const pav_model *step_model(void) {
    static pav_model_source source = {
        .path = "verify/claims/dmpa/parts/step.claims",
        .inputs = "red_in red_out red_nodes blue_nodes t",
        .outputs = "gain_in gain_out gain_red gain_blue both_in_out both_in_red both_in_blue "
                   "both_out_red both_out_blue both_red_blue",
    };
    return pav_model_load(&source);
}

size_t pav_step_both(int i, int j) {
    static const size_t outputs[PAV_STEP_COUNTS][PAV_STEP_COUNTS] = {
        {0, 4, 5, 6}, {4, 1, 7, 8}, {5, 7, 2, 9}, {6, 8, 9, 3}};
    return outputs[i][j];
}

const char *pav_step_output_name(size_t output) {
    return step_model()->output_names[output];
}

pav_step_evaluator pav_step_evaluator_make(const pav_dmpa_params *params, size_t outputs,
                                           pav_arith arith) {
    const pav_model *model = step_model();
    pav_pool *pool = pav_pool_new(model->pool);
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, params);
    const pav_expr *names[PAV_DMPA_PARAM_COUNT], *values[PAV_DMPA_PARAM_COUNT];
    for (int i = 0; i < PAV_DMPA_PARAM_COUNT; i++) {
        names[i] = pav_formulas_find(model->formulas, slots[i].name);
        values[i] = pav_expr_rational(pool, slots[i].value);
    }
    const pav_expr *roots[PAV_STEP_OUTPUTS];
    for (size_t i = 0; i < outputs; i++)
        roots[i] =
            pav_expr_substitute(pool, model->outputs[i], names, values, PAV_DMPA_PARAM_COUNT);
    return (pav_step_evaluator){
        pool, pav_evaluator_new(arith, roots, outputs, model->inputs, PAV_STEP_INPUTS)};
}

void pav_step_evaluator_clear(pav_step_evaluator *law) {
    pav_evaluator_free(law->evaluator);
    pav_pool_free(law->pool);
}
