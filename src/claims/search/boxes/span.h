/* Intervals that know which of their ends are not attained. That is what lets log(1 - x) be
 * defined on [0, 1), and exp(x) be positive on the whole line. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_SPAN_H
#define PAV_CLAIMS_SEARCH_BOXES_SPAN_H

#include "base/arith/interval.h"
#include "claims/search/boxes/box.h"

typedef struct {
    mpfi_t hull;
    bool open[2]; /* the value never equals the lower, or the upper, end of the hull */
} pav_span;

enum { PAV_SPAN_PRECISION = 128 };

/* The cost of one operation, in the units of PAV_BOX_WORK. */
enum { PAV_SPAN_COST = 100 };

/* Values are pav_span. Outcomes mean what they do in arith/interval.h. */
pav_arith pav_arith_span(void);

void pav_span_init(pav_span *span);
void pav_span_clear(pav_span *span);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_span, pav_span_clear)

void pav_span_set_range(pav_span *span, const pav_range *range);
pav_signs pav_span_signs(const pav_span *span);

/* Narrows a span that has every sign to the part with these signs. */
void pav_span_keep_signs(pav_span *span, pav_signs signs);

#endif
