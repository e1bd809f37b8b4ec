#include "claims/lower/lower.h"

#include "claims/lower/derivative.h"
#include "claims/lower/limit.h"
#include "claims/lower/operation.h"

struct pav_lowering {
    pav_pool *pool;
    /* By node. In a hypothesis a limit that does not exist is not known, so there the nodes that
     * hold a limit have terms of their own. */
    GHashTable *terms, *terms_of_hypotheses;
};

pav_lowering *pav_lowering_new(const pav_pool *parent) {
    pav_lowering *lowering = g_new(pav_lowering, 1);
    *lowering = (pav_lowering){pav_pool_new_bounded(parent), g_hash_table_new(NULL, NULL),
                               g_hash_table_new(NULL, NULL)};
    return lowering;
}

void pav_lowering_free(pav_lowering *lowering) {
    if (!lowering)
        return;
    g_hash_table_unref(lowering->terms);
    g_hash_table_unref(lowering->terms_of_hypotheses);
    pav_pool_free(lowering->pool);
    g_free(lowering);
}

const pav_pool *pav_lowering_pool(const pav_lowering *lowering) {
    return lowering->pool;
}

static const pav_expr *lower(pav_lowering *l, const pav_node *node, bool in_hypothesis);

static const pav_expr *derivative(pav_lowering *l, const pav_node *node, bool in_hypothesis) {
    const pav_expr *e = lower(l, node->operands[0], in_hypothesis),
                   *own = lower(l, node->operands[1], in_hypothesis),
                   *at = lower(l, node->operands[2], in_hypothesis);
    const pav_expr *slope = pav_expr_provided(l->pool, pav_expr_derivative(l->pool, e, own), e);
    return pav_expr_provided(l->pool, pav_expr_substitute(l->pool, slope, &own, &at, 1), at);
}

static const pav_expr *limit(pav_lowering *l, const pav_node *node, bool in_hypothesis) {
    int infinity = pav_node_infinity(node->operands[2]);
    const pav_expr *e = lower(l, node->operands[0], in_hypothesis);
    pav_approach approach = {lower(l, node->operands[1], in_hypothesis),
                             infinity ? NULL : lower(l, node->operands[2], in_hypothesis), infinity,
                             in_hypothesis ? PAV_UNABLE : PAV_OUTSIDE};
    return pav_expr_limit(l->pool, e, approach);
}

static pav_variable *new_variable(pav_lowering *l, const pav_node *node) {
    pav_variable *variable = pav_pool_variable(l->pool, node->variable->name);
    variable->integer = node->variable->integer;
    variable->declared = node->variable;
    return variable;
}

static const pav_expr *lower_anew(pav_lowering *l, const pav_node *node, bool in_hypothesis) {
    if (node->body)
        return lower(l, node->body, in_hypothesis);
    if (node->kind == PAV_NODE_VARIABLE)
        return pav_expr_variable(l->pool, new_variable(l, node));
    if (node->kind == PAV_NODE_DERIVATIVE || node->kind == PAV_NODE_LIMIT)
        return (node->kind == PAV_NODE_LIMIT ? limit : derivative)(l, node, in_hypothesis);
    const pav_expr *operands[4] = {NULL};
    for (size_t i = 0; i < node->count; i++)
        operands[i] = lower(l, node->operands[i], in_hypothesis);
    return pav_lower_operation(l->pool, node, operands);
}

static const pav_expr *unknown(pav_lowering *l, const pav_node *node) {
    const pav_expr *term = pav_expr_failure(l->pool, PAV_UNABLE);
    return pav_node_is_condition(node) ? pav_expr_compare(l->pool, term, PAV_ZERO, term) : term;
}

static const pav_expr *lower(pav_lowering *l, const pav_node *node, bool in_hypothesis) {
    GHashTable *terms =
        in_hypothesis && pav_node_holds(node, PAV_NODE_LIMIT) ? l->terms_of_hypotheses : l->terms;
    const pav_expr *term = g_hash_table_lookup(terms, node);
    if (term)
        return term;
    term = pav_pool_is_full(l->pool) ? NULL : lower_anew(l, node, in_hypothesis);
    if (pav_pool_is_full(l->pool))
        return unknown(l, node);
    g_hash_table_insert(terms, (void *)node, (void *)term);
    return term;
}

const pav_expr *pav_lower(pav_lowering *lowering, const pav_node *node) {
    return node ? lower(lowering, node, false) : pav_expr_failure(lowering->pool, PAV_UNABLE);
}

static pav_bound bound(pav_lowering *l, pav_domain_end end) {
    return (pav_bound){end.at ? lower(l, end.at, true) : NULL, end.open};
}

const pav_expr *pav_lower_variable(pav_lowering *lowering, const pav_quantified *variable) {
    pav_variable *own = new_variable(lowering, variable->node);
    own->low = bound(lowering, variable->low);
    own->high = bound(lowering, variable->high);
    const pav_expr *term = pav_expr_variable(lowering->pool, own);
    g_hash_table_insert(lowering->terms, (void *)variable->node, (void *)term);
    return term;
}

void pav_lowering_adopt(pav_lowering *lowering, const pav_statement *statement,
                        const pav_lowered *lowered) {
    for (size_t i = 0; i < statement->variable_count; i++)
        g_hash_table_insert(lowering->terms, (void *)statement->variables[i].node,
                            (void *)lowered->variables[i]);
}

pav_lowered pav_lower_statement(pav_lowering *lowering, const pav_statement *statement) {
    size_t variables = statement->variable_count, hypotheses = statement->hypothesis_count;
    const pav_expr **terms =
        pav_pool_keep(lowering->pool, g_new(const pav_expr *, variables + hypotheses + 1));
    for (size_t i = 0; i < variables; i++)
        terms[i] = pav_lower_variable(lowering, &statement->variables[i]);
    for (size_t i = 0; i <= hypotheses; i++)
        terms[variables + i] = lower(lowering, statement->conditions[i], i < hypotheses);
    return (pav_lowered){terms, variables, terms + variables, hypotheses,
                         terms[variables + hypotheses]};
}
