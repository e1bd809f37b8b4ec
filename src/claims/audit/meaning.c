#include "claims/audit/meaning.h"

#include "claims/syntax/properties.h"

enum { TRUTHS = PAV_MAY_HOLD | PAV_MAY_FAIL };

static const pav_sense unknown = {.states = PAV_MAY_BE_ANYTHING};

void pav_evaluation_reset(pav_evaluation *e) {
    for (int level = 0; level <= PAV_MAX_LEVEL; level++)
        g_clear_pointer(&e->known[level], g_hash_table_unref);
    g_clear_pointer(&e->vanished, g_ptr_array_unref);
    pav_numbers_reset(&e->germs.numbers);
}

static pav_sense valued(const pav_germ *value) {
    return value ? (pav_sense){.states = PAV_MAY_HOLD, .value = value} : unknown;
}

static pav_sense undefined(pav_states cause, const pav_node *node, const pav_germ *argument) {
    return (pav_sense){cause, NULL, node, argument && argument->level == 0 ? argument : NULL};
}

/* Of two formulas, the one that says more of why an operation on both has no value. */
static pav_sense worse(pav_sense a, pav_sense b) {
    if (a.states == PAV_MAY_BE_OUTSIDE || b.states == PAV_MAY_BE_OUTSIDE)
        return a.states == PAV_MAY_BE_OUTSIDE ? a : b;
    return a.states >= b.states ? a : b;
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

static pav_sense connective(pav_node_kind kind, const pav_sense *parts) {
    if (kind == PAV_NODE_NOT)
        return negated(parts[0]);
    if (kind == PAV_NODE_AND || kind == PAV_NODE_OR)
        return (kind == PAV_NODE_AND ? pav_sense_both : either)(parts[0], parts[1]);
    pav_sense onward = either(negated(parts[0]), parts[1]);
    return kind == PAV_NODE_IFF ? pav_sense_both(onward, either(negated(parts[1]), parts[0]))
                                : onward;
}

pav_sense pav_sense_compare(pav_evaluation *e, pav_sense a, pav_signs signs, pav_sense b) {
    if (!a.value || !b.value)
        return worse(a, b);
    pav_signs found = pav_germ_signs(&e->germs, pav_germ_of(&e->germs, a.value, '-', b.value));
    return (pav_sense){.states = (found & signs ? PAV_MAY_HOLD : 0U) |
                                 (found & ~signs ? PAV_MAY_FAIL : 0U)};
}

/* `arguments` is NULL, or holds what the parameters of a property of the table stand for. */
static pav_sense evaluate(pav_evaluation *e, const pav_node *node, const pav_sense *arguments);

/* Zero next to a point need not be zero everywhere, unless the denominator is analytic. */
static pav_sense pole(pav_evaluation *e, const pav_node *node) {
    const pav_node *denominator = node->operands[1];
    if (e->limits && denominator->binds &&
        (pav_node_holds(denominator, PAV_NODE_IF) ||
         pav_node_holds(denominator, PAV_NODE_FUNCTION)))
        return unknown;
    if (!e->vanished)
        e->vanished = g_ptr_array_new();
    g_ptr_array_add(e->vanished, (void *)denominator);
    return undefined(PAV_MAY_HAVE_POLE, node, NULL);
}

static pav_sense quotient(pav_evaluation *e, const pav_node *node, pav_sense a, pav_sense b) {
    pav_signs signs = pav_germ_signs(&e->germs, b.value);
    if (b.value && (signs & PAV_ZERO))
        b = signs == PAV_ZERO ? pole(e, node) : unknown;
    return a.value && b.value ? valued(pav_germ_of(&e->germs, a.value, '/', b.value)) : worse(a, b);
}

/* Whether it is certainly whole, or certainly not, at all points next to this one. */
static bool is_whole(pav_germs *g, const pav_germ *x, bool whole) {
    const pav_germ *core = pav_germ_core(g, x);
    if (!core || x == core)
        return core && pav_number_is_whole(&g->numbers, core->number, whole);
    return !whole && !(pav_germ_signs(g, pav_germ_of(g, x, '-', core)) & PAV_ZERO);
}

static pav_sense power(pav_evaluation *e, const pav_node *node, const pav_germ *base,
                       const pav_germ *exponent) {
    pav_germs *g = &e->germs;
    bool whole = is_whole(g, exponent, true);
    if (whole && !(pav_germ_signs(g, exponent) & PAV_NEGATIVE))
        return valued(pav_germ_power(g, base, exponent));
    pav_signs signs = pav_germ_signs(g, base);
    if (signs == PAV_POSITIVE || (whole && signs == PAV_NEGATIVE))
        return valued(pav_germ_power(g, base, exponent));
    if (signs == PAV_ZERO && pav_germ_signs(g, exponent) == PAV_POSITIVE)
        return valued(base);
    bool outside = signs == PAV_ZERO ? pav_germ_signs(g, exponent) == PAV_NEGATIVE
                                     : signs == PAV_NEGATIVE && is_whole(g, exponent, false);
    return outside ? undefined(PAV_MAY_BE_OUTSIDE, node, base) : unknown;
}

/* Next to a whole number, such a function has the value that it has halfway to the next. */
static const pav_germ *past_step(pav_germs *g, const pav_germ *x, const pav_germ *core) {
    pav_signs side = pav_germ_signs(g, pav_germ_of(g, x, '-', core));
    if (!core || !is_whole(g, core, true) || (side & PAV_ZERO))
        return core && is_whole(g, core, false) ? core : NULL;
    const pav_germ *half = pav_germ_of(g, pav_germ_integer(g, 1), '/', pav_germ_integer(g, 2));
    return pav_germ_of(g, core, side == PAV_POSITIVE ? '+' : '-', half);
}

static const pav_germ *value_in_domain(pav_evaluation *e, const pav_function *f,
                                       const pav_sense *arguments) {
    const pav_germ *values[PAV_MAX_ARITY] = {NULL};
    pav_sense cores[PAV_MAX_ARITY];
    bool moves = false;
    for (size_t i = 0; i < f->values.arity; i++) {
        values[i] = arguments[i].value;
        cores[i] = valued(pav_germ_core(&e->germs, values[i]));
        moves |= values[i]->level > 0;
    }
    const pav_node *smooth = pav_function_properties(f)->smooth;
    if (moves && f->steps)
        values[0] = past_step(&e->germs, values[0], cores[0].value);
    else if (moves && (!smooth || evaluate(e, smooth, cores).states != PAV_MAY_HOLD))
        return NULL;
    return pav_germ_apply(&e->germs, f, values);
}

static pav_sense application(pav_evaluation *e, const pav_node *node, const pav_sense *arguments) {
    const pav_function *f = node->function;
    const pav_properties *properties = pav_function_properties(f);
    pav_sense worst = {.states = PAV_MAY_HOLD};
    for (size_t i = 0; i < node->count; i++)
        worst = worse(worst, arguments[i]);
    if (properties->definition) {
        pav_sense meant = evaluate(e, properties->definition, arguments);
        bool own = meant.culprit && pav_node_holds(meant.culprit, PAV_NODE_PARAMETER);
        if (own && meant.states == PAV_MAY_HAVE_POLE)
            e->vanished->pdata[e->vanished->len - 1] = (void *)node;
        return own ? undefined(meant.states, node, arguments[0].value) : meant;
    }
    if (worst.states != PAV_MAY_HOLD || !properties->domain)
        return worst.states != PAV_MAY_HOLD ? worst : unknown;
    pav_states inside =
        *f->domain ? evaluate(e, properties->domain, arguments).states : PAV_MAY_HOLD;
    if (inside == PAV_MAY_FAIL)
        return undefined(PAV_MAY_BE_OUTSIDE, node, arguments[0].value);
    return inside == PAV_MAY_HOLD ? valued(value_in_domain(e, f, arguments)) : unknown;
}

static pav_sense choice(pav_evaluation *e, const pav_node *node, const pav_sense *arguments) {
    pav_sense test = evaluate(e, node->operands[0], arguments);
    if (test.states == PAV_MAY_HOLD || test.states == PAV_MAY_FAIL)
        return evaluate(e, node->operands[test.states == PAV_MAY_HOLD ? 1 : 2], arguments);
    if (test.states != TRUTHS)
        return test.states & (test.states - 1) ? unknown : test;
    const pav_germ *a = evaluate(e, node->operands[1], arguments).value,
                   *b = evaluate(e, node->operands[2], arguments).value;
    if (!a || !b || e->level > 0)
        return unknown;
    return valued(
        pav_germ_number(&e->germs, pav_number_either(&e->germs.numbers, a->number, b->number)));
}

/* The formula of a derivative or limit, with that value for its variable. */
static pav_sense with_variable(pav_evaluation *e, const pav_node *binder, const pav_germ *value) {
    e->level++;
    e->limits += binder->kind == PAV_NODE_LIMIT;
    pav_evaluation_set(e, binder->operands[1], value);
    pav_sense sense = evaluate(e, binder->operands[0], NULL);
    g_hash_table_remove_all(e->known[e->level]);
    e->limits -= binder->kind == PAV_NODE_LIMIT;
    e->level--;
    return sense;
}

/* What `x` tends to as the t of the next level tends to 0. A false sense stands for none. */
static pav_sense tendency(pav_evaluation *e, const pav_germ *x) {
    pav_germs *g = &e->germs;
    if (x && x->level > e->level && x->first < 0)
        return pav_germ_signs(g, x) & PAV_ZERO ? unknown : (pav_sense){.states = PAV_MAY_FAIL};
    return valued(pav_germ_term(g, x, e->level + 1, 0));
}

/* A side on which the formula is undefined has no say. */
static pav_sense common_tendency(pav_evaluation *e, pav_sense above, pav_sense below) {
    const pav_states silent = PAV_MAY_HAVE_POLE | PAV_MAY_BE_OUTSIDE;
    bool no_above = !(above.states & ~silent), no_below = !(below.states & ~silent);
    if (no_above || no_below)
        return no_above && no_below ? worse(above, below) : no_above ? below : above;
    if (above.states == PAV_MAY_FAIL || below.states == PAV_MAY_FAIL)
        return (pav_sense){.states = PAV_MAY_FAIL};
    pav_states same = pav_sense_compare(e, above, PAV_ZERO, below).states;
    return same == PAV_MAY_HOLD   ? above
           : same == PAV_MAY_FAIL ? (pav_sense){.states = same}
                                  : unknown;
}

/* The limit of the formula as its variable tends to `at`; or where `centre` is its value there,
 * that of the difference quotient. */
static pav_sense approach(pav_evaluation *e, const pav_node *binder, const pav_germ *at,
                          const pav_germ *centre) {
    pav_germs *g = &e->germs;
    int level = e->level + 1;
    pav_sense sides[2];
    g->edges &= ~(1U << level);
    for (int i = 0; i < 2; i++) {
        const pav_germ *step = pav_germ_step(g, level, i ? -1 : 1, 1);
        pav_sense near = with_variable(e, binder, pav_germ_of(g, at, '+', step));
        if (i == 0 && near.value && !(g->edges >> level & 1))
            return valued(pav_germ_term(g, near.value, level, centre != NULL));
        const pav_germ *x = centre
                                ? pav_germ_of(g, pav_germ_of(g, near.value, '-', centre), '/', step)
                                : near.value;
        sides[i] = near.value ? tendency(e, x) : near;
    }
    return common_tendency(e, sides[0], sides[1]);
}

static pav_sense derivative(pav_evaluation *e, const pav_node *node) {
    pav_sense at = evaluate(e, node->operands[2], NULL);
    pav_sense centre = at.value ? with_variable(e, node, at.value) : at;
    pav_sense slope = centre.value ? approach(e, node, at.value, centre.value) : centre;
    return slope.states == PAV_MAY_FAIL ? undefined(PAV_MAY_BE_UNJUDGED, node, NULL) : slope;
}

static pav_sense limit(pav_evaluation *e, const pav_node *node) {
    int infinity = pav_node_infinity(node->operands[2]);
    pav_sense sense =
        infinity ? with_variable(e, node, pav_germ_step(&e->germs, e->level + 1, infinity, -1))
                 : evaluate(e, node->operands[2], NULL);
    if (sense.value)
        sense = infinity ? tendency(e, sense.value) : approach(e, node, sense.value, NULL);
    if (sense.states != PAV_MAY_FAIL)
        return sense;
    return e->in_hypothesis ? unknown : undefined(PAV_MAY_BE_OUTSIDE, node, NULL);
}

static pav_sense number(pav_evaluation *e, mpq_srcptr value) {
    fmpq_t view;
    fmpq_init_set_readonly(view, value);
    const pav_number *x = pav_number_rational(&e->germs.numbers, view);
    fmpq_clear_readonly(view);
    return valued(pav_germ_number(&e->germs, x));
}

static pav_sense arithmetic(pav_evaluation *e, const pav_node *node, pav_sense a, pav_sense b) {
    if (!a.value || !b.value)
        return worse(a, b);
    if (node->kind == PAV_NODE_POW)
        return power(e, node, a.value, b.value);
    char op = (char)(node->kind == PAV_NODE_ADD ? '+' : node->kind == PAV_NODE_MUL ? '*' : '-');
    return valued(pav_germ_of(&e->germs, a.value, op, b.value));
}

static pav_sense operation(pav_evaluation *e, const pav_node *node, const pav_sense *arguments) {
    pav_sense parts[4] = {{0}};
    for (size_t i = 0; i < node->count; i++)
        parts[i] = evaluate(e, node->operands[i], arguments);
    switch (node->kind) {
    case PAV_NODE_NUMBER:
        return number(e, node->value);
    case PAV_NODE_PI:
        return valued(pav_germ_number(&e->germs, pav_number_pi(&e->germs.numbers)));
    case PAV_NODE_NEG:
        return arithmetic(e, node, valued(pav_germ_integer(&e->germs, 0)), parts[0]);
    case PAV_NODE_DIV:
        return quotient(e, node, parts[0], parts[1]);
    case PAV_NODE_FUNCTION:
        return application(e, node, parts);
    case PAV_NODE_COMPARE:
        return pav_sense_compare(e, parts[0], node->signs, parts[1]);
    case PAV_NODE_DIGITS:
        return pav_sense_both(pav_sense_compare(e, parts[0], PAV_NONNEGATIVE, parts[2]),
                              pav_sense_compare(e, parts[0], PAV_NONPOSITIVE, parts[3]));
    default:
        return pav_node_is_condition(node) ? connective(node->kind, parts)
                                           : arithmetic(e, node, parts[0], parts[1]);
    }
}

/* The own variable of a derivative or limit has a value only while that is under way. Asked for
 * alone, it stands where that is taken. */
static pav_sense own_variable(pav_evaluation *e, const pav_node *node) {
    for (int level = e->level - 1; level > 0; level--) {
        const pav_sense *known = g_hash_table_lookup(e->known[level], node);
        if (known)
            return *known;
    }
    const pav_node *at = node->variable->at;
    return at && !e->level && !pav_node_infinity(at) ? evaluate(e, at, NULL) : unknown;
}

static pav_sense evaluate_anew(pav_evaluation *e, const pav_node *node,
                               const pav_sense *arguments) {
    if (node->body)
        return evaluate(e, node->body, NULL);
    if (node->kind == PAV_NODE_VARIABLE)
        return own_variable(e, node);
    if (node->kind > PAV_NODE_LIMIT ? pav_node_is_binder(node) || node->kind == PAV_NODE_CONVERGENCE
                                    : node->kind == PAV_NODE_LIMIT && node->signs)
        return unknown;
    if (node->kind == PAV_NODE_DERIVATIVE || node->kind == PAV_NODE_LIMIT)
        return e->level == PAV_MAX_LEVEL
                   ? unknown
                   : (node->kind == PAV_NODE_LIMIT ? limit : derivative)(e, node);
    return (node->kind == PAV_NODE_IF ? choice : operation)(e, node, arguments);
}

static GHashTable *table_for(pav_evaluation *e, const pav_node *node) {
    GHashTable **table = &e->known[node->binds ? e->level : 0];
    return *table ? *table : (*table = g_hash_table_new(NULL, NULL));
}

static void remember(pav_evaluation *e, const pav_node *node, pav_sense sense) {
    g_hash_table_insert(table_for(e, node), (void *)node,
                        pav_arena_copy(&e->germs.numbers.arena, &sense, sizeof sense));
}

void pav_evaluation_set(pav_evaluation *e, const pav_node *variable, const pav_germ *value) {
    remember(e, variable, valued(value));
}

static pav_sense evaluate(pav_evaluation *e, const pav_node *node, const pav_sense *arguments) {
    if (arguments)
        return node->kind == PAV_NODE_PARAMETER ? arguments[node->variable->rank]
                                                : evaluate_anew(e, node, arguments);
    const pav_sense *known = g_hash_table_lookup(table_for(e, node), node);
    if (known)
        return *known;
    pav_sense sense = e->germs.numbers.work-- > 0 ? evaluate_anew(e, node, NULL) : unknown;
    remember(e, node, sense);
    return sense;
}

static gboolean holds_limit(void *node, G_GNUC_UNUSED void *sense, G_GNUC_UNUSED void *data) {
    return pav_node_holds(node, PAV_NODE_LIMIT);
}

pav_sense pav_evaluate(pav_evaluation *e, const pav_node *node, bool in_hypothesis) {
    if (in_hypothesis != e->in_hypothesis && pav_node_holds(node, PAV_NODE_LIMIT)) {
        g_hash_table_foreach_remove(table_for(e, node), holds_limit, NULL);
        e->in_hypothesis = in_hypothesis;
    }
    return evaluate(e, node, NULL);
}
