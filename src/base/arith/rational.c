#include "base/arith/special.h"

#include <stdlib.h>

/* The greatest n whose factorial is within PAV_MAX_RATIONAL_BITS, rounded down. */
enum { MAX_FACTORIAL = 70000 };

static size_t bits(mpq_srcptr x) {
    return mpz_sizeinbase(mpq_numref(x), 2) + mpz_sizeinbase(mpq_denref(x), 2);
}

static pav_outcome within_limit(mpq_srcptr x) {
    return bits(x) <= PAV_MAX_RATIONAL_BITS ? PAV_DEFINED : PAV_UNABLE;
}

static bool is_integer(mpq_srcptr x) {
    return mpz_cmp_ui(mpq_denref(x), 1) == 0;
}

static int sign(mpq_srcptr x) {
    return mpq_sgn(x);
}

static void init(void *x, PAV_NO_CONTEXT) {
    mpq_init(x);
}

static void clear(void *x, PAV_NO_CONTEXT) {
    mpq_clear(x);
}

static void set_rational(void *out, mpq_srcptr value, PAV_NO_CONTEXT) {
    mpq_set(out, value);
}

static pav_signs signs(const void *x, PAV_NO_CONTEXT) {
    return pav_sign_of(sign(x));
}

static pav_outcome set(void *out, const void *a, PAV_NO_CONTEXT) {
    mpq_set(out, a);
    return PAV_DEFINED;
}

static pav_outcome negate(void *out, const void *a, PAV_NO_CONTEXT) {
    mpq_neg(out, a);
    return PAV_DEFINED;
}

static pav_outcome absolute(void *out, const void *a, PAV_NO_CONTEXT) {
    mpq_abs(out, a);
    return PAV_DEFINED;
}

static pav_outcome add(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    mpq_add(out, a, b);
    return within_limit(out);
}

static pav_outcome subtract(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    mpq_sub(out, a, b);
    return within_limit(out);
}

static pav_outcome multiply(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    mpq_mul(out, a, b);
    return within_limit(out);
}

static pav_outcome divide(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    if (sign(b) == 0)
        return PAV_POLE;
    mpq_div(out, a, b);
    return within_limit(out);
}

static pav_outcome minimum(void *out, const void *a, const void *b, pav_arith *arith) {
    return set(out, mpq_cmp(a, b) <= 0 ? a : b, arith);
}

static pav_outcome maximum(void *out, const void *a, const void *b, pav_arith *arith) {
    return set(out, mpq_cmp(a, b) >= 0 ? a : b, arith);
}

/* `out` may be `base`. */
static pav_outcome raise_to(mpq_ptr out, mpq_srcptr base, mpz_srcptr exponent) {
    if (sign(base) == 0 && mpz_sgn(exponent) < 0)
        return PAV_OUTSIDE;
    /* Powers of 0, 1 and -1 repeat, however large the exponent. */
    size_t growth = bits(base) - 2;
    if (growth && mpz_cmpabs_ui(exponent, PAV_MAX_RATIONAL_BITS / growth) > 0)
        return PAV_UNABLE;
    unsigned long times = growth || mpz_sgn(exponent) == 0 ? mpz_get_ui(exponent)
                          : mpz_odd_p(exponent)            ? 1
                                                           : 2;
    mpz_pow_ui(mpq_numref(out), mpq_numref(base), times);
    mpz_pow_ui(mpq_denref(out), mpq_denref(base), times);
    if (mpz_sgn(exponent) < 0)
        mpq_inv(out, out);
    return within_limit(out);
}

static pav_outcome power_integer(void *out, const void *base, long exponent, PAV_NO_CONTEXT) {
    mp_limb_t magnitude = (mp_limb_t)labs(exponent);
    mpz_t view;
    return raise_to(out, base, mpz_roinit_n(view, &magnitude, exponent < 0 ? -1 : 1));
}

static pav_outcome root(mpq_ptr out, mpq_srcptr a, unsigned long degree) {
    if (sign(a) < 0)
        return PAV_OUTSIDE;
    bool exact = mpz_root(mpq_numref(out), mpq_numref(a), degree) &&
                 mpz_root(mpq_denref(out), mpq_denref(a), degree);
    return exact ? PAV_DEFINED : PAV_UNABLE;
}

static pav_outcome square_root(void *out, const void *a, PAV_NO_CONTEXT) {
    return root(out, a, 2);
}

static pav_outcome power(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    mpq_srcptr exponent = b;
    if (is_integer(exponent))
        return raise_to(out, a, mpq_numref(exponent));
    /* Past the limit on bits, only 0 and 1 have a rational root of any degree. */
    bool fits = mpz_cmp_ui(mpq_denref(exponent), PAV_MAX_RATIONAL_BITS) <= 0;
    pav_outcome outcome =
        root(out, a, fits ? mpz_get_ui(mpq_denref(exponent)) : 2UL * PAV_MAX_RATIONAL_BITS);
    return outcome == PAV_DEFINED ? raise_to(out, out, mpq_numref(exponent)) : outcome;
}

static pav_outcome exponential(void *out, const void *a, PAV_NO_CONTEXT) {
    mpq_set_ui(out, 1, 1);
    return sign(a) == 0 ? PAV_DEFINED : PAV_UNABLE;
}

static pav_outcome logarithm(void *out, const void *a, PAV_NO_CONTEXT) {
    mpq_set_ui(out, 0, 1);
    return sign(a) <= 0                           ? PAV_OUTSIDE
           : mpq_cmp_ui((mpq_srcptr)a, 1, 1) == 0 ? PAV_DEFINED
                                                  : PAV_UNABLE;
}

static pav_outcome gamma_function(void *out, const void *a, PAV_NO_CONTEXT) {
    mpq_srcptr x = a;
    if (!is_integer(x) || sign(x) <= 0 || mpq_cmp_ui(x, MAX_FACTORIAL, 1) > 0)
        return is_integer(x) && sign(x) <= 0 ? PAV_OUTSIDE : PAV_UNABLE;
    mpq_set_ui(out, 1, 1);
    mpz_fac_ui(mpq_numref((mpq_ptr)out), mpz_get_ui(mpq_numref(x)) - 1);
    return PAV_DEFINED;
}

pav_arith pav_arith_rational(void) {
    static const pav_methods methods = {
        .size = sizeof(mpq_t),
        .init = init,
        .clear = clear,
        .set_rational = set_rational,
        .signs = signs,
        .power_integer = power_integer,
        .set = set,
        .neg = negate,
        .sqrt = square_root,
        .exp = exponential,
        .log = logarithm,
        .abs = absolute,
        .gamma = gamma_function,
        .special = pav_rational_special,
        .add = add,
        .sub = subtract,
        .mul = multiply,
        .div = divide,
        .power = power,
        .min = minimum,
        .max = maximum,
    };
    return (pav_arith){.methods = &methods};
}
