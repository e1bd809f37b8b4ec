/* Intervals on MPFI. A result holds the value at every point of the arguments, and an end may be
 * infinite. PAV_DEFINED, PAV_OUTSIDE and PAV_POLE hold at every point; anything mixed is
 * PAV_UNABLE. */
#ifndef PAV_BASE_ARITH_INTERVAL_H
#define PAV_BASE_ARITH_INTERVAL_H

#include "base/arith/arith.h"
#include "base/scoped.h"

#include <mpfi.h>

PAV_DEFINE_SCOPED(mpfi)

/* MPFI needs a zero lower end to be +0 and a zero upper end to be -0, yet some of its own setters
 * break that. Call this after setting ends by any means other than the functions here. */
void pav_interval_fix_zeros(mpfi_ptr x);

/* Ends a method: mends the ends of its result, and returns PAV_DEFINED. */
pav_outcome pav_interval_finish(mpfi_ptr result);

/* [low, high], rounded outward. NULL stands for an infinite end. */
void pav_interval_set_ends(mpfi_ptr x, mpq_srcptr low, mpq_srcptr high);

/* Use this and not mpfi_is_pos, which is true of [0, 1]. */
pav_signs pav_interval_signs(mpfi_srcptr x);

/* Whether `x` excludes 0, and is narrower than 2^-bits of the size of either end. */
bool pav_interval_is_sharp(mpfi_srcptr x, mpfr_prec_t bits);

#endif
