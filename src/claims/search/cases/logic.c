#include "claims/search/cases/logic.h"

/* A question is one of these, or else a set of causes. */
enum { TRUE_AT = 0, FALSE_AT = 1, AT_SITE = PAV_BY_POLE + 1, QUESTIONS = PAV_BY_ANY_CAUSE + 1 };

struct pav_logic {
    pav_pool *pool;
    const pav_expr *zero, *yes, *no;
    GHashTable *answers[QUESTIONS]; /* by node, since formulas share their parts */
    const pav_expr *site;           /* the one that AT_SITE asks about */
};

pav_logic *pav_logic_new(pav_pool *pool) {
    pav_logic *logic = g_new0(pav_logic, 1);
    logic->pool = pool;
    logic->zero = pav_expr_integer(pool, 0);
    logic->yes = pav_expr_compare(pool, logic->zero, PAV_ZERO, logic->zero);
    logic->no = pav_expr_compare(pool, logic->zero, PAV_NONZERO, logic->zero);
    return logic;
}

void pav_logic_free(pav_logic *logic) {
    for (int i = 0; i < QUESTIONS; i++)
        g_clear_pointer(&logic->answers[i], g_hash_table_unref);
    g_free(logic);
}

const pav_expr *pav_logic_constant(pav_logic *logic, bool truth) {
    return truth ? logic->yes : logic->no;
}

static const pav_expr *join(pav_logic *logic, pav_op op, const pav_expr *a, const pav_expr *b) {
    const pav_expr *neutral = pav_logic_constant(logic, op == PAV_OP_AND);
    const pav_expr *decisive = pav_logic_constant(logic, op != PAV_OP_AND);
    if (a == decisive || b == neutral || a == b)
        return a;
    if (b == decisive || a == neutral)
        return b;
    return pav_expr_binary(logic->pool, op, a, b);
}

const pav_expr *pav_logic_and(pav_logic *logic, const pav_expr *a, const pav_expr *b) {
    return join(logic, PAV_OP_AND, a, b);
}

const pav_expr *pav_logic_or(pav_logic *logic, const pav_expr *a, const pav_expr *b) {
    return join(logic, PAV_OP_OR, a, b);
}

static const pav_expr *literal(pav_logic *logic, const pav_expr *a, pav_signs signs,
                               const pav_expr *b) {
    if (a->value && b->value)
        return pav_logic_constant(logic, signs & pav_sign_of(mpq_cmp(a->value, b->value)));
    return pav_expr_compare(logic->pool, a, signs, b);
}

const pav_expr *pav_logic_sign(pav_logic *logic, const pav_expr *term, pav_signs signs) {
    return literal(logic, term, signs, logic->zero);
}

static const pav_expr *within(pav_logic *logic, const pav_expr *x, pav_bound bound,
                              pav_signs side) {
    if (!bound.at)
        return logic->yes;
    return literal(logic, x, bound.open ? side : side | PAV_ZERO, bound.at);
}

const pav_expr *pav_logic_domains(pav_logic *logic, const pav_lowered *statement) {
    const pav_expr *all = logic->yes;
    for (size_t i = 0; i < statement->variable_count; i++) {
        const pav_expr *x = statement->variables[i];
        all = pav_logic_and(logic, all, within(logic, x, x->variable->low, PAV_POSITIVE));
        all = pav_logic_and(logic, all, within(logic, x, x->variable->high, PAV_NEGATIVE));
    }
    return all;
}

static const pav_expr *ask(pav_logic *logic, unsigned question, const pav_expr *e);

const pav_expr *pav_logic_is(pav_logic *logic, const pav_expr *condition, bool truth) {
    return ask(logic, truth ? TRUE_AT : FALSE_AT, condition);
}

