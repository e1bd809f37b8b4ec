#include "claims/syntax/node.h"

#include "base/rational.h"

#include <string.h>

int pav_node_infinity(const pav_node *node) {
    return node->kind == PAV_NODE_NEG ? -(node->operands[0]->kind == PAV_NODE_INFINITY)
                                      : node->kind == PAV_NODE_INFINITY;
}

const pav_node *pav_node_meant(const pav_node *node) {
    while (node->kind == PAV_NODE_CALL)
        node = node->body ? node->body : node->definition->body;
    return node;
}

const char *pav_relation_sign(pav_signs signs) {
    static const char *const relations[] = {"", "<", "=", "<=", ">", "!=", ">=", ""};
    return relations[signs];
}

/* A number is told by its text. */
static const void *subject_of(const pav_node *node) {
    return node->kind == PAV_NODE_NUMBER ? NULL : node->subject;
}

static guint hash_shape(const void *key) {
    const pav_node *node = key;
    uint64_t hash = (uint64_t)node->kind * 8 + node->signs + (uintptr_t)subject_of(node) +
                    (node->text ? g_str_hash(node->text) : 0) + (node->body ? node->body->id : 0);
    for (size_t i = 0; i < node->count; i++)
        hash = hash * 1000003 + node->operands[i]->id;
    return (guint)(hash ^ hash >> 32);
}

static gboolean same_shape(const void *first, const void *second) {
    const pav_node *a = first, *b = second;
    bool same = a->kind == b->kind && a->signs == b->signs && subject_of(a) == subject_of(b) &&
                a->body == b->body && a->count == b->count && g_strcmp0(a->text, b->text) == 0;
    for (size_t i = 0; same && i < a->count; i++)
        same = a->operands[i] == b->operands[i];
    return same;
}

pav_tree *pav_tree_new(const pav_tree *parent) {
    pav_tree *tree = g_new(pav_tree, 1);
    *tree = (pav_tree){.parent = parent,
                       .nodes = g_hash_table_new(hash_shape, same_shape),
                       .size = parent ? parent->size : 0};
    return tree;
}

void pav_tree_free(pav_tree *tree) {
    if (!tree)
        return;
    g_hash_table_unref(tree->nodes);
    pav_arena_clear(&tree->arena);
    g_free(tree);
}

static void take_in(pav_node *node, const pav_node *part) {
    node->depth = MAX(node->depth, part->depth + 1);
    node->kinds |= part->kinds;
    node->binds |= part->binds;
}

static void derive_fields(pav_node *node) {
    node->depth = 1;
    node->kinds = UINT64_C(1) << node->kind;
    node->binds = node->kind == PAV_NODE_VARIABLE && node->variable->own;
    for (size_t i = 0; i < node->count; i++)
        take_in(node, node->operands[i]);
    if (node->body)
        take_in(node, node->body);
    else if (node->kind == PAV_NODE_CALL)
        node->depth = MAX(node->depth, node->definition->body->depth + 1);
}

const pav_node *pav_node_make(pav_tree *tree, pav_node shape) {
    for (const pav_tree *owner = tree; owner; owner = owner->parent) {
        const pav_node *known = g_hash_table_lookup(owner->nodes, &shape);
        if (known)
            return known;
    }
    pav_arena *arena = &tree->arena;
    pav_node *node = pav_arena_copy(arena, &shape, sizeof shape);
    node->operands = pav_arena_copy(arena, shape.operands, shape.count * sizeof(void *));
    if (shape.text)
        node->text = pav_arena_text(arena, shape.text, strlen(shape.text));
    if (shape.span)
        node->span = pav_arena_copy(arena, shape.span, sizeof *shape.span);
    if (shape.kind == PAV_NODE_NUMBER)
        node->value = pav_arena_rational(arena, shape.value);
    node->id = tree->size++;
    derive_fields(node);
    g_hash_table_add(tree->nodes, node);
    return node;
}

const pav_node *pav_node_join(pav_tree *tree, pav_node_kind kind, const pav_node *a,
                              const pav_node *b) {
    return pav_node_make(
        tree, (pav_node){.kind = kind, .operands = (const pav_node *[]){a, b}, .count = b ? 2 : 1});
}

const pav_node *pav_node_infinite(pav_tree *tree, int sign) {
    const pav_node *infinity = pav_node_make(tree, (pav_node){.kind = PAV_NODE_INFINITY});
    return sign > 0 ? infinity : pav_node_join(tree, PAV_NODE_NEG, infinity, NULL);
}

static const pav_node *size_of(pav_tree *tree, mpz_srcptr integer) {
    pav_scoped(mpq) size;
    mpq_init(size);
    mpz_abs(mpq_numref(size), integer);
    g_autofree char *text = pav_rational_text(size);
    return pav_node_make(tree, (pav_node){.kind = PAV_NODE_NUMBER, .text = text, .value = size});
}

const pav_node *pav_node_rational(pav_tree *tree, mpq_srcptr value) {
    const pav_node *node = size_of(tree, mpq_numref(value));
    if (mpq_sgn(value) < 0)
        node = pav_node_join(tree, PAV_NODE_NEG, node, NULL);
    if (mpz_cmp_ui(mpq_denref(value), 1) == 0)
        return node;
    return pav_node_join(tree, PAV_NODE_DIV, node, size_of(tree, mpq_denref(value)));
}

void pav_all_parts(GPtrArray *parts, const pav_node *node, G_GNUC_UNUSED void *data) {
    for (size_t i = 0; i < node->count; i++)
        g_ptr_array_add(parts, (void *)node->operands[i]);
    if (node->body)
        g_ptr_array_add(parts, (void *)node->body);
}

void pav_value_parts(GPtrArray *parts, const pav_node *node, void *data) {
    if (node->body)
        g_ptr_array_add(parts, (void *)node->body);
    else
        pav_all_parts(parts, node, data);
}

static int by_id(const void *first, const void *second) {
    const pav_node *const *a = first, *const *b = second;
    return ((*a)->id > (*b)->id) - ((*a)->id < (*b)->id);
}

GPtrArray *pav_node_walk(const pav_node *const *roots, size_t count, pav_node_parts *parts,
                         void *data) {
    GPtrArray *nodes = g_ptr_array_new();
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(waiting, (void *)roots[i]);
    while (waiting->len) {
        void *node = g_ptr_array_remove_index_fast(waiting, waiting->len - 1);
        if (!g_hash_table_add(seen, node))
            continue;
        g_ptr_array_add(nodes, node);
        parts(waiting, node, data);
    }
    g_ptr_array_sort(nodes, by_id);
    return nodes;
}
