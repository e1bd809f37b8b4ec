#ifndef PAV_CLAIMS_LOWER_LIMIT_H
#define PAV_CLAIMS_LOWER_LIMIT_H

#include "claims/terms/expr.h"

typedef struct {
    const pav_expr *variable;
    const pav_expr *at;     /* NULL for an infinity */
    int infinity;           /* its sign */
    pav_outcome divergence; /* what the limit is to be where there is none */
} pav_approach;

/* The limit of `e`, from each side on which it is defined, as a term that is right at each value of
 * the other variables. Where `e` is defined on no side, it fails as `e` does. It is PAV_UNABLE
 * unless `e` is piecewise rational in the variable, of degree 100 at most, or is smooth there. */
const pav_expr *pav_expr_limit(pav_pool *pool, const pav_expr *e, pav_approach approach);

#endif
