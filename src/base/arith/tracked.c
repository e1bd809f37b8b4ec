/* Below, a and b are the centres, ra and rb their errors, and 2^(A-1) <= |a| < 2^A. */
#include "base/arith/tracked.h"

/* From here on, multiplying and dividing by a word is cheaper than a full product. */
enum { LONG_PRECISION = 1024 };

static bool is_none(long exponent) {
    return exponent < PAV_NO_ERROR / 2;
}

/* Exponents of bounds on the sum and on the product of two bounds. */
static long plus(long a, long b) {
    return MAX(a, b) + (!is_none(a) && !is_none(b));
}

static long times(long a, long b) {
    return is_none(a) || is_none(b) ? PAV_NO_ERROR : a + b;
}

static long size(const pav_tracked *x) {
    return mpfr_zero_p(x->centre) ? PAV_NO_ERROR : mpfr_get_exp(x->centre);
}

/* Adds two units in the last place where `inexact`, which covers two roundings to nearest. */
static pav_outcome finish(pav_tracked *out, long error, int inexact) {
    long last_place = size(out) - mpfr_get_prec(out->centre);
    out->error = inexact ? plus(error, last_place + 1) : error;
    out->denominator = 0;
    return PAV_DEFINED;
}

/* Makes the MPFR call, unless the centre is to be kept, and tells whether it may have rounded. */
#define ROUNDS(arith, call) (*(const bool *)(arith)->context || (call) != 0)

void pav_tracked_set(pav_tracked *out, mpfr_srcptr centre, long error) {
    finish(out, error, mpfr_set(out->centre, centre, MPFR_RNDN));
}

long pav_tracked_bound(const pav_tracked *x) {
    return plus(size(x), x->error);
}

void pav_tracked_get_interval(mpfi_ptr out, const pav_tracked *x) {
    MPFR_DECL_INIT(radius, 2);
    mpfr_set_ui_2exp(radius, !is_none(x->error), is_none(x->error) ? 0 : x->error, MPFR_RNDU);
    mpfr_sub(&out->left, x->centre, radius, MPFR_RNDD);
    mpfr_add(&out->right, x->centre, radius, MPFR_RNDU);
    pav_interval_fix_zeros(out);
}

static void tracked_init(void *value, pav_arith *arith) {
    pav_tracked *x = value;
    mpfr_init2(x->centre, arith->precision);
    mpfr_set_zero(x->centre, 1);
    finish(x, PAV_NO_ERROR, 0);
}

static void tracked_clear(void *value, PAV_NO_CONTEXT) {
    mpfr_clear(((pav_tracked *)value)->centre);
}

static void tracked_set_rational(void *result, mpq_srcptr value, pav_arith *arith) {
    pav_tracked *out = result;
    if (!mpz_fits_slong_p(mpq_numref(value)) || !mpz_fits_ulong_p(mpq_denref(value))) {
        finish(out, PAV_NO_ERROR, mpfr_set_q(out->centre, value, MPFR_RNDN));
        return;
    }
    unsigned long denominator = mpz_get_ui(mpq_denref(value));
    out->numerator = mpz_get_si(mpq_numref(value));
    int inexact = mpfr_set_si(out->centre, out->numerator, MPFR_RNDN);
    inexact |= mpfr_div_ui(out->centre, out->centre, denominator, MPFR_RNDN);
    finish(out, PAV_NO_ERROR, inexact);
    out->denominator = arith->precision >= LONG_PRECISION ? denominator : 0;
}

/* Whether the number is at least 2^(A-2) in size, with the sign of its centre. */
static bool is_clear_of_zero(const pav_tracked *x) {
    return !mpfr_zero_p(x->centre) && x->error <= size(x) - 2;
}

static pav_signs tracked_signs(const void *value, PAV_NO_CONTEXT) {
    const pav_tracked *x = value;
    return is_none(x->error) || is_clear_of_zero(x) ? pav_sign_of(mpfr_sgn(x->centre))
                                                    : PAV_ANY_SIGN;
}

static pav_outcome tracked_set(void *result, const void *value, PAV_NO_CONTEXT) {
    const pav_tracked *a = value;
    pav_tracked_set(result, a->centre, a->error);
    return PAV_DEFINED;
}

static pav_outcome tracked_neg(void *result, const void *value, PAV_NO_CONTEXT) {
    pav_tracked *out = result;
    const pav_tracked *a = value;
    return finish(out, a->error, mpfr_neg(out->centre, a->centre, MPFR_RNDN));
}

static pav_outcome tracked_add(void *result, const void *left, const void *right,
                               pav_arith *arith) {
    pav_tracked *out = result;
    const pav_tracked *a = left, *b = right;
    return finish(out, plus(a->error, b->error),
                  ROUNDS(arith, mpfr_add(out->centre, a->centre, b->centre, MPFR_RNDN)));
}

static pav_outcome tracked_sub(void *result, const void *left, const void *right,
                               pav_arith *arith) {
    pav_tracked *out = result;
    const pav_tracked *a = left, *b = right;
    return finish(out, plus(a->error, b->error),
                  ROUNDS(arith, mpfr_sub(out->centre, a->centre, b->centre, MPFR_RNDN)));
}

/* The error is at most |a| rb + (|b| + rb) ra. */
static pav_outcome tracked_mul(void *result, const void *left, const void *right,
                               pav_arith *arith) {
    pav_tracked *out = result;
    const pav_tracked *a = left, *b = right;
    if (a->denominator) {
        a = right;
        b = left;
    }
    long error = plus(times(size(a), b->error), times(pav_tracked_bound(b), a->error));
    if (!b->denominator)
        return finish(out, error,
                      ROUNDS(arith, mpfr_mul(out->centre, a->centre, b->centre, MPFR_RNDN)));
    int inexact = ROUNDS(arith, mpfr_mul_si(out->centre, a->centre, b->numerator, MPFR_RNDN));
    inexact |= ROUNDS(arith, mpfr_div_ui(out->centre, out->centre, b->denominator, MPFR_RNDN));
    return finish(out, error, inexact);
}

/* The error is at most (ra + |a/b| rb)/(|b| - rb). */
static pav_outcome tracked_div(void *result, const void *left, const void *right,
                               pav_arith *arith) {
    pav_tracked *out = result;
    const pav_tracked *a = left, *b = right;
    if (!is_clear_of_zero(b))
        return tracked_signs(b, arith) == PAV_ZERO ? PAV_POLE : PAV_UNABLE;
    int inexact = ROUNDS(arith, mpfr_div(out->centre, a->centre, b->centre, MPFR_RNDN));
    return finish(out, times(plus(a->error, times(size(out), b->error)), 2 - size(b)), inexact);
}

pav_arith pav_arith_tracked(mpfr_prec_t precision, const bool *errors_only) {
    static const pav_methods methods = {.size = sizeof(pav_tracked),
                                        .init = tracked_init,
                                        .clear = tracked_clear,
                                        .set_rational = tracked_set_rational,
                                        .signs = tracked_signs,
                                        .set = tracked_set,
                                        .neg = tracked_neg,
                                        .add = tracked_add,
                                        .sub = tracked_sub,
                                        .mul = tracked_mul,
                                        .div = tracked_div};
    return (pav_arith){.methods = &methods, .precision = precision, .context = (void *)errors_only};
}
