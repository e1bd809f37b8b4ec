/* On one side, the variable is linear in a t > 0 that tends to 0 or to infinity, and a term is
 * num(t)/den(t), whose coefficients are terms in the other variables. The limit is the ratio at the
 * power of t that leads in den. */
#include "claims/lower/limit.h"

#include "claims/lower/derivative.h"
#include "claims/lower/operation.h"
#include "claims/terms/walk.h"

enum { MAX_DEGREE = 100 };

typedef struct {
    size_t length;
    const pav_expr **coefficients; /* from t^0 up */
} polynomial;

typedef struct {
    polynomial num, den; /* they mean something only where `needs` is defined */
    /* 0 where the term is defined in the end, and otherwise it fails as the term does. */
    const pav_expr *needs;
    bool branches; /* on the variable */
} fraction;

typedef struct {
    pav_pool *pool;
    pav_approach approach;
    pav_arena memory;
    GHashTable *fractions; /* of the nodes that use the variable; NULL where one is no fraction */
    const pav_expr *zero, *one;
    bool too_large;
    bool sided; /* some branch depends on the side */
} expansion;

static polynomial zeros(expansion *x, size_t length) {
    pav_pool_add_work(x->pool, length);
    polynomial p = {length, pav_arena_zeros(&x->memory, length * sizeof(void *))};
    for (size_t k = 0; k < length; k++)
        p.coefficients[k] = x->zero;
    return p;
}

static polynomial constant(expansion *x, const pav_expr *value) {
    polynomial p = zeros(x, 1);
    p.coefficients[0] = value;
    return p;
}

static polynomial line(expansion *x, const pav_expr *start, long slope) {
    polynomial p = zeros(x, 2);
    p.coefficients[0] = start;
    p.coefficients[1] = pav_expr_integer(x->pool, slope);
    return p;
}

static const pav_expr *coefficient(const expansion *x, polynomial p, size_t k) {
    return k < p.length ? p.coefficients[k] : x->zero;
}

static const pav_expr *plus(expansion *x, const pav_expr *a, const pav_expr *b) {
    return pav_expr_tidy(x->pool, PAV_OP_ADD, a, b);
}

static const pav_expr *choose(expansion *x, const pav_expr *test, pav_signs signs,
                              const pav_expr *then, const pav_expr *otherwise) {
    return then == otherwise ? then : pav_expr_if(x->pool, test, signs, then, otherwise);
}

static polynomial sum(expansion *x, pav_op op, polynomial a, polynomial b) {
    polynomial p = zeros(x, MAX(a.length, b.length));
    for (size_t k = 0; k < p.length; k++)
        p.coefficients[k] = pav_expr_tidy(x->pool, op, coefficient(x, a, k), coefficient(x, b, k));
    return p;
}

static polynomial product(expansion *x, polynomial a, polynomial b) {
    size_t length = a.length + b.length - 1;
    x->too_large |= length > MAX_DEGREE + 1 || pav_pool_is_full(x->pool);
    if (x->too_large)
        return a;
    pav_pool_add_work(x->pool, a.length * b.length);
    polynomial p = zeros(x, length);
    for (size_t i = 0; i < a.length; i++)
        for (size_t j = 0; j < b.length && a.coefficients[i] != x->zero; j++)
            if (b.coefficients[j] != x->zero)
                p.coefficients[i + j] =
                    plus(x, p.coefficients[i + j],
                         pav_expr_tidy(x->pool, PAV_OP_MUL, a.coefficients[i], b.coefficients[j]));
    return p;
}

static polynomial choice(expansion *x, const pav_expr *test, pav_signs signs, polynomial then,
                         polynomial otherwise) {
    polynomial p = zeros(x, MAX(then.length, otherwise.length));
    for (size_t k = 0; k < p.length; k++)
        p.coefficients[k] =
            choose(x, test, signs, coefficient(x, then, k), coefficient(x, otherwise, k));
    return p;
}

/* Of `length` powers of t, the one in that place, from the one that counts least in the end. */
static size_t power_at(const expansion *x, size_t place, size_t length) {
    return x->approach.at ? length - 1 - place : place;
}

/* The leading coefficient that is not zero, which has the polynomial's sign in the end; or zero. */
static const pav_expr *leading(expansion *x, polynomial p) {
    const pav_expr *found = x->zero;
    for (size_t i = 0; i < p.length; i++) {
        const pav_expr *c = p.coefficients[power_at(x, i, p.length)];
        found = found == x->zero ? c : choose(x, c, PAV_ZERO, found, c);
    }
    return found;
}

