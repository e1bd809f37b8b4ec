#include "claims/terms/walk.h"

#include "claims/syntax/document.h"
#include "claims/terms/builtin.h"

#include <string.h>

static int by_id(const void *first, const void *second) {
    const pav_expr *const *a = first, *const *b = second;
    return ((*a)->id > (*b)->id) - ((*a)->id < (*b)->id);
}

static int by_rank(const void *first, const void *second) {
    const pav_expr *const *a = first, *const *b = second;
    return (int)(*a)->variable->rank - (int)(*b)->variable->rank;
}

void pav_expr_sort_by_rank(GPtrArray *variables) {
    g_ptr_array_sort(variables, by_rank);
}

static void visit(GPtrArray *nodes, GHashTable *seen, const pav_expr *const *found, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (found[i] && g_hash_table_add(seen, (void *)found[i]))
            g_ptr_array_add(nodes, (void *)found[i]);
}

GPtrArray *pav_expr_walk(const pav_expr *const *roots, size_t count, pav_walk_filter *filter,
                         const void *data) {
    GPtrArray *nodes = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    visit(nodes, seen, roots, count);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        const pav_expr *operands[] = {e->a, e->b, e->c};
        if (filter)
            filter(operands, e, data);
        visit(nodes, seen, operands, G_N_ELEMENTS(operands));
    }
    g_ptr_array_sort(nodes, by_id);
    return nodes;
}

GPtrArray *pav_expr_nodes(const pav_expr *const *roots, size_t count) {
    return pav_expr_walk(roots, count, NULL, NULL);
}

const pav_expr **pav_expr_plain_copy(const pav_expr *const *roots, size_t count) {
    const pav_expr **plain = g_new(const pav_expr *, count);
    for (size_t i = 0; i < count; i++)
        plain[i] = roots[i]->plain;
    return plain;
}

GPtrArray *pav_expr_variables(const pav_expr *const *roots, size_t count) {
    g_autofree const pav_expr **plain = pav_expr_plain_copy(roots, count);
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(plain, count);
    GPtrArray *variables = g_ptr_array_new();
    for (size_t i = 0; i < nodes->len; i++)
        if (((const pav_expr *)nodes->pdata[i])->op == PAV_OP_VARIABLE)
            g_ptr_array_add(variables, nodes->pdata[i]);
    pav_expr_sort_by_rank(variables);
    return variables;
}

bool pav_expr_uses(const pav_expr *e, const pav_expr *variable) {
    g_autoptr(GPtrArray) variables = pav_expr_variables(&e, 1);
    return g_ptr_array_find(variables, variable, NULL);
}

/* A builtin's arguments were written and its expansion was not; of a definition, the reverse. */
static void keep_what_was_written(const pav_expr *operands[3], const pav_expr *e,
                                  const void *unused G_GNUC_UNUSED) {
    if (e->op == PAV_OP_NAMED)
        operands[pav_builtin_find(e->name) ? 0 : 1] = NULL;
}

/* The variable that `e` binds, if it is a limit as written. */
static const pav_expr *bound_by(const pav_expr *e) {
    return e->op == PAV_OP_NAMED && strcmp(e->name, "limit") == 0 ? e->b->b->a->plain : NULL;
}

/* A definition need not use all of its arguments. */
static void keep_arguments_too(const pav_expr *operands[3], const pav_expr *e,
                               const void *unused G_GNUC_UNUSED) {
    if (e->op == PAV_OP_NAMED && pav_builtin_find(e->name))
        operands[0] = NULL;
}

typedef struct {
    const pav_expr *variable;
    GHashTable *holders; /* the nodes that are or hold a limit by it */
    pav_pool *pool;
} binding;

/* Whether a call's body has a limit by the variable that its arguments did not bring. */
static bool takes_own_limit(const pav_expr *call, const binding *b) {
    bool found = g_hash_table_contains(b->holders, call->a);
    if (!found || call->op != PAV_OP_NAMED || !g_hash_table_contains(b->holders, call->b))
        return found;
    g_autoptr(GPtrArray) body = pav_expr_nodes(&call->a, 1);
    g_autoptr(GPtrArray) brought = pav_expr_nodes(&call->b, 1);
    pav_pool_add_work(b->pool, body->len + brought->len);
    found = false;
    for (size_t i = 0; i < body->len && !found; i++)
        found = bound_by(body->pdata[i]) == b->variable &&
                !g_ptr_array_find(brought, body->pdata[i], NULL);
    return found;
}

/* Of a limit by the variable, enters only its value and where it tends. The arguments of a
 * definition that takes such a limit may be bound by it. */
