/* A fixed point to any precision. Newton's method only proposes it: the residual proves it. */
#include "dmpa/solve/solver.h"
#include "prove/algebraic/scoped.h"

#include <math.h>

/* Up to CHORD_PRECISION, a Jacobian in doubles is worth its extra steps. */
enum { CHORD_PRECISION = 512, LOST_BITS = 32, MOST_STAGES = 48 };

typedef struct {
    pav_solver_purpose purpose;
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

GArray *pav_solver_stages_new(void) {
    GArray *stages = g_array_new(FALSE, FALSE, sizeof(stage));
    g_array_set_clear_func(stages, clear_stage);
    return stages;
}

static stage *find_stage(pav_dmpa_solver *solver, pav_solver_purpose purpose,
                         mpfr_prec_t precision) {
    for (guint i = 0; i < solver->stages->len; i++) {
        stage *known = &g_array_index(solver->stages, stage, i);
        if (known->purpose == purpose && known->precision == precision)
            return known;
    }
    stage added = {
        purpose, precision,
        pav_solver_model_evaluator(&solver->model, pav_arith_tracked(precision), purpose), 0};
    g_array_append_val(solver->stages, added);
    return &g_array_index(solver->stages, stage, solver->stages->len - 1);
}

/* Evaluates over the points within 2^error[axis] of theta. */
static pav_evaluator *evaluate(newton *n, pav_solver_purpose purpose, mpfr_prec_t precision,
                               const long error[2]) {
    stage *s = find_stage(n->solver, purpose, precision);
    if (s->loaded != n->solver->solves)
        pav_solver_model_load(s->evaluator, &n->solver->model);
    s->loaded = n->solver->solves;
    for (size_t axis = 0; axis < 2; axis++)
        pav_tracked_set(pav_evaluator_input(s->evaluator, axis), n->theta[axis],
                        error ? error[axis] : PAV_NO_ERROR);
    pav_evaluator_run(s->evaluator);
    return s->evaluator;
}

/* False unless each of the first `count` roots is defined. */
static bool get_values(const pav_tracked **values, const pav_evaluator *evaluator, size_t count) {
    bool defined = true;
    for (size_t i = 0; i < count; i++) {
        const pav_result *result = pav_evaluator_root(evaluator, i);
        defined &= result->outcome == PAV_DEFINED;
        values[i] = result->value;
    }
    return defined;
}

/* Sets the inverse of J - I. */
static bool invert_jacobian(newton *n, mpfr_prec_t precision) {
    const pav_tracked *j[4];
    if (!get_values(j, evaluate(n, PAV_FOR_JACOBIAN, precision, NULL), 4))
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

/* Steps until the residual is lost in rounding. Returns the exponent of a bound on it at the
 * final theta, or LONG_MAX. Where a single step is asked for, the bound is from before it. */
static long iterate(newton *n, mpfr_prec_t precision, bool single_step) {
    for (int axis = 0; axis < 2; axis++)
        mpfr_prec_round(n->theta[axis], precision, MPFR_RNDN);
    for (long last = LONG_MAX;;) {
        const pav_tracked *residual[2];
        if (!get_values(residual, evaluate(n, PAV_FOR_RESIDUAL, precision, NULL), 2))
            return LONG_MAX;
        long bound = MAX(pav_tracked_bound(residual[0]), pav_tracked_bound(residual[1]));
        if (bound >= last || bound < LOST_BITS - precision)
            return bound;
        take_step(n, residual);
        if (single_step)
            return bound;
        last = bound;
    }
}

static long converge(newton *n, mpfr_prec_t precision, bool final) {
    if (precision <= CHORD_PRECISION)
        return iterate(n, precision, false);
    mpfr_prec_t half = precision / 2 + 2 * (mpfr_prec_t)LOST_BITS;
    bool ready = converge(n, half, false) != LONG_MAX && invert_jacobian(n, half);
    return ready ? iterate(n, precision, !final) : LONG_MAX;
}

static bool locate_by_newton(long error[2], newton *n, const pav_simple_zero *zero,
                             mpfr_prec_t precision) {
    for (int axis = 0; axis < 2; axis++) {
        mpfr_set_d(n->theta[axis], zero->point[axis], MPFR_RNDN);
        for (int k = 0; k < 2; k++)
            mpfr_set_d(n->inverse[axis][k], zero->inverse[axis][k], MPFR_RNDN);
    }
    long residual = converge(n, precision, true);
    bool proved = residual < -precision / 2;
    for (int axis = 0; proved && axis < 2; axis++) {
        proved = mpfr_cmp_d(n->theta[axis], zero->low[axis]) >= 0 &&
                 mpfr_cmp_d(n->theta[axis], zero->high[axis]) <= 0;
        error[axis] = residual + ilogb(zero->sensitivity) + 1;
    }
    return proved;
}

static void locate_exactly(long error[2], newton *n, size_t point, mpfr_prec_t precision) {
    pav_scoped(mpfi) range;
    mpfi_init2(range, precision);
    for (int axis = 0; axis < 2; axis++) {
        pav_algebraic_point_enclose(range, pav_solver_exact_point(n->solver, point), axis);
        mpfr_sub(n->step, &range->right, &range->left, MPFR_RNDU);
        error[axis] = mpfr_zero_p(n->step) ? PAV_NO_ERROR : mpfr_get_exp(n->step);
        mpfr_swap(n->theta[axis], &range->left);
        mpfi_set_prec(range, precision);
    }
}

const pav_evaluator *pav_solver_evaluate(pav_dmpa_solver *solver, size_t point,
                                         mpfr_prec_t precision) {
    if (solver->latest && solver->latest_point == point && solver->latest_precision >= precision)
        return solver->latest;
    if (solver->stages->len > MOST_STAGES)
        g_array_set_size(solver->stages, 0);
    newton n = {.solver = solver};
    mpfr_inits2(64, n.theta[0], n.theta[1], n.inverse[0][0], n.inverse[0][1], n.inverse[1][0],
                n.inverse[1][1], n.step, (mpfr_ptr)NULL);
    long error[2];
    if (!solver->simple || !locate_by_newton(error, &n, &solver->zeros[point], precision))
        locate_exactly(error, &n, point, precision);
    solver->latest = evaluate(&n, PAV_FOR_ANSWERS, precision, error);
    solver->latest_point = point;
    solver->latest_precision = precision;
    mpfr_clears(n.theta[0], n.theta[1], n.inverse[0][0], n.inverse[0][1], n.inverse[1][0],
                n.inverse[1][1], n.step, (mpfr_ptr)NULL);
    mpfi_set_prec(solver->enclosure, precision);
    mpfi_set_prec(solver->half_gap, precision);
    return solver->latest;
}
