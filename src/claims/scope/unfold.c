#include "claims/scope/unfold.h"

enum { MAX_DEPTH = 15000 };

struct pav_unfolder {
    pav_source *source;
    GHashTable *done;          /* of `instance` */
    GHashTable *general_calls; /* by recursive definition: its call at variables of its own */
    unsigned depth;
};

/* A written node, with the call whose operands its parameters stand for. */
typedef struct {
    const pav_node *written, *call, *unfolded;
} instance;

static guint hash_instance(const void *key) {
    const instance *i = key;
    return i->written->id * 1000003 + (i->call ? i->call->id : 0);
}

static gboolean same_instance(const void *first, const void *second) {
    const instance *a = first, *b = second;
    return a->written == b->written && a->call == b->call;
}

pav_unfolder *pav_unfolder_new(pav_source *source) {
    pav_unfolder *u = g_new(pav_unfolder, 1);
    *u = (pav_unfolder){source, g_hash_table_new(hash_instance, same_instance),
                        g_hash_table_new(NULL, NULL), 0};
    return u;
}

void pav_unfolder_free(pav_unfolder *unfolder) {
    g_hash_table_unref(unfolder->done);
    g_hash_table_unref(unfolder->general_calls);
    g_free(unfolder);
}

const char *pav_unfolder_problem(const pav_unfolder *unfolder) {
    return pav_source_is_too_large(unfolder->source)
               ? PAV_TOO_LARGE
               : "this is more than 15000 operations deep with its definitions expanded";
}

static const pav_node *make(pav_unfolder *u, pav_node shape) {
    u->source->steps += 1 + shape.count;
    const pav_node *node = pav_node_make(u->source->tree, shape);
    return node->depth > MAX_DEPTH || pav_source_is_too_large(u->source) ? NULL : node;
}

/* Puts a binder's own variable in the place of a declared one. */
typedef struct {
    pav_unfolder *unfolder;
    const pav_file *file; /* that the binder stands in */
    GHashTable *images;
} rebinding;

/* To a file, the variables that its users bind are as independent as the others. */
static bool is_held_fixed(const pav_declared *variable, const pav_file *file) {
    while (file && file != variable->bound_in)
        file = file->user;
    return file != NULL;
}

static const pav_node *rebind(rebinding *r, const pav_node *node) {
    const pav_node *image = g_hash_table_lookup(r->images, node);
    if (image || !pav_node_holds(node, PAV_NODE_VARIABLE))
        return image ? image : node;
    if (node->kind == PAV_NODE_VARIABLE && (!node->body || is_held_fixed(node->variable, r->file)))
        return node;
    g_autofree const pav_node **operands = g_new(const pav_node *, node->count);
    pav_node shape = *node;
    shape.operands = operands;
    for (size_t i = 0; i < node->count; i++)
        if (!(operands[i] = rebind(r, node->operands[i])))
            return NULL;
    if (node->body && !(shape.body = rebind(r, node->body)))
        return NULL;
    image = make(r->unfolder, shape);
    g_hash_table_insert(r->images, (void *)node, (void *)image);
    return image;
}

/* A variable that is bound to another is that other too, for the sake of a definition's arguments.
 */
static const pav_node *rebound(pav_unfolder *u, const pav_node *formula, const pav_node *variable,
                               const pav_node *own, const pav_file *file) {
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    for (; variable; variable = variable->body)
        if (variable->kind == PAV_NODE_VARIABLE)
            g_hash_table_insert(images, (void *)variable, (void *)own);
    return rebind(&(rebinding){u, file, images}, formula);
}

static const pav_node *unfold(pav_unfolder *u, const pav_node *written, const pav_node *call);

/* The formula with `own` for that parameter. The other arguments cannot use `own`. */
static const pav_node *with_argument(pav_unfolder *u, const pav_node *formula, const pav_node *call,
                                     size_t index, const pav_node *own) {
    g_autofree const pav_node **arguments = g_memdup2(call->operands, call->count * sizeof(void *));
    arguments[index] = own;
    pav_node shape = *call;
    shape.operands = arguments;
    return unfold(u, formula, pav_node_make(u->source->tree, shape));
}

static const pav_node *own_variable(pav_unfolder *u, pav_declared declared) {
    declared.own = true;
    return pav_node_make(u->source->tree,
                         (pav_node){.kind = PAV_NODE_VARIABLE,
                                    .variable = pav_arena_copy(&u->source->tree->arena, &declared,
                                                               sizeof declared)});
}

static bool takes_whole_values(const pav_node *binder) {
    if (binder->kind == PAV_NODE_SUM || binder->kind == PAV_NODE_PRODUCT)
        return true;
    return binder->operands[1]->variable->integer &&
           (pav_node_is_condition(binder) ||
            (binder->kind == PAV_NODE_LIMIT && pav_node_infinity(binder->operands[2])));
}