static void pass_by_limits(const pav_expr *operands[3], const pav_expr *e, const void *data) {
    const binding *b = data;
    if (bound_by(e) == b->variable) {
        operands[0] = e->plain;
        operands[1] = e->b->b->b;
    } else if (pav_pool_is_full(b->pool) || takes_own_limit(e, b)) {
        keep_what_was_written(operands, e, NULL);
    } else {
        keep_arguments_too(operands, e, NULL);
    }
}

/* `written` has the nodes that the roots write, operands first. */
static bool is_free_in(const pav_expr *const *roots, size_t count, const GPtrArray *written,
                       const pav_expr *variable, pav_pool *pool) {
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < written->len; i++) {
        const pav_expr *e = written->pdata[i];
        if (bound_by(e) == variable || g_hash_table_contains(holders, e->a) ||
            g_hash_table_contains(holders, e->b) || g_hash_table_contains(holders, e->c))
            g_hash_table_add(holders, (void *)e);
    }
    g_autoptr(GPtrArray) nodes =
        pav_expr_walk(roots, count, pass_by_limits, &(binding){variable, holders, pool});
    pav_pool_add_work(pool, written->len + nodes->len);
    return g_ptr_array_find(nodes, variable, NULL);
}

GPtrArray *pav_expr_written_variables(pav_pool *pool, const pav_expr *const *roots, size_t count) {
    g_autoptr(GPtrArray) nodes = pav_expr_walk(roots, count, keep_arguments_too, NULL);
    pav_pool_add_work(pool, nodes->len);
    g_autoptr(GHashTable) bound = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < nodes->len; i++)
        g_hash_table_add(bound, (void *)bound_by(nodes->pdata[i]));
    GPtrArray *variables = g_ptr_array_new();
    for (size_t i = 0; i < nodes->len && !pav_pool_is_full(pool); i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->variable &&
            (!g_hash_table_contains(bound, e) || is_free_in(roots, count, nodes, e, pool)))
            g_ptr_array_add(variables, (void *)e);
    }
    return variables;
}

static bool divides_by(const pav_expr *e, const pav_expr *denominator) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e, 1);
    bool found = false;
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *node = nodes->pdata[i];
        found |= node->op == PAV_OP_DIV && node->b->plain == denominator->plain;
    }
    return found;
}

GPtrArray *pav_expr_differentiated_weights(const pav_expr *const *roots, size_t count,
                                           const pav_expr *denominator) {
    g_autoptr(GPtrArray) written = pav_expr_nodes(roots, count);
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    for (size_t i = 0; i < written->len; i++) {
        const pav_expr *e = written->pdata[i];
        if (pav_expr_is_derivative(e))
            g_ptr_array_add(formulas, (void *)e->b->a);
    }
    g_autoptr(GPtrArray) nodes =
        pav_expr_nodes((const pav_expr *const *)formulas->pdata, formulas->len);
    GPtrArray *weights = g_ptr_array_new();
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op == PAV_OP_IF_ZERO && divides_by(e->c, denominator))
            g_ptr_array_add(weights, (void *)e->a->plain);
    }
    return weights;
}

GPtrArray *pav_expr_written_denominators(const pav_expr *const *roots, size_t count) {
    g_autoptr(GPtrArray) nodes = pav_expr_walk(roots, count, keep_what_was_written, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *denominators = g_ptr_array_new();
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op == PAV_OP_DIV && (!e->b->value || pav_expr_is(e->b, 0)) &&
            g_hash_table_add(seen, (void *)e->b->plain))
            g_ptr_array_add(denominators, (void *)e->b);
    }
    return denominators;
}

GPtrArray *pav_statement_conditions(const pav_statement *statement) {
    GPtrArray *roots = g_ptr_array_new();
    for (size_t i = 0; i < statement->hypothesis_count; i++)
        g_ptr_array_add(roots, (void *)statement->hypotheses[i]);
    g_ptr_array_add(roots, (void *)statement->conclusion);
    return roots;
}

char *pav_statement_variable_name(const pav_statement *statement, size_t index) {
    const char *own = statement->variables[index]->variable->name;
    GString *name = g_string_new(own);
    for (size_t i = index + 1; i < statement->variable_count; i++)
        if (strcmp(statement->variables[i]->variable->name, own) == 0)
            g_string_append_c(name, '\'');
    return g_string_free(name, FALSE);
}

GPtrArray *pav_statement_definitions(const pav_statement *statement) {
    g_autoptr(GPtrArray) roots = pav_statement_conditions(statement);
    g_autoptr(GPtrArray) nodes = pav_expr_walk((const pav_expr *const *)roots->pdata, roots->len,
                                               keep_what_was_written, NULL);
    GPtrArray *definitions = g_ptr_array_new();
    for (size_t i = nodes->len; i-- > 0;) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op == PAV_OP_NAMED && !pav_builtin_find(e->name) && !pav_expr_is_condition(e))
            g_ptr_array_add(definitions, (void *)e);
    }
    return definitions;
}
