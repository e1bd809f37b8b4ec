#include "claims/audit/meaning.h"

#include "claims/audit/binders.h"
#include "claims/syntax/properties.h"

enum { TRUTHS = PAV_MAY_HOLD | PAV_MAY_FAIL };

static pav_sense undefined(pav_states cause, const pav_node *node, const pav_germ *argument) {
    return (pav_sense){.states = cause,
                       .culprit = node,
                       .argument = argument && argument->level == 0 ? argument : NULL};
}

static pav_sense evaluate(pav_evaluation *e, const pav_node *node, const pav_sense *arguments);

/* Zero next to a point need not be zero everywhere, unless the denominator is analytic. */
static pav_sense pole(pav_evaluation *e, const pav_node *node) {
    const pav_node *denominator = node->operands[1];
    if (e->limits && denominator->binds &&
        (pav_node_holds(denominator, PAV_NODE_IF) ||
         pav_node_holds(denominator, PAV_NODE_FUNCTION)))
        return PAV_NOT_KNOWN;
    if (!e->vanished)
        e->vanished = g_ptr_array_new();
    g_ptr_array_add(e->vanished, (void *)denominator);
    return undefined(PAV_MAY_HAVE_POLE, node, NULL);
}

static pav_sense quotient(pav_evaluation *e, const pav_node *node, pav_sense a, pav_sense b) {
    pav_signs signs = pav_germ_signs(&e->germs, b.value);
    if (b.value && (signs & PAV_ZERO))
        b = signs == PAV_ZERO ? pole(e, node) : PAV_NOT_KNOWN;
    return a.value && b.value ? pav_sense_of(pav_germ_of(&e->germs, a.value, '/', b.value))
                              : pav_sense_worse(a, b);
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
        return pav_sense_of(pav_germ_power(g, base, exponent));
    pav_signs signs = pav_germ_signs(g, base);
    if (signs == PAV_POSITIVE || (whole && signs == PAV_NEGATIVE))
        return pav_sense_of(pav_germ_power(g, base, exponent));
    if (signs == PAV_ZERO && pav_germ_signs(g, exponent) == PAV_POSITIVE)
        return pav_sense_of(base);
    bool outside = signs == PAV_ZERO ? pav_germ_signs(g, exponent) == PAV_NEGATIVE
                                     : signs == PAV_NEGATIVE && is_whole(g, exponent, false);
    return outside ? undefined(PAV_MAY_BE_OUTSIDE, node, base) : PAV_NOT_KNOWN;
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
        cores[i] = pav_sense_of(pav_germ_core(&e->germs, values[i]));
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
        worst = pav_sense_worse(worst, arguments[i]);
    if (properties->definition) {
        pav_sense meant = evaluate(e, properties->definition, arguments);
        bool own = meant.culprit && pav_node_holds(meant.culprit, PAV_NODE_PARAMETER);
        if (own && meant.states == PAV_MAY_HAVE_POLE)
            e->vanished->pdata[e->vanished->len - 1] = (void *)node;
        return own ? undefined(meant.states, node, arguments[0].value) : meant;
    }
    if (worst.states != PAV_MAY_HOLD || !properties->domain)
        return worst.states != PAV_MAY_HOLD ? worst : PAV_NOT_KNOWN;
    pav_states inside =
        *f->domain ? evaluate(e, properties->domain, arguments).states : PAV_MAY_HOLD;
    if (inside == PAV_MAY_FAIL)
        return undefined(PAV_MAY_BE_OUTSIDE, node, arguments[0].value);
    return inside == PAV_MAY_HOLD ? pav_sense_of(value_in_domain(e, f, arguments)) : PAV_NOT_KNOWN;
}

static pav_sense choice(pav_evaluation *e, const pav_node *node, const pav_sense *arguments) {
    pav_sense test = evaluate(e, node->operands[0], arguments);
    if (test.states == PAV_MAY_HOLD || test.states == PAV_MAY_FAIL)
        return evaluate(e, node->operands[test.states == PAV_MAY_HOLD ? 1 : 2], arguments);
    if (test.states != TRUTHS)
        return test.states & (test.states - 1) ? PAV_NOT_KNOWN : test;
    const pav_germ *a = evaluate(e, node->operands[1], arguments).value,
                   *b = evaluate(e, node->operands[2], arguments).value;
    if (!a || !b || e->level > 0)
        return PAV_NOT_KNOWN;
    return pav_sense_of(
        pav_germ_number(&e->germs, pav_number_either(&e->germs.numbers, a->number, b->number)));
}

static pav_sense number(pav_evaluation *e, mpq_srcptr value) {
    fmpq_t view;
    fmpq_init_set_readonly(view, value);
    const pav_number *x = pav_number_rational(&e->germs.numbers, view);
    fmpq_clear_readonly(view);
    return pav_sense_of(pav_germ_number(&e->germs, x));
}

