#include "base/arith/interval.h"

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