/* Kleene's tables. */
static const pav_expr *has_truth(pav_logic *logic, const pav_expr *e, bool truth) {
    if (e->op == PAV_OP_COMPARE)
        return literal(logic, e->a, truth ? e->signs : PAV_ANY_SIGN & ~e->signs, e->b);
    if (e->op == PAV_OP_NOT)
        return pav_logic_is(logic, e->a, !truth);
    const pav_expr *b = pav_logic_is(logic, e->b, truth);
    if (e->op == PAV_OP_IFF) {
        const pav_expr *with = pav_logic_and(logic, pav_logic_is(logic, e->a, true), b);
        const pav_expr *other = pav_logic_is(logic, e->b, !truth);
        return pav_logic_or(logic, with,
                            pav_logic_and(logic, pav_logic_is(logic, e->a, false), other));
    }
    const pav_expr *a = pav_logic_is(logic, e->a, truth != (e->op == PAV_OP_IMPLIES));
    return join(logic, truth == (e->op == PAV_OP_AND) ? PAV_OP_AND : PAV_OP_OR, a, b);
}

const pav_expr *pav_logic_decided(pav_logic *logic, const pav_expr *condition) {
    if (condition->total)
        return logic->yes;
    if (condition->op == PAV_OP_COMPARE)
        return literal(logic, condition->a, PAV_ANY_SIGN, condition->b);
    return pav_logic_or(logic, pav_logic_is(logic, condition, true),
                        pav_logic_is(logic, condition, false));
}

/* `part` fails in the way asked about, and `other` does not settle the matter by being `decisive`.
 */
static const pav_expr *part_fails(pav_logic *logic, unsigned question, const pav_expr *part,
                                  const pav_expr *other, bool decisive) {
    const pav_expr *fails = ask(logic, question, part);
    if (fails == logic->no)
        return fails;
    return pav_logic_and(logic, fails,
                         pav_logic_or(logic, pav_logic_is(logic, other, !decisive),
                                      ask(logic, PAV_BY_ANY_CAUSE, other)));
}

static const pav_expr *connective_fails(pav_logic *logic, unsigned question, const pav_expr *e) {
    if (e->op == PAV_OP_NOT)
        return ask(logic, question, e->a);
    if (e->op == PAV_OP_IFF)
        return pav_logic_or(logic, ask(logic, question, e->a), ask(logic, question, e->b));
    return pav_logic_or(logic, part_fails(logic, question, e->a, e->b, e->op != PAV_OP_AND),
                        part_fails(logic, question, e->b, e->a, e->op == PAV_OP_OR));
}

static const pav_expr *power_outside(pav_logic *logic, const pav_expr *base,
                                     const pav_expr *exponent) {
    const pav_expr *inverts_zero = pav_logic_and(logic, pav_logic_sign(logic, base, PAV_ZERO),
                                                 pav_logic_sign(logic, exponent, PAV_NEGATIVE));
    if (exponent->whole)
        return inverts_zero;
    return pav_logic_or(logic, inverts_zero, pav_logic_sign(logic, base, PAV_NEGATIVE));
}

/* The first poles are named, so that a search can land on them, or pass between them. */
static const pav_expr *gamma_outside(pav_logic *logic, const pav_expr *x) {
    enum { NAMED_POLES = 3 };
    const pav_expr *pole =
        literal(logic, x, PAV_NONPOSITIVE, pav_expr_integer(logic->pool, -NAMED_POLES));
    for (long i = 0; i < NAMED_POLES; i++)
        pole = pav_logic_or(logic, pole,
                            literal(logic, x, PAV_ZERO, pav_expr_integer(logic->pool, -i)));
    return pav_logic_and(logic, pav_logic_sign(logic, x, PAV_NONPOSITIVE), pole);
}

/* Where the operation itself has an argument outside its domain. */
static const pav_expr *is_outside(pav_logic *logic, const pav_expr *e) {
    switch (e->op) {
    case PAV_OP_SQRT:
        return pav_logic_sign(logic, e->a, PAV_NEGATIVE);
    case PAV_OP_LOG:
        return pav_logic_sign(logic, e->a, PAV_NONPOSITIVE);
    case PAV_OP_GAMMA:
        return gamma_outside(logic, e->a);
    case PAV_OP_POW:
        return power_outside(logic, e->a, e->b);
    default:
        return logic->no;
    }
}