static pav_sense arithmetic(pav_evaluation *e, const pav_node *node, pav_sense a, pav_sense b) {
    if (!a.value || !b.value)
        return pav_sense_worse(a, b);
    if (node->kind == PAV_NODE_POW)
        return power(e, node, a.value, b.value);
    char op = (char)(node->kind == PAV_NODE_ADD ? '+' : node->kind == PAV_NODE_MUL ? '*' : '-');
    return pav_sense_of(pav_germ_of(&e->germs, a.value, op, b.value));
}

static pav_sense operation(pav_evaluation *e, const pav_node *node, const pav_sense *arguments) {
    pav_sense parts[4] = {{0}};
    for (size_t i = 0; i < node->count; i++)
        parts[i] = evaluate(e, node->operands[i], arguments);
    switch (node->kind) {
    case PAV_NODE_NUMBER:
        return number(e, node->value);
    case PAV_NODE_PI:
        return pav_sense_of(pav_germ_number(&e->germs, pav_number_pi(&e->germs.numbers)));
    case PAV_NODE_NEG:
        return arithmetic(e, node, pav_sense_of(pav_germ_integer(&e->germs, 0)), parts[0]);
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
        return pav_node_is_condition(node) ? pav_sense_connect(node->kind, parts)
                                           : arithmetic(e, node, parts[0], parts[1]);
    }
}

/* The own variable of a derivative or limit has a value only while that is under way. Asked for
 * alone, it stands where that is taken. */
static pav_sense own_variable(pav_evaluation *e, const pav_node *node) {
    const pav_node *at = node->variable->at;
    return at && !e->scope && !pav_node_infinity(at) ? evaluate(e, at, NULL) : PAV_NOT_KNOWN;
}

/* Only what is undefined for another cause than its own divergence leaves it undefined. */
static pav_sense convergence(pav_evaluation *e, const pav_node *node) {
    const pav_node *operand = node->operands[0];
    pav_sense sense = evaluate(e, operand, NULL);
    while (operand->body)
        operand = operand->body;
    if (sense.value)
        return pav_sense_among(PAV_ZERO, node->signs);
    if (sense.fate && sense.culprit == operand)
        return pav_sense_among(sense.fate, node->signs & ~(pav_signs)PAV_ZERO);
    return sense;
}

static pav_sense evaluate_anew(pav_evaluation *e, const pav_node *node,
                               const pav_sense *arguments) {
    static pav_binder_meaning *const meanings[] = {
        [PAV_NODE_VARIABLE] = own_variable,           [PAV_NODE_DERIVATIVE] = pav_audit_derivative,
        [PAV_NODE_LIMIT] = pav_audit_limit,           [PAV_NODE_SUM] = pav_audit_series,
        [PAV_NODE_PRODUCT] = pav_audit_series,        [PAV_NODE_INTEGRAL] = pav_audit_integral,
        [PAV_NODE_RECURSION] = pav_audit_recursion,   [PAV_NODE_SELF] = pav_audit_self,
        [PAV_NODE_CONVERGENCE] = convergence,         [PAV_NODE_EXISTS] = pav_audit_exists,
        [PAV_NODE_EVENTUALLY] = pav_audit_eventually, [PAV_NODE_BIG_O] = pav_audit_big_o};
    if (node->body)
        return evaluate(e, node->body, NULL);
    if (node->kind >= G_N_ELEMENTS(meanings) || !meanings[node->kind])
        return node->kind == PAV_NODE_INFINITY
                   ? PAV_NOT_KNOWN
                   : (node->kind == PAV_NODE_IF ? choice : operation)(e, node, arguments);
    if (e->level == PAV_MAX_LEVEL && pav_node_is_binder(node))
        return PAV_NOT_KNOWN;
    pav_sense sense = meanings[node->kind](e, node);
    return pav_node_is_condition(node) ? sense : pav_sense_settle(e, node, sense);
}

static pav_sense evaluate(pav_evaluation *e, const pav_node *node, const pav_sense *arguments) {
    if (arguments)
        return node->kind == PAV_NODE_PARAMETER ? arguments[node->variable->rank]
                                                : evaluate_anew(e, node, arguments);
    const pav_sense *known = pav_evaluation_recall(e, node);
    if (known)
        return *known;
    pav_sense sense = e->germs.numbers.work-- > 0 ? evaluate_anew(e, node, NULL) : PAV_NOT_KNOWN;
    pav_evaluation_remember(e, node, sense);
    return sense;
}

static gboolean binds(void *node, G_GNUC_UNUSED void *sense, G_GNUC_UNUSED void *data) {
    return ((const pav_node *)node)->binds;
}

pav_sense pav_evaluate(pav_evaluation *e, const pav_node *node, bool in_hypothesis) {
    if (in_hypothesis != e->in_hypothesis && node->binds && e->known)
        g_hash_table_foreach_remove(e->known, binds, NULL);
    e->in_hypothesis = node->binds ? in_hypothesis : e->in_hypothesis;
    e->evaluate = evaluate;
    return evaluate(e, node, NULL);
}
