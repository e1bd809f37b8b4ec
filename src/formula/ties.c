#include "formula/ties.h"

#include <string.h>

/* `ties` is a union-find forest over variable nodes. */
static void *leader(GHashTable *ties, void *variable) {
    for (void *above = NULL; (above = g_hash_table_lookup(ties, variable));)
        variable = above;
    return variable;
}

static void tie_equalities(GHashTable *ties, const GPtrArray *nodes) {
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op != PAV_OP_COMPARE || e->signs != PAV_ZERO)
            continue;
        g_autoptr(GPtrArray) variables = pav_expr_variables(&e, 1);
        for (size_t j = 1; j < variables->len; j++) {
            void *first = leader(ties, variables->pdata[0]),
                 *next = leader(ties, variables->pdata[j]);
            if (first != next)
                g_hash_table_insert(ties, next, first);
        }
    }
}

static bool find_among(const pav_variable **by, const pav_variable **other, GHashTable *ties,
                       const GPtrArray *nodes) {
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op != PAV_OP_NAMED || strcmp(e->name, "diff") != 0)
            continue;
        const pav_expr *variable = e->b->b->a->plain;
        g_autoptr(GPtrArray) variables = pav_expr_variables(&e->b->a, 1);
        for (size_t j = 0; j < variables->len; j++) {
            const pav_expr *candidate = variables->pdata[j];
            if (candidate != variable &&
                leader(ties, (void *)candidate) == leader(ties, (void *)variable)) {
                *by = variable->variable;
                *other = candidate->variable;
                return true;
            }
        }
    }
    return false;
}

bool pav_find_tied_diff(const pav_variable **by, const pav_variable **other,
                        const pav_statement *statement) {
    g_autoptr(GPtrArray) given = pav_expr_nodes(statement->hypotheses, statement->hypothesis_count);
    g_autoptr(GPtrArray) shown = pav_expr_nodes(&statement->conclusion, 1);
    g_autoptr(GHashTable) ties = g_hash_table_new(NULL, NULL);
    tie_equalities(ties, given);
    /* What stands before an `implies` is a hypothesis too. */
    for (const pav_expr *e = statement->conclusion->plain; e->op == PAV_OP_IMPLIES; e = e->b) {
        g_autoptr(GPtrArray) premise = pav_expr_nodes(&e->a, 1);
        tie_equalities(ties, premise);
    }
    return find_among(by, other, ties, shown) || find_among(by, other, ties, given);
}
