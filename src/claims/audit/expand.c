#include "claims/audit/expand.h"

#include "claims/audit/compose.h"
#include "claims/audit/rewrites.h"
#include "claims/syntax/properties.h"

#include <string.h>

enum { MAX_SPEED = 8, MAX_COUNT = 200, MAX_REWRITES = 30 };

typedef struct {
    pav_evaluation *evaluation;
    pav_reach *reach;
    const pav_node *binder;
    const pav_envelope *variable;
    GHashTable *moving, *known;
    /* In a property of the function table or a rewrite: what its parameters stand for. */
    const pav_envelope *const *arguments;
    int rewrites; /* how many are under way */
} expander;

static const pav_envelope *expand(const expander *x, const pav_node *node);

static const pav_envelope *failure(const expander *x) {
    x->reach->failed = true;
    return x->variable;
}

static bool moves(const expander *x, const pav_node *node) {
    return x->arguments ? pav_node_holds(node, PAV_NODE_PARAMETER)
                        : g_hash_table_contains(x->moving, node);
}

static pav_sense evaluate(const expander *x, const pav_node *node) {
    return x->evaluation->evaluate(x->evaluation, node, NULL);
}

static pav_sense compare(const expander *x, const pav_node *node) {
    pav_reach *r = x->reach;
    const pav_envelope *a = expand(x, node->operands[0]), *b = expand(x, node->operands[1]);
    pav_signs signs = pav_envelope_signs(r, pav_envelope_of(r, a, '-', b), false);
    bool defined = !r->failed;
    r->failed = false;
    return defined ? pav_sense_among(signs, node->signs) : PAV_NOT_KNOWN;
}

/* A part that cannot be expanded is not known, and does not fail the reach. */
static pav_sense truth(const expander *x, const pav_node *node) {
    if (x->reach->failed || !moves(x, node))
        return x->reach->failed ? PAV_NOT_KNOWN : evaluate(x, node);
    if (node->kind < PAV_NODE_NOT)
        return node->kind == PAV_NODE_COMPARE ? compare(x, node) : PAV_NOT_KNOWN;
    pav_sense parts[2] = {truth(x, node->operands[0]), PAV_NOT_KNOWN};
    pav_sense early = pav_sense_connect(node->kind, parts);
    if (node->count == 1 || early.states <= PAV_MAY_FAIL)
        return early;
    parts[1] = truth(x, node->operands[1]);
    return pav_sense_connect(node->kind, parts);
}

static const pav_envelope *choice(const expander *x, const pav_node *node) {
    pav_states test = truth(x, node->operands[0]).states;
    return test <= PAV_MAY_FAIL ? expand(x, node->operands[test == PAV_MAY_HOLD ? 1 : 2])
                                : failure(x);
}

static const pav_germ *constant_of(pav_reach *r, const pav_envelope *f) {
    const pav_germ *slope = NULL, *offset = NULL;
    return pav_envelope_is_linear(r, f, &slope, &offset) &&
                   pav_germ_signs(r->germs, slope) == PAV_ZERO
               ? offset
               : NULL;
}

/* NULL unless the function is smooth on the range of its last argument. */
static const pav_envelope *where_smooth(const expander *x, const pav_function *f,
                                        const pav_envelope *const *parts) {
    pav_reach *r = x->reach;
    size_t last = f->values.arity - 1;
    const pav_node *smooth = pav_function_properties(f)->smooth;
    if (!smooth || pav_scale_trend(r, pav_envelope_top(r, parts[last])) > 0)
        return NULL;
    pav_scoped(arb) range;
    arb_init(range);
    pav_envelope_range(range, r, parts[last]);
    const pav_germ *values[PAV_MAX_ARITY];
    pav_sense senses[PAV_MAX_ARITY];
    for (size_t i = 0; i <= last; i++) {
        values[i] = i < last ? constant_of(r, parts[i]) : pav_germ_ball(r->germs, range);
        senses[i] = pav_sense_of(values[i]);
        if (!values[i])
            return NULL;
    }
    return x->evaluation->evaluate(x->evaluation, smooth, senses).states == PAV_MAY_HOLD
               ? pav_compose(r, f, values, parts[last])
               : NULL;
}

static const pav_envelope *by_rewrite(const expander *x, const pav_function *f,
                                      const pav_envelope *const *parts) {
    pav_reach *r = x->reach;
    const pav_envelope *last = parts[f->values.arity - 1];
    pav_scoped(mag) one;
    mag_init(one);
    mag_one(one);
    const pav_envelope *arguments[] = {parts[0], last,
                                       pav_envelope_slack(r, one, pav_scale_plain(r, 0, 0)), last};
    expander inner = *x;
    inner.arguments = arguments;
    inner.rewrites++;
    bool far = pav_scale_trend(r, pav_envelope_top(r, last)) > 0;
    for (const pav_rewrite *rule = pav_rewrites(); rule->name && x->rewrites < MAX_REWRITES;
         rule++) {
        if (pav_function_find(rule->name) != f || (rule->far && !far) ||
            truth(&inner, rule->condition).states != PAV_MAY_HOLD)
            continue;
        slong m = 0;
        if (rule->order && !pav_germ_get_small(&m, constant_of(r, expand(&inner, rule->order))))
            break;
        if (rule->order)
            arguments[3] = pav_compose_stirling(r, m, last);
        return expand(&inner, rule->formula);
    }
    return failure(x);
}

