/* Taylor models that keep a factor exp(L) apart, where L is a model too. Within a rounding of
 * 1e300, exp and Gamma vary too much for any polynomial, but their logarithms do not, and in a
 * quotient those cancel. */
#ifndef PAV_NUMERICS_ACCURACY_SCALED_H
#define PAV_NUMERICS_ACCURACY_SCALED_H

#include "numerics/accuracy/taylor.h"

/* A value starts with a plain model, which pav_taylor_set may set in an input. */
pav_arith pav_arith_scaled(mpfr_prec_t precision, pav_taylor *taylor);

/* Not finite where it cannot be had. */
void pav_scaled_range(arb_t range, const void *value, pav_arith *arith);

#endif
