#include "claims/search/boxes/hull.h"

#include "base/rational.h"
#include "claims/search/boxes/slopes.h"

/* An end with a longer exponent than this is left infinite, rather than written out. */
enum { MAX_END_EXPONENT = 4096 };

static void narrow_end(pav_box_cell *cell, size_t side, bool upper, mpq_srcptr at, bool open) {
    pav_box_cell_narrow(cell, side,
                        upper ? &(pav_range){.high = at, .high_open = open}
                              : &(pav_range){.low = at, .low_open = open});
}

void pav_box_cell_keep_integers(pav_box_cell *cell, size_t side) {
    pav_scoped(mpq) whole;
    mpq_init(whole);
    for (int upper = 0; upper < 2; upper++) {
        const pav_range *range = &cell->ranges[side];
        if (!(upper ? range->high : range->low))
            continue;
        pav_range_integer_end(whole, range, upper);
        narrow_end(cell, side, upper, whole, false);
    }
}

/* A bound that is not a rational constant counts by its extreme over the earlier variables. */
static void narrow_by_formula(pav_box_cell *cell, const pav_lowered *statement, size_t side,
                              bool upper, pav_bound bound, int64_t *work) {
    g_autoptr(pav_evaluator) evaluator =
        pav_evaluator_new(pav_arith_span(), &bound.at, 1, statement->variables, side);
    if (pav_span_run(evaluator, cell->ranges, side, work) != PAV_DEFINED)
        return;
    const pav_span *span = pav_evaluator_root(evaluator, 0)->value;
    mpfr_srcptr end = upper ? &span->hull->right : &span->hull->left;
    if (!mpfr_zero_p(end) && (mpfr_inf_p(end) || labs(mpfr_get_exp(end)) > MAX_END_EXPONENT))
        return;
    pav_scoped(mpq) at;
    mpq_init(at);
    mpfr_get_q(at, end);
    narrow_end(cell, side, upper, at, bound.open || span->open[upper]);
}

/* Takes in the parts of a hypothesis that compare a variable with a rational constant. */
static void narrow_by_hypothesis(pav_box_cell *cell, const pav_lowered *statement,
                                 const pav_expr *condition, int64_t *work) {
    if (condition->op == PAV_OP_AND && pav_box_spend(work, 10)) {
        narrow_by_hypothesis(cell, statement, condition->a, work);
        narrow_by_hypothesis(cell, statement, condition->b, work);
    }
    if (condition->op != PAV_OP_COMPARE)
        return;
    bool swapped = condition->a->value != NULL;
    const pav_expr *variable = swapped ? condition->b : condition->a;
    mpq_srcptr at = swapped ? condition->a->value : condition->b->value;
    pav_signs signs = swapped ? pav_signs_negated(condition->signs) : condition->signs;
    for (size_t i = 0; at && i < statement->variable_count; i++)
        for (int upper = 0; upper < 2 && statement->variables[i] == variable; upper++)
            if (!(signs & (upper ? PAV_POSITIVE : PAV_NEGATIVE)))
                narrow_end(cell, i, upper, at, !(signs & PAV_ZERO));
}

pav_box_cell *pav_lowered_hull(GPtrArray *conditions, const pav_lowered *statement, pav_pool *pool,
                               int64_t *work) {
    pav_box_cell *cell = pav_box_cell_new(NULL, statement->variable_count);
    for (size_t i = 0; i < statement->hypothesis_count; i++) {
        narrow_by_hypothesis(cell, statement, statement->hypotheses[i], work);
        g_ptr_array_add(conditions, (void *)statement->hypotheses[i]);
    }
    for (size_t i = 0; i < cell->count && !pav_box_is_empty(cell->ranges, cell->count); i++) {
        const pav_variable *variable = statement->variables[i]->variable;
        for (int upper = 0; upper < 2; upper++) {
            pav_bound bound = upper ? variable->high : variable->low;
            if (!bound.at)
                continue;
            const pav_expr *at = bound.at;
            if (at->value) {
                narrow_end(cell, i, upper, at->value, bound.open);
                continue;
            }
            narrow_by_formula(cell, statement, i, upper, bound, work);
            pav_signs signs = (upper ? PAV_NEGATIVE : PAV_POSITIVE) | (bound.open ? 0 : PAV_ZERO);
            g_ptr_array_add(conditions,
                            (void *)pav_expr_compare(pool, statement->variables[i], signs, at));
        }
        if (variable->integer)
            pav_box_cell_keep_integers(cell, i);
    }
    return cell;
}
