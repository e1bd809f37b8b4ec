#include "claims/terms/expr.h"

#include "base/rational.h"

const pav_expr *pav_expr_rational(pav_pool *pool, mpq_srcptr value) {
    return pav_expr_make(pool, (pav_expr){.op = PAV_OP_NUMBER, .value = value});
}

const pav_expr *pav_expr_integer(pav_pool *pool, long value) {
    pav_scoped(mpq) exact;
    mpq_init(exact);
    mpq_set_si(exact, value, 1);
    return pav_expr_rational(pool, exact);
}

const pav_expr *pav_expr_variable(pav_pool *pool, const pav_variable *variable) {
    return pav_expr_make(pool, (pav_expr){.op = PAV_OP_VARIABLE, .variable = variable});
}

const pav_expr *pav_expr_unary(pav_pool *pool, pav_op op, const pav_expr *a) {
    return pav_expr_binary(pool, op, a, NULL);
}

const pav_expr *pav_expr_binary(pav_pool *pool, pav_op op, const pav_expr *a, const pav_expr *b) {
    return pav_expr_make(pool, (pav_expr){.op = op, .a = a, .b = b});
}

const pav_expr *pav_expr_if(pav_pool *pool, const pav_expr *test, pav_signs signs,
                            const pav_expr *then, const pav_expr *otherwise) {
    return pav_expr_make(
        pool, (pav_expr){.op = PAV_OP_IF, .signs = signs, .a = test, .b = then, .c = otherwise});
}

const pav_expr *pav_expr_provided(pav_pool *pool, const pav_expr *value, const pav_expr *needed) {
    return pav_expr_binary(pool, PAV_OP_PROVIDED, value, needed);
}

const pav_expr *pav_expr_failure(pav_pool *pool, pav_outcome cause) {
    return pav_expr_make(pool, (pav_expr){.op = PAV_OP_FAILURE, .failure = cause});
}

const pav_expr *pav_expr_compare(pav_pool *pool, const pav_expr *a, pav_signs signs,
                                 const pav_expr *b) {
    return pav_expr_make(pool, (pav_expr){.op = PAV_OP_COMPARE, .signs = signs, .a = a, .b = b});
}

const pav_expr *pav_expr_tidy(pav_pool *pool, pav_op op, const pav_expr *a, const pav_expr *b) {
    bool additive = op == PAV_OP_ADD || op == PAV_OP_SUB;
    bool commutes = op == PAV_OP_ADD || op == PAV_OP_MUL;
    long neutral = additive ? 0 : 1;
    if (pav_expr_is(b, neutral) || (op == PAV_OP_MUL && pav_expr_is(a, 0) && b->total))
        return a;
    if ((commutes && pav_expr_is(a, neutral)) ||
        (op == PAV_OP_MUL && pav_expr_is(b, 0) && a->total))
        return b;
    return op == PAV_OP_SUB && pav_expr_is(a, 0) ? pav_expr_unary(pool, PAV_OP_NEG, b)
                                                 : pav_expr_binary(pool, op, a, b);
}

bool pav_expr_is_condition(const pav_expr *e) {
    return e->op >= PAV_OP_COMPARE;
}

bool pav_expr_is(const pav_expr *e, long value) {
    long actual = 0;
    return pav_expr_get_long(&actual, e) && actual == value;
}

bool pav_expr_get_long(long *out, const pav_expr *e) {
    /* The range of int leaves callers room to negate it or add to it. */
    if (!e->value || mpz_cmp_ui(mpq_denref(e->value), 1) != 0 ||
        !mpz_fits_sint_p(mpq_numref(e->value)))
        return false;
    *out = mpz_get_si(mpq_numref(e->value));
    return true;
}
