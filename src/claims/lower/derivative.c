/* Throughout, a slope of NULL is that of a term without the variable. */
#include "claims/lower/derivative.h"

#include "claims/lower/operation.h"
#include "claims/terms/walk.h"

typedef struct {
    pav_pool *pool;
    const pav_expr *variable, *zero, *unknown;
    GHashTable *slopes;
    /* The base of the powers such as x^1.5, if they all have the same; else NULL. */
    const pav_expr *sole_base;
} differentiation;

static const pav_expr *slope_of(const differentiation *d, const pav_expr *e) {
    return g_hash_table_lookup(d->slopes, e);
}

static const pav_expr *or_zero(const differentiation *d, const pav_expr *slope) {
    return slope ? slope : d->zero;
}

static const pav_expr *times(const differentiation *d, const pav_expr *slope,
                             const pav_expr *factor) {
    return slope ? pav_expr_tidy(d->pool, PAV_OP_MUL, slope, factor) : NULL;
}

static const pav_expr *plus(const differentiation *d, const pav_expr *a, const pav_expr *b) {
    return pav_expr_tidy(d->pool, PAV_OP_ADD, or_zero(d, a), or_zero(d, b));
}

static const pav_expr *minus(const differentiation *d, const pav_expr *a, const pav_expr *b) {
    return pav_expr_tidy(d->pool, PAV_OP_SUB, or_zero(d, a), or_zero(d, b));
}

static const pav_expr *if_zero(const differentiation *d, const pav_expr *test, const pav_expr *then,
                               const pav_expr *otherwise) {
    return pav_expr_if(d->pool, test, PAV_ZERO, then, otherwise);
}

static bool is_one_sided_power(const pav_expr *e) {
    return e->op == PAV_OP_POW && e->b->value && !e->b->whole && mpq_cmp_ui(e->b->value, 1, 1) > 0;
}

static const pav_expr *of_fixed_power(const differentiation *d, const pav_expr *e,
                                      const pav_expr *da) {
    const pav_expr *base = e->a, *lower = minus(d, e->b, pav_expr_integer(d->pool, 1));
    if (pav_expr_is(e->b, 0) || pav_expr_is(e->b, 1))
        return times(d, da, e->b);
    const pav_expr *slope =
        times(d, times(d, da, e->b),
              pav_expr_is(lower, 1) ? base : pav_expr_binary(d->pool, PAV_OP_POW, base, lower));
    if (e->b->whole)
        return e->b->value ? slope : if_zero(d, e->b, times(d, da, d->zero), slope);
    /* x^1.5 ends at 0, and has a derivative from one side. With a second base, or one that only
     * touches 0, there might be no side left. */
    const pav_expr *inside = if_zero(d, base, d->unknown, slope);
    return is_one_sided_power(e) && base == d->sole_base ? if_zero(d, da, inside, slope) : inside;
}

static const pav_expr *of_power(const differentiation *d, const pav_expr *e) {
    const pav_expr *da = slope_of(d, e->a), *db = slope_of(d, e->b);
    if (!db)
        return of_fixed_power(d, e, da);
    const pav_expr *by_base =
        da ? pav_expr_binary(d->pool, PAV_OP_DIV, times(d, da, e->b), e->a) : NULL;
    const pav_expr *by_exponent = times(d, db, pav_expr_unary(d->pool, PAV_OP_LOG, e->a));
    return pav_expr_if(d->pool, e->a, PAV_POSITIVE, times(d, plus(d, by_base, by_exponent), e),
                       d->unknown);
}

static const pav_expr *of_function(const differentiation *d, const pav_expr *e) {
    const pav_function *f = pav_function_of(e);
    const pav_properties *known = pav_function_properties(f);
    const pav_expr *operands[] = {e->a, e->b, e->c, e->d}, *sum = d->zero;
    for (size_t i = 0; i < f->values.arity; i++) {
        const pav_expr *slope = slope_of(d, operands[i]);
        if (slope && (!known->smooth || !known->slopes[i]))
            return d->unknown;
        if (slope)
            sum = plus(d, sum, times(d, slope, pav_lower_property(d->pool, known->slopes[i], e)));
    }
    if (g_strcmp0(f->smooth, f->domain) == 0)
        return sum;
    return pav_lower_choice(d->pool, pav_lower_property(d->pool, known->smooth, e), sum,
                            d->unknown);
}

