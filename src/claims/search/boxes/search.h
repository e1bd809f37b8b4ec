/* Branch and bound in interval arithmetic, for statements that need not be polynomial. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_SEARCH_H
#define PAV_CLAIMS_SEARCH_BOXES_SEARCH_H

#include "claims/search/boxes/box.h"
#include "claims/terms/expr.h"

/* Is offered a suspect point, a rational for each of the statement's variables, and says whether
 * it refutes the statement. The point may lie outside the domains or miss the hypotheses. */
typedef bool pav_box_referee(mpq_t *point, void *data);

/* PAV_BOX_HOLDS: at each point of the variables' domains some hypothesis is false, or else the
 * conclusion is true and every hypothesis is defined. That no point meets the hypotheses is not
 * ruled out. PAV_BOX_FAILS: `referee`, which may be NULL, accepted a point.
 *
 * Domains may be open, unbounded, integer or bounded by other variables. `pool` holds the
 * statement's nodes and is only read. */
pav_box_answer pav_box_search(const pav_lowered *statement, const pav_pool *pool,
                              pav_box_referee *referee, void *data, int64_t *work);

#endif
