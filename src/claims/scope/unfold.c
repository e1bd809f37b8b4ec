#include "claims/scope/unfold.h"

#include "claims/scope/builder.h"
#include "claims/scope/mean.h"

struct pav_unfolder {
    pav_builder builder;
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
    *u = (pav_unfolder){{source, g_hash_table_new(NULL, NULL), NULL},
                        g_hash_table_new(hash_instance, same_instance),
                        g_hash_table_new(NULL, NULL),
                        0};
    return u;
}

void pav_unfolder_free(pav_unfolder *unfolder) {
    g_hash_table_unref(unfolder->done);
    g_hash_table_unref(unfolder->general_calls);
    g_hash_table_unref(unfolder->builder.laws);
    g_free(unfolder);
}

pav_builder *pav_unfolder_builder(pav_unfolder *unfolder) {
    return &unfolder->builder;
}

/* A variable that is bound to another is that other too, for the sake of a definition's arguments.
 */
static const pav_node *rebound(pav_unfolder *u, const pav_node *formula, const pav_node *variable,
                               const pav_node *own, const pav_file *file) {
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    for (; variable; variable = variable->body)
        if (variable->kind == PAV_NODE_VARIABLE)
            g_hash_table_insert(images, (void *)variable, (void *)own);
    return pav_rebind(&u->builder, formula, images, file);
}

static const pav_node *unfold(pav_unfolder *u, const pav_node *written, const pav_node *call);

/* The formula with `own` for that parameter. The other arguments cannot use `own`. */
static const pav_node *with_argument(pav_unfolder *u, const pav_node *formula, const pav_node *call,
                                     size_t index, const pav_node *own) {
    g_autofree const pav_node **arguments = g_memdup2(call->operands, call->count * sizeof(void *));
    arguments[index] = own;
    pav_node shape = *call;
    shape.operands = arguments;
    return unfold(u, formula, pav_node_make(u->builder.source->tree, shape));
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
    const pav_node *own = operands[1] = pav_build_own(
        &u->builder, (pav_declared){.name = named->variable->name,
                                    .integer = takes_whole_values(written),
                                    .replaces = variable,
                                    .for_claim = named->variable->for_claim,
                                    .at = written->kind <= PAV_NODE_LIMIT ? operands[2] : NULL});
    for (size_t i = 0; i <= bound && variable; i += 4) {
        if (call && named->kind == PAV_NODE_PARAMETER)
            operands[i] = with_argument(u, written->operands[i], call, named->variable->rank, own);
        else if ((operands[i] = unfold(u, written->operands[i], call)))
            operands[i] = rebound(u, operands[i], variable, own, written->file);
    }
    return operands[0] && operands[bound] ? pav_build(&u->builder, shape) : NULL;
}

/* A call within the formula sees the file's variables, and not what a binder around it makes of
 * them. */
static bool binds_around_itself(const pav_node *formula) {
    g_autoptr(GPtrArray) nodes = pav_node_walk(&formula, 1, pav_value_parts, NULL);
    for (guint i = 0; i < nodes->len; i++) {
        const pav_node *node = nodes->pdata[i];
        if (node->kind == PAV_NODE_MEAN
                ? pav_node_holds(node->operands[node->count - 1], PAV_NODE_SELF)
                : pav_node_is_binder(node) && pav_node_holds(node->operands[0], PAV_NODE_SELF) &&
                      g_ptr_array_find(nodes, node->operands[1]->variable->replaces, NULL))
            return true;
    }
    return false;
}

/* All calls of a definition share its formula and that formula's variables. */
static const pav_node *recursion(pav_unfolder *u, const pav_node *call) {
    size_t count = call->count;
    const pav_definition *definition = call->definition;
    g_autofree const pav_node **operands = g_new(const pav_node *, 1 + 2 * count);
    const pav_node *general = g_hash_table_lookup(u->general_calls, definition);
    if (!general) {
        for (size_t i = 0; i < count; i++)
            operands[i] = pav_build_own(
                &u->builder, (pav_declared){.name = definition->use->operands[i]->variable->name});
        pav_node shape = *call;
        shape.operands = operands;
        general = pav_node_make(u->builder.source->tree, shape);
        g_hash_table_insert(u->general_calls, (void *)definition, (void *)general);
    }
    operands[0] = unfold(u, definition->body, general);
    if (operands[0] && binds_around_itself(operands[0])) {
        u->builder.problem = "a definition may not call itself within a mean, or within a binder "
                             "of a variable that it also uses; make that variable a parameter";
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        operands[1 + i] = general->operands[i];
        operands[1 + count + i] = call->operands[i];
    }
    pav_node shape = {.kind = PAV_NODE_RECURSION,
                      .definition = definition,
                      .operands = operands,
                      .count = 1 + 2 * count};
    return operands[0] ? pav_build(&u->builder, shape) : NULL;
}

static const pav_node *with_law(pav_unfolder *u, const pav_node *random) {
    const pav_node *law = unfold(u, random->variable->law, NULL);
    g_hash_table_insert(u->builder.laws, (void *)random,
                        (void *)(law ? pav_node_meant(law) : NULL));
    return law ? random : NULL;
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
        shape.body = recursion(u, pav_node_make(u->builder.source->tree, shape));
    else if (written->kind == PAV_NODE_CALL)
        shape.body =
            unfold(u, written->definition->body, pav_node_make(u->builder.source->tree, shape));
    else if (written->kind == PAV_NODE_VARIABLE && written->variable->binding)
        shape.body = unfold(u, written->variable->binding, NULL);
    else if (written->kind == PAV_NODE_RANDOM)
        return with_law(u, written);
    else if (written->kind == PAV_NODE_MEAN)
        shape.body = pav_mean_body(&u->builder, &shape);
    else if (written->kind == PAV_NODE_TENDS)
        return pav_bind_state(&u->builder, &shape);
    else if (written->kind == PAV_NODE_CONVERGENCE &&
             pav_node_meant(operands[0])->kind == PAV_NODE_MEAN)
        shape.body = pav_mean_converges(&u->builder, pav_node_meant(operands[0])->operands[0],
                                        written->signs);
    else
        return pav_build(&u->builder, shape);
    return shape.body ? pav_build(&u->builder, shape) : NULL;
}

static const pav_node *unfold(pav_unfolder *u, const pav_node *written, const pav_node *call) {
    if (written->kind == PAV_NODE_PARAMETER && call)
        return call->operands[written->variable->rank];
    /* Binders and definitions must see one variable, so that of a `for` goes in only at the end. */
    if (written->kind == PAV_NODE_VARIABLE && written->variable->for_claim &&
        written->variable->replaces)
        return written->variable->replaces;
    instance key = {written, pav_node_holds(written, PAV_NODE_PARAMETER) ? call : NULL, NULL};
    const instance *known = g_hash_table_lookup(u->done, &key);
    if (known || u->depth == PAV_MAX_UNFOLDED_DEPTH)
        return known ? known->unfolded : NULL;
    u->depth++;
    key.unfolded =
        (pav_node_is_binder(written) ? unfold_binder : unfold_parts)(u, written, key.call);
    u->depth--;
    g_hash_table_add(u->done, pav_arena_copy(&u->builder.source->tree->arena, &key, sizeof key));
    return key.unfolded;
}

const pav_node *pav_unfold(pav_unfolder *unfolder, const pav_node *written) {
    return unfold(unfolder, written, NULL);
}
