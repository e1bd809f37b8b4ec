#ifndef PAV_CLAIMS_TERMS_LIMIT_H
#define PAV_CLAIMS_TERMS_LIMIT_H

#include "claims/terms/expr.h"

enum { PAV_MAX_LIMIT_DEGREE = 100 };

/* The limit of `e` as `variable` tends to `value` (NULL: to either infinity), as a plain formula
 * that is right at each value of the other variables. It is outside its domain where the limit is
 * infinite, and has a pole where `e` is defined nowhere. NULL, with the cause in *problem, unless
 * `e` is a rational function of `variable` within the degree above. */
const pav_expr *pav_expr_limit(pav_pool *pool, const pav_expr *e, const pav_expr *variable,
                               const pav_expr *value, const char **problem);

#endif
