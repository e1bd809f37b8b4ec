#include "claims/audit/evaluation.h"

enum { TRUTHS = PAV_MAY_HOLD | PAV_MAY_FAIL, EVERYWHERE_BITS = 1 << 24 };

void pav_evaluation_reset(pav_evaluation *e) {
    g_clear_pointer(&e->known, g_hash_table_unref);
    g_clear_pointer(&e->moving, g_hash_table_unref);
    g_clear_pointer(&e->vanished, g_ptr_array_unref);
    pav_numbers_reset(&e->germs.numbers);
}

/* A sense is kept by the innermost binder that can change it. */
static GHashTable *table_for(pav_evaluation *e, const pav_node *node) {
    pav_scope *scope = node->binds || pav_node_holds(node, PAV_NODE_SELF) ? e->scope : NULL;
    while (scope && scope->moving && !g_hash_table_contains(scope->moving, node))
        scope = scope->outer;
    if (!e->known)
        e->known = g_hash_table_new(NULL, NULL);
    return scope ? scope->known : e->known;
}

const pav_sense *pav_evaluation_recall(pav_evaluation *e, const pav_node *node) {
    const pav_sense *known = g_hash_table_lookup(table_for(e, node), node);
    if (node->kind == PAV_NODE_VARIABLE && !node->body)
        for (pav_scope *scope = e->scope; scope && !known; scope = scope->outer)
            known = g_hash_table_lookup(scope->known, node);
    return known;
}

void pav_evaluation_remember(pav_evaluation *e, const pav_node *node, pav_sense sense) {
    g_hash_table_insert(table_for(e, node), (void *)node,
                        pav_arena_copy(&e->germs.numbers.arena, &sense, sizeof sense));
}

void pav_evaluation_set(pav_evaluation *e, const pav_node *variable, const pav_germ *value) {
    pav_evaluation_remember(e, variable, pav_sense_of(value));
}

static GHashTable *moving_nodes(pav_evaluation *e, const pav_node *binder) {
    if (!e->moving)
        e->moving = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    GHashTable *moving = g_hash_table_lookup(e->moving, binder);
    if (moving)
        return moving;
    moving = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(e->moving, (void *)binder, moving);
    g_autoptr(GPtrArray) nodes =
        pav_node_walk(binder->operands, binder->count, pav_all_parts, NULL);
    e->germs.numbers.work -= nodes->len;
    for (guint i = 0; i < nodes->len; i++) {
        const pav_node *node = nodes->pdata[i];
        bool moves = node == binder->operands[1] || g_hash_table_contains(moving, node->body);
        for (size_t k = 0; k < node->count && !node->body; k++)
            moves |= g_hash_table_contains(moving, node->operands[k]);
        if (moves)
            g_hash_table_add(moving, (void *)node);
    }
    return moving;
}

void pav_scope_enter(pav_evaluation *e, pav_scope *scope, const pav_node *binder) {
    *scope = (pav_scope){g_hash_table_new(NULL, NULL), binder ? moving_nodes(e, binder) : NULL,
                         e->scope};
    e->scope = scope;
}

void pav_scope_leave(pav_evaluation *e) {
    g_hash_table_unref(e->scope->known);
    e->scope = e->scope->outer;
}

pav_sense pav_scope_evaluate(pav_evaluation *e, const pav_node *binder, const pav_node *part,
                             const pav_germ *value) {
    pav_evaluation_set(e, binder->operands[1], value);
    pav_sense sense = e->evaluate(e, part, NULL);
    g_hash_table_remove_all(e->scope->known);
    return sense;
}

static bool is_off_pole(pav_evaluation *e, const pav_node *binder, const pav_node *culprit,
                        const pav_germ *at) {
    bool divides = culprit->kind == PAV_NODE_DIV;
    const pav_germ *value =
        pav_scope_evaluate(e, binder, divides ? culprit->operands[1] : culprit, at).value;
    return value && !(divides && (pav_germ_signs(&e->germs, value) & PAV_ZERO));
}