static fraction negated(expansion *x, fraction f) {
    f.num = sum(x, PAV_OP_SUB, constant(x, x->zero), f.num);
    return f;
}

static fraction added(expansion *x, pav_op op, fraction a, fraction b) {
    return (fraction){sum(x, op, product(x, a.num, b.den), product(x, b.num, a.den)),
                      product(x, a.den, b.den), plus(x, a.needs, b.needs),
                      a.branches || b.branches};
}

static fraction multiplied(expansion *x, fraction a, fraction b) {
    return (fraction){product(x, a.num, b.num), product(x, a.den, b.den), plus(x, a.needs, b.needs),
                      a.branches || b.branches};
}

/* A denominator is a pole only if it is zero for all values of the variable. With a branch in it,
 * that does not follow from being zero near one value. */
static fraction inverted(expansion *x, fraction f, pav_outcome at_zero) {
    const pav_expr *failure =
        pav_expr_failure(x->pool, f.branches && at_zero == PAV_POLE ? PAV_UNABLE : at_zero);
    const pav_expr *nonzero = choose(x, leading(x, f.num), PAV_ZERO, failure, x->zero);
    return (fraction){f.den, f.num, pav_expr_provided(x->pool, nonzero, f.needs), f.branches};
}

static fraction raised(expansion *x, fraction base, long exponent) {
    if (exponent < 0)
        return raised(x, inverted(x, base, PAV_OUTSIDE), -exponent);
    fraction result = {constant(x, x->one), constant(x, x->one), x->zero, false};
    x->too_large |= exponent > MAX_DEGREE;
    for (long k = 0; k < exponent && !x->too_large; k++)
        result = multiplied(x, result, base);
    result.needs = base.needs;
    return result;
}

/* In the end the test keeps one sign. */
static fraction branch(expansion *x, fraction test, pav_signs signs, fraction then,
                       fraction otherwise) {
    bool moves = test.num.length > 1 || test.den.length > 1;
    const pav_expr *sign = leading(x, test.num);
    if (pav_signs_negated(signs) != signs) {
        sign = pav_expr_tidy(x->pool, PAV_OP_MUL, sign, leading(x, test.den));
        x->sided |= moves;
    }
    const pav_expr *needs = choose(x, sign, signs, then.needs, otherwise.needs);
    return (fraction){choice(x, sign, signs, then.num, otherwise.num),
                      choice(x, sign, signs, then.den, otherwise.den),
                      pav_expr_provided(x->pool, needs, test.needs),
                      moves || test.branches || then.branches || otherwise.branches};
}

/* The limit of `e` if it is smooth where the variable tends, and otherwise not known. */
static const pav_expr *by_continuity(pav_pool *pool, const pav_expr *e, pav_approach approach) {
    const pav_expr *unknown = pav_expr_failure(pool, PAV_UNABLE);
    if (!approach.at)
        return unknown;
    const pav_expr *smooth =
        pav_expr_provided(pool, e, pav_expr_derivative(pool, e, approach.variable));
    const pav_expr *there = pav_expr_substitute(pool, smooth, &approach.variable, &approach.at, 1);
    return pav_lower_if_defined(pool, there, there, unknown);
}

static bool get_fraction(fraction *out, expansion *x, const pav_expr *e) {
    void *known = NULL;
    if (!g_hash_table_lookup_extended(x->fractions, e, NULL, &known))
        *out = (fraction){constant(x, e), constant(x, x->one),
                          pav_expr_provided(x->pool, x->zero, e), false};
    else if (known)
        *out = *(const fraction *)known;
    else
        return false;
    return true;
}

/* What is provided need not be a fraction, as its value does not matter. */
static fraction with_needs_of(expansion *x, fraction f, const pav_expr *needed) {
    fraction other;
    const pav_expr *needs =
        get_fraction(&other, x, needed) ? other.needs : by_continuity(x->pool, needed, x->approach);
    f.needs = pav_expr_provided(x->pool, f.needs, needs);
    return f;
}

