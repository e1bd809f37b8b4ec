/* A fixed point to any precision. Newton's method only proposes it: the residual proves it. */
#include "base/scoped.h"
#include "networks/dmpa/solve/newton.h"
#include "networks/dmpa/solve/solver.h"

#include <math.h>

/* Up to CHORD_PRECISION, a Jacobian in doubles is worth its extra steps, and all the formulas
 * cost too little to put any off. Past POLYNOMIAL_PRECISION, it pays to clear F's denominators. */
enum { CHORD_PRECISION = 512, POLYNOMIAL_PRECISION = 4096, LOST_BITS = 32, MOST_STAGES = 48 };

typedef struct {
    pav_fixed_purpose purpose;
    mpfr_prec_t precision;
    pav_evaluator *evaluator;
    uint64_t loaded; /* the solve whose parameters it holds */
} stage;

typedef struct {
    pav_dmpa_solver *solver;
    mpfr_t theta[2], inverse[2][2], step;
} newton;

static void clear_stage(void *element) {
    pav_evaluator_free(((stage *)element)->evaluator);
}

GArray *pav_fixed_stages_new(void) {
    GArray *stages = g_array_new(FALSE, FALSE, sizeof(stage));
    g_array_set_clear_func(stages, clear_stage);
    return stages;
}

static stage *find_stage(pav_dmpa_solver *solver, pav_fixed_purpose purpose,
                         mpfr_prec_t precision) {
    for (guint i = 0; i < solver->stages->len; i++) {
        stage *known = &g_array_index(solver->stages, stage, i);
        if (known->purpose == purpose && known->precision == precision)
            return known;
    }
    stage added = {purpose, precision,
                   pav_fixed_model_evaluator(
                       &solver->model, pav_arith_tracked(precision, &solver->errors_only), purpose),
                   0};
    g_array_append_val(solver->stages, added);
    return &g_array_index(solver->stages, stage, solver->stages->len - 1);
}

/* Evaluates over the points within 2^error[axis] of theta. */
static pav_evaluator *evaluate(newton *n, pav_fixed_purpose purpose, mpfr_prec_t precision,
                               const long error[2]) {
    stage *s = find_stage(n->solver, purpose, precision);
    if (s->loaded != n->solver->solves)
        pav_fixed_model_load(s->evaluator, &n->solver->model);
    s->loaded = n->solver->solves;
    for (size_t axis = 0; axis < 2; axis++)
        pav_tracked_set(pav_evaluator_input(s->evaluator, axis), n->theta[axis],
                        error ? error[axis] : PAV_NO_ERROR);
    pav_evaluator_run(s->evaluator);
    return s->evaluator;
}

/* False unless each of `count` roots from `first` on is defined. */
static bool get_values(const pav_tracked **values, const pav_evaluator *evaluator, size_t first,
                       size_t count) {
    bool defined = true;
    for (size_t i = 0; i < count; i++) {
        const pav_result *result = pav_evaluator_root(evaluator, first + i);
        defined &= result->outcome == PAV_DEFINED;
        values[i] = result->value;
    }
    return defined;
}

/* The exponent of a bound on the residual, whose roots start at `first`; or LONG_MAX. */
static long get_residual(const pav_tracked *residual[2], const pav_evaluator *evaluator,
                         size_t first) {
    return get_values(residual, evaluator, first, 2)
               ? MAX(pav_tracked_bound(residual[0]), pav_tracked_bound(residual[1]))
               : LONG_MAX;
}

/* Sets the inverse of J - I. */
static bool invert_jacobian(newton *n, mpfr_prec_t precision) {
    const pav_tracked *j[4];
    if (!get_values(j, evaluate(n, PAV_FOR_JACOBIAN, precision, NULL), 0, 4))
        return false;
    for (int i = 0; i < 4; i++)
        mpfr_set_prec(n->inverse[i / 2][i % 2], precision);
    mpfr_set_prec(n->step, precision);
    mpfr_sub_ui(n->inverse[0][0], j[3]->centre, 1, MPFR_RNDN);
    mpfr_neg(n->inverse[0][1], j[1]->centre, MPFR_RNDN);
    mpfr_neg(n->inverse[1][0], j[2]->centre, MPFR_RNDN);
    mpfr_sub_ui(n->inverse[1][1], j[0]->centre, 1, MPFR_RNDN);
    mpfr_fmms(n->step, n->inverse[0][0], n->inverse[1][1], n->inverse[0][1], n->inverse[1][0],
              MPFR_RNDN);
    mpfr_ui_div(n->step, 1, n->step, MPFR_RNDN);
    for (int i = 0; i < 4; i++)
        mpfr_mul(n->inverse[i / 2][i % 2], n->inverse[i / 2][i % 2], n->step, MPFR_RNDN);
    return mpfr_number_p(n->step);
}

static void take_step(newton *n, const pav_tracked *const residual[2]) {
    for (int axis = 0; axis < 2; axis++)
        for (int k = 0; k < 2; k++) {
            mpfr_mul(n->step, n->inverse[axis][k], residual[k]->centre, MPFR_RNDN);
            mpfr_sub(n->theta[axis], n->theta[axis], n->step, MPFR_RNDN);
        }
}

/* Steps until the residual stops falling, or the next one can be expected to be lost in rounding.
 */
static void iterate(newton *n, mpfr_prec_t precision) {
    for (int axis = 0; axis < 2; axis++)
        mpfr_prec_round(n->theta[axis], precision, MPFR_RNDN);
    for (long last = 0;;) {
        const pav_tracked *residual[2];
        long bound = get_residual(residual, evaluate(n, PAV_FOR_RESIDUAL, precision, NULL), 0);
        if (bound >= last || bound < LOST_BITS - precision)
            return;
        take_step(n, residual);
        if (bound + (bound - last) < -precision)
            return;
        last = bound;
    }
}

