/* Affine arithmetic in doubles, with a symbol for each input. proofs-notes/double-kernels.md bounds
 * its errors. */
#include "numerics/accuracy/reach.h"

#include <paverify/accuracy.h>

#include "base/arith/ball.h"
#include "base/arith/special.h"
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

struct pav_reacher {
    const pav_model *model;
    pav_evaluator *evaluator;
    double low[PAV_ACCURACY_MAX_INPUTS], high[PAV_ACCURACY_MAX_INPUTS];
};

static size_t slope_count(const pav_arith *arith) {
    return ((const pav_reacher *)arith->context)->model->input_count;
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

/* A smooth function of a form that lies CLEARANCE radii from the function's singularities: its
 * value as a ball, its slope give or take `doubt`, and a bound on its second derivative. */
static pav_outcome tangent(form *out, const form *a, pav_ball value, double slope, double doubt,
                           double bend, const pav_arith *arith) {
    double curve = value.radius + (doubt + bend * a->radius) * a->radius;
    return combine(out, value.high, slope, a, 0, a, curve, arith);
}

static bool is_clear_of_zero(const form *a) {
    return a->centre > CLEARANCE * a->radius && a->centre > TINY && a->centre < LARGEST;
}

/* e log 2 + 2 atanh(s), where x = 2^e (1 + s)/(1 - s) and |s| < 0.18. The C library states no bound
 * for its own. */
static pav_ball rough_log(double x) {
    int e = 0;
    frexp(x * G_SQRT2, &e);
    double m = ldexp(x, 1 - e), s = (m - 1) / (m + 1), series = 0;
    for (int k = 21; k > 0; k -= 2)
        series = series * (s * s) + 2.0 / k;
    double y = (e - 1) * G_LN2 + s * series;
    return (pav_ball){y, 0, ROUNDING * fabs(y)};
}

static pav_outcome form_exp(void *out, const void *x, pav_arith *arith) {
    const form *a = x;
    pav_ball e;
    return CLEARANCE * a->radius < 1 && pav_arith_ball().methods->exp(
                                            &e, &(pav_ball){a->centre, 0, 0}, NULL) == PAV_DEFINED
               ? tangent(out, a, e, e.high, e.radius, e.high, arith)
               : PAV_UNABLE;
}

static pav_outcome form_log(void *out, const void *x, pav_arith *arith) {
    const form *a = x;
    return is_clear_of_zero(a) ? tangent(out, a, rough_log(a->centre), 1 / a->centre, 0,
                                         1 / (a->centre * a->centre), arith)
                               : PAV_UNABLE;
}

static pav_outcome form_sqrt(void *out, const void *x, pav_arith *arith) {
    const form *a = x;
    double root = sqrt(a->centre);
    return is_clear_of_zero(a) ? tangent(out, a, (pav_ball){root, 0, 0}, 0.5 / root, 0,
                                         1 / (root * a->centre), arith)
                               : PAV_UNABLE;
}

static pav_outcome form_real_power(void *out, const void *a, const void *b, pav_arith *arith) {
    form product;
    return form_log(out, a, arith) == PAV_DEFINED &&
                   form_mul(&product, out, b, arith) == PAV_DEFINED
               ? form_exp(out, &product, arith)
               : PAV_UNABLE;
}

/* Of the table's functions, only logGamma. Its slope is digamma, by the asymptotic series at z. */
static pav_outcome form_special(void *out, const pav_special *f, const void *const *arguments,
                                pav_arith *arith) {
    const form *a = arguments[0];
    const pav_methods *balls = pav_arith_ball().methods;
    pav_ball value;
    if (f->enclose != arb_lgamma || !is_clear_of_zero(a) ||
        balls->special(&value, f, (const void *[]){&(pav_ball){a->centre, 0, 0}}, NULL) !=
            PAV_DEFINED)
        return PAV_UNABLE;
    double z = a->centre, steps = 0, w = 1 / z, bend = w + w * w;
    for (int k = 1; z < 4; k++) {
        steps += 1 / z;
        z = a->centre + k;
    }
    const pav_ball log_z = rough_log(z);
    w = 1 / z;
    double doubt = w * w * w * w / 120 + 2 * ROUNDING * (log_z.high + steps);
    return tangent(out, a, value, log_z.high - w * (0.5 + w / 12) - steps, doubt, bend, arith);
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

pav_reacher *pav_reach_new(const pav_model *model) {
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
                                        .div = form_div,
                                        .sqrt = form_sqrt,
                                        .exp = form_exp,
                                        .log = form_log,
                                        .power = form_real_power,
                                        .special = form_special};
    pav_reacher *reach = g_new(pav_reacher, 1);
    reach->model = model;
    for (size_t i = 0; i < model->input_count; i++) {
        reach->low[i] = pav_constant_end(&model->inputs[i]->variable->low, -INFINITY);
        reach->high[i] = pav_constant_end(&model->inputs[i]->variable->high, INFINITY);
    }
    reach->evaluator = pav_model_evaluator(model, (pav_arith){&methods, .context = reach});
    return reach;
}

void pav_reach_free(pav_reacher *reach) {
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

void pav_reach_run(pav_reached *extents, pav_reacher *reach, const double *centre,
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
