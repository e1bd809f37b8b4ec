#include "claims/scope/builder.h"

pav_status pav_builder_fail(const pav_builder *b, const pav_place *place, pav_error *error) {
    if (b->problem)
        return pav_place_fail(error, PAV_INVALID, place, "%s", b->problem);
    return pav_place_fail(
        error, PAV_LIMIT, place, "%s",
        pav_source_is_too_large(b->source)
            ? PAV_TOO_LARGE
            : "this is more than 15000 operations deep with its definitions expanded");
}

const pav_node *pav_build(pav_builder *b, pav_node shape) {
    for (size_t i = 0; i < shape.count; i++)
        if (!shape.operands[i])
            return NULL;
    b->source->steps += 1 + shape.count;
    const pav_node *node = pav_node_make(b->source->tree, shape);
    return node->depth > PAV_MAX_UNFOLDED_DEPTH || pav_source_is_too_large(b->source) ? NULL : node;
}

const pav_node *pav_build_integer(pav_builder *b, long value) {
    pav_scoped(mpq) number;
    mpq_init(number);
    mpq_set_si(number, value, 1);
    return pav_node_rational(b->source->tree, number);
}

const pav_node *pav_build_compare(pav_builder *b, const pav_node *left, pav_signs signs,
                                  const pav_node *right) {
    return pav_build(b, (pav_node){.kind = PAV_NODE_COMPARE,
                                   .signs = signs,
                                   .operands = (const pav_node *[]){left, right},
                                   .count = 2});
}

const pav_node *pav_build_call(pav_builder *b, const char *function, const pav_node *first,
                               const pav_node *second) {
    const pav_function *f = pav_function_find(function);
    return pav_build(b, (pav_node){.kind = PAV_NODE_FUNCTION,
                                   .function = f,
                                   .operands = (const pav_node *[]){first, second},
                                   .count = f->values.arity == 1 ? 1 : 2});
}

const pav_node *pav_build_variable(pav_builder *b, pav_declared declared) {
    pav_tree *tree = b->source->tree;
    return pav_node_make(
        tree, (pav_node){.kind = PAV_NODE_VARIABLE,
                         .variable = pav_arena_copy(&tree->arena, &declared, sizeof declared)});
}

const pav_node *pav_build_own(pav_builder *b, pav_declared declared) {
    declared.own = true;
    return pav_build_variable(b, declared);
}

/* To a file, the variables that its users bind are as independent as the others. */
static bool is_held_fixed(const pav_declared *variable, const pav_file *file) {
    while (file && file != variable->bound_in)
        file = file->user;
    return file != NULL;
}

const pav_node *pav_rebind(pav_builder *b, const pav_node *node, GHashTable *images,
                           const pav_file *file) {
    const pav_node *image = g_hash_table_lookup(images, node);
    if (image || !node ||
        !(pav_node_holds(node, PAV_NODE_VARIABLE) || pav_node_holds(node, PAV_NODE_RANDOM)))
        return image ? image : node;
    if (node->kind == PAV_NODE_VARIABLE && (!node->body || is_held_fixed(node->variable, file)))
        return node;
    g_autofree const pav_node **operands = g_new0(const pav_node *, node->count);
    pav_node shape = *node;
    shape.operands = operands;
    for (size_t i = 0; i < node->count; i++)
        if (!(operands[i] = pav_rebind(b, node->operands[i], images, file)))
            return NULL;
    if (node->body && !(shape.body = pav_rebind(b, node->body, images, file)))
        return NULL;
    image = pav_build(b, shape);
    g_hash_table_insert(images, (void *)node, (void *)image);
    return image;
}

const pav_node *pav_build_with(pav_builder *b, const pav_node *node, const pav_node *const *from,
                               const pav_node *const *to, size_t count) {
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        g_hash_table_insert(images, (void *)from[i], (void *)to[i]);
    return pav_rebind(b, node, images, NULL);
}

const pav_node *pav_rebind_for(pav_builder *b, const pav_node *node, const pav_node *const *locals,
                               size_t count) {
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        if (locals[i]->variable->replaces)
            g_hash_table_insert(images, (void *)locals[i]->variable->replaces, (void *)locals[i]);
    return g_hash_table_size(images) ? pav_rebind(b, node, images, NULL) : node;
}
