#include "networks/dmpa/solve/solver.h"

#define BINARY(op, a, b) pav_expr_binary(pool, PAV_OP_##op, a, b)

/* The model has few denominators, so each is inverted once and then multiplied by. */
static const pav_expr *share_reciprocal(G_GNUC_UNUSED const pav_expr *old, const pav_expr *e,
                                        void *pool) {
    return e->op == PAV_OP_DIV ? BINARY(MUL, e->a, BINARY(DIV, pav_expr_integer(pool, 1), e->b))
                               : e;
}

static void derive_formulas(pav_fixed_model *model, const pav_model *reference) {
    pav_pool *pool = model->pool;
    const pav_expr *outputs[PAV_DMPA_OUTPUT_COUNT], **formulas = model->formulas;
    for (size_t i = 0; i < PAV_DMPA_OUTPUT_COUNT; i++)
        outputs[i] = pav_expr_rewrite(pool, reference->outputs[i], share_reciprocal, pool);
    const pav_expr *one = pav_expr_integer(pool, 1), **j = outputs + PAV_DMPA_J;
    for (int axis = 0; axis < 2; axis++) {
        const pav_expr *theta = reference->inputs[PAV_DMPA_THETA + axis];
        formulas[PAV_FIXED_THETA_IN + axis] = theta;
        formulas[PAV_FIXED_LEADING_EIGENVALUE + axis] = BINARY(ADD, j[0], j[3]);
        formulas[PAV_FIXED_RESIDUAL + axis] = BINARY(SUB, outputs[PAV_DMPA_F + axis], theta);
    }
    for (int i = 0; i < 4; i++) {
        const pav_expr *alpha = outputs[PAV_DMPA_ALPHA + i];
        formulas[PAV_FIXED_J_IN_IN + i] = j[i];
        formulas[PAV_FIXED_ALPHA_IN_RED + i] = alpha;
        formulas[PAV_FIXED_EXPONENT_IN_RED + i] = BINARY(ADD, one, BINARY(DIV, one, alpha));
    }
    const pav_expr *skew = BINARY(SUB, j[0], j[3]), *cross = BINARY(MUL, j[1], j[2]);
    formulas[PAV_FIXED_DISCRIMINANT] =
        BINARY(ADD, BINARY(MUL, skew, skew), BINARY(MUL, pav_expr_integer(pool, 4), cross));
    formulas[PAV_FIXED_CEILING_MARGIN] = BINARY(
        SUB,
        BINARY(SUB, formulas[PAV_FIXED_EXPONENT_IN_BLUE], formulas[PAV_FIXED_EXPONENT_OUT_BLUE]),
        BINARY(SUB, formulas[PAV_FIXED_EXPONENT_IN_RED], formulas[PAV_FIXED_EXPONENT_OUT_RED]));
}

/* Adds to the inputs each operand that is free of theta, of a node that is not. */
static void find_constant_parts(pav_fixed_model *model) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(model->formulas, PAV_FIXED_FORMULA_COUNT);
    g_autofree bool *varies = g_new0(bool, pav_pool_size(model->pool));
    for (int axis = 0; axis < 2; axis++) {
        varies[model->formulas[PAV_FIXED_THETA_IN + axis]->id] = true;
        g_ptr_array_add(model->inputs, (void *)model->formulas[PAV_FIXED_THETA_IN + axis]);
    }
    for (guint i = 0; i < nodes->len; i++) {
        const pav_expr *node = nodes->pdata[i], *operands[] = {node->a, node->b, node->c};
        for (int k = 0; k < 3; k++)
            varies[node->id] |= operands[k] && varies[operands[k]->id];
        for (int k = 0; varies[node->id] && k < 3; k++) {
            const pav_expr *part = operands[k];
            if (part && !varies[part->id] && !part->value &&
                !g_ptr_array_find(model->inputs, part, NULL))
                g_ptr_array_add(model->inputs, (void *)part);
        }
    }
}

void pav_fixed_model_init(pav_fixed_model *model) {
    const pav_model *reference = pav_dmpa_reference();
    model->pool = pav_pool_new(reference->pool);
    model->inputs = g_ptr_array_new();
    derive_formulas(model, reference);
    find_constant_parts(model);
    model->constants =
        pav_evaluator_new(pav_arith_rational(), (const pav_expr **)model->inputs->pdata + 2,
                          model->inputs->len - 2, reference->inputs, PAV_DMPA_PARAM_COUNT);
}

void pav_fixed_model_clear(pav_fixed_model *model) {
    pav_evaluator_free(model->constants);
    g_ptr_array_unref(model->inputs);
    pav_pool_free(model->pool);
}

pav_evaluator *pav_fixed_model_evaluator(const pav_fixed_model *model, pav_arith arith,
                                         pav_fixed_purpose purpose) {
    static const size_t first[] = {PAV_FIXED_RESIDUAL, PAV_FIXED_J_IN_IN, 0, 0};
    static const size_t count[] = {2, 4, PAV_FIXED_FORMULA_COUNT, PAV_FIXED_FORMULA_COUNT};
    const pav_expr *roots[PAV_FIXED_FORMULA_COUNT];
    for (int i = 0; i < PAV_FIXED_FORMULA_COUNT; i++)
        roots[i] = purpose != PAV_FOR_RATES || pav_fixed_is_among_rates(i)
                       ? model->formulas[i]
                       : pav_expr_integer(model->pool, 0);
    return pav_evaluator_new(arith, roots + first[purpose], count[purpose],
                             (const pav_expr **)model->inputs->pdata, model->inputs->len);
}

void pav_fixed_model_load(pav_evaluator *evaluator, const pav_fixed_model *model) {
    for (guint i = 2; i < model->inputs->len; i++)
        pav_evaluator_set_rational(evaluator, i,
                                   pav_evaluator_root(model->constants, i - 2)->value);
}
