/* A box around the points of a statement's domains that may meet its hypotheses. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_HULL_H
#define PAV_CLAIMS_SEARCH_BOXES_HULL_H

#include "claims/search/boxes/cell.h"
#include "claims/terms/expr.h"

/* Appends to `conditions` the statement's hypotheses, plain, and each bound of a variable that the
 * box does not express exactly. */
pav_box_cell *pav_lowered_hull(GPtrArray *conditions, const pav_lowered *statement, pav_pool *pool,
                               int64_t *work);

/* Draws the ends of a side in to the integers that it holds. */
void pav_box_cell_keep_integers(pav_box_cell *cell, size_t side);

#endif
