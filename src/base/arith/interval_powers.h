/* Powers and Gamma on intervals, which MPFI lacks. */
#ifndef PAV_BASE_ARITH_INTERVAL_POWERS_H
#define PAV_BASE_ARITH_INTERVAL_POWERS_H

#include "base/arith/interval.h"

pav_outcome pav_interval_power_integer(void *out, const void *base, long exponent, PAV_NO_CONTEXT);
pav_binary pav_interval_power;
pav_unary pav_interval_gamma;

#endif