static const pav_expr *operation_fails(pav_logic *logic, unsigned question, const pav_expr *e) {
    if (e->op != PAV_OP_DIV)
        return question & PAV_BY_OUTSIDE ? is_outside(logic, e) : logic->no;
    bool meant = question == AT_SITE ? e->b == logic->site : question & PAV_BY_POLE;
    return meant ? pav_logic_sign(logic, e->b, PAV_ZERO) : logic->no;
}

static const pav_expr *branch_fails(pav_logic *logic, unsigned question, const pav_expr *e) {
    const pav_expr *b = ask(logic, question, e->b), *c = ask(logic, question, e->c);
    if (b == c)
        return b;
    b = pav_logic_and(logic, pav_logic_sign(logic, e->a, e->signs), b);
    c = pav_logic_and(logic, pav_logic_sign(logic, e->a, PAV_ANY_SIGN & ~e->signs), c);
    return pav_logic_or(logic, b, c);
}

static const pav_expr *term_fails(pav_logic *logic, unsigned question, const pav_expr *e) {
    if (e->op == PAV_OP_FAILURE)
        return pav_logic_constant(logic, question == AT_SITE ? e == logic->site
                                                             : question >> e->failure & 1);
    const pav_expr *first = ask(logic, question, e->a);
    if (e->op == PAV_OP_IF)
        return pav_logic_or(logic, first, branch_fails(logic, question, e));
    if (e->op == PAV_OP_PROVIDED)
        first = pav_logic_and(logic, first, pav_logic_sign(logic, e->b, PAV_ANY_SIGN));
    const pav_expr *operands = pav_logic_or(
        logic, first, pav_logic_or(logic, ask(logic, question, e->b), ask(logic, question, e->c)));
    operands = pav_logic_or(logic, operands, ask(logic, question, e->d));
    return pav_logic_or(logic, operands, operation_fails(logic, question, e));
}

static const pav_expr *ask(pav_logic *logic, unsigned question, const pav_expr *e) {
    if (question > FALSE_AT && (!e || e->total))
        return logic->no;
    GHashTable **answers = &logic->answers[question];
    *answers = *answers ? *answers : g_hash_table_new(NULL, NULL);
    const pav_expr *answer = g_hash_table_lookup(*answers, e);
    if (answer)
        return answer;
    if (question <= FALSE_AT)
        answer = has_truth(logic, e, question == TRUE_AT);
    else
        answer = (e->op > PAV_OP_COMPARE ? connective_fails : term_fails)(logic, question, e);
    g_hash_table_insert(*answers, (void *)e, (void *)answer);
    return answer;
}

const pav_expr *pav_logic_fails(pav_logic *logic, const pav_expr *e, unsigned causes) {
    return ask(logic, causes, e);
}

const pav_expr *pav_logic_fails_at(pav_logic *logic, const pav_expr *e, const pav_expr *site) {
    g_clear_pointer(&logic->answers[AT_SITE], g_hash_table_unref);
    logic->site = site;
    return ask(logic, AT_SITE, e);
}

const pav_expr *pav_logic_possible(pav_logic *logic, const pav_expr *condition) {
    return pav_logic_or(logic, pav_logic_is(logic, condition, true),
                        ask(logic, PAV_BY_UNKNOWN, condition));
}

static void flatten(GPtrArray *parts, GHashTable *seen, const pav_expr *e, pav_op op) {
    if (!g_hash_table_add(seen, (void *)e))
        return;
    if (e->op == op) {
        flatten(parts, seen, e->a, op);
        flatten(parts, seen, e->b, op);
    } else {
        g_ptr_array_add(parts, (void *)e);
    }
}

void pav_logic_flatten(GPtrArray *parts, const pav_expr *e, pav_op op) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    flatten(parts, seen, e, op);
}

bool pav_node_is_analytic(const pav_expr *e) {
    long exponent = 0;
    if (e->op == PAV_OP_POW)
        return !pav_expr_get_long(&exponent, e->b);
    return e->op == PAV_OP_PI || e->op == PAV_OP_SQRT || e->op == PAV_OP_EXP ||
           e->op == PAV_OP_LOG || e->op == PAV_OP_GAMMA || e->op == PAV_OP_FUNCTION;
}
