#include "claims/search/cases/logic.h"

typedef enum { TRUE_AT, FALSE_AT, UNKNOWN_AT, OUTSIDE_AT, POLE_AT, NO_POLE_AT, QUESTIONS } question;

struct pav_logic {
    pav_pool *pool;
    const pav_expr *zero, *yes, *no;
    GHashTable *answers[QUESTIONS]; /* by node, since formulas share their parts */
    GHashTable *whole;              /* terms that are known to be */
    const pav_expr *denominator;    /* the one that POLE_AT asks about */
};

pav_logic *pav_logic_new(pav_pool *pool) {
    pav_logic *logic = g_new0(pav_logic, 1);
    logic->pool = pool;
    logic->zero = pav_expr_integer(pool, 0);
    logic->yes = pav_expr_compare(pool, logic->zero, PAV_ZERO, logic->zero);
    logic->no = pav_expr_compare(pool, logic->zero, PAV_NONZERO, logic->zero);
    for (int i = 0; i < QUESTIONS; i++)
        logic->answers[i] = g_hash_table_new(NULL, NULL);
    logic->whole = g_hash_table_new(NULL, NULL);
    return logic;
}

void pav_logic_free(pav_logic *logic) {
    for (int i = 0; i < QUESTIONS; i++)
        g_hash_table_unref(logic->answers[i]);
    g_hash_table_unref(logic->whole);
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
    return literal(logic, x, bound.open ? side : side | PAV_ZERO, bound.at->plain);
}

const pav_expr *pav_logic_domains(pav_logic *logic, const pav_statement *statement) {
    const pav_expr *all = logic->yes;
    for (size_t i = 0; i < statement->variable_count; i++) {
        const pav_expr *x = statement->variables[i];
        all = pav_logic_and(logic, all, within(logic, x, x->variable->low, PAV_POSITIVE));
        all = pav_logic_and(logic, all, within(logic, x, x->variable->high, PAV_NEGATIVE));
    }
    return all;
}

static const pav_expr *ask(pav_logic *logic, question what, const pav_expr *e);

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

/* One operand is unknown, and the other does not settle the matter. */
static const pav_expr *is_unknown(pav_logic *logic, const pav_expr *e) {
    if (e->op == PAV_OP_COMPARE)
        return ask(logic, OUTSIDE_AT, e);
    const pav_expr *a = ask(logic, UNKNOWN_AT, e->a);
    if (e->op == PAV_OP_NOT)
        return a;
    const pav_expr *b = ask(logic, UNKNOWN_AT, e->b);
    if (e->op == PAV_OP_IFF)
        return pav_logic_or(logic, a, b);
    const pav_expr *a_yields = pav_logic_is(logic, e->a, e->op != PAV_OP_OR);
    const pav_expr *b_yields = pav_logic_is(logic, e->b, e->op == PAV_OP_AND);
    const pav_expr *first = pav_logic_and(logic, a, pav_logic_or(logic, b, b_yields));
    return pav_logic_or(logic, first, pav_logic_and(logic, a_yields, b));
}

bool pav_logic_is_whole(pav_logic *logic, const pav_expr *term) {
    if (term->value)
        return mpz_cmp_ui(mpq_denref(term->value), 1) == 0;
    if (term->op == PAV_OP_VARIABLE)
        return term->variable->integer;
    if (g_hash_table_contains(logic->whole, term))
        return true;
    bool keeps_whole = term->op == PAV_OP_NEG || term->op == PAV_OP_ADD || term->op == PAV_OP_SUB ||
                       term->op == PAV_OP_MUL;
    bool whole = keeps_whole && pav_logic_is_whole(logic, term->a) &&
                 (!term->b || pav_logic_is_whole(logic, term->b));
    if (whole)
        g_hash_table_add(logic->whole, (void *)term);
    return whole;
}

