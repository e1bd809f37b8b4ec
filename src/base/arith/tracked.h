/* MPFR numbers that track a rigorous bound on their error, as a power of two. They cost half of
 * what intervals do but lose a few bits in each operation, so they suit shallow formulas at a
 * point. They have + - * / alone. */
#ifndef PAV_BASE_ARITH_TRACKED_H
#define PAV_BASE_ARITH_TRACKED_H

#include "base/arith/interval.h"

#include <limits.h>

/* The error exponent of an exact number. Sums of three exponents cannot overflow. */
#define PAV_NO_ERROR (LONG_MIN / 4)

typedef struct {
    mpfr_t centre;
    long error; /* the number is within 2^error of the centre */
    /* Unless the denominator is 0, the number itself: long products with it take linear time. */
    long numerator;
    unsigned long denominator;
} pav_tracked;

/* Values are pav_tracked. Exponents must stay far below LONG_MAX/8.
 * While *errors_only is true, an operation leaves its centre as it was and only bounds the error.
 * So a run is repeated at next to no cost after the errors of its inputs, and nothing else, are
 * raised. */
pav_arith pav_arith_tracked(mpfr_prec_t precision, const bool *errors_only);

/* The numbers within 2^error of `centre`. */
void pav_tracked_set(pav_tracked *out, mpfr_srcptr centre, long error);

/* An n for which the number's size is at most 2^n. */
long pav_tracked_bound(const pav_tracked *x);

void pav_tracked_get_interval(mpfi_ptr out, const pav_tracked *x);

#endif
