#include "claims/terms/operation.h"

#include "base/rational.h"

#include <string.h>

/* Arithmetic on a constant costs about this many steps for each of its words. */
enum { WORK_PER_WORD = 16 };

enum { MAX_TERMS = 1000000, MAX_STEPS = 20000000, MAX_DEPTH = 20000 };

struct pav_pool {
    const pav_pool *parent;
    GHashTable *nodes;
    pav_arena arena;
    unsigned size, variable_count;
    uint64_t work;
    bool bounded;
};

/* Ids and not addresses, so that nothing depends on where memory lies. */
static guint hash_shape(const void *key) {
    const pav_expr *e = key;
    const pav_expr *operands[] = {e->a, e->b, e->c, e->d};
    uint64_t hash = (uint64_t)e->op * 8 + e->signs;
    for (size_t i = 0; i < G_N_ELEMENTS(operands); i++)
        hash = hash * 1000003 + (operands[i] ? operands[i]->id : 0);
    hash += e->failure + (e->variable ? e->variable->rank : 0);
    if (e->op == PAV_OP_NUMBER)
        hash += mpz_fdiv_ui(mpq_numref(e->value), G_MAXINT32) * 1000003 +
                mpz_fdiv_ui(mpq_denref(e->value), G_MAXINT32);
    return (guint)(hash ^ hash >> 32);
}

static gboolean same_shape(const void *first, const void *second) {
    const pav_expr *e = first, *f = second;
    return e->op == f->op && e->signs == f->signs && e->a == f->a && e->b == f->b && e->c == f->c &&
           e->d == f->d && e->variable == f->variable && e->function == f->function &&
           e->failure == f->failure && (e->op != PAV_OP_NUMBER || mpq_equal(e->value, f->value));
}

pav_pool *pav_pool_new(const pav_pool *parent) {
    pav_pool *pool = g_new0(pav_pool, 1);
    pool->parent = parent;
    pool->nodes = g_hash_table_new(hash_shape, same_shape);
    pool->size = parent ? parent->size : 0;
    pool->variable_count = parent ? parent->variable_count : 0;
    return pool;
}

pav_pool *pav_pool_new_bounded(const pav_pool *parent) {
    pav_pool *pool = pav_pool_new(parent);
    pool->bounded = true;
    return pool;
}

void pav_pool_free(pav_pool *pool) {
    if (!pool)
        return;
    g_hash_table_unref(pool->nodes);
    pav_arena_clear(&pool->arena);
    g_free(pool);
}

unsigned pav_pool_size(const pav_pool *pool) {
    return pool->size;
}

bool pav_pool_is_full(const pav_pool *pool) {
    return pool->bounded && (pool->size > MAX_TERMS || pool->work > MAX_STEPS);
}

void pav_pool_add_work(pav_pool *pool, uint64_t steps) {
    pool->work += steps;
}

void *pav_pool_keep(pav_pool *pool, void *memory) {
    return pav_arena_keep(&pool->arena, memory);
}

static size_t words(mpq_srcptr value) {
    return mpz_size(mpq_numref(value)) + mpz_size(mpq_denref(value));
}

pav_variable *pav_pool_variable(pav_pool *pool, const char *name) {
    pav_variable variable = {.name = pav_arena_text(&pool->arena, name, strlen(name)),
                             .low.open = true,
                             .high.open = true,
                             .rank = pool->variable_count++};
    return pav_arena_copy(&pool->arena, &variable, sizeof variable);
}

/* The value of an operation on constants, where it is rational. */
static const pav_expr *folded(pav_pool *pool, const pav_expr *e) {
    const pav_expr *operands[] = {e->a, e->b, e->c, e->d};
    const void *values[PAV_MAX_ARITY] = {NULL};
    for (size_t i = 0; i < PAV_MAX_ARITY && operands[i]; i++)
        if (!(values[i] = operands[i]->value))
            return NULL;
    pav_scoped(mpq) value;
    mpq_init(value);
    pav_arith rationals = pav_arith_rational();
    pav_outcome outcome = pav_operation_apply(value, e, values, &rationals);
    pool->work += WORK_PER_WORD * words(value);
    return outcome == PAV_DEFINED ? pav_expr_rational(pool, value) : NULL;
}

