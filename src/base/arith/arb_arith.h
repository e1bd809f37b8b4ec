/* Arb's balls as a number system. Their exponents have no limit, so exp(1e9) and Gamma(1e15) are
 * ordinary values. */
#ifndef PAV_BASE_ARITH_ARB_ARITH_H
#define PAV_BASE_ARITH_ARB_ARITH_H

#include "base/arith/arb.h"
#include "base/arith/arith.h"

/* Values are arb_t, and finite. Outcomes are as in arith/interval.h. */
pav_arith pav_arith_arb(mpfr_prec_t precision);

pav_signs pav_arb_signs(const arb_t x);

/* a + b, exactly. */
void pav_arf_set_sum(arf_t out, double a, double b);

#endif
