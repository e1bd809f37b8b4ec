#include "base/arith/interval_powers.h"
#include "base/arith/special.h"

#define UNARY(name, function, allowed)                                                             \
    static pav_outcome name(void *out, const void *a, PAV_NO_CONTEXT) {                            \
        pav_outcome outcome = pav_outcome_of_signs(pav_interval_signs(a), allowed, PAV_OUTSIDE);   \
        if (outcome != PAV_DEFINED)                                                                \
            return outcome;                                                                        \
        function(out, a);                                                                          \
        return pav_interval_finish(out);                                                           \
    }
#define BINARY(name, function)                                                                     \
    static pav_outcome name(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {             \
        function(out, a, b);                                                                       \
        return pav_interval_finish(out);                                                           \
    }

UNARY(set, mpfi_set, PAV_ANY_SIGN)
UNARY(negate, mpfi_neg, PAV_ANY_SIGN)
UNARY(absolute, mpfi_abs, PAV_ANY_SIGN)
UNARY(exponential, mpfi_exp, PAV_ANY_SIGN)
UNARY(square_root, mpfi_sqrt, PAV_NONNEGATIVE)
UNARY(logarithm, mpfi_log, PAV_POSITIVE)
BINARY(add, mpfi_add)
BINARY(subtract, mpfi_sub)
BINARY(multiply, mpfi_mul)
BINARY(quotient, mpfi_div)
BINARY(either, mpfi_union)

static pav_outcome divide(void *out, const void *a, const void *b, pav_arith *arith) {
    pav_outcome outcome = pav_outcome_of_signs(pav_interval_signs(b), PAV_NONZERO, PAV_POLE);
    return outcome == PAV_DEFINED ? quotient(out, a, b, arith) : outcome;
}

static pav_outcome by_ends(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b,
                           int (*choose)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
    choose(&out->left, &a->left, &b->left, MPFR_RNDD);
    choose(&out->right, &a->right, &b->right, MPFR_RNDU);
    return pav_interval_finish(out);
}

static pav_outcome minimum(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return by_ends(out, a, b, mpfr_min);
}

static pav_outcome maximum(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return by_ends(out, a, b, mpfr_max);
}

static void init(void *x, pav_arith *arith) {
    mpfi_init2(x, arith->precision);
    pav_interval_set_ends(x, NULL, NULL);
}

static void clear(void *x, PAV_NO_CONTEXT) {
    mpfi_clear(x);
}

static void set_rational(void *out, mpq_srcptr value, PAV_NO_CONTEXT) {
    pav_interval_set_ends(out, value, value);
}

static pav_signs signs(const void *x, PAV_NO_CONTEXT) {
    return pav_interval_signs(x);
}

static pav_outcome pi(void *out, PAV_NO_CONTEXT) {
    mpfi_const_pi(out);
    return PAV_DEFINED;
}

pav_arith pav_arith_interval(mpfr_prec_t precision) {
    static const pav_methods methods = {
        .size = sizeof(mpfi_t),
        .init = init,
        .clear = clear,
        .set_rational = set_rational,
        .signs = signs,
        .pi = pi,
        .power_integer = pav_interval_power_integer,
        .set = set,
        .neg = negate,
        .sqrt = square_root,
        .exp = exponential,
        .log = logarithm,
        .abs = absolute,
        .gamma = pav_interval_gamma,
        .special = pav_interval_special,
        .add = add,
        .sub = subtract,
        .mul = multiply,
        .div = divide,
        .power = pav_interval_power,
        .min = minimum,
        .max = maximum,
        .either = either,
    };
    return (pav_arith){.methods = &methods, .precision = precision};
}
