#include "numerics/accuracy/condition.h"

#include "claims/lower/derivative.h"
typedef struct {
    const pav_expr *formula;
    pav_model model;
    pav_oracle *oracle;
} number;

struct pav_condition {
    const pav_model *model;
    pav_pool *pool;
    number *numbers; /* by output, each made when first needed */
};

pav_condition *pav_condition_new(const pav_model *model) {
    pav_condition *condition = g_new(pav_condition, 1);
    *condition =
        (pav_condition){model, pav_pool_new(model->pool), g_new0(number, model->output_count)};
    return condition;
}

void pav_condition_free(pav_condition *condition) {
    if (!condition)
        return;
    for (size_t o = 0; o < condition->model->output_count; o++)
        pav_oracle_free(condition->numbers[o].oracle);
    pav_pool_free(condition->pool);
    g_free(condition->numbers);
    g_free(condition);
}

/* 1 is added, so that a number near 0 need not be settled to its last digit. */
static const pav_expr *one_plus_number(pav_pool *pool, const pav_model *model, size_t output) {
    const pav_expr *f = model->outputs[output], *size = pav_expr_unary(pool, PAV_OP_ABS, f);
    const pav_expr *sum = pav_expr_integer(pool, 0);
    for (size_t i = 0; i < model->input_count; i++) {
        const pav_expr *x = model->inputs[i];
        if (x->variable->integer)
            continue;
        const pav_expr *slope = pav_expr_derivative(pool, f, x);
        const pav_expr *term = pav_expr_binary(pool, PAV_OP_MUL, x, slope);
        sum = pav_expr_binary(pool, PAV_OP_ADD, sum, pav_expr_unary(pool, PAV_OP_ABS, term));
    }
    return pav_expr_binary(pool, PAV_OP_ADD, pav_expr_integer(pool, 1),
                           pav_expr_binary(pool, PAV_OP_DIV, sum, size));
}

double pav_condition_at(pav_condition *condition, size_t output, const pav_ball *point) {
    number *own = &condition->numbers[output];
    if (!own->oracle) {
        own->formula = one_plus_number(condition->pool, condition->model, output);
        own->model = *condition->model;
        own->model.outputs = &own->formula;
        own->model.output_count = 1;
        own->oracle = pav_oracle_new(&own->model);
    }
    pav_exact exact;
    pav_oracle_run(&exact, own->oracle, point);
    return exact.outcome == PAV_POLE ? INFINITY : exact.high - 1;
}
