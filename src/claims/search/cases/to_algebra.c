/* Terms as rational functions of a case's free slots, or as products where only a sign matters. */
#include "claims/search/cases/case.h"

static const pav_product *read_factors(pav_case *c, const pav_expr *e);

/* `one` if the sign of `test` is among `signs`, `other` if it is among `other_signs`. */
static const pav_expr *choose(pav_case *c, const pav_product *test, pav_signs signs,
                              const pav_expr *one, pav_signs other_signs, const pav_expr *other) {
    if (!test)
        return NULL;
    pav_signs known = pav_case_product_signs(c, test);
    if (!(known & ~signs))
        return one;
    if (!(known & ~other_signs))
        return other;
    pav_case_ask_product(c, test, signs);
    return NULL;
}

static bool is_piecewise(const pav_expr *e) {
    return e->op == PAV_OP_IF || e->op == PAV_OP_PROVIDED || e->op == PAV_OP_ABS ||
           e->op == PAV_OP_MIN || e->op == PAV_OP_MAX;
}

/* The piece that applies throughout the case. */
static const pav_expr *read_piece(pav_case *c, const pav_expr *e) {
    if (e->op == PAV_OP_IF)
        return choose(c, read_factors(c, e->a), e->signs, e->b, PAV_ANY_SIGN & ~e->signs, e->c);
    if (e->op == PAV_OP_PROVIDED)
        return read_factors(c, e->b) ? e->a : NULL;
    if (e->op == PAV_OP_ABS)
        return choose(c, read_factors(c, e->a), PAV_NONNEGATIVE, e->a, PAV_NONPOSITIVE,
                      pav_expr_unary(c->search->solver->pool, PAV_OP_NEG, e->a));
    bool greater = e->op == PAV_OP_MAX;
    return choose(c, pav_case_read_difference(c, e->a, e->b), PAV_NONNEGATIVE,
                  greater ? e->a : e->b, PAV_NONPOSITIVE, greater ? e->b : e->a);
}

static const pav_product *read_divisor(pav_case *c, const pav_expr *e) {
    const pav_product *divisor = read_factors(c, e);
    pav_case_assume_product(c, divisor, PAV_NONZERO);
    return c->empty ? NULL : divisor;
}

/* Zero times anything is not worth multiplying out; the smaller factor is tried first. */
static const pav_ratfun *read_product(pav_case *c, const pav_expr *e) {
    bool swap = e->op == PAV_OP_MUL &&
                pav_search_shape(c->search, e->b).size < pav_search_shape(c->search, e->a).size;
    const pav_expr *first = swap ? e->b : e->a, *second = swap ? e->a : e->b;
    if (e->op == PAV_OP_DIV && !read_divisor(c, second))
        return NULL;
    const pav_ratfun *a = pav_case_read(c, first);
    if (!a || a->num->length == 0)
        return a && (second->total || read_factors(c, second)) ? a : NULL;
    return pav_value_of(c->algebra, a, e->op == PAV_OP_DIV ? '/' : '*', pav_case_read(c, second));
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

static const pav_ratfun *read_operation(pav_case *c, const pav_expr *e) {
    const pav_ratfun *zero = e->b ? NULL : pav_value_integer(c->algebra, 0);
    const pav_ratfun *a = e->a ? pav_case_read(c, e->a) : zero;
    const pav_ratfun *b = a && e->b ? pav_case_read(c, e->b) : zero;
    if (!a || !b || e->c)
        return NULL;
    if (e->op == PAV_OP_ADD || e->op == PAV_OP_SUB)
        return pav_value_of(c->algebra, a, e->op == PAV_OP_ADD ? '+' : '-', b);
    if (e->op == PAV_OP_NEG)
        return pav_value_of(c->algebra, zero, '-', a);
    return e->op == PAV_OP_POW ? read_power(c, e, a, b) : pav_case_apply(c, e, a, b);
}

static const pav_ratfun *read_node(pav_case *c, const pav_expr *e) {
    if (e->value)
        return pav_value_rational(c->algebra, e->value);
    if (e->op == PAV_OP_VARIABLE) {
        int slot = pav_search_slot(c->search, e);
        return c->values[slot] ? c->values[slot] : pav_value_slot(c->algebra, slot);
    }
    if (e->op == PAV_OP_FAILURE) {
        c->empty = true;
        return NULL;
    }
    if (is_piecewise(e)) {
        const pav_expr *piece = read_piece(c, e);
        return piece ? pav_case_read(c, piece) : NULL;
    }
    return e->op == PAV_OP_MUL || e->op == PAV_OP_DIV ? read_product(c, e) : read_operation(c, e);
}

const pav_ratfun *pav_case_read(pav_case *c, const pav_expr *term) {
    const pav_ratfun *value = g_hash_table_lookup(c->read, term);
    if (value)
        return value;
    value = pav_algebra_spend(c->algebra, 20) ? read_node(c, term) : NULL;
    if (!value || c->empty)
        return NULL;
    g_hash_table_insert(c->read, (void *)term, (void *)value);
    return value;
}

static const pav_product *factors_of_node(pav_case *c, const pav_expr *e) {
    pav_algebra *algebra = c->algebra;
    long exponent = 0;
    if (e->op == PAV_OP_IF || e->op == PAV_OP_PROVIDED) {
        const pav_expr *piece = read_piece(c, e);
        return piece ? read_factors(c, piece) : NULL;
    }
    if (e->op == PAV_OP_NEG)
        return pav_product_times(algebra, pav_product_new(algebra, -1, 0), read_factors(c, e->a));
    if (e->op == PAV_OP_POW && pav_expr_get_long(&exponent, e->b) && exponent != 0) {
        const pav_product *base = exponent < 0 ? read_divisor(c, e->a) : read_factors(c, e->a);
        return exponent % 2 ? base : pav_product_times(algebra, base, base);
    }
    if (e->op != PAV_OP_MUL && e->op != PAV_OP_DIV)
        return pav_case_factors(c, pav_case_read(c, e));
    const pav_product *b = e->op == PAV_OP_DIV ? read_divisor(c, e->b) : read_factors(c, e->b);
    if (!b || (b->sign == 0 && e->a->total))
        return b;
    return pav_product_times(algebra, read_factors(c, e->a), b);
}

static const pav_product *read_factors(pav_case *c, const pav_expr *e) {
    const pav_product *product = g_hash_table_lookup(c->factored, e);
    if (product)
        return product;
    product = factors_of_node(c, e);
    if (!product || c->empty)
        return NULL;
    g_hash_table_insert(c->factored, (void *)e, (void *)product);
    return product;
}

const pav_product *pav_case_read_difference(pav_case *c, const pav_expr *a, const pav_expr *b) {
    if (pav_expr_is(b, 0))
        return read_factors(c, a);
    if (pav_expr_is(a, 0))
        return pav_product_times(c->algebra, pav_product_new(c->algebra, -1, 0),
                                 read_factors(c, b));
    const pav_ratfun *left = pav_case_read(c, a);
    return pav_case_factors(c,
                            pav_value_of(c->algebra, left, '-', left ? pav_case_read(c, b) : NULL));
}
