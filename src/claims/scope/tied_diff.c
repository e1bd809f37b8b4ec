#include "claims/scope/tied_diff.h"

#include <string.h>

/* `ties` is a union-find forest over the nodes that use a variable, within equalities. */
static const pav_node *leader(GHashTable *ties, const pav_node *node) {
    for (const pav_node *above = NULL;
         (above = g_hash_table_lookup(ties, node)) && above != node;) {
        const pav_node *next = g_hash_table_lookup(ties, above);
        g_hash_table_insert(ties, (void *)node, (void *)next);
        node = next;
    }
    return node;
}

/* Variables may drop out of a binder, so those within one are not looked at. */
static void outer_parts(GPtrArray *parts, const pav_node *node, void *data) {
    if (!pav_node_is_binder(node))
        pav_value_parts(parts, node, data);
}

static GPtrArray *nodes_under(const void *roots, size_t count, pav_source *source) {
    GPtrArray *nodes = pav_node_walk(roots, count, outer_parts, NULL);
    source->steps += nodes->len;
    return nodes;
}

/* Those in the hypotheses, and before an `implies` of the conclusion. */
static GPtrArray *equalities(const pav_statement *statement, pav_source *source) {
    g_autoptr(GPtrArray) premises = g_ptr_array_new();
    for (size_t i = 0; i < statement->hypothesis_count; i++)
        g_ptr_array_add(premises, (void *)statement->conditions[i]);
    for (const pav_node *node = pav_statement_conclusion(statement); node->kind == PAV_NODE_IMPLIES;
         node = node->operands[1])
        g_ptr_array_add(premises, (void *)node->operands[0]);
    g_autoptr(GPtrArray) nodes = nodes_under(premises->pdata, premises->len, source);
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_node *node = nodes->pdata[i];
        if (node->kind == PAV_NODE_COMPARE && node->signs == PAV_ZERO)
            g_ptr_array_add(found, (void *)node);
    }
    return found;
}

static bool is_variable(const pav_node *node) {
    return node->kind == PAV_NODE_VARIABLE && !node->body;
}

static GHashTable *new_ties(const pav_statement *statement, pav_source *source) {
    g_autoptr(GPtrArray) roots = equalities(statement, source);
    g_autoptr(GPtrArray) nodes = nodes_under(roots->pdata, roots->len, source);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    GHashTable *ties = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < nodes->len; i++) {
        pav_node *node = nodes->pdata[i];
        if (is_variable(node))
            g_hash_table_add(ties, node);
        g_ptr_array_set_size(parts, 0);
        outer_parts(parts, node, NULL);
        for (size_t k = 0; k < parts->len; k++)
            if (g_hash_table_contains(ties, parts->pdata[k])) {
                g_hash_table_add(ties, node);
                g_hash_table_insert(ties, (void *)leader(ties, parts->pdata[k]), node);
            }
    }
    return ties;
}

/* The first other variable of the formula that is tied to `by`, or NULL. */
static const pav_node *tied_variable(const pav_node *formula, const pav_node *by, GHashTable *ties,
                                     pav_source *source) {
    g_autoptr(GPtrArray) nodes = nodes_under(&formula, 1, source);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_node *node = nodes->pdata[i];
        if (is_variable(node) && node != by && leader(ties, node) == leader(ties, by))
            return node;
    }
    return NULL;
}

pav_status pav_refuse_tied_diff(const pav_statement *statement, pav_source *source,
                                pav_error *error) {
    bool differentiates = false;
    for (size_t i = 0; i <= statement->hypothesis_count; i++)
        differentiates |= pav_node_holds(statement->conditions[i], PAV_NODE_DERIVATIVE);
    if (!differentiates)
        return PAV_OK;
    g_autoptr(GHashTable) ties = new_ties(statement, source);
    g_autoptr(GPtrArray) nodes = pav_statement_nodes(statement);
    for (size_t i = 0; i < nodes->len && !pav_source_is_too_large(source); i++) {
        const pav_node *node = nodes->pdata[i];
        if (node->kind != PAV_NODE_DERIVATIVE || strcmp(node->text, "diff") != 0)
            continue;
        const pav_node *by =
            node->operands[2]->binds ? node->operands[1]->variable->at : node->operands[2];
        while (by->body)
            by = by->body;
        const pav_node *other =
            is_variable(by) ? tied_variable(node->operands[0], by, ties, source) : NULL;
        if (other)
            return pav_place_fail(error, PAV_INVALID, node->span,
                                  "diff by %s is ambiguous, since an equality ties %s to %s; write "
                                  "partial to hold %s fixed, or substitute for it to let it move",
                                  by->variable->name, by->variable->name, other->variable->name,
                                  other->variable->name);
    }
    return PAV_OK;
}
