#include "experiments/dmpa/step_law.h"

#include "base/rational.h"
#include "base/vector.h"
#include "dmpa/params.h"

#include <string.h>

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

pav_step_law pav_step_law_make(const pav_dmpa_params *params, size_t outputs, pav_arith arith) {
    const pav_model *model = step_model();
    pav_pool *pool = pav_pool_new(model->pool);
    pav_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, params);
    const pav_expr *names[PAV_DMPA_PARAM_COUNT], *values[PAV_DMPA_PARAM_COUNT];
    for (int i = 0; i < PAV_DMPA_PARAM_COUNT; i++) {
        names[i] = pav_document_find(model->document, slots[i].name);
        values[i] = pav_expr_rational(pool, slots[i].value);
    }
    const pav_expr *roots[PAV_STEP_OUTPUTS];
    for (size_t i = 0; i < outputs; i++)
        roots[i] =
            pav_expr_substitute(pool, model->outputs[i], names, values, PAV_DMPA_PARAM_COUNT);
    return (pav_step_law){pool,
                          pav_evaluator_new(arith, roots, outputs, model->inputs, PAV_STEP_INPUTS)};
}

void pav_step_law_clear(pav_step_law *law) {
    pav_evaluator_free(law->evaluator);
    pav_pool_free(law->pool);
}

typedef double block[PAV_BLOCK_SIZE];

static void block_zero(void *value, G_GNUC_UNUSED pav_arith *arith) {
    memset(value, 0, sizeof(block));
}

static void block_set_rational(void *out, mpq_srcptr value, G_GNUC_UNUSED pav_arith *arith) {
    double nearest = pav_rational_nearest_double(value), *lanes = out;
    for (int i = 0; i < PAV_BLOCK_SIZE; i++)
        lanes[i] = nearest;
}

/* The step law branches on parameters alone, which are the same in every lane. */
static pav_signs block_signs(const void *value, G_GNUC_UNUSED pav_arith *arith) {
    double first = *(const double *)value;
    return pav_sign_of((first > 0) - (first < 0));
}

static pav_outcome block_set(void *out, const void *a, G_GNUC_UNUSED pav_arith *arith) {
    memcpy(out, a, sizeof(block));
    return PAV_DEFINED;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator */
#define BLOCK_OPERATION(name, sign)                                                                \
    PAV_VECTOR_CLONES static pav_outcome name(void *restrict out, const void *a, const void *b,    \
                                              G_GNUC_UNUSED pav_arith *arith) {                    \
        for (int i = 0; i < PAV_BLOCK_SIZE; i++)                                                   \
            ((double *)out)[i] = ((const double *)a)[i] sign((const double *)b)[i];                \
        return PAV_DEFINED;                                                                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

BLOCK_OPERATION(block_add, +)
BLOCK_OPERATION(block_sub, -)
BLOCK_OPERATION(block_mul, *)
BLOCK_OPERATION(block_div, /)

pav_arith pav_arith_block(void) {
    static const pav_methods methods = {.size = sizeof(block),
                                        .init = block_zero,
                                        .clear = block_zero,
                                        .set_rational = block_set_rational,
                                        .signs = block_signs,
                                        .set = block_set,
                                        .add = block_add,
                                        .sub = block_sub,
                                        .mul = block_mul,
                                        .div = block_div};
    return (pav_arith){.methods = &methods};
}
