#include "claims/terms/operation.h"

#include "base/rational.h"

#include <string.h>

/* Arithmetic on a constant costs about this many steps for each of its words. */
enum { WORK_PER_WORD = 16 };

/* Nodes are cut from blocks, which grow between these sizes. */
enum { FIRST_BLOCK = 1 << 10, LAST_BLOCK = 1 << 20 };

struct pav_pool {
    const pav_pool *parent;
    GHashTable *nodes;
    GStringChunk *texts;
    GPtrArray *kept;
    char *unused; /* the rest of the last block */
    size_t unused_bytes, block_bytes;
    unsigned size, variable_count;
    uint64_t work;
    bool bounded;
};

/* Ids and not addresses, so that nothing depends on where memory lies. */
static guint hash_shape(const void *key) {
    const pav_expr *e = key;
    const pav_expr *operands[] = {e->a, e->b, e->c};
    uint64_t hash = (uint64_t)e->op * 8 + e->signs;
    for (size_t i = 0; i < G_N_ELEMENTS(operands); i++)
        hash = hash * 1000003 + (operands[i] ? operands[i]->id : 0);
    hash += (e->name ? g_str_hash(e->name) : 0) + (e->variable ? e->variable->rank : 0);
    if (e->op == PAV_OP_NUMBER)
        hash += mpz_fdiv_ui(mpq_numref(e->value), G_MAXINT32) * 1000003 +
                mpz_fdiv_ui(mpq_denref(e->value), G_MAXINT32);
    return (guint)(hash ^ hash >> 32);
}

static gboolean same_shape(const void *first, const void *second) {
    const pav_expr *e = first, *f = second;
    return e->op == f->op && e->signs == f->signs && e->a == f->a && e->b == f->b && e->c == f->c &&
           e->variable == f->variable && g_strcmp0(e->name, f->name) == 0 &&
           (e->op != PAV_OP_NUMBER || mpq_equal(e->value, f->value));
}

pav_pool *pav_pool_new(const pav_pool *parent) {
    pav_pool *pool = g_new0(pav_pool, 1);
    pool->parent = parent;
    pool->nodes = g_hash_table_new(hash_shape, same_shape);
    pool->texts = g_string_chunk_new(FIRST_BLOCK);
    pool->kept = g_ptr_array_new_with_free_func(g_free);
    pool->size = parent ? parent->size : 0;
    pool->variable_count = parent ? parent->variable_count : 0;
    return pool;
}

pav_pool *pav_pool_new_bounded(void) {
    pav_pool *pool = pav_pool_new(NULL);
    pool->bounded = true;
    return pool;
}

void pav_pool_free(pav_pool *pool) {
    if (!pool)
        return;
    g_hash_table_unref(pool->nodes);
    g_string_chunk_free(pool->texts);
    g_ptr_array_unref(pool->kept);
    g_free(pool);
}

unsigned pav_pool_size(const pav_pool *pool) {
    return pool->size;
}

bool pav_pool_is_full(const pav_pool *pool) {
    return pool->bounded && (pool->size > PAV_MAX_NODES || pool->work > PAV_MAX_STEPS);
}

void pav_pool_add_work(pav_pool *pool, uint64_t steps) {
    pool->work += steps;
}

void *pav_pool_keep(pav_pool *pool, void *memory) {
    g_ptr_array_add(pool->kept, memory);
    return memory;
}

/* A copy that lives as long as the pool. `bytes` is a multiple of a word. */
static void *keep_copy(pav_pool *pool, const void *original, size_t bytes) {
    if (bytes > pool->unused_bytes) {
        pool->block_bytes = CLAMP(2 * pool->block_bytes, FIRST_BLOCK, LAST_BLOCK);
        pool->unused_bytes = MAX(pool->block_bytes, bytes);
        pool->unused = pav_pool_keep(pool, g_malloc(pool->unused_bytes));
    }
    pool->unused_bytes -= bytes;
    return memcpy(pool->unused + pool->unused_bytes, original, bytes);
}

static void keep_integer(mpz_ptr out, pav_pool *pool, mpz_srcptr value) {
    static const mp_limb_t zero = 0;
    size_t size = mpz_size(value);
    mpz_roinit_n(out,
                 size ? keep_copy(pool, mpz_limbs_read(value), size * sizeof(mp_limb_t)) : &zero,
                 (mp_size_t)size * mpz_sgn(value));
}

