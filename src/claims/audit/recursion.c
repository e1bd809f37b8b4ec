/* Recursive definitions. Each call is evaluated once. Calls nest only so deep: a deeper one is put
 * off, evaluated from the top, and then those that waited for it are tried again. */
#include "claims/audit/binders.h"

#include "claims/audit/expand.h"

enum { MAX_NESTING = 16, MAX_DEPTH = 2000, CALL_COST = 8, FAR = 32, ORDER = 2 };

typedef struct {
    size_t count;
    const pav_germ *arguments[];
} call;

typedef struct pav_recursion {
    const pav_node *node;
    GHashTable *done; /* senses by call */
    int nesting;
    const call *put_off;
} recursion;

static guint hash_call(const void *key) {
    const call *c = key;
    guint hash = 0;
    for (size_t i = 0; i < c->count; i++) {
        const fmpq *exact = pav_germ_exact(c->arguments[i]);
        hash = 1000003 * hash + (exact ? (guint)fmpz_fdiv_ui(fmpq_numref(exact), G_MAXINT32)
                                       : g_direct_hash(c->arguments[i]));
    }
    return hash;
}

static gboolean same_call(const void *first, const void *second) {
    const call *a = first, *b = second;
    bool same = true;
    for (size_t i = 0; i < a->count; i++) {
        const fmpq *x = pav_germ_exact(a->arguments[i]), *y = pav_germ_exact(b->arguments[i]);
        same &= x && y ? fmpq_equal(x, y) : a->arguments[i] == b->arguments[i];
    }
    return same;
}

/* NULL where an argument has no value; `sense` then says why. */
static const call *call_of(pav_sense *sense, pav_evaluation *e, const pav_node *const *arguments,
                           size_t count) {
    call *c = pav_arena_zeros(&e->germs.numbers.arena, sizeof *c + count * sizeof(void *));
    c->count = count;
    *sense = (pav_sense){.states = PAV_MAY_HOLD};
    for (size_t i = 0; i < count; i++) {
        pav_sense argument = e->evaluate(e, arguments[i], NULL);
        c->arguments[i] = argument.value;
        *sense = pav_sense_worse(*sense, argument);
    }
    return sense->states == PAV_MAY_HOLD ? c : NULL;
}

static pav_sense evaluate_call(pav_evaluation *e, const call *c) {
    recursion *r = e->recursion;
    const pav_sense *known = g_hash_table_lookup(r->done, c);
    if (known)
        return *known;
    if (r->put_off || r->nesting == MAX_NESTING || r->nesting * (int)r->node->depth > MAX_DEPTH) {
        r->put_off = r->put_off ? r->put_off : c;
        return PAV_NOT_KNOWN;
    }
    e->germs.numbers.work -= CALL_COST;
    pav_scope scope;
    pav_scope_enter(e, &scope, NULL);
    for (size_t i = 0; i < c->count; i++)
        pav_evaluation_set(e, r->node->operands[1 + i], c->arguments[i]);
    r->nesting++;
    pav_sense sense = e->evaluate(e, r->node->operands[0], NULL);
    r->nesting--;
    pav_scope_leave(e);
    if (!r->put_off)
        g_hash_table_insert(r->done, (void *)c,
                            pav_arena_copy(&e->germs.numbers.arena, &sense, sizeof sense));
    return sense;
}

pav_sense pav_audit_self(pav_evaluation *e, const pav_node *node) {
    pav_sense sense;
    const call *c = call_of(&sense, e, node->operands, node->count);
    return c ? evaluate_call(e, c) : sense;
}

/* Whether, wherever the first parameter is -x, the formula needs a call with no greater one. */
static bool always_descends(pav_evaluation *e, pav_reach *r, const pav_node *node) {
    const pav_node *binder = e->recursion->node;
    if (!pav_node_holds(node, PAV_NODE_SELF) || node->kind == PAV_NODE_CALL ||
        !pav_reach_needs(r, e->germs.numbers.work-- > 0))
        return false;
    const pav_envelope *variable = pav_envelope_variable(r, NULL, -1);
    if (node->kind == PAV_NODE_SELF)
        return !(pav_envelope_signs(
                     r,
                     pav_envelope_of(r, pav_expand(e, r, binder, node->operands[0], variable), '-',
                                     variable),
                     false) &
                 PAV_POSITIVE);
    if (node->kind == PAV_NODE_IF) {
        pav_states test = pav_expand_condition(e, r, binder, node->operands[0], variable).states;
        return test <= PAV_MAY_FAIL &&
               always_descends(e, r, node->operands[test == PAV_MAY_HOLD ? 1 : 2]);
    }
    /* A function with a definition may ignore one of several arguments. */
    bool strict =
        node->kind < PAV_NODE_FUNCTION || (node->kind == PAV_NODE_FUNCTION && node->count == 1);
    bool found = false;
    for (size_t i = 0; i < node->count && strict && !found; i++)
        found = always_descends(e, r, node->operands[i]);
    return found;
}

/* Whether the call is shown to reach no base case, whatever its other arguments are. */
static bool is_bottomless(pav_evaluation *e, const call *c) {
    const fmpq *first = pav_germ_exact(c->arguments[0]);
    if (!first || fmpq_get_d(first) > -FAR)
        return false;
    pav_scoped(arb) start;
    arb_init(start);
    pav_germ_enclose(start, &e->germs, c->arguments[0]);
    arb_neg(start, start);
    g_auto(pav_reach) r;
    pav_reach_init(&r, &e->germs, start, ORDER);
    const pav_node *node = e->recursion->node;
    pav_scope unset, scope;
    pav_scope_enter(e, &unset, NULL);
    for (size_t i = 0; i < c->count; i++)
        pav_evaluation_set(e, node->operands[1 + i], NULL);
    pav_scope_enter(e, &scope, node);
    bool found = always_descends(e, &r, node->operands[0]) && !r.failed;
    pav_scope_leave(e);
    pav_scope_leave(e);
    return found;
}

pav_sense pav_audit_recursion(pav_evaluation *e, const pav_node *node) {
    size_t count = node->count / 2;
    pav_sense sense;
    const call *first = call_of(&sense, e, node->operands + 1 + count, count);
    if (!first)
        return sense;
    g_autoptr(GHashTable) done = g_hash_table_new(hash_call, same_call);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    recursion r = {.node = node, .done = done}, *outer = e->recursion;
    pav_sense bottomless = {.states = PAV_MAY_BE_OUTSIDE, .culprit = node};
    e->recursion = &r;
    for (g_ptr_array_add(waiting, (void *)first); waiting->len && e->germs.numbers.work > 0;) {
        r.put_off = NULL;
        sense = evaluate_call(e, waiting->pdata[waiting->len - 1]);
        if (!r.put_off)
            g_ptr_array_set_size(waiting, (gint)waiting->len - 1);
        else if (is_bottomless(e, r.put_off))
            g_hash_table_insert(done, (void *)r.put_off, &bottomless);
        else
            g_ptr_array_add(waiting, (void *)r.put_off);
    }
    e->recursion = outer;
    return waiting->len ? PAV_NOT_KNOWN : sense;
}
