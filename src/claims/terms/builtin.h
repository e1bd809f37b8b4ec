/* The functions of the claims language, and calls of a user's own. */
#ifndef PAV_CLAIMS_TERMS_BUILTIN_H
#define PAV_CLAIMS_TERMS_BUILTIN_H

#include "claims/terms/expr.h"

typedef struct {
    const char *name;
    const char *usage;
    pav_op op; /* PAV_OP_IF_ZERO for weighted; PAV_OP_DEFERRED for derivatives and limits */
    size_t least, most; /* arguments */
} pav_builtin;

/* Ended by a null name. */
extern const pav_builtin pav_builtins[];

const pav_builtin *pav_builtin_find(const char *name);

/* These return NULL where the pool is full, or else with the cause in *problem. */
const pav_expr *pav_builtin_call(pav_pool *pool, const pav_builtin *builtin,
                                 const pav_expr *const *arguments, size_t count,
                                 const char **problem);
const pav_expr *pav_definition_call(pav_pool *pool, const char *name, const pav_expr *body,
                                    const pav_expr *const *parameters,
                                    const pav_expr *const *arguments, size_t count,
                                    const char **problem);

/* `body`, shown as name(arguments), or as the bare name where there are none. */
const pav_expr *pav_expr_named(pav_pool *pool, const char *name, const pav_expr *body,
                               const pav_expr *const *arguments, size_t count);

/* Whether `e` is a `partial` or a `diff` as written. */
bool pav_expr_is_derivative(const pav_expr *e);

/* For the body of a definition. Once the arguments are in, and its derivatives and limits taken,
 * the first is `e` with `value` for `variable`, and the second fails the call with `problem`. */
const pav_expr *pav_expr_bind_later(pav_pool *pool, const pav_expr *e, const pav_expr *variable,
                                    const pav_expr *value);
const pav_expr *pav_expr_refuse_later(pav_pool *pool, const pav_expr *e, const char *problem);

#endif
