#include "base/arith/arb_arith.h"

#include "base/arith/special.h"

pav_signs pav_arb_signs(const arb_t x) {
    return (arb_contains_negative(x) ? PAV_NEGATIVE : 0U) | (arb_contains_zero(x) ? PAV_ZERO : 0U) |
           (arb_contains_positive(x) ? PAV_POSITIVE : 0U);
}

void pav_arf_set_sum(arf_t out, double a, double b) {
    pav_scoped(arf) second;
    arf_init(second);
    arf_set_d(out, a);
    arf_set_d(second, b);
    arf_add(out, out, second, ARF_PREC_EXACT, ARF_RND_DOWN);
}

static pav_outcome finish(const arb_t x) {
    return arb_is_finite(x) ? PAV_DEFINED : PAV_UNABLE;
}

static void init(void *value, PAV_NO_CONTEXT) {
    arb_init(value);
}

static void clear(void *value, PAV_NO_CONTEXT) {
    arb_clear(value);
}

static void set_rational(void *out, mpq_srcptr value, pav_arith *arith) {
    pav_scoped(fmpq) exact;
    fmpq_init(exact);
    fmpq_set_mpq(exact, value);
    arb_set_fmpq(out, exact, arith->precision);
}

static pav_signs signs(const void *value, PAV_NO_CONTEXT) {
    return pav_arb_signs(value);
}

static pav_outcome pi(void *out, pav_arith *arith) {
    arb_const_pi(out, arith->precision);
    return PAV_DEFINED;
}

#define EXACT(name)                                                                                \
    static pav_outcome exact_##name(void *out, const void *a, PAV_NO_CONTEXT) {                    \
        arb_##name(out, a);                                                                        \
        return PAV_DEFINED;                                                                        \
    }
EXACT(set)
EXACT(neg)
EXACT(abs)

#define TOTAL(name)                                                                                \
    static pav_outcome total_##name(void *out, const void *a, const void *b, pav_arith *arith) {   \
        arb_##name(out, a, b, arith->precision);                                                   \
        return PAV_DEFINED;                                                                        \
    }
TOTAL(add)
TOTAL(sub)
TOTAL(mul)
TOTAL(min)
TOTAL(max)
TOTAL(union)

static pav_outcome divide(void *out, const void *a, const void *b, pav_arith *arith) {
    arb_div(out, a, b, arith->precision);
    return arb_is_zero(b) ? PAV_POLE : finish(out);
}

static pav_outcome square_root(void *out, const void *a, pav_arith *arith) {
    arb_sqrt(out, a, arith->precision);
    return arb_is_negative(a) ? PAV_OUTSIDE : finish(out);
}

static pav_outcome exponential(void *out, const void *a, pav_arith *arith) {
    arb_exp(out, a, arith->precision);
    return finish(out);
}

static pav_outcome logarithm(void *out, const void *a, pav_arith *arith) {
    arb_log(out, a, arith->precision);
    return arb_is_nonpositive(a) ? PAV_OUTSIDE : finish(out);
}

static bool is_gammas_pole(const arb_t x) {
    return arb_is_int(x) && arb_is_nonpositive(x);
}

static pav_outcome gamma_function(void *out, const void *a, pav_arith *arith) {
    arb_gamma(out, a, arith->precision);
    return is_gammas_pole(a) ? PAV_OUTSIDE : finish(out);
}

static pav_outcome power(void *out, const void *a, const void *b, pav_arith *arith) {
    if (arb_is_zero(a) && !arb_is_zero(b)) {
        arb_zero(out);
        return arb_is_positive(b) ? PAV_DEFINED : arb_is_negative(b) ? PAV_OUTSIDE : PAV_UNABLE;
    }
    if (!arb_is_int(b) && !arb_is_positive(a))
        return arb_is_negative(a) && !arb_contains_int(b) ? PAV_OUTSIDE : PAV_UNABLE;
    /* Arb takes a very large whole power through the logarithm. */
    bool negative = arb_is_negative(a);
    (negative ? arb_neg : arb_set)(out, a);
    arb_pow(out, out, b, arith->precision);
    if (negative && !arf_is_int_2exp_si(arb_midref((arb_srcptr)b), 1))
        arb_neg(out, out);
    return finish(out);
}

static pav_outcome power_integer(void *out, const void *base, long exponent, pav_arith *arith) {
    pav_scoped(arb) whole;
    arb_init(whole);
    arb_set_si(whole, exponent);
    return power(out, base, whole, arith);
}

static pav_outcome special(void *out, const pav_special *f, const void *const *arguments,
                           pav_arith *arith) {
    arb_struct balls[PAV_MAX_ARITY];
    for (size_t i = 0; i < f->arity; i++)
        balls[i] = *(arb_srcptr)arguments[i]; /* shallow copies, which are only read */
    f->enclose(out, balls, arith->precision);
    return finish(out);
}

pav_arith pav_arith_arb(mpfr_prec_t precision) {
    static const pav_methods methods = {
        .size = sizeof(arb_struct),
        .init = init,
        .clear = clear,
        .set_rational = set_rational,
        .signs = signs,
        .pi = pi,
        .power_integer = power_integer,
        .set = exact_set,
        .neg = exact_neg,
        .sqrt = square_root,
        .exp = exponential,
        .log = logarithm,
        .abs = exact_abs,
        .gamma = gamma_function,
        .add = total_add,
        .sub = total_sub,
        .mul = total_mul,
        .div = divide,
        .power = power,
        .min = total_min,
        .max = total_max,
        .either = total_union,
        .special = special,
    };
    return (pav_arith){.methods = &methods, .precision = precision};
}
