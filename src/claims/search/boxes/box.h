/* What the sign engines share. proofs-notes/signs.md says why each of them is sound. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_BOX_H
#define PAV_CLAIMS_SEARCH_BOXES_BOX_H

#include "base/arith/arith.h"

/* One side of a box. NULL stands for an infinite end, which is open whatever its flag says. */
typedef struct {
    mpq_srcptr low, high;
    bool low_open, high_open;
} pav_range;

typedef enum {
    PAV_BOX_UNKNOWN, /* the work is spent */
    PAV_BOX_HOLDS,   /* at every point, of which there may be none */
    PAV_BOX_FAILS
} pav_box_answer;

/* Every engine subtracts from a budget, counted in operations on one-word numbers, and gives up
 * once that is negative. This much takes roughly a second. */
enum { PAV_BOX_WORK = 200000000 };

bool pav_range_is_empty(const pav_range *range);

/* The first integer inside the lower, or the upper, end of a range. That end is finite. */
void pav_range_integer_end(mpq_ptr out, const pav_range *range, bool upper);

/* The rational of least denominator, and then nearest to zero, in a range that is not empty. */
void pav_range_simplest(mpq_ptr out, const pav_range *range);

#endif
