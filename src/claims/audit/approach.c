/* Derivatives, limits and orders: what a formula does as its variable approaches a point. Germs are
 * tried first, since they can nest; envelopes reach further. */
#include "claims/audit/binders.h"

#include "claims/audit/expand.h"

enum {
    TRUTHS = PAV_MAY_HOLD | PAV_MAY_FAIL,
    SILENT = PAV_MAY_HAVE_POLE | PAV_MAY_BE_OUTSIDE,
    SHORT_ORDER = 10,
    FAIR_BITS = 11
};

/* One way to approach: side*x for an `at` of NULL, and else at + side/x. */
typedef struct {
    pav_evaluation *evaluation;
    const pav_node *binder;
    const pav_germ *at;
    int side;
} way;

/* A part of the binder, with that germ for its variable. */
static pav_sense with_variable(way w, const pav_node *part, const pav_germ *value) {
    pav_evaluation *e = w.evaluation;
    pav_scope scope;
    pav_scope_enter(e, &scope, NULL);
    e->level++;
    e->limits += w.binder->kind != PAV_NODE_DERIVATIVE;
    pav_sense sense = pav_scope_evaluate(e, w.binder, part, value);
    e->limits -= w.binder->kind != PAV_NODE_DERIVATIVE;
    e->level--;
    pav_scope_leave(e);
    return sense;
}

static const pav_germ *step_of(way w) {
    return pav_germ_step(&w.evaluation->germs, w.evaluation->level + 1, w.side, w.at ? 1 : -1);
}

/* Germs take the variable to be real, so where it is whole they show only what is defined. */
static pav_sense near(way w, const pav_node *part) {
    const pav_germ *step = step_of(w);
    pav_sense sense =
        with_variable(w, part, w.at ? pav_germ_of(&w.evaluation->germs, w.at, '+', step) : step);
    return w.binder->operands[1]->variable->integer && (sense.states & ~(pav_states)TRUTHS)
               ? PAV_NOT_KNOWN
               : sense;
}

/* What `x` tends to as the t of the next level tends to 0. */
static pav_sense tendency(pav_evaluation *e, const pav_germ *x) {
    pav_germs *g = &e->germs;
    if (!x || x->level <= e->level || x->first >= 0)
        return pav_sense_of(pav_germ_term(g, x, e->level + 1, 0));
    pav_signs signs = pav_germ_signs(g, x);
    return signs & PAV_ZERO ? PAV_NOT_KNOWN : pav_sense_divergent(signs);
}

typedef pav_sense question(way w, pav_reach *r, const pav_envelope *variable);

static bool is_accurate(pav_germs *g, const pav_germ *value) {
    pav_scoped(arb) ball;
    arb_init(ball);
    pav_germ_enclose(ball, g, value);
    return MAX(arb_rel_one_accuracy_bits(ball), 0) >= g->numbers.accuracy - 8;
}

/* Asks on reaches that start ever later. A sum or integral is taken up to the start, and then the
 * order decides how accurate it is. */
static pav_sense ask_expansions(way w, question *ask) {
    static const slong bits[] = {5, 7, 9, FAIR_BITS, 20, 60, 1000, 20000};
    pav_evaluation *e = w.evaluation;
    pav_numbers *numbers = &e->germs.numbers;
    bool adds_up = w.binder->kind == PAV_NODE_LIMIT && pav_node_accumulates(w.binder);
    pav_scoped(arb) start;
    arb_init(start);
    pav_scope scope;
    pav_scope_enter(e, &scope, w.binder);
    pav_sense found = PAV_NOT_KNOWN;
    for (size_t i = 0; i < G_N_ELEMENTS(bits); i++) {
        slong span = numbers->span;
        arb_one(start);
        arb_mul_2exp_si(start, start, bits[i]);
        g_auto(pav_reach) r;
        pav_reach_init(&r, &e->germs, start,
                       adds_up ? pav_tail_order(numbers) : MAX(SHORT_ORDER, e->germs.length));
        r.whole = w.binder->operands[1]->variable->integer;
        pav_sense sense = ask(w, &r, pav_envelope_variable(&r, w.at, w.side));
        numbers->span = span;
        found = r.failed || sense.states > PAV_MAY_FAIL ? found : sense;
        if (found.states <= PAV_MAY_FAIL && (!found.value || !adds_up || bits[i] >= FAIR_BITS ||
                                             is_accurate(&e->germs, found.value)))
            break;
    }
    pav_scope_leave(e);
    return found;
}

