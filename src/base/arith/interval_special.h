/* The interval functions that MPFI lacks, as methods of arith/interval.c. */
#ifndef PAV_BASE_ARITH_INTERVAL_SPECIAL_H
#define PAV_BASE_ARITH_INTERVAL_SPECIAL_H

#include "base/arith/interval.h"

/* Ends a method: mends the ends of its result, and returns PAV_DEFINED. */
pav_outcome pav_interval_finish(mpfi_ptr result);

pav_outcome pav_interval_power_integer(void *out, const void *base, long exponent, PAV_NO_CONTEXT);
pav_binary pav_interval_power;
pav_unary pav_interval_gamma, pav_interval_digamma;

/* As mpfr_digamma, to within an ulp more. That works at as many bits as x has before the point,
 * which for exp(10^8) takes minutes. */
int pav_digamma(mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t rounding);

#endif
