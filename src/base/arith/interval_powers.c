#include "base/arith/interval_powers.h"

#include "base/arith/special.h"

#include <math.h>
#include <stdlib.h>

static bool is_point(mpfi_srcptr x) {
    return mpfr_equal_p(&x->left, &x->right);
}

static bool holds_integer(mpfi_srcptr x) {
    mpfr_t above;
    mpfr_init2(above, mpfi_get_prec(x));
    mpfr_ceil(above, &x->left);
    bool holds = mpfr_lessequal_p(above, &x->right);
    mpfr_clear(above);
    return holds;
}

pav_outcome pav_interval_power_integer(void *out, const void *base, long exponent, PAV_NO_CONTEXT) {
    mpfi_ptr result = out;
    if (exponent < 0) {
        pav_outcome outcome =
            pav_outcome_of_signs(pav_interval_signs(base), PAV_NONZERO, PAV_OUTSIDE);
        if (outcome != PAV_DEFINED)
            return outcome;
    }
    (exponent < 0 ? mpfi_inv : mpfi_set)(result, base);
    if (exponent % 2 == 0)
        mpfi_abs(result, result);
    mpfr_pow_ui(&result->left, &result->left, (unsigned long)labs(exponent), MPFR_RNDD);
    mpfr_pow_ui(&result->right, &result->right, (unsigned long)labs(exponent), MPFR_RNDU);
    return pav_interval_finish(result);
}

/* For a base that is not negative, x^y is monotone in each argument, so corners bound it. */
static pav_outcome power_by_corners(mpfi_ptr result, mpfi_srcptr base, mpfi_srcptr exponent) {
    mpfr_t corner;
    mpfr_init2(corner, mpfi_get_prec(result));
    mpfr_set_inf(&result->left, 1);
    mpfr_set_inf(&result->right, -1);
    for (int i = 0; i < 4; i++) {
        mpfr_srcptr x = i % 2 ? &base->left : &base->right;
        mpfr_srcptr y = i / 2 ? &exponent->left : &exponent->right;
        int rounded = mpfr_pow(corner, x, y, MPFR_RNDD);
        mpfr_min(&result->left, &result->left, corner, MPFR_RNDD);
        if (rounded)
            mpfr_nextabove(corner);
        mpfr_max(&result->right, &result->right, corner, MPFR_RNDU);
    }
    mpfr_clear(corner);
    return pav_interval_finish(result);
}

pav_outcome pav_interval_power(void *out, const void *a, const void *b, pav_arith *arith) {
    mpfi_srcptr exponent = b;
    if (is_point(exponent) && mpfr_integer_p(&exponent->left) &&
        mpfr_fits_sint_p(&exponent->left, MPFR_RNDN))
        return pav_interval_power_integer(out, a, mpfr_get_si(&exponent->left, MPFR_RNDN), arith);
    pav_signs base_signs = pav_interval_signs(a), exponent_signs = pav_interval_signs(b);
    if (base_signs == PAV_POSITIVE || !((base_signs | exponent_signs) & PAV_NEGATIVE))
        return power_by_corners(out, a, b);
    bool outside = base_signs == PAV_ZERO ? exponent_signs == PAV_NEGATIVE
                                          : base_signs == PAV_NEGATIVE && !holds_integer(b);
    return outside ? PAV_OUTSIDE : PAV_UNABLE;
}

static pav_outcome between_poles(mpfi_srcptr x) {
    if (pav_interval_signs(x) == PAV_POSITIVE || !holds_integer(x))
        return PAV_DEFINED;
    return is_point(x) ? PAV_OUTSIDE : PAV_UNABLE;
}

static void gamma_at(mpfi_ptr result, mpfr_srcptr x) {
    int rounded = mpfr_gamma(&result->left, x, MPFR_RNDD);
    mpfr_set(&result->right, &result->left, MPFR_RNDU);
    if (rounded)
        mpfr_nextabove(&result->right);
    pav_interval_fix_zeros(result);
}

/* log|Gamma| is convex between poles. So |Gamma| is greatest at an end, and is least at an end too
 * unless digamma changes sign; then the tangent at the left end bounds it from below. */
pav_outcome pav_interval_gamma(void *out, const void *a, pav_arith *arith) {
    mpfi_srcptr x = a;
    pav_outcome outcome = between_poles(x);
    if (outcome != PAV_DEFINED)
        return outcome;
    gamma_at(out, &x->left);
    if (is_point(x))
        return PAV_DEFINED;

    /* Digamma rises between its poles, and there is none here. */
    static const pav_special digamma = {1, arb_digamma, .pieces = {{-INFINITY, INFINITY, 1}}};
    mpfi_t slope, other;
    mpfi_init2(slope, arith->precision);
    mpfi_init2(other, arith->precision);
    pav_interval_special(slope, &digamma, &a, arith);
    if (pav_interval_signs(slope) == PAV_ANY_SIGN) {
        mpfr_sub(&other->right, &x->right, &x->left, MPFR_RNDU);
        mpfr_mul(&other->left, &slope->left, &other->right, MPFR_RNDD);
        mpfr_exp(&other->left, &other->left, MPFR_RNDD);
        mpfr_set_ui(&other->right, 1, MPFR_RNDU);
        mpfi_mul(out, out, other);
    }
    gamma_at(other, &x->right);
    mpfi_put(out, other);
    mpfi_clear(other);
    mpfi_clear(slope);
    return pav_interval_finish(out);
}