static mpq_srcptr keep_rational(pav_pool *pool, mpq_srcptr value) {
    mpq_t view;
    keep_integer(mpq_numref(view), pool, mpq_numref(value));
    keep_integer(mpq_denref(view), pool, mpq_denref(value));
    return keep_copy(pool, view, sizeof view);
}

static size_t words(mpq_srcptr value) {
    return mpz_size(mpq_numref(value)) + mpz_size(mpq_denref(value));
}

const char *pav_pool_text(pav_pool *pool, const char *text) {
    return g_string_chunk_insert_const(pool->texts, text);
}

pav_variable *pav_pool_variable(pav_pool *pool, const char *name) {
    pav_variable *variable = pav_pool_keep(pool, g_new(pav_variable, 1));
    *variable = (pav_variable){.name = pav_pool_text(pool, name),
                               .low.open = true,
                               .high.open = true,
                               .rank = pool->variable_count++};
    return variable;
}

static const pav_expr *plain_of(const pav_expr *e) {
    return e ? e->plain : NULL;
}

/* The value of an operation on constants, where it is rational. */
static const pav_expr *folded(pav_pool *pool, const pav_expr *e) {
    if (!e->a->value || (e->b && !e->b->value) || pav_expr_is_condition(e))
        return NULL;
    pav_scoped(mpq) value;
    mpq_init(value);
    pav_arith rationals = pav_arith_rational();
    pav_outcome outcome =
        pav_operation_apply(value, e, e->a->value, e->b ? e->b->value : NULL, &rationals);
    pool->work += WORK_PER_WORD * words(value);
    return outcome == PAV_DEFINED ? pav_expr_rational(pool, value) : NULL;
}

/* The plain twin, or NULL where the node is its own. */
static const pav_expr *plain_twin(pav_pool *pool, const pav_expr *e) {
    if (e->op == PAV_OP_NUMBER && e->name)
        return pav_expr_rational(pool, e->value);
    if (!e->a || e->op == PAV_OP_ARGUMENTS)
        return NULL;
    if (e->op == PAV_OP_NAMED)
        return e->a->plain;
    if (e->op == PAV_OP_IF_ZERO && e->a->value)
        return plain_of(mpq_sgn(e->a->value) == 0 ? e->b : e->c);
    pav_expr twin = *e;
    twin.a = plain_of(e->a);
    twin.b = plain_of(e->b);
    twin.c = plain_of(e->c);
    return same_shape(&twin, e) ? folded(pool, e) : pav_expr_make(pool, twin)->plain;
}

static bool operation_is_total(const pav_expr *e) {
    long exponent = 0;
    switch (e->op) {
    case PAV_OP_DIV:
    case PAV_OP_KINK_DIV:
        return e->b && e->b->value && mpq_sgn(e->b->value) != 0;
    case PAV_OP_POW:
        return pav_expr_get_long(&exponent, e->b) && exponent >= 0;
    case PAV_OP_SQRT:
    case PAV_OP_LOG:
    case PAV_OP_GAMMA:
    case PAV_OP_DIGAMMA:
    case PAV_OP_DEFERRED:
        return false;
    default:
        return true;
    }
}

static void derive_fields(pav_expr *e, const pav_expr *twin) {
    e->depth = 1;
    e->total = operation_is_total(e);
    e->has_parameters = e->variable && e->variable->parameter;
    const pav_expr *operands[] = {e->a, e->b, e->c};
    for (size_t i = 0; i < G_N_ELEMENTS(operands); i++) {
        if (!operands[i])
            continue;
        e->depth = MAX(e->depth, operands[i]->depth + 1);
        e->total &= operands[i]->total;
        e->has_parameters |= operands[i]->has_parameters;
    }
    e->plain = twin ? twin : e;
    e->total = e->plain->total;
}

const pav_expr *pav_expr_make(pav_pool *pool, pav_expr shape) {
    pool->work += shape.op == PAV_OP_NUMBER ? words(shape.value) : 1;
    for (const pav_pool *owner = pool; owner; owner = owner->parent) {
        const pav_expr *known = g_hash_table_lookup(owner->nodes, &shape);
        if (known)
            return known;
    }
    const pav_expr *twin = plain_twin(pool, &shape);
    pav_expr *e = keep_copy(pool, &shape, sizeof shape);
    e->value = shape.op == PAV_OP_NUMBER ? keep_rational(pool, shape.value)
               : twin                    ? twin->value
                                         : NULL;
    e->name = shape.name ? pav_pool_text(pool, shape.name) : NULL;
    e->id = pool->size++;
    derive_fields(e, twin);
    g_hash_table_add(pool->nodes, e);
    return e;
}
