/* What functions of the table are where they have no Taylor series: far out, and at edges. */
#ifndef PAV_CLAIMS_AUDIT_REWRITES_H
#define PAV_CLAIMS_AUDIT_REWRITES_H

#include "claims/syntax/node.h"

/* The parameters of its formulas are a and x, the function's first and last arguments; `slack`,
 * some number between -1 and 1; and `stirling`, which compose.h describes. */
typedef struct {
    const char *name;
    bool far; /* it is only for an x that is unbounded */
    /* Where the condition holds and the formula is defined, the function is that formula. */
    const pav_node *condition, *formula;
    const pav_node *order; /* the m of `stirling`, or NULL */
} pav_rewrite;

/* They end with a null name, and last as long as the process. */
const pav_rewrite *pav_rewrites(void);

#endif
