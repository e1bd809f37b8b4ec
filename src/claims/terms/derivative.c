#include "claims/terms/expr.h"

/* Throughout, a slope of NULL is that of a formula without the variable. */

static const pav_expr *times(pav_pool *pool, const pav_expr *slope, const pav_expr *factor) {
    return slope ? pav_expr_tidy(pool, PAV_OP_MUL, slope, factor) : NULL;
}

static const pav_expr *or_zero(pav_pool *pool, const pav_expr *slope) {
    return slope ? slope : pav_expr_integer(pool, 0);
}

static const pav_expr *plus(pav_pool *pool, const pav_expr *a, const pav_expr *b) {
    return pav_expr_tidy(pool, PAV_OP_ADD, or_zero(pool, a), or_zero(pool, b));
}

static const pav_expr *minus(pav_pool *pool, const pav_expr *a, const pav_expr *b) {
    return pav_expr_tidy(pool, PAV_OP_SUB, or_zero(pool, a), or_zero(pool, b));
}

static const pav_expr *kink(pav_pool *pool, const pav_expr *a, const pav_expr *b) {
    return pav_expr_binary(pool, PAV_OP_KINK_DIV, a, b);
}

static const pav_expr *of_quotient(pav_pool *pool, const pav_expr *e, const pav_expr *da,
                                   const pav_expr *db) {
    return pav_expr_tidy(pool, PAV_OP_DIV, minus(pool, da, times(pool, db, e)), e->b)->plain;
}

static const pav_expr *of_power(pav_pool *pool, const pav_expr *e, const pav_expr *da,
                                const pav_expr *db) {
    long whole = 0;
    bool is_whole = pav_expr_get_long(&whole, e->b);
    if (is_whole && (whole == 0 || whole == 1))
        return whole ? da : or_zero(pool, NULL);
    if (is_whole || (e->b->value && mpq_cmp_ui(e->b->value, 1, 1) > 0)) {
        const pav_expr *lower = minus(pool, e->b, pav_expr_integer(pool, 1));
        const pav_expr *power = whole == 2 ? e->a : pav_expr_binary(pool, PAV_OP_POW, e->a, lower);
        return times(pool, times(pool, da, e->b), power);
    }
    const pav_expr *a_log_a = times(pool, e->a, pav_expr_unary(pool, PAV_OP_LOG, e->a));
    return kink(pool, times(pool, plus(pool, times(pool, da, e->b), times(pool, db, a_log_a)), e),
                e->a);
}

static const pav_expr *of_absolute(pav_pool *pool, const pav_expr *a, const pav_expr *da) {
    return kink(pool, times(pool, da, a), pav_expr_unary(pool, PAV_OP_ABS, a));
}

/* min and max are (a + b -+ |a - b|)/2. */
static const pav_expr *of_extreme(pav_pool *pool, const pav_expr *e, const pav_expr *da,
                                  const pav_expr *db) {
    const pav_expr *gap = of_absolute(pool, minus(pool, e->a, e->b), minus(pool, da, db));
    const pav_expr *twice = (e->op == PAV_OP_MIN ? minus : plus)(pool, plus(pool, da, db), gap);
    return pav_expr_tidy(pool, PAV_OP_DIV, twice, pav_expr_integer(pool, 2));
}

static const pav_expr *corner(pav_pool *pool) {
    return kink(pool, or_zero(pool, NULL), or_zero(pool, NULL));
}

/* Whether `e` uses a node that has a slope, as the variable does. */
static bool varies(pav_pool *pool, const pav_expr *e, GHashTable *slopes) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e, 1);
    pav_pool_add_work(pool, nodes->len);
    bool found = false;
    for (size_t i = 0; i < nodes->len; i++)
        found |= g_hash_table_contains(slopes, nodes->pdata[i]);
    return found;
}

/* A formula that is zero wherever `e` may be outside its domain, yet defined on both sides, or
 * NULL. The slopes of log and of other powers have a corner there already. */
static const pav_expr *hole_test(pav_pool *pool, const pav_expr *e) {
    long whole = 0;
    bool inverts = e->op == PAV_OP_POW && pav_expr_get_long(&whole, e->b) && whole < 0;
    if (!inverts && e->op != PAV_OP_GAMMA)
        return NULL;
    if (!e->a->total)
        return or_zero(pool, NULL);
    return inverts ? e->a : pav_expr_binary(pool, PAV_OP_MAX, e->a, or_zero(pool, NULL));
}

/* `slope`, but a corner where `e` may have a hole. */
static const pav_expr *unless_hole(pav_pool *pool, const pav_expr *e, const pav_expr *slope,
                                   GHashTable *slopes) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e, 1);
    pav_pool_add_work(pool, nodes->len);
    for (size_t i = 0; i < nodes->len && !pav_pool_is_full(pool); i++) {
        const pav_expr *node = nodes->pdata[i];
        const pav_expr *test = g_hash_table_contains(slopes, node) ? hole_test(pool, node) : NULL;
        if (test)
            slope = pav_expr_if_zero(pool, test, corner(pool), slope);
    }
    return slope;
}

