/* The fixed points as algebraic numbers, and the formulas' exact values there. */
#include "base/rational.h"
#include "claims/search/boxes/box.h"
#include "networks/dmpa/solve/solver.h"

enum { GUESS_PRECISION = 128 };

void pav_fixed_forget_exact(pav_dmpa_solver *solver) {
    g_clear_pointer(&solver->exact, pav_evaluator_free);
    g_clear_pointer(&solver->symbolic, pav_evaluator_free);
    g_clear_pointer(&solver->points, g_array_unref);
}

static pav_evaluator *evaluate_at(pav_algebraic_point *point, const pav_fixed_model *model,
                                  pav_fixed_purpose purpose) {
    pav_algebraic_point_divide(point);
    pav_arith field = pav_arith_field(&point->generator);
    field.precision = MPFR_PREC_MAX; /* the limit on the parameters bounds the values */
    pav_evaluator *evaluator = pav_fixed_model_evaluator(model, field, purpose);
    pav_fixed_model_load(evaluator, model);
    for (size_t axis = 0; axis < 2; axis++)
        fmpq_poly_set(pav_evaluator_input(evaluator, axis), point->coordinate[axis]);
    pav_evaluator_run(evaluator);
    return evaluator;
}

/* A denominator is a sum of products of weights, and inside the square every weight is positive. */
static bool is_defined_at(pav_algebraic_point *point, const pav_fixed_model *model) {
    bool on_edge = false;
    for (int axis = 0; axis < 2; axis++)
        on_edge |= fmpq_poly_is_zero(point->coordinate[axis]) ||
                   fmpq_poly_equal(point->coordinate[axis], point->divisor);
    if (!on_edge)
        return true;
    g_autoptr(pav_evaluator) evaluator = evaluate_at(point, model, PAV_FOR_RESIDUAL);
    return pav_evaluator_root(evaluator, 0)->outcome == PAV_DEFINED &&
           pav_evaluator_root(evaluator, 1)->outcome == PAV_DEFINED;
}

bool pav_fixed_numerators(const fmpz_mpoly_struct *numerators[2], pav_dmpa_solver *solver) {
    if (!solver->symbolic) {
        solver->symbolic = pav_fixed_model_evaluator(
            &solver->model, pav_arith_ratfun(&solver->ring), PAV_FOR_RESIDUAL);
        pav_fixed_model_load(solver->symbolic, &solver->model);
        for (size_t axis = 0; axis < 2; axis++)
            pav_ratfun_set_variable(pav_evaluator_input(solver->symbolic, axis), axis,
                                    &solver->ring);
        pav_evaluator_run(solver->symbolic);
    }
    bool defined = true;
    for (size_t axis = 0; axis < 2; axis++) {
        const pav_result *residual = pav_evaluator_root(solver->symbolic, axis);
        defined &= residual->outcome == PAV_DEFINED;
        numerators[axis] = ((const pav_ratfun *)residual->value)->num;
    }
    return defined;
}

pav_status pav_fixed_find_exactly(pav_dmpa_solver *solver, pav_error *error) {
    const fmpz_mpoly_struct *numerators[2];
    if (!pav_fixed_numerators(numerators, solver))
        return pav_dmpa_refuse_endless(&solver->params, error);
    pav_scoped(mpq) zero;
    pav_scoped(mpq) one;
    mpq_inits(zero, one, NULL);
    mpq_set_ui(one, 1, 1);
    solver->points = pav_system_locate(numerators, 2, &(pav_plane){solver->ring.ctx, {0, 1}},
                                       &(pav_rectangle){{zero, zero}, {one, one}});
    if (!solver->points)
        return pav_fail(error, PAV_UNDEFINED, "the fixed points fill a whole curve");
    for (guint i = solver->points->len; i-- > 0;)
        if (!is_defined_at(&g_array_index(solver->points, pav_algebraic_point, i), &solver->model))
            g_array_remove_index(solver->points, i);
    return PAV_OK;
}

pav_algebraic_point *pav_fixed_exact_point(pav_dmpa_solver *solver, size_t point) {
    /* After a proof in doubles this cannot fail, and finds the same points in the same order. */
    if (!solver->points)
        pav_fixed_find_exactly(solver, NULL);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): as said above
    return &g_array_index(solver->points, pav_algebraic_point, point);
}

/* Sets a coordinate of the guess to the simplest rational that the fixed point's could be. False
 * where that is outside the box in which the fixed point is alone. */
static bool guess_coordinate(pav_dmpa_solver *solver, size_t point, size_t axis) {
    const pav_evaluator *answers = pav_fixed_evaluate(solver, point, (int)axis, GUESS_PRECISION);
    mpfi_ptr range = solver->enclosure;
    pav_tracked_get_interval(range, pav_evaluator_root(answers, axis)->value);
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    pav_scoped(mpq) simplest;
    mpq_inits(low, high, simplest, NULL);
    mpfr_get_q(low, &range->left);
    mpfr_get_q(high, &range->right);
    pav_range_simplest(simplest, &(pav_range){.low = low, .high = high});
    pav_arith field = pav_arith_field(&solver->guess.generator);
    field.methods->set_rational(solver->guess.coordinate[axis], simplest, &field);
    return mpfr_cmp_d(&range->left, solver->zeros[point].low[axis]) >= 0 &&
           mpfr_cmp_d(&range->right, solver->zeros[point].high[axis]) <= 0;
}

static bool vanishes(const pav_evaluator *evaluator, size_t formula) {
    const pav_result *result = pav_evaluator_root(evaluator, formula);
    return result->outcome == PAV_DEFINED && fmpq_poly_is_zero(result->value);
}

/* Most ties are at rational fixed points, which are much quicker to confirm than to find. */
static pav_evaluator *evaluate_if_rational(pav_dmpa_solver *solver, size_t point) {
    if (!guess_coordinate(solver, point, 0) || !guess_coordinate(solver, point, 1))
        return NULL;
    g_autoptr(pav_evaluator) values = evaluate_at(&solver->guess, &solver->model, PAV_FOR_ALL);
    bool fixed = vanishes(values, PAV_FIXED_RESIDUAL) && vanishes(values, PAV_FIXED_RESIDUAL + 1);
    return fixed ? g_steal_pointer(&values) : NULL;
}

const fmpq_poly_struct *pav_fixed_exact(pav_real **generator, pav_dmpa_solver *solver, size_t point,
                                        int formula) {
    if (!solver->exact || solver->exact_point != point) {
        pav_evaluator_free(solver->exact);
        solver->exact = solver->points ? NULL : evaluate_if_rational(solver, point);
        pav_algebraic_point *at =
            solver->exact ? &solver->guess : pav_fixed_exact_point(solver, point);
        if (!solver->exact)
            solver->exact = evaluate_at(at, &solver->model, PAV_FOR_ALL);
        solver->exact_point = point;
        solver->exact_generator = &at->generator;
    }
    *generator = solver->exact_generator;
    return pav_evaluator_root(solver->exact, (size_t)formula)->value;
}
