/* Affine arithmetic in doubles, with a symbol for each input. proofs-notes/double-kernels.md bounds
 * its errors. */
#include "numerics/accuracy/reach.h"

#include <paverify/accuracy.h>

#include "base/rational.h"
#include "numerics/accuracy/domain.h"

#include <math.h>
#include <string.h>

/* ROUNDING covers an operation's rounding, and TINY its underflow on numbers below LARGEST. */
#define ROUNDING 0x1p-48
#define TINY 0x1p-400
#define LARGEST 0x1p400
/* A divisor must be this many radii from zero. Nearer a pole, a search decides. */
#define CLEARANCE 16

/* Within `error` of centre + sum of slopes[i] t_i, where each t_i is in [-1, 1]. */
typedef struct {
    double centre, error;
    double radius; /* at least the error plus the sizes of the slopes */
    double slopes[PAV_ACCURACY_MAX_INPUTS];
} form;

struct pav_reach {
    const pav_model *model;
    pav_evaluator *evaluator;
    double low[PAV_ACCURACY_MAX_INPUTS], high[PAV_ACCURACY_MAX_INPUTS];
};

static size_t slope_count(const pav_arith *arith) {
    return ((const pav_reach *)arith->context)->model->input_count;
}

/* centre + x (a - its centre) + y (b - its centre), give or take `curve`. */
static inline pav_outcome combine(form *restrict out, double centre, double x, const form *a,
                                  double y, const form *b, double curve, const pav_arith *arith) {
    double linear = fabs(x) * a->radius + fabs(y) * b->radius;
    double slack = curve + ROUNDING * (fabs(centre) + linear + curve) + TINY;
    out->centre = centre;
    out->error = fabs(x) * a->error + fabs(y) * b->error + slack;
    out->radius = linear + 2 * slack;
    for (size_t i = 0, count = slope_count(arith); i < count; i++)
        out->slopes[i] = x * a->slopes[i] + y * b->slopes[i];
    return fabs(centre) + out->radius < LARGEST ? PAV_DEFINED : PAV_UNABLE;
}

static pav_outcome form_add(void *out, const void *left, const void *right, pav_arith *arith) {
    const form *a = left, *b = right;
    return combine(out, a->centre + b->centre, 1, a, 1, b, 0, arith);
}

static pav_outcome form_sub(void *out, const void *left, const void *right, pav_arith *arith) {
    const form *a = left, *b = right;
    return combine(out, a->centre - b->centre, 1, a, -1, b, 0, arith);
}

static pav_outcome form_mul(void *out, const void *left, const void *right, pav_arith *arith) {
    const form *a = left, *b = right;
    return combine(out, a->centre * b->centre, b->centre, a, a->centre, b, a->radius * b->radius,
                   arith);
}

static pav_outcome form_div(void *out, const void *left, const void *right, pav_arith *arith) {
    const form *a = left, *b = right;
    if (!(fabs(b->centre) > CLEARANCE * b->radius && fabs(b->centre) < LARGEST))
        return PAV_UNABLE;
    double quotient = a->centre / b->centre, x = 1 / b->centre, y = -quotient * x;
    double linear = fabs(x) * a->radius + fabs(y) * b->radius;
    return combine(out, quotient, x, a, y, b, 2 * linear * (b->radius * fabs(x)), arith);
}

static pav_outcome form_neg(void *out, const void *a, pav_arith *arith) {
    return combine(out, -((const form *)a)->centre, -1, a, 0, a, 0, arith);
}

static pav_outcome form_set(void *out, const void *a, pav_arith *arith) {
    memcpy(out, a, offsetof(form, slopes) + slope_count(arith) * sizeof(double));
    return PAV_DEFINED;
}

static pav_outcome form_power(void *out, const void *base, long exponent, pav_arith *arith) {
    if (exponent <= 1)
        return exponent == 1 ? form_set(out, base, arith) : PAV_UNABLE;
    form rest;
    if (form_power(&rest, base, exponent % 2 ? exponent - 1 : exponent / 2, arith) != PAV_DEFINED)
        return PAV_UNABLE;
    return form_mul(out, &rest, exponent % 2 ? base : &rest, arith);
}

static void form_reset(void *value, PAV_NO_CONTEXT) {
    *(form *)value = (form){0};
}

static void form_set_rational(void *out, mpq_srcptr value, PAV_NO_CONTEXT) {
    double centre = pav_rational_nearest_double(value), error = ROUNDING * fabs(centre) + TINY;
    *(form *)out = (form){.centre = centre, .error = error, .radius = error};
}

static pav_signs form_signs(const void *value, PAV_NO_CONTEXT) {
    const form *x = value;
    return x->centre > x->radius    ? PAV_POSITIVE
           : x->centre < -x->radius ? PAV_NEGATIVE
                                    : PAV_ANY_SIGN;
}

pav_reach *pav_reach_new(const pav_model *model) {
    static const pav_methods methods = {.size = sizeof(form),
                                        .init = form_reset,
                                        .clear = form_reset,
                                        .set_rational = form_set_rational,
                                        .signs = form_signs,
                                        .power_integer = form_power,
                                        .set = form_set,
                                        .neg = form_neg,
                                        .add = form_add,
                                        .sub = form_sub,
                                        .mul = form_mul,
                                        .div = form_div};
    pav_reach *reach = g_new(pav_reach, 1);
    reach->model = model;
    for (size_t i = 0; i < model->input_count; i++) {
        reach->low[i] = pav_constant_end(&model->inputs[i]->variable->low, -INFINITY);
        reach->high[i] = pav_constant_end(&model->inputs[i]->variable->high, INFINITY);
    }
    reach->evaluator = pav_model_evaluator(model, (pav_arith){&methods, .context = reach});
    return reach;
}

void pav_reach_free(pav_reach *reach) {
    pav_evaluator_free(reach->evaluator);
    g_free(reach);
}

/* At the corner that the slopes' signs pick, the form is at least their sum less its error. */
static pav_reached reach_of(const form *x, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += fabs(x->slopes[i]);
    double distance = sum - x->error - 4 * ROUNDING * (fabs(x->centre) + x->radius);
    return (pav_reached){PAV_DEFINED, x->centre - distance, x->centre + distance};
}

void pav_reach_run(pav_reached *extents, pav_reach *reach, const double *centre,
                   const double *radii) {
    const pav_model *model = reach->model;
    bool inside = true;
    for (size_t i = 0; i < model->input_count; i++) {
        /* Half of the room is left, since the ends are rounded. */
        double room = MIN(centre[i] - reach->low[i], reach->high[i] - centre[i]) / 2;
        inside &= room >= 0;
        form *input = pav_evaluator_input(reach->evaluator, i);
        input->centre = centre[i];
        input->slopes[i] = input->radius = MIN(radii[i], room);
    }
    pav_evaluator_run(reach->evaluator);
    for (size_t o = 0; o < model->output_count; o++) {
        const pav_result *result = pav_evaluator_root(reach->evaluator, o);
        extents[o] = inside && result->outcome == PAV_DEFINED
                         ? reach_of(result->value, model->input_count)
                         : (pav_reached){.outcome = PAV_UNABLE};
    }
}
