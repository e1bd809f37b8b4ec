/* A box that owns its ends, as subdivision makes them. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_CELL_H
#define PAV_CLAIMS_SEARCH_BOXES_CELL_H

#include "base/rational.h"
#include "claims/search/boxes/box.h"

typedef struct {
    size_t count;
    pav_range *ranges;
    mpq_t *ends;    /* what the ranges point to */
    unsigned *cuts; /* how often each side was cut */
    unsigned depth; /* their sum */
} pav_box_cell;

/* `ranges` may be NULL for the whole space. */
pav_box_cell *pav_box_cell_new(const pav_range *ranges, size_t count);
void pav_box_cell_free(pav_box_cell *cell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_box_cell, pav_box_cell_free)

/* Intersects one side with `range`. */
void pav_box_cell_narrow(pav_box_cell *cell, size_t side, const pav_range *range);

/* A copy with one side narrowed, which counts as a cut. */
pav_box_cell *pav_box_cell_part(const pav_box_cell *cell, size_t side, const pav_range *range);

/* The lower or the upper part of a cell that is cut at pav_range_middle. Both hold the cut. */
pav_box_cell *pav_box_cell_half(const pav_box_cell *cell, size_t side, bool upper);

bool pav_box_is_empty(const pav_range *box, size_t count);
bool pav_range_is_point(const pav_range *range);

static inline bool pav_range_has_end(const pav_range *range, bool upper) {
    return upper ? range->high && !range->high_open : range->low && !range->low_open;
}

static inline bool pav_range_is_line(const pav_range *range) {
    return !range->low && !range->high;
}

/* The simplest rational in the middle third. Cutting there keeps the ends short, and sooner or
 * later hits a simple point at which an inequality is tight. Towards infinity the steps double. */
void pav_range_middle(mpq_ptr out, const pav_range *range);

/* Takes `cost` from the budget, and says whether it was there. */
bool pav_box_spend(int64_t *work, double cost);

#endif
