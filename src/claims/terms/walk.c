#include "claims/terms/walk.h"

static int by_id(const void *first, const void *second) {
    const pav_expr *const *a = first, *const *b = second;
    return ((*a)->id > (*b)->id) - ((*a)->id < (*b)->id);
}

static int by_rank(const void *first, const void *second) {
    const pav_expr *const *a = first, *const *b = second;
    return (int)(*a)->variable->rank - (int)(*b)->variable->rank;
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
        const pav_expr *operands[] = {e->a, e->b, e->c, e->d};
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

GPtrArray *pav_expr_variables(const pav_expr *const *roots, size_t count) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(roots, count);
    GPtrArray *variables = g_ptr_array_new();
    for (size_t i = 0; i < nodes->len; i++)
        if (((const pav_expr *)nodes->pdata[i])->op == PAV_OP_VARIABLE)
            g_ptr_array_add(variables, nodes->pdata[i]);
    g_ptr_array_sort(variables, by_rank);
    return variables;
}

bool pav_expr_uses(const pav_expr *e, const pav_expr *variable) {
    g_autoptr(GPtrArray) variables = pav_expr_variables(&e, 1);
    return g_ptr_array_find(variables, variable, NULL);
}
