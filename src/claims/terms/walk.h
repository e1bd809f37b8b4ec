/* Traversal without recursion, for the rest of formula/. */
#ifndef PAV_CLAIMS_TERMS_WALK_H
#define PAV_CLAIMS_TERMS_WALK_H

#include "claims/terms/expr.h"

/* Clears the operands of `e` that the walk is to pass by. */
typedef void pav_walk_filter(const pav_expr *operands[3], const pav_expr *e, const void *data);

/* As pav_expr_nodes, through the operands that `filter` leaves. */
GPtrArray *pav_expr_walk(const pav_expr *const *roots, size_t count, pav_walk_filter *filter,
                         const void *data);

/* pav_expr_rewrite, for several formulas or for a small part of one. */
typedef struct {
    GHashTable *images;      /* what takes the place of a node; gains each node that is visited */
    bool only_parameters;    /* leaves alone whatever uses no parameter */
    pav_expr_change *change; /* may be NULL */
    void *data;
} pav_rewriting;

const pav_expr *pav_rewriting_apply(pav_pool *pool, const pav_expr *e,
                                    const pav_rewriting *rewriting);

/* Images that put to[i] for from[i]. Free with g_hash_table_unref. */
GHashTable *pav_images_new(const pav_expr *const *from, const pav_expr *const *to, size_t count);

/* The plain twins of `roots`. Free with g_free. */
const pav_expr **pav_expr_plain_copy(const pav_expr *const *roots, size_t count);

/* Whether the value of `e` depends on that node, by its form. */
bool pav_expr_uses(const pav_expr *e, const pav_expr *variable);

/* The variables that the roots write, through their definitions, but for those that a limit binds.
 * Their values may use fewer: partial(x*y, y) is x. */
GPtrArray *pav_expr_written_variables(pav_pool *pool, const pav_expr *const *roots, size_t count);

/* The plain weights that stand over `denominator` in a formula that the roots differentiate. */
GPtrArray *pav_expr_differentiated_weights(const pav_expr *const *roots, size_t count,
                                           const pav_expr *denominator);

/* Orders an array of PAV_OP_VARIABLE nodes. */
void pav_expr_sort_by_rank(GPtrArray *variables);

#endif