/* weighted(w, e) is w*e wherever e is defined, and it needs e next to a simple zero of w. Where w
 * and its slope are both zero it may not need e at all: if w is linear in the variable it then
 * stays zero, and otherwise nothing is known. Nor is it where the weight may fill a hole of e, as
 * in weighted(x, x*Gamma(x)). */
static const pav_expr *of_weighted(pav_pool *pool, const pav_expr *e, GHashTable *slopes) {
    const pav_expr *dw = g_hash_table_lookup(slopes, e->a);
    const pav_expr *of_product = g_hash_table_lookup(slopes, e->c), *value = e->c->b;
    if (value->total)
        return of_product;
    const pav_expr *zero = or_zero(pool, NULL);
    const pav_expr *steady =
        pav_expr_binary(pool, PAV_OP_MUL, e->a, or_zero(pool, g_hash_table_lookup(slopes, value)));
    const pav_expr *off_zeros = pav_expr_if_zero(pool, e->a, corner(pool), of_product);
    const pav_expr *flat =
        varies(pool, dw, slopes) ? off_zeros : pav_expr_if_zero(pool, e->a, zero, steady);
    const pav_expr *at_zeros = unless_hole(pool, value, of_product, slopes);
    return pav_expr_if_zero(
        pool, dw, flat,
        at_zeros == of_product ? of_product : pav_expr_if_zero(pool, e->a, at_zeros, of_product));
}

static bool is_weighted(const pav_expr *e) {
    return e->op == PAV_OP_IF_ZERO && pav_expr_is(e->b, 0) && e->c->op == PAV_OP_MUL &&
           e->c->a == e->a;
}

static const pav_expr *of_choice(pav_pool *pool, const pav_expr *e, const pav_expr *da,
                                 const pav_expr *db, const pav_expr *dc) {
    return pav_expr_if_zero(pool, e->a, da ? corner(pool) : or_zero(pool, db), or_zero(pool, dc));
}

static const pav_expr *slope_of(pav_pool *pool, const pav_expr *e, const pav_expr *da,
                                const pav_expr *db, const pav_expr *dc) {
    switch (e->op) {
    case PAV_OP_NEG:
        return minus(pool, NULL, da);
    case PAV_OP_ADD:
        return plus(pool, da, db);
    case PAV_OP_SUB:
        return minus(pool, da, db);
    case PAV_OP_MUL:
        return plus(pool, times(pool, da, e->b), times(pool, db, e->a));
    case PAV_OP_DIV:
        return of_quotient(pool, e, da, db);
    case PAV_OP_KINK_DIV:
        return kink(pool, minus(pool, da, times(pool, db, e)), e->b);
    case PAV_OP_POW:
        return of_power(pool, e, da, db);
    case PAV_OP_SQRT:
        return kink(pool, da, times(pool, pav_expr_integer(pool, 2), e));
    case PAV_OP_EXP:
        return times(pool, da, e);
    case PAV_OP_LOG:
        return kink(pool, da, e->a);
    case PAV_OP_ABS:
        return of_absolute(pool, e->a, da);
    case PAV_OP_MIN:
    case PAV_OP_MAX:
        return of_extreme(pool, e, da, db);
    case PAV_OP_GAMMA:
        return times(pool, times(pool, da, e), pav_expr_unary(pool, PAV_OP_DIGAMMA, e->a));
    case PAV_OP_IF_ZERO:
        return of_choice(pool, e, da, db, dc);
    default:
        return NULL;
    }
}

const pav_expr *pav_expr_derivative(pav_pool *pool, const pav_expr *e, const pav_expr *variable) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e->plain, 1);
    g_autoptr(GHashTable) slopes = g_hash_table_new(NULL, NULL);
    pav_pool_add_work(pool, nodes->len);
    g_hash_table_insert(slopes, (void *)variable->plain, (void *)pav_expr_integer(pool, 1));
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *node = nodes->pdata[i];
        const pav_expr *da = g_hash_table_lookup(slopes, node->a);
        const pav_expr *db = g_hash_table_lookup(slopes, node->b);
        const pav_expr *dc = g_hash_table_lookup(slopes, node->c);
        if (!da && !db && !dc)
            continue;
        const pav_expr *slope = da && is_weighted(node) ? of_weighted(pool, node, slopes)
                                                        : slope_of(pool, node, da, db, dc);
        if (!slope || pav_pool_is_full(pool))
            return NULL;
        g_hash_table_insert(slopes, (void *)node, (void *)slope->plain);
    }
    return or_zero(pool, g_hash_table_lookup(slopes, e->plain));
}
