#include "claims/syntax/ties.h"

#include <string.h>

/* `ties` is a union-find forest over the plain nodes that use a variable, within equalities. */
static const pav_expr *leader(GHashTable *ties, const pav_expr *e) {
    for (const pav_expr *above = NULL; (above = g_hash_table_lookup(ties, e)) && above != e;) {
        const pav_expr *next = g_hash_table_lookup(ties, above);
        g_hash_table_insert(ties, (void *)e, (void *)next);
        e = next;
    }
    return e;
}

static GPtrArray *nodes_under(const GPtrArray *roots, pav_pool *pool) {
    GPtrArray *nodes = pav_expr_nodes((const pav_expr *const *)roots->pdata, roots->len);
    pav_pool_add_work(pool, nodes->len);
    return nodes;
}

/* Those in the hypotheses, and before an `implies` of the conclusion. */
static GPtrArray *equalities(const pav_statement *statement, pav_pool *pool) {
    g_autoptr(GPtrArray) premises = g_ptr_array_new();
    for (size_t i = 0; i < statement->hypothesis_count; i++)
        g_ptr_array_add(premises, (void *)statement->hypotheses[i]->plain);
    for (const pav_expr *e = statement->conclusion->plain; e->op == PAV_OP_IMPLIES; e = e->b)
        g_ptr_array_add(premises, (void *)e->a);
    g_autoptr(GPtrArray) nodes = nodes_under(premises, pool);
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op == PAV_OP_COMPARE && e->signs == PAV_ZERO)
            g_ptr_array_add(found, (void *)e);
    }
    return found;
}

static GHashTable *new_ties(const pav_statement *statement, pav_pool *pool) {
    g_autoptr(GPtrArray) roots = equalities(statement, pool);
    g_autoptr(GPtrArray) nodes = nodes_under(roots, pool);
    GHashTable *ties = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i], *operands[] = {e->a, e->b, e->c};
        if (e->variable)
            g_hash_table_insert(ties, (void *)e, (void *)e);
        for (size_t k = 0; k < G_N_ELEMENTS(operands); k++)
            if (g_hash_table_contains(ties, operands[k])) {
                g_hash_table_insert(ties, (void *)e, (void *)e);
                g_hash_table_insert(ties, (void *)leader(ties, operands[k]), (void *)e);
            }
    }
    return ties;
}

/* The first other variable of the formula of a diff() that is tied to its own, or NULL. */
static const pav_variable *tied_variable(const pav_expr *formula, const pav_expr *by,
                                         GHashTable *ties, pav_pool *pool) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&formula, 1);
    pav_pool_add_work(pool, nodes->len);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->variable && e != by && leader(ties, e) == leader(ties, by))
            return e->variable;
    }
    return NULL;
}

bool pav_find_tied_diff(const pav_variable **by, const pav_variable **other,
                        const pav_statement *statement, pav_pool *pool) {
    g_autoptr(GHashTable) ties = new_ties(statement, pool);
    g_autoptr(GPtrArray) conditions = pav_statement_conditions(statement);
    g_autoptr(GPtrArray) nodes = nodes_under(conditions, pool);
    for (size_t i = 0; i < nodes->len && !pav_pool_is_full(pool); i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op != PAV_OP_NAMED || strcmp(e->name, "diff") != 0)
            continue;
        const pav_expr *variable = e->b->b->a->plain;
        *by = variable->variable;
        *other = *by ? tied_variable(e->b->a->plain, variable, ties, pool) : NULL;
        if (*other)
            return true;
    }
    return false;
}
