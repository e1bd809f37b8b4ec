#ifndef PAV_ARITH_SHARP_H
#define PAV_ARITH_SHARP_H

#include "arith/interval.h"

/* Whether `x` excludes 0, and is narrower than 2^-bits of the size of either end. */
static inline bool pav_interval_is_sharp(mpfi_srcptr x, mpfr_prec_t bits) {
    if ((pav_interval_signs(x) & PAV_ZERO) || !mpfi_bounded_p(x))
        return false;
    MPFR_DECL_INIT(width, 16);
    mpfr_sub(width, &x->right, &x->left, MPFR_RNDU);
    mpfr_exp_t size = MIN(mpfr_get_exp(&x->left), mpfr_get_exp(&x->right));
    return mpfr_cmp_ui_2exp(width, 1, size - 1 - bits) < 0;
}

#endif