static const pav_envelope *application(const expander *x, const pav_function *f,
                                       const pav_envelope *const *parts) {
    static const struct {
        const char *name;
        const pav_envelope *(*compose)(pav_reach *r, const pav_envelope *f);
    } elementary[] = {{"exp", pav_compose_exp},
                      {"log", pav_compose_log},
                      {"sin", pav_compose_sin},
                      {"cos", pav_compose_cos},
                      {"floor", pav_compose_floor}};
    for (size_t i = 0; i < G_N_ELEMENTS(elementary); i++)
        if (strcmp(f->name, elementary[i].name) == 0)
            return elementary[i].compose(x->reach, parts[0]);
    expander inner = *x;
    inner.arguments = parts;
    if (f->definition)
        return expand(&inner, pav_function_properties(f)->definition);
    const pav_envelope *result = where_smooth(x, f, parts);
    return result ? result : by_rewrite(x, f, parts);
}

static const pav_envelope *operation(const expander *x, const pav_node *node) {
    pav_reach *r = x->reach;
    const pav_envelope *parts[PAV_MAX_ARITY] = {x->variable, x->variable};
    for (size_t i = 0; i < node->count; i++)
        parts[i] = expand(x, node->operands[i]);
    if (r->failed)
        return failure(x);
    switch (node->kind) {
    case PAV_NODE_NEG:
        return pav_envelope_of(r, pav_envelope_new(r), '-', parts[0]);
    case PAV_NODE_DIV:
        return pav_compose_quotient(r, parts[0], parts[1]);
    case PAV_NODE_POW:
        return pav_compose_power(r, parts[0], parts[1]);
    case PAV_NODE_FUNCTION:
        return application(x, node->function, parts);
    default:
        return pav_envelope_of(r, parts[0],
                               (char)(node->kind == PAV_NODE_ADD   ? '+'
                                      : node->kind == PAV_NODE_MUL ? '*'
                                                                   : '-'),
                               parts[1]);
    }
}

/* A sum or product of a few terms that move, between ends that do not. */
static const pav_envelope *term_by_term(const expander *x, const pav_node *node) {
    pav_reach *r = x->reach;
    slong low = 0, high = 0;
    if (node->kind == PAV_NODE_INTEGRAL || moves(x, node->operands[2]) ||
        moves(x, node->operands[3]) ||
        !pav_germ_get_small(&low, evaluate(x, node->operands[2]).value) ||
        !pav_germ_get_small(&high, evaluate(x, node->operands[3]).value) || high - low > MAX_COUNT)
        return failure(x);
    bool adds = node->kind == PAV_NODE_SUM;
    const pav_envelope *total = pav_envelope_constant(r, adds ? r->zero : r->one);
    for (slong k = low; k <= high && !r->failed; k++) {
        g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
        expander inner = *x;
        inner.known = known;
        pav_scope scope;
        pav_scope_enter(x->evaluation, &scope, node);
        pav_evaluation_set(x->evaluation, node->operands[1], pav_germ_integer(r->germs, k));
        total = pav_envelope_of(r, total, adds ? '+' : '*', expand(&inner, node->operands[0]));
        pav_scope_leave(x->evaluation);
    }
    return total;
}

/* The formula of a sum, product or integral, as far as it adds to that or its logarithm. */
static const pav_envelope *term_at(const expander *x, const pav_node *node,
                                   const pav_envelope *at) {
    pav_scope scope;
    pav_scope_enter(x->evaluation, &scope, node);
    const pav_envelope *f = pav_expand(x->evaluation, x->reach, node, node->operands[0], at);
    pav_scope_leave(x->evaluation);
    return node->kind == PAV_NODE_PRODUCT ? pav_compose_log(x->reach, f) : f;
}

/* What an end that moves outwards, at a steady speed, adds as x grows by 1. */
static const pav_envelope *gain(const expander *x, const pav_node *node, int side) {
    pav_reach *r = x->reach;
    const pav_node *end = node->operands[side > 0 ? 3 : 2];
    const pav_envelope *total = pav_envelope_new(r);
    if (!moves(x, end))
        return total;
    const pav_envelope *at = expand(x, end);
    const pav_germ *slope = NULL, *offset = NULL;
    slong speed = 0;
    if (!pav_envelope_is_linear(r, at, &slope, &offset))
        return failure(x);
    if (node->kind == PAV_NODE_INTEGRAL)
        return pav_envelope_of(
            r, term_at(x, node, at), '*',
            pav_envelope_constant(r,
                                  pav_reach_of(r, slope, '*', pav_germ_integer(r->germs, side))));
    pav_reach_needs(r, r->whole && pav_germ_get_small(&speed, slope) && labs(speed) <= MAX_SPEED);
    for (slong i = MIN(speed, 0); i < MAX(speed, 0) && !r->failed; i++)
        total = pav_envelope_of(
            r, total, speed * side > 0 ? '+' : '-',
            term_at(x, node,
                    pav_envelope_of(
                        r, at, '+',
                        pav_envelope_constant(r, pav_germ_integer(r->germs, i + (side > 0))))));
    return total;
}

