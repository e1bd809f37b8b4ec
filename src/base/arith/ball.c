#include "base/arith/ball.h"

#include "base/rational.h"

#include <math.h>

/* Products and quotients stay in this range, so their low parts never underflow. */
#define SMALLEST 0x1p-800
#define LARGEST 0x1p800
/* The relative error of a product or quotient of centres is below this. */
#define CENTRE_ERROR 0x1p-100
/* Radii are computed in doubles, from high parts; these cover the rounding and the underflow. */
#define INFLATION (1 + 0x1p-48)
#define LEAST_RADIUS 0x1p-1000

enum { CONSTANT_BITS = 128 };

pav_ball pav_ball_nearest(mpfr_srcptr value) {
    double high = mpfr_get_d(value, MPFR_RNDN);
    if (isinf(high))
        return (pav_ball){high, 0, 0};
    MPFR_DECL_INIT(rest, CONSTANT_BITS);
    mpfr_sub_d(rest, value, high, MPFR_RNDN);
    return (pav_ball){high, mpfr_get_d(rest, MPFR_RNDN), 0};
}

void pav_ball_get_rational(mpq_ptr centre, const pav_ball *ball) {
    pav_scoped(mpq) low;
    mpq_init(low);
    mpq_set_d(low, ball->low);
    mpq_set_d(centre, ball->high);
    mpq_add(centre, centre, low);
}

static bool is_zero(const pav_ball *x) {
    return x->high == 0 && x->radius == 0;
}

static pav_outcome store(pav_ball *out, pav_ball centre, double radius) {
    *out = (pav_ball){centre.high, centre.low, radius * INFLATION};
    return fabs(centre.high) + radius < LARGEST ? PAV_DEFINED : PAV_UNABLE;
}

static void init(void *value, PAV_NO_CONTEXT) {
    *(pav_ball *)value = (pav_ball){0};
}

static void set_rational(void *out, mpq_srcptr value, PAV_NO_CONTEXT) {
    MPFR_DECL_INIT(near, CONSTANT_BITS);
    bool exact = mpfr_set_q(near, value, MPFR_RNDN) == 0;
    pav_ball *ball = out;
    *ball = pav_ball_nearest(near);
    if (!exact || mpfr_cmp_d(near, ball->high) != 0)
        ball->radius = fabs(ball->high) * CENTRE_ERROR + LEAST_RADIUS;
}

static pav_signs signs(const void *value, PAV_NO_CONTEXT) {
    const pav_ball *x = value;
    if (is_zero(x))
        return PAV_ZERO;
    if (fabs(x->high) > x->radius * INFLATION)
        return x->high > 0 ? PAV_POSITIVE : PAV_NEGATIVE;
    return PAV_ANY_SIGN;
}

static pav_outcome set(void *out, const void *a, PAV_NO_CONTEXT) {
    *(pav_ball *)out = *(const pav_ball *)a;
    return PAV_DEFINED;
}

static pav_ball negated(const pav_ball *x) {
    return (pav_ball){-x->high, -x->low, x->radius};
}

static pav_outcome neg(void *out, const void *a, PAV_NO_CONTEXT) {
    *(pav_ball *)out = negated(a);
    return PAV_DEFINED;
}

static pav_outcome absolute(void *out, const void *a, pav_arith *arith) {
    return ((const pav_ball *)a)->high < 0 ? neg(out, a, arith) : set(out, a, arith);
}

/* What is dropped is known exactly, so an exact sum such as 1 - p - q gets no radius. */
static inline pav_outcome sum(pav_ball *out, const pav_ball *x, pav_ball y) {
    pav_ball highs = pav_ball_sum(x->high, y.high), lows = pav_ball_sum(x->low, y.low);
    pav_ball middle = pav_ball_sum(highs.low, lows.high);
    return store(out, pav_ball_sum(highs.high, middle.high),
                 (x->radius + y.radius) + (fabs(lows.low) + fabs(middle.low)));
}

static pav_outcome add(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return sum(out, a, *(const pav_ball *)b);
}

static pav_outcome sub(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return sum(out, a, negated(b));
}

static pav_outcome mul(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    const pav_ball *x = a, *y = b;
    if (is_zero(x) || is_zero(y))
        return store(out, (pav_ball){0}, 0);
    double product = x->high * y->high;
    if (fabs(product) < SMALLEST && x->high != 0 && y->high != 0)
        return PAV_UNABLE;
    double rest = fma(x->high, y->high, -product) + (x->high * y->low + x->low * y->high);
    bool exact = fabs(x->low) + fabs(y->low) + x->radius + y->radius == 0;
    double radius = fabs(product) * CENTRE_ERROR + LEAST_RADIUS + fabs(x->high) * y->radius +
                    (fabs(y->high) + y->radius) * x->radius;
    return store(out, pav_ball_sum(product, rest), exact ? 0 : radius);
}

static pav_outcome divide(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    const pav_ball *x = a, *y = b;
    if (is_zero(y))
        return PAV_POLE;
    if (!(fabs(y->high) > 2 * y->radius + SMALLEST))
        return PAV_UNABLE;
    if (is_zero(x))
        return store(out, *x, 0);
    double quotient = x->high / y->high;
    if (x->high != 0 && MIN(fabs(x->high), fabs(quotient)) < SMALLEST)
        return PAV_UNABLE;
    double remainder = (fma(-quotient, y->high, x->high) + x->low) - quotient * y->low;
    double radius =
        (x->radius + fabs(quotient) * y->radius + LEAST_RADIUS) / (fabs(y->high) - y->radius);
    return store(out, pav_ball_sum(quotient, remainder / y->high),
                 radius + fabs(quotient) * CENTRE_ERROR + LEAST_RADIUS);
}

static pav_outcome power_integer(void *out, const void *base, long exponent, pav_arith *arith) {
    if (exponent < 0)
        return PAV_UNABLE;
    pav_ball half = {1, 0, 0}, square;
    if (exponent == 0)
        return set(out, &half, arith);
    if (power_integer(&half, base, exponent / 2, arith) != PAV_DEFINED ||
        mul(&square, &half, &half, arith) != PAV_DEFINED)
        return PAV_UNABLE;
    return exponent % 2 ? mul(out, &square, base, arith) : set(out, &square, arith);
}

static pav_outcome either(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    const pav_ball *x = a, *y = b;
    double apart = fabs(x->high - y->high) + fabs(x->low - y->low);
    return store(out, *y, MAX(y->radius, apart + x->radius));
}

pav_arith pav_arith_ball(void) {
    static const pav_methods methods = {
        .size = sizeof(pav_ball),
        .init = init,
        .clear = init,
        .set_rational = set_rational,
        .signs = signs,
        .power_integer = power_integer,
        .set = set,
        .neg = neg,
        .abs = absolute,
        .add = add,
        .sub = sub,
        .mul = mul,
        .div = divide,
        .either = either,
    };
    return (pav_arith){.methods = &methods};
}