static const pav_expr *power_outside(pav_logic *logic, const pav_expr *base,
                                     const pav_expr *exponent) {
    const pav_expr *inverts_zero = pav_logic_and(logic, pav_logic_sign(logic, base, PAV_ZERO),
                                                 pav_logic_sign(logic, exponent, PAV_NEGATIVE));
    if (pav_logic_is_whole(logic, exponent))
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

/* Where the operation itself goes wrong in the way asked about. */
static const pav_expr *own_trouble(pav_logic *logic, question what, pav_op op,
                                   const pav_expr *first, const pav_expr *last) {
    if (what == POLE_AT) {
        bool meant = op == PAV_OP_DIV && (!logic->denominator || last == logic->denominator);
        return meant ? pav_logic_sign(logic, last, PAV_ZERO) : logic->no;
    }
    switch (op) {
    case PAV_OP_KINK_DIV:
        return pav_logic_sign(logic, last, PAV_ZERO);
    case PAV_OP_SQRT:
        return pav_logic_sign(logic, first, PAV_NEGATIVE);
    case PAV_OP_LOG:
        return pav_logic_sign(logic, first, PAV_NONPOSITIVE);
    case PAV_OP_GAMMA:
    case PAV_OP_DIGAMMA:
        return gamma_outside(logic, first);
    case PAV_OP_POW:
        return power_outside(logic, first, last);
    default:
        return logic->no;
    }
}

/* The answer for the branch of an IF_ZERO that is taken. */
static const pav_expr *in_branch(pav_logic *logic, question what, const pav_expr *e) {
    const pav_expr *b = ask(logic, what, e->b), *c = ask(logic, what, e->c);
    if (b == c)
        return b;
    b = pav_logic_and(logic, pav_logic_sign(logic, e->a, PAV_ZERO), b);
    c = pav_logic_and(logic, pav_logic_sign(logic, e->a, PAV_NONZERO), c);
    return pav_logic_or(logic, b, c);
}

static const pav_expr *has_trouble(pav_logic *logic, question what, const pav_expr *e) {
    const pav_expr *found = ask(logic, what, e->a);
    if (e->op == PAV_OP_IF_ZERO)
        return pav_logic_or(logic, found, in_branch(logic, what, e));
    const pav_expr *last = e->b ? e->b : e->a;
    found = pav_logic_or(logic, found, ask(logic, what, last));
    return pav_logic_or(logic, found, own_trouble(logic, what, e->op, e->a, last));
}

static const pav_expr *has_no_pole(pav_logic *logic, const pav_expr *e) {
    if (!pav_expr_is_condition(e) && ask(logic, OUTSIDE_AT, e) == logic->no)
        return pav_logic_sign(logic, e, PAV_ANY_SIGN);
    const pav_expr *clear = ask(logic, NO_POLE_AT, e->a);
    if (e->op == PAV_OP_IF_ZERO) {
        const pav_expr *branch = in_branch(logic, NO_POLE_AT, e);
        return pav_logic_and(logic, clear,
                             pav_logic_or(logic, branch, ask(logic, OUTSIDE_AT, e->a)));
    }
    if (!e->b)
        return clear;
    clear = pav_logic_and(logic, clear, ask(logic, NO_POLE_AT, e->b));
    if (e->op != PAV_OP_DIV)
        return clear;
    const pav_expr *nonzero = pav_logic_sign(logic, e->b, PAV_NONZERO);
    return pav_logic_and(logic, clear, pav_logic_or(logic, nonzero, ask(logic, OUTSIDE_AT, e->b)));
}

static const pav_expr *ask(pav_logic *logic, question what, const pav_expr *e) {
    if (what >= UNKNOWN_AT && (e->total || e->value || !e->a))
        return pav_logic_constant(logic, what == NO_POLE_AT);
    const pav_expr *answer = g_hash_table_lookup(logic->answers[what], e);
    if (answer)
        return answer;
    if (what == TRUE_AT || what == FALSE_AT)
        answer = has_truth(logic, e, what == TRUE_AT);
    else if (what == UNKNOWN_AT)
        answer = is_unknown(logic, e);
    else
        answer = what == NO_POLE_AT ? has_no_pole(logic, e) : has_trouble(logic, what, e);
    g_hash_table_insert(logic->answers[what], (void *)e, (void *)answer);
    return answer;
}

const pav_expr *pav_logic_clearly(pav_logic *logic, const pav_expr *condition, bool truth) {
    const pav_expr *formula = pav_logic_is(logic, condition, truth);
    if (condition->op == PAV_OP_COMPARE)
        return formula;
    return pav_logic_and(logic, formula, ask(logic, NO_POLE_AT, condition));
}

const pav_expr *pav_logic_unknown(pav_logic *logic, const pav_expr *condition) {
    return ask(logic, UNKNOWN_AT, condition);
}

const pav_expr *pav_logic_outside(pav_logic *logic, const pav_expr *e) {
    return ask(logic, OUTSIDE_AT, e);
}

const pav_expr *pav_logic_pole(pav_logic *logic, const pav_expr *e, const pav_expr *denominator) {
    if (denominator != logic->denominator)
        g_hash_table_remove_all(logic->answers[POLE_AT]);
    logic->denominator = denominator;
    return ask(logic, POLE_AT, e);
}

const pav_expr *pav_logic_no_pole(pav_logic *logic, const pav_expr *e) {
    return ask(logic, NO_POLE_AT, e);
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
           e->op == PAV_OP_LOG || e->op == PAV_OP_GAMMA || e->op == PAV_OP_DIGAMMA;
}
