/* The term of one operation from the terms of its operands, and where a term is defined. */
#ifndef PAV_CLAIMS_LOWER_OPERATION_H
#define PAV_CLAIMS_LOWER_OPERATION_H

#include "claims/syntax/properties.h"
#include "claims/terms/expr.h"

/* For any node but a name, a call, an infinity, a derivative or a limit. */
const pav_expr *pav_lower_operation(pav_pool *pool, const pav_node *node,
                                    const pav_expr *const *operands);

/* The entry of the table that a term applies, or NULL. */
const pav_function *pav_function_of(const pav_expr *e);

/* One of that entry's properties, at the term's operands. */
const pav_expr *pav_lower_property(pav_pool *pool, const pav_node *property, const pav_expr *e);

/* `then` where the condition is true and `otherwise` where it is false. */
const pav_expr *pav_lower_choice(pav_pool *pool, const pav_expr *condition, const pav_expr *then,
                                 const pav_expr *otherwise);

/* `then` where `e` is defined, and `otherwise` where it is not. */
const pav_expr *pav_lower_if_defined(pav_pool *pool, const pav_expr *e, const pav_expr *then,
                                     const pav_expr *otherwise);

#endif