static const pav_node *unfold_binder(pav_unfolder *u, const pav_node *written,
                                     const pav_node *call) {
    const pav_node *named = written->operands[1], *variable = unfold(u, named, call);
    const pav_node *operands[6] = {NULL, NULL, variable};
    pav_node shape = *written;
    shape.operands = operands;
    shape.count = MAX(written->count, 3);
    size_t bound = written->kind == PAV_NODE_BIG_O ? 4 : 0;
    for (size_t i = 2; i < written->count; i++)
        if (i != bound && !(operands[i] = unfold(u, written->operands[i], call)))
            return NULL;
    const pav_node *own = operands[1] =
        own_variable(u, (pav_declared){.name = named->variable->name,
                                       .integer = takes_whole_values(written),
                                       .at = written->kind <= PAV_NODE_LIMIT ? operands[2] : NULL});
    for (size_t i = 0; i <= bound && variable; i += 4) {
        if (call && named->kind == PAV_NODE_PARAMETER)
            operands[i] = with_argument(u, written->operands[i], call, named->variable->rank, own);
        else if ((operands[i] = unfold(u, written->operands[i], call)))
            operands[i] = rebound(u, operands[i], variable, own, written->file);
    }
    return operands[0] && operands[bound] ? make(u, shape) : NULL;
}

/* All calls of a definition share its formula and that formula's variables. */
static const pav_node *recursion(pav_unfolder *u, const pav_node *call) {
    size_t count = call->count;
    const pav_definition *definition = call->definition;
    g_autofree const pav_node **operands = g_new(const pav_node *, 1 + 2 * count);
    const pav_node *general = g_hash_table_lookup(u->general_calls, definition);
    if (!general) {
        for (size_t i = 0; i < count; i++)
            operands[i] = own_variable(
                u, (pav_declared){.name = definition->use->operands[i]->variable->name});
        pav_node shape = *call;
        shape.operands = operands;
        general = pav_node_make(u->source->tree, shape);
        g_hash_table_insert(u->general_calls, (void *)definition, (void *)general);
    }
    operands[0] = unfold(u, definition->body, general);
    for (size_t i = 0; i < count; i++) {
        operands[1 + i] = general->operands[i];
        operands[1 + count + i] = call->operands[i];
    }
    pav_node shape = {.kind = PAV_NODE_RECURSION,
                      .definition = definition,
                      .operands = operands,
                      .count = 1 + 2 * count};
    return operands[0] ? make(u, shape) : NULL;
}

static const pav_node *unfold_parts(pav_unfolder *u, const pav_node *written,
                                    const pav_node *call) {
    g_autofree const pav_node **operands = g_new(const pav_node *, written->count);
    pav_node shape = *written;
    shape.operands = operands;
    for (size_t i = 0; i < written->count; i++)
        if (!(operands[i] = unfold(u, written->operands[i], call)))
            return NULL;
    if (written->kind == PAV_NODE_CALL && pav_node_holds(written->definition->body, PAV_NODE_SELF))
        shape.body = recursion(u, pav_node_make(u->source->tree, shape));
    else if (written->kind == PAV_NODE_CALL)
        shape.body = unfold(u, written->definition->body, pav_node_make(u->source->tree, shape));
    else if (written->kind == PAV_NODE_VARIABLE && written->variable->binding)
        shape.body = unfold(u, written->variable->binding, NULL);
    else
        return make(u, shape);
    return shape.body ? make(u, shape) : NULL;
}

static const pav_node *unfold(pav_unfolder *u, const pav_node *written, const pav_node *call) {
    if (written->kind == PAV_NODE_PARAMETER && call)
        return call->operands[written->variable->rank];
    instance key = {written, pav_node_holds(written, PAV_NODE_PARAMETER) ? call : NULL, NULL};
    const instance *known = g_hash_table_lookup(u->done, &key);
    if (known || u->depth == MAX_DEPTH)
        return known ? known->unfolded : NULL;
    u->depth++;
    key.unfolded =
        (pav_node_is_binder(written) ? unfold_binder : unfold_parts)(u, written, key.call);
    u->depth--;
    g_hash_table_add(u->done, pav_arena_copy(&u->source->tree->arena, &key, sizeof key));
    return key.unfolded;
}

const pav_node *pav_unfold(pav_unfolder *unfolder, const pav_node *written) {
    return unfold(unfolder, written, NULL);
}

const pav_node *pav_unfold_for(pav_unfolder *unfolder, const pav_node *written,
                               const pav_node *const *locals, size_t count) {
    const pav_node *node = pav_unfold(unfolder, written);
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        if (locals[i]->variable->replaces)
            g_hash_table_insert(images, (void *)locals[i]->variable->replaces, (void *)locals[i]);
    return node && g_hash_table_size(images) ? rebind(&(rebinding){unfolder, NULL, images}, node)
                                             : node;
}
