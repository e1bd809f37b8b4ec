/* What may be assumed inside a range. */
#ifndef PAV_CLAIMS_CALCULUS_INTEGRALS_INSIDE_H
#define PAV_CLAIMS_CALCULUS_INTEGRALS_INSIDE_H

#include "claims/calculus/integrals/workshop.h"

/* How many half turns on each side of 0 are searched for the sign of a sine or cosine. */
enum { PAV_HALF_TURNS = 6 };

/* `context` with x inside the range. Unless `f` is NULL, its sines and cosines have their signs
 * there, if they keep one. */
pav_context *pav_context_inside(pav_context *context, const pav_expr *x, pav_range_piece range,
                                const pav_expr *f);

/* The argument at which a sine or cosine has that zero, and rises if the index is even. NULL for
 * any other term. */
const pav_expr *pav_wave_zero(pav_pool *pool, const pav_expr *wave, long index);

#endif
