#include "claims/syntax/properties.h"

#include "claims/syntax/source.h"

static const pav_node *parsed(pav_tree *tree, const pav_function *function, const char *text) {
    if (!text)
        return NULL;
    pav_error error;
    const pav_node *node =
        pav_parse_alone(tree, function->parameters, *text ? text : "0 = 0", &error);
    /* The table is part of the program, and so is a mistake in it. */
    if (!node)
        g_error("in the entry of %s: %s", function->name, error.message);
    return node;
}

static pav_properties *parse_entry(pav_tree *tree, const pav_function *f) {
    pav_properties properties = {.definition = parsed(tree, f, f->definition),
                                 .domain = parsed(tree, f, f->domain),
                                 .smooth = parsed(tree, f, f->smooth),
                                 .facts = parsed(tree, f, f->facts)};
    for (size_t i = 0; i < PAV_MAX_ARITY; i++)
        properties.slopes[i] = parsed(tree, f, f->slopes[i]);
    return pav_arena_copy(&tree->arena, &properties, sizeof properties);
}

static void *parse_table(void *tree) {
    *(pav_tree **)tree = pav_tree_new(NULL);
    GHashTable *by_function = g_hash_table_new(NULL, NULL);
    const pav_function *f = NULL;
    for (size_t i = 0; (f = pav_function_at(i)); i++)
        g_hash_table_insert(by_function, (void *)f, parse_entry(*(pav_tree **)tree, f));
    return by_function;
}

const pav_properties *pav_function_properties(const pav_function *function) {
    static GOnce once = G_ONCE_INIT;
    static pav_tree *tree;
    return g_hash_table_lookup(g_once(&once, parse_table, &tree), function);
}
