#include "base/arith/ball.h"

#include "base/arith/special.h"
#include "base/lanes.h"
#include "base/rational.h"

#include <float.h>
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

PAV_LANE bool is_zero(const pav_ball *x) {
    return x->high == 0 && x->radius == 0;
}

PAV_LANE pav_outcome store(pav_ball *out, pav_ball centre, double radius) {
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

PAV_LANE pav_ball negated(const pav_ball *x) {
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
PAV_LANE pav_outcome sum(pav_ball *out, const pav_ball *x, pav_ball y) {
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

PAV_LANE pav_outcome product_of(pav_ball *out, const pav_ball *x, const pav_ball *y) {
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

PAV_LANE pav_outcome quotient_of(pav_ball *out, const pav_ball *x, const pav_ball *y) {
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

/* The copies for newer processors fuse a multiply and an add without a call. */
PAV_VECTOR_CLONES static pav_outcome ball_mul(void *out, const void *a, const void *b,
                                              PAV_NO_CONTEXT) {
    return product_of(out, a, b);
}

PAV_VECTOR_CLONES static pav_outcome ball_div(void *out, const void *a, const void *b,
                                              PAV_NO_CONTEXT) {
    return quotient_of(out, a, b);
}

static pav_outcome power_integer(void *out, const void *base, long exponent, pav_arith *arith) {
    pav_ball half = {1, 0, 0}, square;
    if (exponent < 0) {
        bool known =
            exponent > LONG_MIN && power_integer(&square, base, -exponent, arith) == PAV_DEFINED;
        return known && ball_div(out, &half, &square, arith) == PAV_DEFINED ? PAV_DEFINED
                                                                            : PAV_UNABLE;
    }
    if (exponent == 0)
        return set(out, &half, arith);
    if (power_integer(&half, base, exponent / 2, arith) != PAV_DEFINED ||
        ball_mul(&square, &half, &half, arith) != PAV_DEFINED)
        return PAV_UNABLE;
    return exponent % 2 ? ball_mul(out, &square, base, arith) : set(out, &square, arith);
}

static pav_outcome either(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    const pav_ball *x = a, *y = b;
    double apart = fabs(x->high - y->high) + fabs(x->low - y->low);
    return store(out, *y, MAX(y->radius, apart + x->radius));
}

/* The functions below are made of the operations above. Where one of those declines, the ball is
 * spoilt: its radius is NaN, and stays so through every later operation. */

PAV_LANE pav_ball point(double x) {
    return (pav_ball){x, 0, 0};
}

static const pav_ball spoilt = {1, 0, NAN};

PAV_LANE pav_ball plus(pav_ball a, pav_ball b) {
    pav_ball out;
    return sum(&out, &a, b) == PAV_DEFINED ? out : spoilt;
}

PAV_LANE pav_ball times(pav_ball a, pav_ball b) {
    pav_ball out;
    return product_of(&out, &a, &b) == PAV_DEFINED && !isnan(a.radius + b.radius) ? out : spoilt;
}

PAV_LANE pav_ball over(pav_ball a, pav_ball b) {
    pav_ball out;
    return quotient_of(&out, &a, &b) == PAV_DEFINED ? out : spoilt;
}

/* Above the size of all its points. */
PAV_LANE double size_of(pav_ball x) {
    return (fabs(x.high) + x.radius) * INFLATION;
}

static pav_outcome finish(void *out, pav_ball x) {
    return store(out, x, x.radius);
}

enum { STEPS = 256 };

typedef struct {
    pav_ball powers[STEPS]; /* 2^(k/STEPS) */
    pav_ball step;          /* log(2)/STEPS */
    pav_ball pi, log_root_two_pi, twelfth, three_sixtieth;
} constants;

/* The value has a few errors in the last of its CONSTANT_BITS. */
static pav_ball constant_from(mpfr_srcptr value) {
    pav_ball ball = pav_ball_nearest(value);
    ball.radius = fabs(ball.high) * CENTRE_ERROR;
    return ball;
}

static void *compute_constants(void *data) {
    constants *c = data;
    MPFR_DECL_INIT(x, CONSTANT_BITS);
    MPFR_DECL_INIT(root, CONSTANT_BITS);
    mpfr_set_ui(x, 2, MPFR_RNDN);
    mpfr_rootn_ui(root, x, STEPS, MPFR_RNDN);
    mpfr_set_ui(x, 1, MPFR_RNDN);
    for (int k = 0; k < STEPS; k++, mpfr_mul(x, x, root, MPFR_RNDN))
        c->powers[k] = k ? constant_from(x) : point(1);
    mpfr_const_log2(x, MPFR_RNDN);
    mpfr_div_ui(x, x, STEPS, MPFR_RNDN);
    c->step = constant_from(x);
    mpfr_const_pi(x, MPFR_RNDN);
    c->pi = constant_from(x);
    mpfr_mul_2ui(x, x, 1, MPFR_RNDN);
    mpfr_log(x, x, MPFR_RNDN);
    mpfr_div_2ui(x, x, 1, MPFR_RNDN);
    c->log_root_two_pi = constant_from(x);
    c->twelfth = over(point(1), point(12));
    c->three_sixtieth = over(point(1), point(360));
    return c;
}

static const constants *known(void) {
    static constants values;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compute_constants, &values);
}

static pav_outcome pi(void *out, PAV_NO_CONTEXT) {
    return finish(out, known()->pi);
}

/* 2^(n/STEPS) (1 + r + r^2/2 + tail), with the tail in doubles. */
PAV_VECTOR_CLONES static pav_ball exponential_of(pav_ball x) {
    if (!(fabs(x.high) < 500 && x.radius < 0x1p-11))
        return spoilt;
    const constants *c = known();
    int n = (int)(x.high / c->step.high + copysign(0.5, x.high)), place = n & (STEPS - 1);
    pav_ball r = plus(x, times(point(-n), c->step));
    double t = r.high, size = size_of(r);
    double tail =
        t * t * t *
        (1.0 / 6 +
         t * (1.0 / 24 + t * (1.0 / 120 + t * (1.0 / 720 + t * (1.0 / 5040 + t / 40320)))));
    pav_ball half = {r.high / 2, r.low / 2, r.radius / 2 + LEAST_RADIUS};
    pav_ball small =
        plus(times(r, half),
             (pav_ball){tail, 0, size * size * (r.radius + size * 0x1p-51) + LEAST_RADIUS});
    pav_ball value = times(c->powers[place], plus(point(1), plus(r, small)));
    int twos = (n - place) / STEPS;
    double scale = pav_real_of((uint64_t)(twos + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1));
    return (pav_ball){value.high * scale, value.low * scale, value.radius * scale + LEAST_RADIUS};
}

/* Whatever y is, log x = y + log(1 + d), where 1 + d = x/exp(y). */
PAV_VECTOR_CLONES static pav_ball logarithm_of(pav_ball x) {
    double y = log(x.high);
    pav_ball d = plus(times(x, exponential_of(point(-y))), point(-1));
    double size = size_of(d);
    d.radius += size * size;
    return size < 0.5 ? plus(point(y), d) : spoilt;
}

/* Stirling's series at z >= 16, which is x moved up by whole steps. */
PAV_VECTOR_CLONES static pav_ball log_gamma_of(pav_ball x) {
    /* B_2k/(2k (2k - 1)), from k = 11 down to 3. */
    static const double terms[] = {77683.0 / 5796,   -174611.0 / 125400, 43867.0 / 244188,
                                   -3617.0 / 122400, 1.0 / 156,          -691.0 / 360360,
                                   1.0 / 1188,       -1.0 / 1680,        1.0 / 1260};
    if (!(x.high > 2 * x.radius && x.radius < 0x1p-11 * MAX(1, x.high)))
        return spoilt;
    const constants *c = known();
    pav_ball z = x, product = point(1);
    /* Two factors at a time: z (z + 1), so that the products need not wait for each other. */
    for (int k = 2; z.high < 16 && !isnan(z.radius); z = plus(x, point(k)), k += 2)
        product = times(product, times(z, plus(x, point(k - 1))));
    pav_ball w = over(point(1), z), square = times(w, w);
    double tail = 0, fourth = square.high * square.high;
    for (size_t k = 0; k < G_N_ELEMENTS(terms); k++)
        tail = tail * square.high + terms[k];
    pav_ball rest = {tail * fourth * w.high, 0,
                     fourth * (w.high * 0x1p-58 + w.radius) + LEAST_RADIUS};
    rest = plus(rest, times(w, plus(c->twelfth, times(square, negated(&c->three_sixtieth)))));
    pav_ball value = plus(times(plus(z, point(-0.5)), logarithm_of(z)), negated(&z));
    value = plus(value, plus(c->log_root_two_pi, rest));
    if (x.high >= 16)
        return value;
    pav_ball shift = logarithm_of(product);
    return plus(value, negated(&shift));
}

static pav_outcome exponential(void *out, const void *a, PAV_NO_CONTEXT) {
    return finish(out, exponential_of(*(const pav_ball *)a));
}

static pav_outcome logarithm(void *out, const void *a, PAV_NO_CONTEXT) {
    return finish(out, logarithm_of(*(const pav_ball *)a));
}

static pav_outcome gamma_function(void *out, const void *a, PAV_NO_CONTEXT) {
    return finish(out, exponential_of(log_gamma_of(*(const pav_ball *)a)));
}

static pav_outcome power(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return finish(out,
                  exponential_of(times(*(const pav_ball *)b, logarithm_of(*(const pav_ball *)a))));
}

/* Whatever s is, sqrt(x) = s sqrt(1 + d), where 1 + d = x/s^2. */
static pav_outcome square_root(void *out, const void *a, PAV_NO_CONTEXT) {
    const pav_ball *x = a;
    if (!(x->high > 2 * x->radius))
        return PAV_UNABLE;
    double s = sqrt(x->high);
    pav_ball step = over(plus(*x, times(point(s), point(-s))), point(2 * s));
    step.radius += 2 * size_of(step) * (size_of(step) / s) + LEAST_RADIUS;
    return finish(out, plus(point(s), step));
}

static pav_outcome choose(void *out, const pav_ball *a, const pav_ball *b, pav_signs for_a) {
    pav_ball gap = plus(*a, negated(b));
    pav_signs sign = signs(&gap, NULL);
    return sign == PAV_ANY_SIGN ? either(out, a, b, NULL) : set(out, sign == for_a ? a : b, NULL);
}

static pav_outcome lesser(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return choose(out, a, b, PAV_NEGATIVE);
}

static pav_outcome greater(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return choose(out, a, b, PAV_POSITIVE);
}

static pav_outcome special(void *out, const pav_special *f, const void *const *arguments,
                           PAV_NO_CONTEXT) {
    return f->enclose == arb_lgamma ? finish(out, log_gamma_of(*(const pav_ball *)arguments[0]))
                                    : PAV_UNABLE;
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
        .mul = ball_mul,
        .div = ball_div,
        .either = either,
        .pi = pi,
        .sqrt = square_root,
        .exp = exponential,
        .log = logarithm,
        .gamma = gamma_function,
        .power = power,
        .min = lesser,
        .max = greater,
        .special = special,
    };
    return (pav_arith){.methods = &methods};
}
