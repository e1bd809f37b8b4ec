#ifndef PAV_CLAIMS_LOWER_DERIVATIVE_H
#define PAV_CLAIMS_LOWER_DERIVATIVE_H

#include "claims/terms/expr.h"

/* The partial derivative. Wherever both it and `e` are defined, `e` is defined next to the point
 * and has that derivative. Where `e` has a corner or a jump, or may have, it is PAV_UNABLE. It may
 * be defined where `e` is not. */
const pav_expr *pav_expr_derivative(pav_pool *pool, const pav_expr *e, const pav_expr *variable);

#endif
