/* The integral over an open range on which the integrand is smooth. proofs-notes/integrals.md has
 * the argument. */
#ifndef PAV_CLAIMS_CALCULUS_INTEGRALS_PIECE_H
#define PAV_CLAIMS_CALCULUS_INTEGRALS_PIECE_H

#include "claims/calculus/integrals/inside.h"

enum { PAV_DIVERGES_UP = 1, PAV_DIVERGES_DOWN = 2, PAV_DIVERGES_OTHERWISE = 4 };

/* What has been shown of an integral, in the case at hand. */
typedef struct {
    unsigned divergence;   /* the ways in which its ends diverge; 0 if it converges */
    const pav_expr *value; /* then its closed form, if that is known; else NULL */
} pav_area;

/* Each is false where it shows nothing. The range must not be empty. */
bool pav_piece_evaluate(pav_area *out, pav_workshop *w, const pav_expr *f, pav_range_piece range);
bool pav_piece_compare(pav_area *out, pav_workshop *w, const pav_expr *f, pav_range_piece range);

#endif