static bool is_never_reversed(const expander *x, const pav_node *node) {
    pav_reach *r = x->reach;
    if (node->kind == PAV_NODE_INTEGRAL || pav_node_infinity(node->operands[2]) ||
        pav_node_infinity(node->operands[3]))
        return true;
    return pav_envelope_signs(
               r,
               pav_envelope_of(r, expand(x, node->operands[3]), '-', expand(x, node->operands[2])),
               false) == PAV_POSITIVE;
}

/* Whether one end moves towards the other, which is infinite. */
static bool shrinks_away(const expander *x, const pav_node *node) {
    int low = pav_node_infinity(node->operands[2]), high = pav_node_infinity(node->operands[3]);
    return (low || high) && pav_tail_limit(x->reach, expand(x, node->operands[low ? 3 : 2])).fate ==
                                pav_sign_of(low + high);
}

/* Where only the ends move, it is its value at the start of the reach and the gains since. */
static const pav_envelope *between_moving_ends(const expander *x, const pav_node *node) {
    pav_reach *r = x->reach;
    const pav_germ *slope = NULL, *offset = NULL;
    bool whole = r->whole;
    if (!pav_envelope_is_linear(r, x->variable, &slope, &offset) || !is_never_reversed(x, node))
        return failure(x);
    r->whole &= node->kind != PAV_NODE_INTEGRAL;
    const pav_envelope *rest =
        pav_tail_primitive(r, pav_envelope_of(r, gain(x, node, 1), '+', gain(x, node, -1)));
    r->whole = whole;
    if (r->failed)
        return failure(x);
    pav_scope scope;
    pav_scope_enter(x->evaluation, &scope, x->binder);
    const pav_germ *at = pav_reach_of(
        r, pav_reach_of(r, slope, '*', pav_germ_ball(r->germs, r->start)), '+', offset);
    const pav_envelope *first =
        pav_envelope_constant(r, pav_scope_evaluate(x->evaluation, x->binder, node, at).value);
    pav_scope_leave(x->evaluation);
    pav_scoped(arb) value;
    arb_init(value);
    if (shrinks_away(x, node) &&
        pav_germ_signs(r->germs, pav_tail_limit(r, rest).value) == PAV_ZERO)
        first = pav_envelope_constant(r, node->kind == PAV_NODE_PRODUCT ? r->one : r->zero);
    else
        pav_envelope_value(value, r, rest, r->start);
    const pav_envelope *since =
        pav_envelope_of(r, pav_envelope_constant(r, pav_germ_ball(r->germs, value)), '-', rest);
    return node->kind == PAV_NODE_PRODUCT
               ? pav_envelope_of(r, first, '*', pav_compose_exp(r, since))
               : pav_envelope_of(r, first, '+', since);
}

static const pav_envelope *expand_anew(const expander *x, const pav_node *node) {
    if (!moves(x, node))
        return pav_envelope_constant(x->reach, evaluate(x, node).value);
    if (node->body)
        return expand(x, node->body);
    if (node->kind == PAV_NODE_PARAMETER || node->kind == PAV_NODE_VARIABLE)
        return x->arguments ? x->arguments[node->variable->rank] : x->variable;
    if (node->kind <= PAV_NODE_IF)
        return (node->kind == PAV_NODE_IF ? choice : operation)(x, node);
    if (node->kind < PAV_NODE_SUM || node->kind > PAV_NODE_INTEGRAL)
        return failure(x);
    return (moves(x, node->operands[0]) ? term_by_term : between_moving_ends)(x, node);
}

static const pav_envelope *expand(const expander *x, const pav_node *node) {
    const pav_envelope *f = x->arguments ? NULL : g_hash_table_lookup(x->known, node);
    if (f || x->reach->failed)
        return f ? f : failure(x);
    f = expand_anew(x, node);
    if (!x->arguments && !x->reach->failed)
        g_hash_table_insert(x->known, (void *)node, (void *)f);
    return f;
}

const pav_envelope *pav_expand(pav_evaluation *e, pav_reach *r, const pav_node *binder,
                               const pav_node *formula, const pav_envelope *variable) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    return expand(&(expander){e, r, binder, variable, e->scope->moving, known, NULL, 0}, formula);
}

pav_sense pav_expand_condition(pav_evaluation *e, pav_reach *r, const pav_node *binder,
                               const pav_node *condition, const pav_envelope *variable) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    pav_sense sense =
        truth(&(expander){e, r, binder, variable, e->scope->moving, known, NULL, 0}, condition);
    return sense.states <= PAV_MAY_FAIL ? sense : PAV_NOT_KNOWN;
}