static void converge(newton *n, mpfr_prec_t precision) {
    mpfr_prec_t half = precision / 2 + 2 * (mpfr_prec_t)LOST_BITS;
    if (precision > CHORD_PRECISION)
        converge(n, half);
    const fmpz_mpoly_struct *numerators[2];
    if (precision > POLYNOMIAL_PRECISION && pav_fixed_numerators(numerators, n->solver))
        pav_fixed_newton_step(n->theta, numerators, n->solver->ring.ctx, precision);
    else if (precision <= CHORD_PRECISION || invert_jacobian(n, half))
        iterate(n, precision);
}

/* Evaluates at Newton's point, and then widens the errors to cover the fixed point. NULL where the
 * residual does not prove that to be near. */
static pav_evaluator *evaluate_by_newton(newton *n, const pav_simple_zero *zero,
                                         pav_fixed_purpose purpose, mpfr_prec_t precision) {
    for (int axis = 0; axis < 2; axis++) {
        mpfr_set_d(n->theta[axis], zero->point[axis], MPFR_RNDN);
        for (int k = 0; k < 2; k++)
            mpfr_set_d(n->inverse[axis][k], zero->inverse[axis][k], MPFR_RNDN);
    }
    converge(n, precision);
    for (int axis = 0; axis < 2; axis++)
        if (mpfr_cmp_d(n->theta[axis], zero->low[axis]) <= 0 ||
            mpfr_cmp_d(n->theta[axis], zero->high[axis]) >= 0)
            return NULL;
    pav_evaluator *evaluator = evaluate(n, purpose, precision, NULL);
    const pav_tracked *residual[2];
    long bound = get_residual(residual, evaluator, PAV_FIXED_RESIDUAL);
    if (bound > -precision / 2)
        return NULL;
    for (size_t axis = 0; axis < 2; axis++) {
        pav_tracked *theta = pav_evaluator_input(evaluator, axis);
        theta->error = bound + ilogb(zero->sensitivity) + 1;
    }
    n->solver->errors_only = true;
    pav_evaluator_run(evaluator);
    n->solver->errors_only = false;
    return evaluator;
}

static void locate_exactly(long error[2], newton *n, size_t point, mpfr_prec_t precision) {
    pav_scoped(mpfi) range;
    mpfi_init2(range, precision);
    for (int axis = 0; axis < 2; axis++) {
        pav_algebraic_point_enclose(range, pav_fixed_exact_point(n->solver, point), axis);
        mpfr_sub(n->step, &range->right, &range->left, MPFR_RNDU);
        error[axis] = mpfr_zero_p(n->step) ? PAV_NO_ERROR : mpfr_get_exp(n->step);
        mpfr_swap(n->theta[axis], &range->left);
        mpfi_set_prec(range, precision);
    }
}

/* Takes the point from the evaluator that already holds the rates there. */
static void locate_as_before(long error[2], newton *n) {
    for (size_t axis = 0; axis < 2; axis++) {
        const pav_tracked *theta = pav_evaluator_input(n->solver->latest, axis);
        mpfr_set_prec(n->theta[axis], mpfr_get_prec(theta->centre));
        mpfr_set(n->theta[axis], theta->centre, MPFR_RNDN);
        error[axis] = theta->error;
    }
}

static pav_evaluator *evaluate_anew(newton *n, size_t point, pav_fixed_purpose purpose,
                                    mpfr_prec_t precision, bool located) {
    pav_dmpa_solver *solver = n->solver;
    long error[2];
    if (located) {
        locate_as_before(error, n);
        return evaluate(n, purpose, precision, error);
    }
    if (solver->stages->len > MOST_STAGES)
        g_array_set_size(solver->stages, 0);
    pav_evaluator *evaluator =
        solver->simple ? evaluate_by_newton(n, &solver->zeros[point], purpose, precision) : NULL;
    if (evaluator)
        return evaluator;
    locate_exactly(error, n, point, precision);
    return evaluate(n, purpose, precision, error);
}

const pav_evaluator *pav_fixed_evaluate(pav_dmpa_solver *solver, size_t point, int formula,
                                        mpfr_prec_t precision) {
    bool rate = pav_fixed_is_among_rates(formula);
    bool located =
        solver->latest && solver->latest_point == point && solver->latest_precision >= precision;
    if (located && (rate || solver->latest_purpose == PAV_FOR_ALL))
        return solver->latest;
    precision = located ? solver->latest_precision : precision;
    solver->latest_purpose = rate && precision > CHORD_PRECISION ? PAV_FOR_RATES : PAV_FOR_ALL;
    newton n = {.solver = solver};
    mpfr_inits2(64, n.theta[0], n.theta[1], n.inverse[0][0], n.inverse[0][1], n.inverse[1][0],
                n.inverse[1][1], n.step, (mpfr_ptr)NULL);
    solver->latest = evaluate_anew(&n, point, solver->latest_purpose, precision, located);
    mpfr_clears(n.theta[0], n.theta[1], n.inverse[0][0], n.inverse[0][1], n.inverse[1][0],
                n.inverse[1][1], n.step, (mpfr_ptr)NULL);
    solver->latest_point = point;
    solver->latest_precision = precision;
    mpfi_set_prec(solver->enclosure, precision);
    mpfi_set_prec(solver->half_gap, precision);
    return solver->latest;
}
