#include "base/arith/special.h"

/* MPFR answers NaN outside a domain, and an exact infinity at a singularity. An infinity that was
 * rounded to is an overflow. */
static pav_outcome outcome_of(mpfr_srcptr result, int rounded) {
    return mpfr_number_p(result) ? PAV_DEFINED : rounded ? PAV_UNABLE : PAV_OUTSIDE;
}

#define UNARY(name, function)                                                                      \
    static pav_outcome name(void *out, const void *a, PAV_NO_CONTEXT) {                            \
        return outcome_of(out, (function)(out, a, MPFR_RNDN));                                     \
    }
#define BINARY(name, function)                                                                     \
    static pav_outcome name(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {             \
        return outcome_of(out, (function)(out, a, b, MPFR_RNDN));                                  \
    }

UNARY(set, mpfr_set)
UNARY(negate, mpfr_neg)
UNARY(absolute, mpfr_abs)
UNARY(square_root, mpfr_sqrt)
UNARY(exponential, mpfr_exp)
UNARY(logarithm, mpfr_log)
UNARY(gamma_function, mpfr_gamma)
BINARY(add, mpfr_add)
BINARY(subtract, mpfr_sub)
BINARY(multiply, mpfr_mul)
BINARY(power, mpfr_pow)
BINARY(minimum, mpfr_min)
BINARY(maximum, mpfr_max)

static void init(void *x, pav_arith *arith) {
    mpfr_init2(x, arith->precision);
}

static void clear(void *x, PAV_NO_CONTEXT) {
    mpfr_clear(x);
}

static void set_rational(void *out, mpq_srcptr value, PAV_NO_CONTEXT) {
    mpfr_set_q(out, value, MPFR_RNDN);
}

static pav_signs signs(const void *x, PAV_NO_CONTEXT) {
    return pav_sign_of((mpfr_sgn)(x));
}

static pav_outcome pi(void *out, PAV_NO_CONTEXT) {
    return outcome_of(out, mpfr_const_pi(out, MPFR_RNDN));
}

static pav_outcome divide(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return (mpfr_zero_p)(b) ? PAV_POLE : outcome_of(out, mpfr_div(out, a, b, MPFR_RNDN));
}

static pav_outcome power_integer(void *out, const void *base, long exponent, PAV_NO_CONTEXT) {
    return outcome_of(out, mpfr_pow_si(out, base, exponent, MPFR_RNDN));
}

pav_arith pav_arith_float(mpfr_prec_t precision) {
    static const pav_methods methods = {
        .size = sizeof(mpfr_t),
        .init = init,
        .clear = clear,
        .set_rational = set_rational,
        .signs = signs,
        .pi = pi,
        .power_integer = power_integer,
        .set = set,
        .neg = negate,
        .sqrt = square_root,
        .exp = exponential,
        .log = logarithm,
        .abs = absolute,
        .gamma = gamma_function,
        .special = pav_float_special,
        .add = add,
        .sub = subtract,
        .mul = multiply,
        .div = divide,
        .power = power,
        .min = minimum,
        .max = maximum,
    };
    return (pav_arith){.methods = &methods, .precision = precision};
}
