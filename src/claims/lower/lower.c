#include "claims/lower/lower.h"

#include "claims/lower/derivative.h"
#include "claims/lower/limit.h"
#include "claims/lower/operation.h"

struct pav_lowering {
    pav_pool *pool;
    const pav_lowering *outer;
    GHashTable *bound; /* the terms of variables, and any others that were given */
    /* By node. In a hypothesis a value that diverges is not known, so there the nodes that hold a
     * binder have terms of their own. */
    GHashTable *terms, *terms_of_hypotheses;
    pav_lowering_rule *rule;
    void *data;
};

static pav_lowering *new_lowering(pav_pool *pool, const pav_lowering *outer) {
    pav_lowering *lowering = g_new(pav_lowering, 1);
    *lowering = (pav_lowering){.pool = pool,
                               .outer = outer,
                               .bound = g_hash_table_new(NULL, NULL),
                               .terms = g_hash_table_new(NULL, NULL),
                               .terms_of_hypotheses = g_hash_table_new(NULL, NULL)};
    return lowering;
}

pav_lowering *pav_lowering_new(const pav_pool *parent) {
    return new_lowering(pav_pool_new_bounded(parent), NULL);
}

pav_lowering *pav_lowering_within(const pav_lowering *outer) {
    return new_lowering(outer->pool, outer);
}

void pav_lowering_free(pav_lowering *lowering) {
    if (!lowering)
        return;
    g_hash_table_unref(lowering->bound);
    g_hash_table_unref(lowering->terms);
    g_hash_table_unref(lowering->terms_of_hypotheses);
    if (!lowering->outer)
        pav_pool_free(lowering->pool);
    g_free(lowering);
}

void pav_lowering_set_rule(pav_lowering *lowering, pav_lowering_rule *rule, void *data) {
    lowering->rule = rule;
    lowering->data = data;
}

void pav_lowering_bind(pav_lowering *lowering, const pav_node *node, const pav_expr *term) {
    g_hash_table_insert(lowering->bound, (void *)node, (void *)term);
}

pav_pool *pav_lowering_pool(const pav_lowering *lowering) {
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
    if (node->signs)
        return NULL;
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

static const pav_expr *unknown(pav_lowering *l, const pav_node *node) {
    const pav_expr *term = pav_expr_failure(l->pool, PAV_UNABLE);
    return pav_node_is_condition(node) ? pav_expr_compare(l->pool, term, PAV_ZERO, term) : term;
}

static const pav_expr *by_rule(pav_lowering *l, const pav_node *node, bool in_hypothesis) {
    const pav_expr *term = l->rule ? l->rule(l->data, node, in_hypothesis) : NULL;
    if (!term && (node->kind == PAV_NODE_DERIVATIVE || node->kind == PAV_NODE_LIMIT))
        term = (node->kind == PAV_NODE_LIMIT ? limit : derivative)(l, node, in_hypothesis);
    return term ? term : unknown(l, node);
}

static const pav_expr *lower_anew(pav_lowering *l, const pav_node *node, bool in_hypothesis) {
    if (node->body)
        return lower(l, node->body, in_hypothesis);
    if (node->kind == PAV_NODE_VARIABLE) {
        /* The binder that it belongs to may be lowered in any scope around this one. */
        const pav_expr *term = pav_expr_variable(l->pool, new_variable(l, node));
        const pav_lowering *outermost = l;
        while (outermost->outer)
            outermost = outermost->outer;
        g_hash_table_insert(outermost->bound, (void *)node, (void *)term);
        return term;
    }
    if (pav_node_is_binder(node) || node->kind == PAV_NODE_SELF ||
        node->kind == PAV_NODE_CONVERGENCE || node->kind == PAV_NODE_TENDS)
        return by_rule(l, node, in_hypothesis);
    const pav_expr *ruled = l->rule && node->kind == PAV_NODE_FUNCTION && node->text
                                ? l->rule(l->data, node, in_hypothesis)
                                : NULL;
    if (ruled)
        return ruled;
    const pav_expr *operands[4] = {NULL};
    for (size_t i = 0; i < node->count; i++)
        operands[i] = lower(l, node->operands[i], in_hypothesis);
    return pav_lower_operation(l->pool, node, operands);
}

static const pav_expr *lower(pav_lowering *l, const pav_node *node, bool in_hypothesis) {
    GHashTable *terms = in_hypothesis && node->binds ? l->terms_of_hypotheses : l->terms;
    const pav_expr *term = g_hash_table_lookup(terms, node);
    for (const pav_lowering *scope = l; scope && !term; scope = scope->outer)
        term = g_hash_table_lookup(scope->bound, node);
    if (term)
        return term;
    term = pav_pool_is_full(l->pool) ? NULL : lower_anew(l, node, in_hypothesis);
    if (pav_pool_is_full(l->pool))
        return unknown(l, node);
    g_hash_table_insert(terms, (void *)node, (void *)term);
    return term;
}

const pav_expr *pav_lower_hypothesis(pav_lowering *lowering, const pav_node *node) {
    return lower(lowering, node, true);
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
    pav_lowering_bind(lowering, variable->node, term);
    return term;
}

void pav_lowering_adopt(pav_lowering *lowering, const pav_statement *statement,
                        const pav_lowered *lowered) {
    for (size_t i = 0; i < statement->variable_count; i++)
        pav_lowering_bind(lowering, statement->variables[i].node, lowered->variables[i]);
}

pav_lowered pav_lower_premises(pav_lowering *lowering, const pav_statement *statement) {
    size_t variables = statement->variable_count, hypotheses = statement->hypothesis_count;
    const pav_expr **terms =
        pav_pool_keep(lowering->pool, g_new(const pav_expr *, variables + hypotheses + 1));
    for (size_t i = 0; i < variables; i++)
        terms[i] = pav_lower_variable(lowering, &statement->variables[i]);
    for (size_t i = 0; i < hypotheses; i++)
        terms[variables + i] = lower(lowering, statement->conditions[i], true);
    return (pav_lowered){terms, variables, terms + variables, hypotheses, NULL};
}

pav_lowered pav_lower_statement(pav_lowering *lowering, const pav_statement *statement) {
    pav_lowered lowered = pav_lower_premises(lowering, statement);
    lowered.conclusion = pav_lower(lowering, pav_statement_conclusion(statement));
    return lowered;
}
