#include "claims/search/points/newton.h"

#include "base/rational.h"
#include "claims/lower/derivative.h"

#include <math.h>

enum { N = PAV_MAX_ENCLOSED, PRECISION = 320, MOST_STEPS = 60, NODE_WORK = 600 };

/* The evaluator's roots are the n residuals and then their derivatives, row by row. */
typedef struct {
    pav_point *point;
    size_t n, unknowns[N];
    pav_evaluator *evaluator;
    double inverse[N][N];
} newton;

static mpfi_srcptr residual(const newton *s, size_t i) {
    return pav_evaluator_root(s->evaluator, i)->value;
}

static mpfi_srcptr slope(const newton *s, size_t i, size_t j) {
    return pav_evaluator_root(s->evaluator, s->n * (i + 1) + j)->value;
}

static void prepare(newton *s, const pav_lowered *statement, pav_pool *pool) {
    const pav_expr *roots[N * (N + 1)];
    for (size_t i = 0; i < s->n; i++) {
        const pav_expr *equation = s->point->equations[i];
        roots[i] = pav_expr_binary(pool, PAV_OP_SUB, equation->a, equation->b);
        for (size_t j = 0; j < s->n; j++)
            roots[s->n * (i + 1) + j] =
                pav_expr_derivative(pool, roots[i], statement->variables[s->unknowns[j]]);
    }
    s->evaluator = pav_evaluator_new(pav_arith_interval(PRECISION), roots, s->n * (s->n + 1),
                                     statement->variables, statement->variable_count);
}

/* At the point's centre, or on its whole box. A derivative is undefined where a formula jumps. */
static bool evaluate(newton *s, bool on_box) {
    pav_scoped(mpq) value;
    mpq_init(value);
    for (size_t i = 0; i < s->point->count; i++) {
        pav_field_get_rational(value, s->point->coordinates + i);
        pav_evaluator_set_rational(s->evaluator, i, value);
    }
    for (size_t j = 0; on_box && j < s->n; j++)
        pav_point_enclose(pav_evaluator_input(s->evaluator, s->unknowns[j]), s->point,
                          s->unknowns[j]);
    s->point->work += NODE_WORK * (int64_t)pav_evaluator_size(s->evaluator);
    return pav_evaluator_run(s->evaluator) == PAV_DEFINED;
}

/* Gauss-Jordan. Nothing rests on its accuracy: a poor inverse only fails the test. */
static bool invert(newton *s) {
    double m[N][2 * N] = {0};
    size_t n = s->n;
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++)
            m[i][j] = mpfi_get_d(slope(s, i, j));
        m[i][n + i] = 1;
    }
    size_t pivots[N];
    unsigned used = 0;
    for (size_t column = 0; column < n; column++) {
        size_t best = n;
        for (size_t i = 0; i < n; i++)
            if (!(used >> i & 1) && (best == n || fabs(m[i][column]) > fabs(m[best][column])))
                best = i;
        used |= 1U << best;
        pivots[column] = best;
        for (size_t i = 0; i < n; i++) {
            double factor = i == best ? 0 : m[i][column] / m[best][column];
            for (size_t j = 0; j < 2 * n; j++)
                m[i][j] -= factor * m[best][j];
        }
    }
    bool finite = true;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) {
            s->inverse[i][j] = m[pivots[i]][n + j] / m[pivots[i]][i];
            finite &= isfinite(s->inverse[i][j]);
        }
    return finite;
}

/* Row i of the inverse times the residuals (column n) or a column of derivatives. */
static void apply_inverse(mpfi_ptr out, const newton *s, size_t i, size_t column) {
    mpfi_t term;
    mpfi_init2(term, PRECISION);
    mpfi_set_ui(out, 0);
    for (size_t k = 0; k < s->n; k++) {
        mpfi_mul_d(term, column == s->n ? residual(s, k) : slope(s, k, column), s->inverse[i][k]);
        mpfi_add(out, out, term);
    }
    mpfi_clear(term);
}

/* An upper bound; infinite for anything that is not a number. */
static double size_of(mpfi_srcptr x) {
    double low = fabs(mpfr_get_d(&x->left, MPFR_RNDA)),
           high = fabs(mpfr_get_d(&x->right, MPFR_RNDA));
    return isnan(low + high) ? INFINITY : fmax(low, high);
}

static void move(newton *s, const double *steps, double share) {
    pav_scoped(mpq) value;
    pav_scoped(mpq) step;
    mpq_inits(value, step, NULL);
    for (size_t i = 0; i < s->n; i++) {
        fmpq_poly_struct *coordinate = s->point->coordinates + s->unknowns[i];
        pav_field_get_rational(value, coordinate);
        mpq_set_d(step, steps[i] * share);
        mpq_sub(value, value, step);
        pav_point_set(s->point, s->unknowns[i], value);
    }
}

/* True once each Newton step is at most a quarter of the radius. A step that leads to where the
 * equations are undefined is halved. */
static bool converge(newton *s, mpfi_ptr x) {
    double steps[N] = {0}, share = 0;
    for (int turn = 0; turn < MOST_STEPS; turn++) {
        if (!evaluate(s, false) || !invert(s)) {
            if (turn == 0)
                return false;
            share /= 2;
            move(s, steps, -share);
            continue;
        }
        double largest = 0;
        for (size_t i = 0; i < s->n; i++) {
            apply_inverse(x, s, i, s->n);
            steps[i] = mpfi_get_d(x);
            largest = fmax(largest, size_of(x));
        }
        if (largest <= ldexp(0.25, -PAV_RADIUS_BITS) || largest > 1e30)
            return largest < 1;
        move(s, steps, share = 1);
    }
    return false;
}

/* With each entry of I - Y J at most 1/(2N) on the box, x - Y f(x) is a contraction by 1/2 that
 * moves the centre by at most a quarter of the radius, so it has a fixed point in the box. And Y is
 * invertible, as Y J is, so there f is zero. */
static bool contracts(newton *s, mpfi_ptr x) {
    bool small = evaluate(s, true);
    for (size_t i = 0; i < s->n; i++)
        for (size_t j = 0; small && j < s->n; j++) {
            apply_inverse(x, s, i, j);
            mpfi_sub_ui(x, x, i == j);
            small = size_of(x) <= 0.5 / N;
        }
    return small;
}

bool pav_point_solve(pav_point *point, const pav_lowered *statement, const pav_pool *pool) {
    g_autoptr(pav_pool) own = pav_pool_new(pool);
    newton s = {.point = point};
    for (size_t i = 0; i < point->count; i++)
        if (pav_point_is_enclosed(point, i))
            s.unknowns[s.n++] = i;
    prepare(&s, statement, own);
    mpfi_t x;
    mpfi_init2(x, PRECISION);
    bool solved = converge(&s, x) && contracts(&s, x);
    mpfi_clear(x);
    pav_evaluator_free(s.evaluator);
    return solved;
}
