/* With t the distance from the limit point, a formula is num(t)/den(t), whose coefficients are
 * formulas in the other variables. Nothing is cancelled, so den is identically zero exactly where
 * the formula is defined nowhere. The limit is the ratio at the first power of t that is present.
 * Towards infinity, t is the variable itself, and the last power counts.
 *
 * A part without t, such as sqrt(y), may be undefined. Then so is a coefficient of t^0, which may
 * hide a zero denominator. So each part also has a guard: 0, but with a pole if the part has one.
 */
#include "claims/terms/limit.h"

typedef struct {
    size_t length;
    const pav_expr **coefficients; /* from t^0 up */
} series;

typedef struct {
    series num, den;
} fraction;

typedef struct {
    pav_pool *pool;
    GPtrArray *memory;
    GHashTable *fractions; /* of the nodes that depend on t */
    GHashTable *guards;    /* of the same nodes */
    const pav_expr *zero, *one;
    bool too_large;
} expansion;

static void *allocate(expansion *x, size_t size) {
    g_ptr_array_add(x->memory, g_malloc(size));
    return x->memory->pdata[x->memory->len - 1];
}

static series zeros(expansion *x, size_t length) {
    pav_pool_add_work(x->pool, length);
    series s = {length, allocate(x, length * sizeof(void *))};
    for (size_t k = 0; k < length; k++)
        s.coefficients[k] = x->zero;
    return s;
}

static series constant(expansion *x, const pav_expr *value) {
    series s = zeros(x, 1);
    s.coefficients[0] = value;
    return s;
}

static series shifted_t(expansion *x, const pav_expr *shift) {
    series s = zeros(x, 2);
    s.coefficients[0] = shift;
    s.coefficients[1] = x->one;
    return s;
}

static const pav_expr *coefficient(const expansion *x, series s, size_t k) {
    return k < s.length ? s.coefficients[k] : x->zero;
}

static series sum(expansion *x, pav_op op, series a, series b) {
    series s = zeros(x, MAX(a.length, b.length));
    for (size_t k = 0; k < s.length; k++)
        s.coefficients[k] = pav_expr_tidy(x->pool, op, coefficient(x, a, k), coefficient(x, b, k));
    return s;
}

static series product(expansion *x, series a, series b) {
    size_t length = a.length + b.length - 1;
    x->too_large |= length > PAV_MAX_LIMIT_DEGREE + 1 || pav_pool_is_full(x->pool);
    if (x->too_large)
        return a;
    pav_pool_add_work(x->pool, a.length * b.length);
    series s = zeros(x, length);
    for (size_t i = 0; i < a.length; i++)
        for (size_t j = 0; j < b.length; j++)
            s.coefficients[i + j] = pav_expr_tidy(
                x->pool, PAV_OP_ADD, s.coefficients[i + j],
                pav_expr_tidy(x->pool, PAV_OP_MUL, a.coefficients[i], b.coefficients[j]));
    return s;
}

static series choice(expansion *x, const pav_expr *test, series then, series otherwise) {
    series s = zeros(x, MAX(then.length, otherwise.length));
    for (size_t k = 0; k < s.length; k++) {
        const pav_expr *a = coefficient(x, then, k), *b = coefficient(x, otherwise, k);
        s.coefficients[k] =
            a == b && test->total ? a : pav_expr_if_zero(x->pool, test, a, b)->plain;
    }
    return s;
}

static fraction fraction_of(expansion *x, const pav_expr *e) {
    const fraction *known = g_hash_table_lookup(x->fractions, e);
    return known ? *known : (fraction){constant(x, e), constant(x, x->one)};
}

static fraction multiply(expansion *x, fraction a, fraction b) {
    return (fraction){product(x, a.num, b.num), product(x, a.den, b.den)};
}

/* The old denominator stays a factor of the new one. */
static fraction inverse(expansion *x, fraction a) {
    return (fraction){product(x, a.den, a.den), product(x, a.num, a.den)};
}

/* A formula that is zero just where all of `s` is. */
static const pav_expr *size_of(expansion *x, series s) {
    const pav_expr *size = s.coefficients[0];
    for (size_t k = 0; k < s.length && s.length > 1; k++) {
        const pav_expr *c = s.coefficients[k];
        size = pav_expr_tidy(x->pool, PAV_OP_ADD, k ? size : x->zero,
                             pav_expr_tidy(x->pool, PAV_OP_MUL, c, c));
    }
    return size;
}

/* A base that is zero throughout is outside the domain of a negative power, and is not excused as
 * a denominator would be. */