/* A smaller term that is the same everywhere, or NULL. */
static const pav_expr *reduced(pav_pool *pool, const pav_expr *e) {
    if (!e->a || pav_expr_is_condition(e))
        return NULL;
    if (e->op == PAV_OP_IF && e->a->value)
        return e->signs & pav_sign_of(mpq_sgn(e->a->value)) ? e->b : e->c;
    if (e->op == PAV_OP_IF)
        return e->b == e->c ? pav_expr_provided(pool, e->b, e->a) : NULL;
    if (e->op == PAV_OP_PROVIDED)
        return e->b->total || e->a == e->b ? e->a : e->b->op == PAV_OP_FAILURE ? e->b : NULL;
    return folded(pool, e);
}

static bool operation_is_total(const pav_expr *e) {
    long exponent = 0;
    switch (e->op) {
    case PAV_OP_DIV:
        return e->b && e->b->value && mpq_sgn(e->b->value) != 0;
    case PAV_OP_POW:
        return pav_expr_get_long(&exponent, e->b) && exponent >= 0;
    case PAV_OP_SQRT:
    case PAV_OP_LOG:
    case PAV_OP_GAMMA:
    case PAV_OP_FAILURE:
        return false;
    default:
        return true;
    }
}

static bool is_whole(const pav_expr *e) {
    switch (e->op) {
    case PAV_OP_NUMBER:
        return mpz_cmp_ui(mpq_denref(e->value), 1) == 0;
    case PAV_OP_VARIABLE:
        return e->variable->integer;
    case PAV_OP_FUNCTION:
        return e->function->whole;
    case PAV_OP_NEG:
    case PAV_OP_ABS:
    case PAV_OP_PROVIDED:
        return e->a->whole;
    case PAV_OP_POW:
        return e->a->whole && operation_is_total(e);
    case PAV_OP_ADD:
    case PAV_OP_SUB:
    case PAV_OP_MUL:
    case PAV_OP_MIN:
    case PAV_OP_MAX:
        return e->a->whole && e->b->whole;
    default:
        return e->op == PAV_OP_IF && e->b->whole && e->c->whole;
    }
}

static void derive_fields(pav_expr *e) {
    e->depth = 1;
    e->total = operation_is_total(e);
    e->whole = is_whole(e);
    const pav_expr *operands[] = {e->a, e->b, e->c, e->d};
    for (size_t i = 0; i < G_N_ELEMENTS(operands) && operands[i]; i++) {
        e->depth = MAX(e->depth, operands[i]->depth + 1);
        e->total &= operands[i]->total;
    }
}

const pav_expr *pav_expr_make(pav_pool *pool, pav_expr shape) {
    pool->work += shape.op == PAV_OP_NUMBER ? words(shape.value) : 1;
    for (const pav_pool *owner = pool; owner; owner = owner->parent) {
        const pav_expr *known = g_hash_table_lookup(owner->nodes, &shape);
        if (known)
            return known;
    }
    const pav_expr *smaller = reduced(pool, &shape);
    if (smaller)
        return smaller;
    pav_expr *e = pav_arena_copy(&pool->arena, &shape, sizeof shape);
    e->value = shape.op == PAV_OP_NUMBER ? pav_arena_rational(&pool->arena, shape.value) : NULL;
    e->id = pool->size++;
    derive_fields(e);
    /* Searches walk terms by recursion, so one that is too deep fills the pool. */
    pool->work += e->depth > MAX_DEPTH ? MAX_STEPS : 0;
    g_hash_table_add(pool->nodes, e);
    return e;
}
