/* The hulls come from the interval arithmetic. An end that is excluded before outward rounding is
 * excluded after it, so each operation only adds what strict monotonicity says about its ends. */
#include "claims/search/boxes/span.h"

#include "base/arith/special.h"

#define ON_HULLS(method, ...)                                                                      \
    pav_arith_interval(PAV_SPAN_PRECISION)                                                         \
        .methods->method(__VA_ARGS__, (pav_arith[]){pav_arith_interval(PAV_SPAN_PRECISION)})

void pav_span_init(pav_span *span) {
    mpfi_init2(span->hull, PAV_SPAN_PRECISION);
    pav_span_set_range(span, &(pav_range){0});
}

void pav_span_clear(pav_span *span) {
    mpfi_clear(span->hull);
}

void pav_span_set_range(pav_span *span, const pav_range *range) {
    pav_interval_set_ends(span->hull, range->low, range->high);
    span->open[0] = range->low_open;
    span->open[1] = range->high_open;
}

static mpfr_srcptr end_of(const pav_span *span, int side) {
    return side ? &span->hull->right : &span->hull->left;
}

pav_signs pav_span_signs(const pav_span *span) {
    pav_signs signs = pav_interval_signs(span->hull);
    for (int side = 0; side < 2; side++)
        if (span->open[side] && mpfr_zero_p(end_of(span, side)))
            signs &= ~(pav_signs)PAV_ZERO;
    return signs;
}

void pav_span_keep_signs(pav_span *span, pav_signs signs) {
    for (int side = 0; side < 2; side++) {
        if (signs & (side ? PAV_POSITIVE : PAV_NEGATIVE))
            continue;
        mpfr_set_zero(side ? &span->hull->right : &span->hull->left, side ? -1 : 1);
        span->open[side] = !(signs & PAV_ZERO);
    }
}

static bool never_zero(const pav_span *span) {
    return !(pav_span_signs(span) & PAV_ZERO);
}

static pav_outcome finish(pav_span *out, pav_outcome outcome, bool low_open, bool high_open,
                          bool nonzero) {
    bool defined = outcome == PAV_DEFINED;
    out->open[0] = defined && (low_open || (nonzero && mpfr_zero_p(end_of(out, 0))));
    out->open[1] = defined && (high_open || (nonzero && mpfr_zero_p(end_of(out, 1))));
    return outcome;
}

static void span_init(void *value, PAV_NO_CONTEXT) {
    pav_span_init(value);
}

static void span_clear(void *value, PAV_NO_CONTEXT) {
    pav_span_clear(value);
}

static void span_set_rational(void *out, mpq_srcptr value, PAV_NO_CONTEXT) {
    pav_span_set_range(out, &(pav_range){.low = value, .high = value});
}

static pav_signs span_signs(const void *value, PAV_NO_CONTEXT) {
    return pav_span_signs(value);
}

static pav_outcome span_pi(void *out, PAV_NO_CONTEXT) {
    return finish(out, ON_HULLS(pi, ((pav_span *)out)->hull), false, false, true);
}

/* Each defines a method whose body sees `out`, `a` and `b` as spans. */
#define UNARY(name)                                                                                \
    static pav_outcome name##_of(pav_span *out, const pav_span *a);                                \
    static pav_outcome span_##name(void *out, const void *a, PAV_NO_CONTEXT) {                     \
        return name##_of(out, a);                                                                  \
    }                                                                                              \
    static pav_outcome name##_of(pav_span *out, const pav_span *a)
#define BINARY(name)                                                                               \
    static pav_outcome name##_of(pav_span *out, const pav_span *a, const pav_span *b);             \
    static pav_outcome span_##name(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {      \
        return name##_of(out, a, b);                                                               \
    }                                                                                              \
    static pav_outcome name##_of(pav_span *out, const pav_span *a, const pav_span *b)

UNARY(set) {
    return finish(out, ON_HULLS(set, out->hull, a->hull), a->open[0], a->open[1], false);
}

UNARY(neg) {
    return finish(out, ON_HULLS(neg, out->hull, a->hull), a->open[1], a->open[0], false);
}

UNARY(sqrt) {
    return finish(out, ON_HULLS(sqrt, out->hull, a->hull), a->open[0], a->open[1], false);
}

UNARY(exp) {
    return finish(out, ON_HULLS(exp, out->hull, a->hull), a->open[0], a->open[1], true);
}

UNARY(log) {
    if (pav_span_signs(a) != PAV_POSITIVE)
        return finish(out, ON_HULLS(log, out->hull, a->hull), false, false, false);
    mpfi_log(out->hull, a->hull);
    pav_interval_fix_zeros(out->hull);
    return finish(out, PAV_DEFINED, a->open[0], a->open[1], false);
}

UNARY(abs) {
    pav_signs signs = pav_span_signs(a);
    if (signs != PAV_ANY_SIGN)
        return signs & PAV_NEGATIVE ? neg_of(out, a) : set_of(out, a);
    return finish(out, ON_HULLS(abs, out->hull, a->hull), false, false, false);
}

static pav_outcome span_special(void *out, const pav_special *f, const void *const *arguments,
                                PAV_NO_CONTEXT) {
    const void *hulls[PAV_MAX_ARITY] = {NULL};
    for (size_t i = 0; i < f->arity; i++)
        hulls[i] = ((const pav_span *)arguments[i])->hull;
    return finish(out, ON_HULLS(special, ((pav_span *)out)->hull, f, hulls), false, false, false);
}

BINARY(add) {
    return finish(out, ON_HULLS(add, out->hull, a->hull, b->hull), a->open[0] || b->open[0],
                  a->open[1] || b->open[1], false);
}

