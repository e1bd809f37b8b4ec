#include "base/arith/interval_special.h"

void pav_interval_fix_zeros(mpfi_ptr x) {
    if (mpfr_zero_p(&x->left))
        mpfr_set_zero(&x->left, 1);
    if (mpfr_zero_p(&x->right))
        mpfr_set_zero(&x->right, -1);
}

void pav_interval_set_ends(mpfi_ptr x, mpq_srcptr low, mpq_srcptr high) {
    if (low)
        mpfr_set_q(&x->left, low, MPFR_RNDD);
    else
        mpfr_set_inf(&x->left, -1);
    if (high)
        mpfr_set_q(&x->right, high, MPFR_RNDU);
    else
        mpfr_set_inf(&x->right, 1);
    pav_interval_fix_zeros(x);
}

pav_signs pav_interval_signs(mpfi_srcptr x) {
    int low = mpfr_sgn(&x->left), high = mpfr_sgn(&x->right);
    return (low < 0 ? PAV_NEGATIVE : 0U) | (low <= 0 && high >= 0 ? PAV_ZERO : 0U) |
           (high > 0 ? PAV_POSITIVE : 0U);
}

bool pav_interval_is_sharp(mpfi_srcptr x, mpfr_prec_t bits) {
    if ((pav_interval_signs(x) & PAV_ZERO) || !mpfi_bounded_p(x))
        return false;
    MPFR_DECL_INIT(width, 16);
    mpfr_sub(width, &x->right, &x->left, MPFR_RNDU);
    mpfr_exp_t size = MIN(mpfr_get_exp(&x->left), mpfr_get_exp(&x->right));
    return mpfr_cmp_ui_2exp(width, 1, size - 1 - bits) < 0;
}

/* An infinite end stands for large finite values, so the NaN of 0*inf is only a lost bound. */
pav_outcome pav_interval_finish(mpfi_ptr result) {
    if (mpfr_nan_p(&result->left) || mpfr_nan_p(&result->right))
        pav_interval_set_ends(result, NULL, NULL);
    pav_interval_fix_zeros(result);
    return PAV_DEFINED;
}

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
        .digamma = pav_interval_digamma,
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
