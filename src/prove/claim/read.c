/* Terms as rational functions of a case's free slots. */
#include "prove/claim/case.h"

/* `one` if the sign of `test` is among `signs`, `other` if it is among `other_signs`. */
static const pav_expr *choose(pav_case *c, const pav_ratfun *test, pav_signs signs,
                              const pav_expr *one, pav_signs other_signs, const pav_expr *other) {
    if (!test)
        return NULL;
    pav_signs known = pav_case_signs(c, test);
    if (!(known & ~signs))
        return one;
    if (!(known & ~other_signs))
        return other;
    pav_case_ask(c, test, signs);
    return NULL;
}

static const pav_ratfun *read_chosen(pav_case *c, const pav_expr *chosen) {
    return chosen ? pav_case_read(c, chosen) : NULL;
}

static const pav_ratfun *read_unary(pav_case *c, const pav_expr *e, const pav_ratfun *a) {
    if (e->op == PAV_OP_NEG)
        return pav_value_of(c->algebra, pav_value_integer(c->algebra, 0), '-', a);
    if (e->op != PAV_OP_ABS)
        return pav_case_apply(c, e, a, NULL);
    const pav_expr *opposite = pav_expr_unary(c->search->solver->pool, PAV_OP_NEG, e->a);
    return read_chosen(c, choose(c, a, PAV_NONNEGATIVE, e->a, PAV_NONPOSITIVE, opposite));
}

static const pav_ratfun *read_power(pav_case *c, const pav_expr *e, const pav_ratfun *a,
                                    const pav_ratfun *b) {
    mpq_srcptr exponent = pav_value_constant(c->algebra, b);
    if (!exponent || mpz_cmp_ui(mpq_denref(exponent), 1) != 0)
        return pav_case_apply(c, e, a, b);
    if (mpq_sgn(exponent) < 0)
        pav_case_assume(c, a, PAV_NONZERO);
    if (!mpz_fits_sint_p(mpq_numref(exponent)))
        return NULL;
    return pav_value_power(c->algebra, a, mpz_get_si(mpq_numref(exponent)));
}

static const pav_ratfun *read_binary(pav_case *c, const pav_expr *e, const pav_ratfun *a,
                                     const pav_ratfun *b) {
    switch (e->op) {
    case PAV_OP_ADD:
        return pav_value_of(c->algebra, a, '+', b);
    case PAV_OP_SUB:
        return pav_value_of(c->algebra, a, '-', b);
    case PAV_OP_MUL:
        return pav_value_of(c->algebra, a, '*', b);
    case PAV_OP_DIV:
    case PAV_OP_KINK_DIV:
        pav_case_assume(c, b, PAV_NONZERO);
        return pav_value_of(c->algebra, a, '/', b);
    case PAV_OP_POW:
        return read_power(c, e, a, b);
    default: {
        const pav_ratfun *excess = e->op == PAV_OP_MAX ? pav_value_of(c->algebra, a, '-', b)
                                                       : pav_value_of(c->algebra, b, '-', a);
        return read_chosen(c, choose(c, excess, PAV_NONNEGATIVE, e->a, PAV_NONPOSITIVE, e->b));
    }
    }
}

static const pav_ratfun *read_node(pav_case *c, const pav_expr *e) {
    if (e->value)
        return pav_value_rational(c->algebra, e->value);
    if (e->op == PAV_OP_VARIABLE) {
        int slot = pav_search_slot(c->search, e);
        return c->values[slot] ? c->values[slot] : pav_value_slot(c->algebra, slot);
    }
    if (e->op == PAV_OP_PI)
        return pav_case_apply(c, e, pav_value_integer(c->algebra, 0), NULL);
    const pav_ratfun *a = pav_case_read(c, e->a);
    if (e->op == PAV_OP_IF_ZERO)
        return read_chosen(c, choose(c, a, PAV_ZERO, e->b, PAV_NONZERO, e->c));
    if (!a)
        return NULL;
    if (!e->b)
        return read_unary(c, e, a);
    const pav_ratfun *b = pav_case_read(c, e->b);
    return b ? read_binary(c, e, a, b) : NULL;
}

const pav_ratfun *pav_case_read(pav_case *c, const pav_expr *term) {
    const pav_ratfun *value = g_hash_table_lookup(c->read, term);
    if (value)
        return value;
    value = read_node(c, term);
    if (!value || c->empty)
        return NULL;
    g_hash_table_insert(c->read, (void *)term, (void *)value);
    return value;
}
