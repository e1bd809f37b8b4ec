/* Traversal without recursion, and what is built on it. */
#ifndef PAV_CLAIMS_TERMS_WALK_H
#define PAV_CLAIMS_TERMS_WALK_H

#include "claims/terms/expr.h"

/* Clears the operands of `e` that the walk is to pass by. */
typedef void pav_walk_filter(const pav_expr *operands[PAV_MAX_ARITY], const pav_expr *e,
                             const void *data);

/* As pav_expr_nodes, through the operands that `filter` leaves. */
GPtrArray *pav_expr_walk(const pav_expr *const *roots, size_t count, pav_walk_filter *filter,
                         const void *data);

/* Whether the value of `e` depends on that node, by its form. */
bool pav_expr_uses(const pav_expr *e, const pav_expr *variable);

#endif