static bool expand(fraction *out, expansion *x, const pav_expr *e) {
    fraction a, b, c;
    long exponent = 0;
    bool unary = e->op == PAV_OP_PROVIDED || e->op == PAV_OP_NEG || e->op == PAV_OP_ABS;
    if (!get_fraction(&a, x, e->a) || !(unary || (e->b && get_fraction(&b, x, e->b))))
        return false;
    if (e->op == PAV_OP_PROVIDED)
        *out = with_needs_of(x, a, e->b);
    else if (e->op == PAV_OP_NEG)
        *out = negated(x, a);
    else if (e->op == PAV_OP_ABS)
        *out = branch(x, a, PAV_NEGATIVE, negated(x, a), a);
    else if (e->op == PAV_OP_ADD || e->op == PAV_OP_SUB)
        *out = added(x, e->op, a, b);
    else if (e->op == PAV_OP_MUL || e->op == PAV_OP_DIV)
        *out = multiplied(x, a, e->op == PAV_OP_MUL ? b : inverted(x, b, PAV_POLE));
    else if (e->op == PAV_OP_POW && pav_expr_get_long(&exponent, e->b))
        *out = raised(x, a, exponent);
    else if (e->op == PAV_OP_MIN || e->op == PAV_OP_MAX)
        *out = branch(x, added(x, PAV_OP_SUB, a, b),
                      e->op == PAV_OP_MIN ? PAV_NEGATIVE : PAV_POSITIVE, a, b);
    else if (e->op == PAV_OP_IF && get_fraction(&c, x, e->c))
        *out = branch(x, a, e->signs, b, c);
    else
        return false;
    return !x->too_large;
}

static bool expand_on_side(fraction *out, expansion *x, const pav_expr *e, int side) {
    const pav_expr *at = x->approach.at;
    fraction start = {line(x, at ? at : x->zero, side), constant(x, x->one), x->zero, false};
    g_hash_table_remove_all(x->fractions);
    g_hash_table_insert(x->fractions, (void *)x->approach.variable,
                        pav_arena_copy(&x->memory, &start, sizeof start));
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e, 1);
    pav_pool_add_work(x->pool, nodes->len);
    for (size_t i = 0; i < nodes->len && !x->too_large; i++) {
        const pav_expr *node = nodes->pdata[i];
        if (!g_hash_table_contains(x->fractions, node->a) &&
            !g_hash_table_contains(x->fractions, node->b) &&
            !g_hash_table_contains(x->fractions, node->c) &&
            !g_hash_table_contains(x->fractions, node->d))
            continue;
        fraction *expanded = pav_arena_zeros(&x->memory, sizeof *expanded);
        g_hash_table_insert(x->fractions, (void *)node,
                            expand(expanded, x, node) ? expanded : NULL);
    }
    return !x->too_large && get_fraction(out, x, e);
}

/* Where the fraction is defined, some coefficient of its denominator is not zero. */
static const pav_expr *first_ratio(expansion *x, fraction f) {
    const pav_expr *diverges = pav_expr_failure(x->pool, x->approach.divergence), *limit = NULL;
    size_t length = x->approach.at ? f.den.length : MAX(f.den.length, f.num.length);
    for (size_t i = 0; i < length; i++) {
        size_t k = power_at(x, i, length);
        const pav_expr *num = coefficient(x, f.num, k), *den = coefficient(x, f.den, k);
        const pav_expr *ratio = pav_expr_tidy(x->pool, PAV_OP_DIV, num, den);
        limit = limit ? choose(x, den, PAV_ZERO, choose(x, num, PAV_ZERO, limit, diverges), ratio)
                      : ratio;
    }
    return limit;
}

static const pav_expr *from_both_sides(expansion *x, fraction above, fraction below) {
    pav_pool *pool = x->pool;
    const pav_expr *upper = first_ratio(x, above), *lower = first_ratio(x, below);
    const pav_expr *common =
        pav_expr_if(pool, pav_expr_binary(pool, PAV_OP_SUB, upper, lower), PAV_ZERO, upper,
                    pav_expr_failure(pool, x->approach.divergence));
    return pav_lower_if_defined(
        pool, above.needs, pav_lower_if_defined(pool, below.needs, common, upper),
        pav_lower_if_defined(pool, below.needs, lower, plus(x, above.needs, below.needs)));
}

const pav_expr *pav_expr_limit(pav_pool *pool, const pav_expr *e, pav_approach approach) {
    g_autoptr(GHashTable) fractions = g_hash_table_new(NULL, NULL);
    expansion x = {.pool = pool,
                   .approach = approach,
                   .fractions = fractions,
                   .zero = pav_expr_integer(pool, 0),
                   .one = pav_expr_integer(pool, 1)};
    fraction above, below;
    const pav_expr *limit = NULL;
    if (!expand_on_side(&above, &x, e, approach.at ? 1 : approach.infinity))
        limit = by_continuity(pool, e, approach);
    else if (x.sided && approach.at && expand_on_side(&below, &x, e, -1))
        limit = from_both_sides(&x, above, below);
    else
        limit = x.too_large ? pav_expr_failure(pool, PAV_UNABLE)
                            : pav_expr_provided(pool, first_ratio(&x, above), above.needs);
    pav_arena_clear(&x.memory);
    return approach.at ? pav_expr_provided(pool, limit, approach.at) : limit;
}