pav_sense pav_scope_undefined(pav_evaluation *e, const pav_node *binder, pav_sense term,
                              const pav_germ *at, const pav_germ *other) {
    if (term.states == PAV_MAY_HAVE_POLE && is_off_pole(e, binder, term.culprit, other)) {
        term.states = PAV_MAY_BE_OUTSIDE;
        term.pole = true;
    } else if (term.states == PAV_MAY_HAVE_POLE) {
        pav_scoped(arb) all;
        arb_init(all);
        arb_add_error_2exp_si(all, EVERYWHERE_BITS);
        const pav_germ *any = pav_germ_ball(&e->germs, all);
        bool always =
            !g_hash_table_contains(e->scope->moving, term.culprit) ||
            pav_scope_evaluate(e, binder, term.culprit, any).states == term.states ||
            (term.culprit->kind == PAV_NODE_DIV &&
             pav_germ_signs(&e->germs,
                            pav_scope_evaluate(e, binder, term.culprit->operands[1], any).value) ==
                 PAV_ZERO);
        return always ? term : PAV_NOT_KNOWN;
    }
    if (!term.binder && term.states == PAV_MAY_BE_OUTSIDE &&
        g_hash_table_contains(e->scope->moving, term.culprit)) {
        term.binder = binder;
        term.at = at;
    }
    return term;
}

pav_sense pav_sense_settle(const pav_evaluation *e, const pav_node *binder, pav_sense sense) {
    if (sense.states != PAV_MAY_FAIL)
        return sense;
    return (pav_sense){.states = e->in_hypothesis ? PAV_MAY_BE_ANYTHING : PAV_MAY_BE_OUTSIDE,
                       .culprit = binder,
                       .fate = sense.fate};
}

pav_sense pav_sense_worse(pav_sense a, pav_sense b) {
    if (a.states == PAV_MAY_BE_OUTSIDE || b.states == PAV_MAY_BE_OUTSIDE)
        return a.states == PAV_MAY_BE_OUTSIDE ? a : b;
    return a.states >= b.states ? a : b;
}

pav_sense pav_sense_join(pav_evaluation *e, pav_sense a, char op, pav_sense b) {
    if (a.value && b.value)
        return pav_sense_of(pav_germ_of(&e->germs, a.value, op, b.value));
    if (a.states > PAV_MAY_FAIL || b.states > PAV_MAY_FAIL)
        return pav_sense_worse(a, b);
    pav_signs both = a.fate & b.fate, either = a.fate | b.fate;
    return pav_sense_divergent(op != '+'                              ? PAV_ANY_SIGN
                               : a.value || b.value || both == either ? either
                                                                      : both | PAV_ZERO);
}

static pav_sense negated(pav_sense a) {
    a.states = (a.states & ~(pav_states)TRUTHS) | (a.states & PAV_MAY_HOLD ? PAV_MAY_FAIL : 0) |
               (a.states & PAV_MAY_FAIL ? PAV_MAY_HOLD : 0);
    return a;
}

pav_sense pav_sense_both(pav_sense a, pav_sense b) {
    pav_states states = 0;
    for (pav_states i = 1; i <= a.states; i *= 2)
        for (pav_states j = 1; j <= b.states; j *= 2)
            if ((a.states & i) && (b.states & j))
                states |= i == PAV_MAY_FAIL || j == PAV_MAY_FAIL ? PAV_MAY_FAIL : MAX(i, j);
    pav_sense both = a.states == states ? a : b;
    both.states = states;
    return both;
}

static pav_sense either(pav_sense a, pav_sense b) {
    return negated(pav_sense_both(negated(a), negated(b)));
}

pav_sense pav_sense_connect(pav_node_kind kind, const pav_sense *parts) {
    if (kind == PAV_NODE_NOT)
        return negated(parts[0]);
    if (kind == PAV_NODE_AND || kind == PAV_NODE_OR)
        return (kind == PAV_NODE_AND ? pav_sense_both : either)(parts[0], parts[1]);
    pav_sense onward = either(negated(parts[0]), parts[1]);
    return kind == PAV_NODE_IFF ? pav_sense_both(onward, either(negated(parts[1]), parts[0]))
                                : onward;
}

pav_sense pav_sense_among(pav_signs found, pav_signs wanted) {
    return (pav_sense){.states = (found & wanted ? PAV_MAY_HOLD : 0U) |
                                 (found & ~wanted ? PAV_MAY_FAIL : 0U)};
}

pav_sense pav_sense_compare(pav_evaluation *e, pav_sense a, pav_signs signs, pav_sense b) {
    if (!a.value || !b.value)
        return pav_sense_worse(a, b);
    return pav_sense_among(pav_germ_signs(&e->germs, pav_germ_of(&e->germs, a.value, '-', b.value)),
                           signs);
}
