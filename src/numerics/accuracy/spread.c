/* Evaluating over the box overstates the spread wherever an input occurs twice. The mean value
 * theorem does not, to first order, so the two bounds are intersected. */
#include "numerics/accuracy/spread.h"

#include <paverify/accuracy.h>

#include "base/arith/interval.h"
#include "base/rational.h"
#include "numerics/accuracy/oracle.h"

#include <float.h>
#include <math.h>

enum { INTERVAL_BITS = 256 };

struct pav_spread {
    const pav_model *model;
    pav_pool *pool;
    pav_oracle *oracle;
    /* The roots are the outputs, then the slopes of each by every input. */
    pav_evaluator *balls, *intervals;
};

pav_spread *pav_spread_new(const pav_model *model) {
    pav_spread *spread = g_new(pav_spread, 1);
    spread->model = model;
    spread->pool = pav_pool_new(model->pool);
    spread->oracle = pav_oracle_new(model);
    /* A variable that is no input stands for a slope that cannot be had. */
    const pav_expr *unknown = pav_expr_variable(spread->pool, pav_pool_variable(spread->pool, "?"));
    size_t count = 0;
    g_autofree const pav_expr **roots =
        g_new(const pav_expr *, model->output_count *(model->input_count + 1));
    for (size_t o = 0; o < model->output_count; o++)
        roots[count++] = model->outputs[o];
    for (size_t o = 0; o < model->output_count; o++)
        for (size_t i = 0; i < model->input_count; i++) {
            const pav_expr *slope =
                pav_expr_derivative(spread->pool, model->outputs[o], model->inputs[i]);
            roots[count++] = slope ? slope : unknown;
        }
    spread->balls =
        pav_evaluator_new(pav_arith_ball(), roots, count, model->inputs, model->input_count);
    spread->intervals = pav_evaluator_new(pav_arith_interval(INTERVAL_BITS), roots, count,
                                          model->inputs, model->input_count);
    return spread;
}

void pav_spread_free(pav_spread *spread) {
    if (!spread)
        return;
    pav_evaluator_free(spread->balls);
    pav_evaluator_free(spread->intervals);
    pav_oracle_free(spread->oracle);
    pav_pool_free(spread->pool);
    g_free(spread);
}

/* centre +- radius, widened to cover a low part and the rounding of this sum. */
static pav_extent around(double centre, double radius) {
    radius += 2 * DBL_EPSILON * (fabs(centre) + radius);
    return (pav_extent){PAV_DEFINED, centre - radius, centre + radius};
}

static pav_extent extent_of(const pav_spread *spread, const pav_evaluator *evaluator, size_t root) {
    const pav_result *result = pav_evaluator_root(evaluator, root);
    if (result->outcome != PAV_DEFINED)
        return (pav_extent){result->outcome, -INFINITY, INFINITY};
    const pav_ball *ball = result->value;
    mpfi_srcptr interval = result->value;
    if (evaluator == spread->balls)
        return around(ball->high, ball->radius);
    return (pav_extent){PAV_DEFINED, mpfr_get_d(&interval->left, MPFR_RNDD),
                        mpfr_get_d(&interval->right, MPFR_RNDU)};
}

/* centre + offset, held back at a constant end of the domain. */
static void box_end(mpq_ptr end, double centre, double offset, const pav_bound *bound) {
    pav_ball moved = pav_ball_sum(centre, offset);
    pav_ball_get_rational(end, isfinite(moved.high) ? &moved : &(pav_ball){centre, 0, 0});
    if (bound->at && bound->at->value && mpq_cmp(end, bound->at->value) * offset > 0)
        mpq_set(end, bound->at->value);
}

/* Balls are quick, but know few functions and cannot stop at the end of a domain. */
static const pav_evaluator *run_over_box(pav_spread *spread, const double *centre,
                                         const double *radii) {
    const pav_model *model = spread->model;
    for (size_t i = 0; i < model->input_count; i++)
        *(pav_ball *)pav_evaluator_input(spread->balls, i) = (pav_ball){centre[i], 0, radii[i]};
    if (pav_evaluator_run(spread->balls) == PAV_DEFINED)
        return spread->balls;
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(low, high, NULL);
    for (size_t i = 0; i < model->input_count; i++) {
        box_end(low, centre[i], -radii[i], &model->inputs[i]->variable->low);
        box_end(high, centre[i], radii[i], &model->inputs[i]->variable->high);
        pav_interval_set_ends(pav_evaluator_input(spread->intervals, i), low, high);
    }
    pav_evaluator_run(spread->intervals);
    return spread->intervals;
}

/* The most by which an output can differ from its value at the centre. */
static double greatest_change(const pav_spread *spread, const pav_evaluator *evaluator,
                              size_t output, const double *radii) {
    size_t count = spread->model->input_count, first = spread->model->output_count + output * count;
    double change = 0;
    for (size_t i = 0; i < count; i++)
        if (radii[i] > 0) {
            pav_extent slope = extent_of(spread, evaluator, first + i);
            change += radii[i] * MAX(-slope.low, slope.high);
        }
    return change * (1 + PAV_ACCURACY_MAX_INPUTS * DBL_EPSILON);
}

void pav_spread_run(pav_extent *extents, pav_spread *spread, const double *centre,
                    const double *radii) {
    const pav_model *model = spread->model;
    pav_ball point[PAV_ACCURACY_MAX_INPUTS];
    pav_exact middle[PAV_ACCURACY_MAX_OUTPUTS];
    pav_oracle_point(point, centre, model->input_count, NULL);
    pav_oracle_run(middle, spread->oracle, point);
    const pav_evaluator *evaluator = run_over_box(spread, centre, radii);
    for (size_t o = 0; o < model->output_count; o++) {
        extents[o] = extent_of(spread, evaluator, o);
        if (extents[o].outcome != PAV_DEFINED || middle[o].outcome != PAV_DEFINED)
            continue;
        pav_extent tight = around(middle[o].high, greatest_change(spread, evaluator, o, radii));
        extents[o].low = fmax(extents[o].low, tight.low);
        extents[o].high = fmin(extents[o].high, tight.high);
    }
}
