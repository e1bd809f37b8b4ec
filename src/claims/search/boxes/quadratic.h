#ifndef PAV_CLAIMS_SEARCH_BOXES_QUADRATIC_H
#define PAV_CLAIMS_SEARCH_BOXES_QUADRATIC_H

#include "claims/search/boxes/sign.h"

/* A set that holds every sign that `poly` takes on the box, from its discriminant in a variable of
 * degree 2. Not tried where the coefficients have one sign. Spends a small part of `work`. */
pav_signs pav_quadratic_signs(const fmpz_mpoly_t poly, const pav_range *box,
                              const fmpz_mpoly_ctx_t ctx, int64_t *work);

#endif