static const pav_envelope *expand(way w, pav_reach *r, size_t operand,
                                  const pav_envelope *variable) {
    return pav_expand(w.evaluation, r, w.binder, w.binder->operands[operand], variable);
}

static pav_sense ask_limit(way w, pav_reach *r, const pav_envelope *variable) {
    return pav_tail_limit(r, expand(w, r, 0, variable));
}

/* A side on which the formula is undefined has no say. */
static pav_sense common_tendency(pav_evaluation *e, pav_sense above, pav_sense below) {
    bool no_above = !(above.states & ~(pav_states)SILENT),
         no_below = !(below.states & ~(pav_states)SILENT);
    if (no_above || no_below)
        return no_above && no_below ? pav_sense_worse(above, below) : no_above ? below : above;
    if (above.states == PAV_MAY_FAIL || below.states == PAV_MAY_FAIL) {
        pav_signs a = above.states == PAV_MAY_FAIL ? above.fate
                      : above.value                ? PAV_ZERO
                                                   : PAV_ANY_SIGN;
        pav_signs b = below.states == PAV_MAY_FAIL ? below.fate
                      : below.value                ? PAV_ZERO
                                                   : PAV_ANY_SIGN;
        return pav_sense_divergent(a == b && pav_is_one_sign(a) ? a : (a & b) | PAV_ZERO);
    }
    pav_states same = pav_sense_compare(e, above, PAV_ZERO, below).states;
    return same == PAV_MAY_HOLD   ? above
           : same == PAV_MAY_FAIL ? pav_sense_divergent(PAV_ZERO)
                                  : PAV_NOT_KNOWN;
}

/* The limit from one side, given the germ there; or where `centre` is the value at the point, that
 * of the difference quotient. */
static pav_sense one_sided(way w, pav_sense germ, const pav_germ *centre) {
    pav_germs *g = &w.evaluation->germs;
    const pav_germ *x =
        centre ? pav_germ_of(g, pav_germ_of(g, germ.value, '-', centre), '/', step_of(w))
               : germ.value;
    pav_sense sense = germ.value ? tendency(w.evaluation, x) : germ;
    return !centre && sense.states == PAV_MAY_BE_ANYTHING ? ask_expansions(w, ask_limit) : sense;
}

static pav_sense two_sided(way w, const pav_germ *centre) {
    pav_germs *g = &w.evaluation->germs;
    int level = w.evaluation->level + 1;
    g->edges &= ~(1U << level);
    w.side = 1;
    pav_sense germ = near(w, w.binder->operands[0]);
    const pav_germ *analytic =
        g->edges >> level & 1 ? NULL : pav_germ_term(g, germ.value, level, centre != NULL);
    if (analytic)
        return pav_sense_of(analytic);
    pav_sense above = one_sided(w, germ, centre);
    w.side = -1;
    return common_tendency(w.evaluation, above,
                           one_sided(w, near(w, w.binder->operands[0]), centre));
}

pav_sense pav_audit_derivative(pav_evaluation *e, const pav_node *node) {
    pav_sense at = e->evaluate(e, node->operands[2], NULL);
    way w = {e, node, at.value, 0};
    pav_sense centre = at.value ? with_variable(w, node->operands[0], at.value) : at;
    pav_sense slope = centre.value ? two_sided(w, centre.value) : centre;
    return slope.states == PAV_MAY_FAIL
               ? (pav_sense){.states = PAV_MAY_BE_UNJUDGED, .culprit = node}
               : slope;
}

pav_sense pav_audit_limit(pav_evaluation *e, const pav_node *node) {
    way w = {e, node, NULL, pav_node_infinity(node->operands[2])};
    if (!w.side) {
        pav_sense at = e->evaluate(e, node->operands[2], NULL);
        if (!(w.at = at.value))
            return at;
        w.side = (node->signs == PAV_POSITIVE) - (node->signs == PAV_NEGATIVE);
    }
    return w.side ? one_sided(w, near(w, node->operands[0]), NULL) : two_sided(w, NULL);
}

