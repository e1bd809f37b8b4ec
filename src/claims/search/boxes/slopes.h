/* The sign of a formula on a box by the mean value theorem, expanded about the end of each side on
 * which it is monotone and about the middle of the others. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_SLOPES_H
#define PAV_CLAIMS_SEARCH_BOXES_SLOPES_H

#include "claims/search/boxes/span.h"
#include "claims/terms/evaluate.h"

typedef struct pav_slopes pav_slopes;

/* `formula` is plain. Its derivatives go into `pool`. */
pav_slopes *pav_slopes_new(pav_pool *pool, const pav_expr *formula,
                           const pav_expr *const *variables, size_t count);
void pav_slopes_free(pav_slopes *slopes);

/* Narrows `signs`, a set that holds on `box`, where the formula is defined throughout. Stops once
 * the set lies inside `wanted` or outside it. `effects`, unless NULL, gets for each variable the
 * most that the formula can change along that side, as the power of two above it;
 * PAV_UNBOUNDED_EFFECT where that is not known. */
pav_signs pav_slopes_signs(long *effects, pav_slopes *slopes, const pav_range *box, pav_signs signs,
                           pav_signs wanted, int64_t *work);
#define PAV_UNBOUNDED_EFFECT LONG_MAX

/* Runs an evaluator of spans on a box, and pays for it. */
pav_outcome pav_span_run(pav_evaluator *evaluator, const pav_range *box, size_t count,
                         int64_t *work);

#endif