/* Fails as `e` does at all values of the variable but a few, or else is not known. */
static const pav_expr *fixed_needs(const differentiation *d, const pav_expr *e, GHashTable *seen) {
    if (!e || e->total || !g_hash_table_add(seen, (void *)e))
        return d->zero;
    if (!slope_of(d, e))
        return pav_expr_provided(d->pool, d->zero, e);
    if (e->op > PAV_OP_POW || (e->op == PAV_OP_POW && !(e->b->value && e->b->whole)))
        return d->unknown;
    const pav_expr *needs = plus(d, fixed_needs(d, e->a, seen), fixed_needs(d, e->b, seen));
    if (e->op == PAV_OP_DIV && !slope_of(d, e->b))
        return plus(d, needs, pav_expr_binary(d->pool, PAV_OP_DIV, d->zero, e->b));
    return e->op == PAV_OP_POW && mpq_sgn(e->b->value) < 0 ? plus(d, needs, d->unknown) : needs;
}

/* Where the test of a choice is zero, and is not zero all around. Of weighted(w, e), which is w*e
 * wherever e is defined, that much is known. Of any other choice nothing is. */
static const pav_expr *at_switch(const differentiation *d, const pav_expr *e, bool simple) {
    const pav_expr *product = e->c;
    if (e->signs != PAV_ZERO || e->b != d->zero || product->op != PAV_OP_MUL || product->a != e->a)
        return d->unknown;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const pav_expr *needs = simple ? fixed_needs(d, product->b, seen) : d->zero;
    return pav_lower_if_defined(d->pool, product->b, slope_of(d, product),
                                pav_expr_provided(d->pool, d->unknown, needs));
}

static const pav_expr *of_choice(const differentiation *d, const pav_expr *e) {
    const pav_expr *test = e->a, *dt = slope_of(d, test);
    const pav_expr *db = or_zero(d, slope_of(d, e->b)), *dc = or_zero(d, slope_of(d, e->c));
    const pav_expr *chosen = pav_expr_if(d->pool, test, e->signs, db, dc);
    if (!dt)
        return chosen;
    const pav_expr *away = e->signs == PAV_ZERO ? dc : chosen;
    /* A test that is linear in the variable, with no slope, keeps its sign. */
    pav_pool_add_work(d->pool, dt->depth);
    const pav_expr *flat =
        pav_expr_uses(dt, d->variable) ? if_zero(d, test, at_switch(d, e, false), away) : chosen;
    return if_zero(d, dt, flat, if_zero(d, test, at_switch(d, e, true), away));
}

static const pav_expr *of_operation(const differentiation *d, const pav_expr *e) {
    const pav_expr *da = slope_of(d, e->a), *db = slope_of(d, e->b);
    switch (e->op) {
    case PAV_OP_NEG:
        return minus(d, NULL, da);
    case PAV_OP_ADD:
        return plus(d, da, db);
    case PAV_OP_SUB:
        return minus(d, da, db);
    case PAV_OP_MUL:
        return plus(d, times(d, da, e->b), times(d, db, e->a));
    case PAV_OP_DIV:
        return pav_expr_tidy(d->pool, PAV_OP_DIV, minus(d, da, times(d, db, e)), e->b);
    case PAV_OP_POW:
        return of_power(d, e);
    case PAV_OP_IF:
        return of_choice(d, e);
    case PAV_OP_PROVIDED:
        return pav_expr_provided(d->pool, or_zero(d, da), or_zero(d, db));
    default:
        return of_function(d, e);
    }
}

static const pav_expr *sole_base(const GPtrArray *nodes, const pav_expr *variable) {
    const pav_expr *found = NULL;
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (!is_one_sided_power(e) || e->a == found || !pav_expr_uses(e->a, variable))
            continue;
        if (found)
            return NULL;
        found = e->a;
    }
    return found;
}

const pav_expr *pav_expr_derivative(pav_pool *pool, const pav_expr *e, const pav_expr *variable) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e, 1);
    g_autoptr(GHashTable) slopes = g_hash_table_new(NULL, NULL);
    differentiation d = {pool,
                         variable,
                         pav_expr_integer(pool, 0),
                         pav_expr_failure(pool, PAV_UNABLE),
                         slopes,
                         sole_base(nodes, variable)};
    pav_pool_add_work(pool, nodes->len);
    g_hash_table_insert(slopes, (void *)variable, (void *)pav_expr_integer(pool, 1));
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *node = nodes->pdata[i];
        if (pav_pool_is_full(pool))
            return d.unknown;
        if (slope_of(&d, node->a) || slope_of(&d, node->b) || slope_of(&d, node->c) ||
            slope_of(&d, node->d))
            g_hash_table_insert(slopes, (void *)node, (void *)of_operation(&d, node));
    }
    return or_zero(&d, slope_of(&d, e));
}