static fraction unless_zero(expansion *x, fraction base) {
    for (size_t k = 0; k < base.num.length; k++)
        if (base.num.coefficients[k]->value && !pav_expr_is(base.num.coefficients[k], 0))
            return base;
    const pav_expr *outside =
        pav_expr_binary(x->pool, PAV_OP_POW, x->zero, pav_expr_integer(x->pool, -1));
    series undefined = choice(x, size_of(x, base.den), constant(x, x->zero), constant(x, outside));
    return (fraction){choice(x, size_of(x, base.num), undefined, base.num), base.den};
}

static fraction power(expansion *x, fraction base, long exponent) {
    if (exponent < 0)
        return inverse(x, power(x, unless_zero(x, base), -exponent));
    /* The zeroth power is 1, but only where the base is defined. */
    fraction result = {sum(x, PAV_OP_ADD, base.den, product(x, constant(x, x->zero), base.num)),
                       base.den};
    x->too_large |= exponent > PAV_MAX_LIMIT_DEGREE;
    for (long k = 0; k < exponent && !x->too_large; k++)
        result = k ? multiply(x, result, base) : base;
    return result;
}

/* Near the limit point, a test is either zero throughout or nowhere zero. */
static fraction branch(expansion *x, fraction test, fraction then, fraction otherwise) {
    const pav_expr *size = size_of(x, test.num);
    fraction chosen = {choice(x, size, then.num, otherwise.num),
                       choice(x, size, then.den, otherwise.den)};
    return multiply(x, chosen, (fraction){test.den, test.den});
}

static bool expand(fraction *out, expansion *x, const pav_expr *e) {
    fraction a = fraction_of(x, e->a), b = e->b ? fraction_of(x, e->b) : a;
    long exponent = 0;
    if (e->op == PAV_OP_NEG)
        *out = (fraction){sum(x, PAV_OP_SUB, constant(x, x->zero), a.num), a.den};
    else if (e->op == PAV_OP_ADD || e->op == PAV_OP_SUB)
        *out = (fraction){sum(x, e->op, product(x, a.num, b.den), product(x, b.num, a.den)),
                          product(x, a.den, b.den)};
    else if (e->op == PAV_OP_MUL || e->op == PAV_OP_DIV)
        *out = multiply(x, a, e->op == PAV_OP_MUL ? b : inverse(x, b));
    else if (e->op == PAV_OP_POW && e->b && pav_expr_get_long(&exponent, e->b))
        *out = power(x, a, exponent);
    else if (e->op == PAV_OP_IF_ZERO)
        *out = branch(x, a, b, fraction_of(x, e->c));
    else
        return false;
    return true;
}

static const pav_expr *plus(expansion *x, const pav_expr *a, const pav_expr *b) {
    return pav_expr_tidy(x->pool, PAV_OP_ADD, a, b);
}

static const pav_expr *guard_of(expansion *x, const pav_expr *e) {
    const pav_expr *known = e ? g_hash_table_lookup(x->guards, e) : x->zero;
    return known ? known : pav_expr_tidy(x->pool, PAV_OP_MUL, x->zero, e);
}

static const pav_expr *either(expansion *x, const pav_expr *test, const pav_expr *then,
                              const pav_expr *otherwise) {
    return then == otherwise ? then : pav_expr_if_zero(x->pool, test, then, otherwise)->plain;
}

/* A divisor without t stays as it was written, so that the prover knows it again. */
static const pav_expr *divisor_guard(expansion *x, const pav_expr *divisor) {
    if (!g_hash_table_contains(x->fractions, divisor))
        return pav_expr_tidy(x->pool, PAV_OP_DIV, x->zero, divisor);
    series s = fraction_of(x, divisor).num;
    size_t k = s.length - 1;
    while (k > 0 && pav_expr_is(s.coefficients[k], 0))
        k--;
    const pav_expr *own = guard_of(x, divisor);
    const pav_expr *guard =
        pav_expr_tidy(x->pool, PAV_OP_DIV, x->zero, plus(x, s.coefficients[k], own));
    while (k-- > 0)
        guard = either(x, s.coefficients[k], guard, x->zero);
    return plus(x, own, guard);
}

static const pav_expr *new_guard(expansion *x, const pav_expr *e) {
    const pav_expr *first = guard_of(x, e->a);
    if (e->op != PAV_OP_IF_ZERO)
        return plus(x, first, e->op == PAV_OP_DIV ? divisor_guard(x, e->b) : guard_of(x, e->b));
    const pav_expr *test = plus(x, size_of(x, fraction_of(x, e->a).num), first);
    return plus(x, first, either(x, test, guard_of(x, e->b), guard_of(x, e->c)));
}

