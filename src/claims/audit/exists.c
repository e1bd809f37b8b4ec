/* Whether some value meets a condition. One is shown by a point, or by a change of sign between two
 * points; that there is none, by going through a range piece by piece. */
#include "claims/audit/binders.h"

#include "claims/audit/expand.h"

enum {
    TRUTHS = PAV_MAY_HOLD | PAV_MAY_FAIL,
    MAX_PIECES = 300,
    FAR_BITS = 10,
    ORDER = 4,
    ROUGH = 64
};

typedef struct {
    pav_evaluation *evaluation;
    pav_germs *germs;
    const pav_node *node, *condition;
    bool whole;
} quest;

static pav_sense part_at(const quest *q, const pav_node *part, const pav_germ *x) {
    return pav_scope_evaluate(q->evaluation, q->node, part, x);
}

static pav_signs gap_at(const quest *q, const pav_germ *x) {
    return pav_germ_signs(q->germs,
                          pav_germ_of(q->germs, part_at(q, q->condition->operands[0], x).value, '-',
                                      part_at(q, q->condition->operands[1], x).value));
}

/* Sides that have an envelope around the middle are continuous there. */
static bool crosses(const quest *q, const pav_germ *low, const pav_germ *middle,
                    const pav_germ *high) {
    if (q->whole || q->condition->kind != PAV_NODE_COMPARE || q->condition->signs != PAV_ZERO)
        return false;
    pav_signs first = gap_at(q, low), last = gap_at(q, high);
    const pav_germ *steps = pav_germ_of(q->germs, pav_germ_integer(q->germs, 1), '/',
                                        pav_germ_of(q->germs, high, '-', middle));
    if (first == last || ((first | last) & PAV_ZERO) || !steps)
        return false;
    pav_scoped(arb) start;
    arb_init(start);
    pav_germ_enclose(start, q->germs, steps);
    g_auto(pav_reach) r;
    pav_reach_init(&r, q->germs, start, ORDER);
    r.both_sides = true;
    for (int i = 0; i < 2; i++)
        pav_expand(q->evaluation, &r, q->node, q->condition->operands[i],
                   pav_envelope_variable(&r, middle, 1));
    return !r.failed;
}

/* Whether it fails on the last stretch before an open or infinite end. */
static bool fails_towards(const quest *q, const pav_germ *at, int side, const pav_germ *x) {
    pav_scoped(arb) start;
    arb_init(start);
    pav_germ_enclose(start, q->germs, x);
    g_auto(pav_reach) r;
    pav_reach_init(&r, q->germs, start, ORDER);
    r.whole = q->whole;
    return pav_expand_condition(q->evaluation, &r, q->node, q->condition,
                                pav_envelope_variable(&r, at, side))
               .states == PAV_MAY_FAIL;
}

static const pav_germ *rounded(const quest *q, const pav_germ *x) {
    return q->whole ? pav_germ_apply(q->germs, pav_function_find("floor"), &x) : x;
}

/* Halves the closed range, widest pieces first. `pieces` holds their ends in pairs. */
static pav_states search(const quest *q, GPtrArray *pieces) {
    pav_germs *g = q->germs;
    const pav_germ *one = pav_germ_integer(g, 1), *two = pav_germ_integer(g, 2);
    for (guint i = 0; i < pieces->len; i += 2) {
        const pav_germ *low = pieces->pdata[i], *high = pieces->pdata[i + 1];
        pav_signs width = pav_germ_signs(g, pav_germ_of(g, high, '-', low));
        const pav_germ *middle =
            rounded(q, pav_germ_of(g, pav_germ_of(g, low, '+', high), '/', two));
        if (i == 2 * MAX_PIECES || !pav_is_one_sign(width) || !middle)
            return TRUTHS;
        if (width == PAV_NEGATIVE ||
            !(part_at(q, q->condition,
                      pav_germ_number(g, pav_number_either(&g->numbers, low->number, high->number)))
                  .states &
              PAV_MAY_HOLD))
            continue;
        if (part_at(q, q->condition, middle).states == PAV_MAY_HOLD ||
            part_at(q, q->condition, i ? high : low).states == PAV_MAY_HOLD ||
            crosses(q, low, middle, high))
            return PAV_MAY_HOLD;
        const pav_germ *halves[] = {low, middle,
                                    q->whole ? pav_germ_of(g, middle, '+', one) : middle, high};
        for (size_t k = 0; k < G_N_ELEMENTS(halves); k++)
            g_ptr_array_add(pieces, (void *)halves[k]);
    }
    return PAV_MAY_FAIL;
}

/* The last value of the domain that is searched on that side. `exhausts` is cleared unless the
 * condition fails on what lies beyond. */
static const pav_germ *inner_end(const quest *q, const pav_germ *const *ends, int side,
                                 bool *exhausts) {
    pav_germs *g = q->germs;
    const pav_germ *end = ends[side > 0], *other = ends[side < 0], *one = pav_germ_integer(g, 1),
                   *sign = pav_germ_integer(g, side);
    const pav_germ *far = pav_germ_integer(g, 1 << FAR_BITS);
    bool open = q->node->signs & pav_sign_of(side);
    if (!end) {
        const pav_germ *beyond = pav_germ_of(g, other, '*', sign);
        far = rounded(q, pav_germ_signs(g, beyond) & PAV_POSITIVE && other
                             ? pav_germ_of(g, far, '+', beyond)
                             : far);
        *exhausts &= far && fails_towards(q, NULL, side, far);
        return pav_germ_of(g, far, '*', sign);
    }
    if (q->whole) {
        const pav_germ *outer = pav_germ_of(g, end, '*', sign), *inner = rounded(q, outer);
        pav_signs rest = pav_germ_signs(g, pav_germ_of(g, outer, '-', inner));
        return pav_is_one_sign(rest)
                   ? pav_germ_of(g,
                                 open && rest == PAV_ZERO ? pav_germ_of(g, inner, '-', one) : inner,
                                 '*', sign)
                   : NULL;
    }
    if (!open)
        return end;
    const pav_germ *width = pav_germ_of(g, ends[1], '-', ends[0]);
    far = other ? pav_germ_of(g, far, '/', width) : far;
    *exhausts &= far && fails_towards(q, end, -side, far);
    return pav_germ_of(g, end, '-', pav_germ_of(g, sign, '/', far));
}

pav_sense pav_audit_exists(pav_evaluation *e, const pav_node *node) {
    const pav_germ *ends[2] = {NULL};
    for (int i = 0; i < 2; i++)
        if (!pav_node_infinity(node->operands[2 + i]) &&
            (!(ends[i] = e->evaluate(e, node->operands[2 + i], NULL).value) || ends[i]->level > 0))
            return PAV_NOT_KNOWN;
    quest q = {e, &e->germs, node, node->operands[0], node->operands[1]->variable->integer};
    pav_scope scope;
    pav_scope_enter(e, &scope, node);
    bool exhausts = true, supposing = e->germs.numbers.supposing;
    e->germs.numbers.supposing = false;
    g_autoptr(GPtrArray) pieces = g_ptr_array_new();
    for (int side = -1; side <= 1; side += 2)
        g_ptr_array_add(pieces, (void *)inner_end(&q, ends, side, &exhausts));
    pav_states states = search(&q, pieces);
    e->germs.numbers.supposing = supposing;
    pav_scope_leave(e);
    return (pav_sense){.states = states == PAV_MAY_FAIL && !exhausts ? TRUTHS : states};
}
