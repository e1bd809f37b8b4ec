#ifndef PAV_CLAIMS_CALCULUS_INTEGRALS_FRACTIONS_H
#define PAV_CLAIMS_CALCULUS_INTEGRALS_FRACTIONS_H

#include "claims/calculus/integrals/workshop.h"

/* A rational function of x as partial fractions over the factors of degree 1 and 2 of its
 * denominator, and a polynomial. NULL for any other term. */
const pav_expr *pav_partial_fractions(pav_workshop *w, const pav_expr *e);

#endif