/* Whether an argument may be outside its domain. Otherwise nothing can hide a zero denominator. */
static bool may_be_outside(const pav_expr *e) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e, 1);
    bool found = false;
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *node = nodes->pdata[i];
        long whole = 0;
        found |= node->op == PAV_OP_POW ? !pav_expr_get_long(&whole, node->b) || whole < 0
                                        : node->op == PAV_OP_SQRT || node->op == PAV_OP_LOG ||
                                              node->op == PAV_OP_GAMMA;
    }
    return found;
}

/* t^(length - 1) s(1/t). */
static series reversed(expansion *x, series s, size_t length) {
    series r = zeros(x, length);
    for (size_t k = 0; k < s.length; k++)
        r.coefficients[length - 1 - k] = s.coefficients[k];
    const pav_expr *zero_where_defined =
        pav_expr_tidy(x->pool, PAV_OP_MUL, x->zero, s.coefficients[0]);
    r.coefficients[0] = pav_expr_tidy(x->pool, PAV_OP_ADD, r.coefficients[0], zero_where_defined);
    return r;
}

static fraction from_infinity(expansion *x, fraction f) {
    size_t length = MAX(f.num.length, f.den.length);
    return (fraction){reversed(x, f.num, length), reversed(x, f.den, length)};
}

static const pav_expr *first_ratio(expansion *x, fraction f, const pav_expr *guard) {
    pav_pool *pool = x->pool;
    /* Both are reached only where the lowest coefficient of the denominator is zero. */
    const pav_expr *lowest = f.den.coefficients[0];
    const pav_expr *infinite =
        pav_expr_binary(pool, PAV_OP_POW, lowest, pav_expr_integer(pool, -1));
    const pav_expr *limit = plus(x, pav_expr_binary(pool, PAV_OP_DIV, x->one, lowest), guard);
    const pav_expr *failure = limit;
    for (size_t k = f.den.length; k-- > 0;) {
        const pav_expr *num = coefficient(x, f.num, k), *den = f.den.coefficients[k];
        const pav_expr *later =
            limit == failure ? limit : pav_expr_if_zero(pool, num, limit, failure);
        limit = pav_expr_if_zero(pool, den, later, pav_expr_tidy(pool, PAV_OP_DIV, num, den));
        failure = pav_expr_if_zero(pool, den, failure, infinite);
    }
    return limit->plain;
}

const pav_expr *pav_expr_limit(pav_pool *pool, const pav_expr *e, const pav_expr *variable,
                               const pav_expr *value, const char **problem) {
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) fractions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) guards = g_hash_table_new(NULL, NULL);
    expansion x = {.pool = pool,
                   .memory = memory,
                   .fractions = fractions,
                   .guards = guards,
                   .zero = pav_expr_integer(pool, 0),
                   .one = pav_expr_integer(pool, 1)};
    const pav_expr *point = value ? value->plain : x.zero;
    fraction start = {shifted_t(&x, point), constant(&x, x.one)};
    g_hash_table_insert(fractions, (void *)variable->plain, &start);

    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e->plain, 1);
    pav_pool_add_work(pool, nodes->len);
    for (size_t i = 0; i < nodes->len && !x.too_large; i++) {
        const pav_expr *node = nodes->pdata[i];
        if (!g_hash_table_contains(fractions, node->a) &&
            !g_hash_table_contains(fractions, node->b) &&
            !g_hash_table_contains(fractions, node->c))
            continue;
        fraction *expanded = allocate(&x, sizeof *expanded);
        if (!expand(expanded, &x, node)) {
            *problem = "limit needs a rational function of its variable: only + - * / and whole "
                       "powers may involve it";
            return NULL;
        }
        g_hash_table_insert(fractions, (void *)node, expanded);
        g_hash_table_insert(guards, (void *)node, (void *)new_guard(&x, node));
    }
    *problem = "this limit is too large: over a common denominator, its degree may be at most 100";
    if (x.too_large)
        return NULL;
    fraction whole = fraction_of(&x, e->plain);
    const pav_expr *guard = guard_of(&x, e->plain);
    bool hidden = may_be_outside(e->plain) || may_be_outside(point);
    const pav_expr *limit =
        first_ratio(&x, value ? whole : from_infinity(&x, whole), hidden ? x.zero : guard);
    /* The limit point must be defined even where the formula does not depend on it. */
    limit = plus(&x, limit, pav_expr_tidy(pool, PAV_OP_MUL, x.zero, point));
    return hidden ? plus(&x, limit, guard) : limit;
}