BINARY(sub) {
    return finish(out, ON_HULLS(sub, out->hull, a->hull, b->hull), a->open[0] || b->open[1],
                  a->open[1] || b->open[0], false);
}

/* Where neither factor changes sign, an end of the product that is not zero comes from one end of
 * each, and is attained only if both are. */
static pav_outcome finish_product(pav_span *out, pav_outcome outcome, const pav_span *a,
                                  const pav_span *b, bool inverted) {
    pav_signs first = pav_span_signs(a), second = pav_span_signs(b);
    bool steady = outcome == PAV_DEFINED && first != PAV_ANY_SIGN && second != PAV_ANY_SIGN;
    bool open[2];
    for (int side = 0; side < 2; side++)
        open[side] = steady && !mpfr_zero_p(end_of(out, side)) &&
                     (a->open[side ^ ((second & PAV_NEGATIVE) != 0)] ||
                      b->open[side ^ ((first & PAV_NEGATIVE) != 0) ^ inverted]);
    return finish(out, outcome, open[0], open[1], !((first | second) & PAV_ZERO));
}

BINARY(mul) {
    return finish_product(out, ON_HULLS(mul, out->hull, a->hull, b->hull), a, b, false);
}

/* `a` is never zero. A zero end has the sign of the side that it is approached from. */
static pav_outcome invert(pav_span *out, const pav_span *a) {
    mpfr_ui_div(&out->hull->left, 1, end_of(a, 1), MPFR_RNDD);
    mpfr_ui_div(&out->hull->right, 1, end_of(a, 0), MPFR_RNDU);
    pav_interval_fix_zeros(out->hull);
    return finish(out, PAV_DEFINED, a->open[1], a->open[0], true);
}

BINARY(div) {
    pav_outcome outcome = ON_HULLS(div, out->hull, a->hull, b->hull);
    if (outcome == PAV_DEFINED || !never_zero(b))
        return finish_product(out, outcome, a, b, true);
    g_auto(pav_span) inverse;
    pav_span_init(&inverse);
    invert(&inverse, b);
    return mul_of(out, a, &inverse);
}

static pav_outcome span_power_integer(void *result, const void *base, long exponent,
                                      pav_arith *arith) {
    pav_span *out = result;
    const pav_span *a = base;
    if (exponent < 0 && exponent != LONG_MIN && never_zero(a)) {
        g_auto(pav_span) inverse;
        pav_span_init(&inverse);
        invert(&inverse, a);
        return span_power_integer(out, &inverse, -exponent, arith);
    }
    pav_signs signs = pav_span_signs(a);
    bool even = exponent % 2 == 0, monotone = exponent > 0 && (!even || signs != PAV_ANY_SIGN);
    int falling = even && signs & PAV_NEGATIVE;
    return finish(out, ON_HULLS(power_integer, out->hull, a->hull, exponent),
                  monotone && a->open[falling], monotone && a->open[!falling], never_zero(a));
}

/* Next to its pole at 0, Gamma(a) is Gamma(a + 1)/a. */
UNARY(gamma) {
    if (pav_span_signs(a) != PAV_POSITIVE || !mpfr_zero_p(end_of(a, 0)))
        return finish(out, ON_HULLS(gamma, out->hull, a->hull), false, false, true);
    g_auto(pav_span) shifted;
    pav_span_init(&shifted);
    mpfi_add_ui(out->hull, a->hull, 1);
    pav_outcome outcome = ON_HULLS(gamma, shifted.hull, out->hull);
    return outcome == PAV_DEFINED ? div_of(out, &shifted, a) : outcome;
}

BINARY(power) {
    bool has_open_end = a->open[0] || a->open[1] || b->open[0] || b->open[1];
    if (!has_open_end || pav_span_signs(a) != PAV_POSITIVE)
        return finish(out, ON_HULLS(power, out->hull, a->hull, b->hull), false, false,
                      never_zero(a));
    g_auto(pav_span) exponent;
    pav_span_init(&exponent);
    log_of(out, a);
    mul_of(&exponent, b, out);
    return exp_of(out, &exponent);
}

/* For an operation whose value is that of `a` or of `b`. */
static pav_outcome finish_choice(pav_span *out, pav_outcome outcome, const pav_span *a,
                                 const pav_span *b) {
    return finish(out, outcome, a->open[0] && b->open[0], a->open[1] && b->open[1],
                  never_zero(a) && never_zero(b));
}

BINARY(min) {
    return finish_choice(out, ON_HULLS(min, out->hull, a->hull, b->hull), a, b);
}

BINARY(max) {
    return finish_choice(out, ON_HULLS(max, out->hull, a->hull, b->hull), a, b);
}

BINARY(either) {
    return finish_choice(out, ON_HULLS(either, out->hull, a->hull, b->hull), a, b);
}

pav_arith pav_arith_span(void) {
    static const pav_methods methods = {
        .size = sizeof(pav_span),
        .init = span_init,
        .clear = span_clear,
        .set_rational = span_set_rational,
        .signs = span_signs,
        .pi = span_pi,
        .power_integer = span_power_integer,
        .set = span_set,
        .neg = span_neg,
        .sqrt = span_sqrt,
        .exp = span_exp,
        .log = span_log,
        .abs = span_abs,
        .gamma = span_gamma,
        .special = span_special,
        .add = span_add,
        .sub = span_sub,
        .mul = span_mul,
        .div = span_div,
        .power = span_power,
        .min = span_min,
        .max = span_max,
        .either = span_either,
    };
    return (pav_arith){.methods = &methods, .precision = PAV_SPAN_PRECISION};
}