/* Whether the variable's domain has points on that side of `at`, as close as one likes. */
static pav_sense is_in_domain(way w) {
    pav_evaluation *e = w.evaluation;
    pav_sense inside = {.states = w.at && w.binder->operands[1]->variable->integer ? PAV_MAY_FAIL
                                                                                   : PAV_MAY_HOLD};
    for (int i = 0; i < 2; i++) {
        const pav_node *end = w.binder->operands[2 + i];
        int outwards = 2 * i - 1;
        if (pav_node_infinity(end) || !w.at)
            inside = pav_sense_both(
                inside,
                (pav_sense){.states = pav_node_infinity(end) || w.side != outwards ? PAV_MAY_HOLD
                                                                                   : PAV_MAY_FAIL});
        else
            inside =
                pav_sense_both(inside, pav_sense_compare(e, e->evaluate(e, end, NULL),
                                                         pav_sign_of(outwards) |
                                                             (w.side != outwards ? PAV_ZERO : 0U),
                                                         pav_sense_of(w.at)));
    }
    return inside;
}

static pav_sense ask_order(way w, pav_reach *r, const pav_envelope *variable) {
    const pav_envelope *f = expand(w, r, 0, variable), *bound = expand(w, r, 4, variable);
    pav_signs signs = pav_envelope_signs(r, bound, true);
    int excess = signs == PAV_ZERO
                     ? 1
                     : pav_scale_compare(r, pav_envelope_top(r, f), pav_envelope_top(r, bound));
    if (pav_envelope_signs(r, f, true) == PAV_ZERO || (excess <= 0 && !(signs & PAV_ZERO)))
        return (pav_sense){.states = PAV_MAY_HOLD};
    return (pav_sense){.states = excess > 0 && pav_tail_reaches_top(r, f) ? PAV_MAY_FAIL : TRUTHS};
}

static bool is_undefined(pav_sense sense) {
    return !(sense.states & ~(pav_states)SILENT);
}

static pav_sense true_or_false(pav_sense sense) {
    return (pav_sense){.states = sense.states <= PAV_MAY_FAIL ? sense.states : TRUTHS};
}

static pav_sense order_on_side(way w) {
    if (is_undefined(near(w, w.binder->operands[0])) ||
        is_undefined(near(w, w.binder->operands[4])))
        return (pav_sense){.states = PAV_MAY_FAIL};
    return true_or_false(ask_expansions(w, ask_order));
}

pav_sense pav_audit_big_o(pav_evaluation *e, const pav_node *node) {
    int infinity = pav_node_infinity(node->operands[5]);
    pav_sense at =
        infinity ? (pav_sense){.states = PAV_MAY_HOLD} : e->evaluate(e, node->operands[5], NULL);
    pav_sense all = {.states = PAV_MAY_HOLD};
    bool approached = false;
    for (int side = -1; side <= 1 && at.states == PAV_MAY_HOLD; side += 2) {
        way w = {e, node, at.value, side};
        pav_states inside = side == -infinity ? PAV_MAY_FAIL : is_in_domain(w).states;
        if (inside > PAV_MAY_FAIL)
            return PAV_NOT_KNOWN;
        approached |= inside == PAV_MAY_HOLD;
        all = inside == PAV_MAY_HOLD ? pav_sense_both(all, order_on_side(w)) : all;
    }
    return approached ? all : PAV_NOT_KNOWN;
}

static pav_sense ask_condition(way w, pav_reach *r, const pav_envelope *variable) {
    return pav_expand_condition(w.evaluation, r, w.binder, w.binder->operands[0], variable);
}

pav_sense pav_audit_eventually(pav_evaluation *e, const pav_node *node) {
    way w = {e, node, NULL, 1};
    if (is_in_domain(w).states != PAV_MAY_HOLD)
        return PAV_NOT_KNOWN;
    pav_sense sense = near(w, node->operands[0]);
    if (!(sense.states & PAV_MAY_HOLD))
        return (pav_sense){.states = sense.states & PAV_MAY_BE_UNJUDGED ? TRUTHS : PAV_MAY_FAIL};
    return true_or_false(sense.states == PAV_MAY_HOLD ? sense : ask_expansions(w, ask_condition));
}
