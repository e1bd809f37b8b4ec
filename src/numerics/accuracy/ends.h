/* Intervals whose ends have exponents of any size, or are infinite. Unlike those of
 * arith/interval.h, they go on where a formula is defined on part of its arguments only, and then
 * hold its values on that part. */
#ifndef PAV_NUMERICS_ACCURACY_ENDS_H
#define PAV_NUMERICS_ACCURACY_ENDS_H

#include "base/arith/arb_arith.h"

enum { PAV_MAX_SPLITS = 4 };

typedef struct {
    arf_t low, high;
} pav_ends;

/* Set `sides`, and zero the rest, before each run. */
typedef struct {
    /* A denominator that has both signs keeps one of them: the k-th keeps the negative if bit k is
     * set. So all runs together cover the values, and leave out the gap around a pole. */
    unsigned sides, splits;
    bool partial; /* something may be undefined at some points */
    bool broken;  /* something may jump */
} pav_ends_run;

/* Values are pav_ends. */
pav_arith pav_arith_ends(mpfr_prec_t precision, pav_ends_run *run);

#endif
