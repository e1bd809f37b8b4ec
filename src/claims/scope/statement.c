#include "claims/scope/statement.h"

#include <string.h>

static void parts_where_free(GPtrArray *parts, const pav_node *node, void *parameter) {
    if (node->kind == PAV_NODE_LIMIT && node->operands[1] == parameter)
        g_ptr_array_add(parts, (void *)node->operands[2]);
    else if (pav_node_holds(node, PAV_NODE_PARAMETER))
        pav_all_parts(parts, node, NULL);
}

static bool ignores_argument(const pav_definition *definition, size_t index) {
    void *parameter = (void *)definition->use->operands[index];
    g_autoptr(GPtrArray) nodes = pav_node_walk(&definition->body, 1, parts_where_free, parameter);
    return !g_ptr_array_find(nodes, parameter, NULL);
}

/* An argument is looked at where the body has put it, since a limit there may bind its variables.
 */
static void written_parts(GPtrArray *parts, const pav_node *node, G_GNUC_UNUSED void *data) {
    if (!pav_node_holds(node, PAV_NODE_VARIABLE))
        return;
    pav_value_parts(parts, node, NULL);
    for (size_t i = 0; node->kind == PAV_NODE_CALL && i < node->count; i++)
        if (ignores_argument(node->definition, i))
            g_ptr_array_add(parts, (void *)node->operands[i]);
}

static bool unfold_end(pav_domain_end *end, pav_unfolder *unfolder, GPtrArray *roots) {
    if (!end->at)
        return true;
    end->at = pav_unfold(unfolder, end->at);
    g_ptr_array_add(roots, (void *)end->at);
    return end->at != NULL;
}

static int by_rank(const void *first, const void *second) {
    const pav_quantified *a = first, *b = second;
    return (int)a->node->variable->rank - (int)b->node->variable->rank;
}

/* A variable counts even where the value does not need it: its domain may restrict the others. */
static bool find_variables(GArray *variables, GPtrArray *roots, pav_source *source,
                           pav_unfolder *unfolder) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    while (roots->len) {
        g_autoptr(GPtrArray) nodes =
            pav_node_walk((const pav_node *const *)roots->pdata, roots->len, written_parts, NULL);
        source->steps += nodes->len;
        g_ptr_array_set_size(roots, 0);
        for (size_t i = 0; i < nodes->len; i++) {
            const pav_node *node = nodes->pdata[i];
            if (node->kind != PAV_NODE_VARIABLE || node->body || node->binds ||
                !g_hash_table_add(seen, (void *)node))
                continue;
            pav_quantified found = {node, node->variable->low, node->variable->high};
            if (!unfold_end(&found.low, unfolder, roots) ||
                !unfold_end(&found.high, unfolder, roots))
                return false;
            g_array_append_val(variables, found);
        }
    }
    g_array_sort(variables, by_rank);
    return !pav_source_is_too_large(source);
}

bool pav_statement_make(pav_statement *statement, pav_source *source, pav_unfolder *unfolder,
                        const pav_node *const *written, size_t count) {
    pav_arena *arena = &source->tree->arena;
    const pav_node **conditions = pav_arena_zeros(arena, count * sizeof(void *));
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        conditions[i] = pav_unfold(unfolder, written[i]);
        if (!conditions[i])
            return false;
        g_ptr_array_add(roots, (void *)conditions[i]);
    }
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(pav_quantified));
    bool found = find_variables(variables, roots, source, unfolder);
    *statement =
        (pav_statement){.tree = source->tree,
                        .variables = pav_arena_copy(arena, variables->data,
                                                    variables->len * sizeof(pav_quantified)),
                        .variable_count = variables->len,
                        .written = written,
                        .conditions = conditions,
                        .hypothesis_count = count - 1};
    return found;
}

char *pav_statement_variable_name(const pav_statement *statement, size_t index) {
    const char *own = statement->variables[index].node->variable->name;
    GString *name = g_string_new(own);
    for (size_t i = index + 1; i < statement->variable_count; i++)
        if (strcmp(statement->variables[i].node->variable->name, own) == 0)
            g_string_append_c(name, '\'');
    return g_string_free(name, FALSE);
}

GPtrArray *pav_statement_nodes(const pav_statement *statement) {
    return pav_node_walk(statement->conditions, statement->hypothesis_count + 1, pav_value_parts,
                         NULL);
}

static pav_meaning meaning_of(const pav_node *node) {
    if (node->kind == PAV_NODE_CALL)
        return (pav_meaning){node->definition->use, node->definition->body};
    return (pav_meaning){node, node->kind == PAV_NODE_VARIABLE ? node->variable->binding : NULL};
}

static void meant_parts(GPtrArray *parts, const pav_node *node, G_GNUC_UNUSED void *data) {
    pav_all_parts(parts, node, NULL);
    pav_meaning meaning = meaning_of(node);
    if (meaning.formula) {
        g_ptr_array_add(parts, (void *)meaning.name);
        g_ptr_array_add(parts, (void *)meaning.formula);
    }
}

GArray *pav_meanings_of(const pav_node *const *written, size_t count) {
    g_autoptr(GPtrArray) nodes = pav_node_walk(written, count, meant_parts, NULL);
    GArray *meanings = g_array_new(FALSE, FALSE, sizeof(pav_meaning));
    for (size_t i = nodes->len; i-- > 0;) {
        pav_meaning meaning = meaning_of(nodes->pdata[i]);
        if (meaning.formula && meaning.name == nodes->pdata[i])
            g_array_append_val(meanings, meaning);
    }
    return meanings;
}
