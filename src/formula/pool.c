#include "formula/operation.h"

#include "base/rational.h"

#include <string.h>

/* Arithmetic on a constant costs about this many steps for each of its words. */
enum { WORK_PER_WORD = 16 };

struct pav_pool {
    const pav_pool *parent;
    GHashTable *nodes, *texts;
    GPtrArray *kept;
    unsigned size, variable_count;
    uint64_t work;
};

/* A constant's value lies behind its node, in one block. */
typedef struct {
    pav_expr node;
    mpq_t value;
} constant_node;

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

static void free_node(void *memory) {
    constant_node *block = memory;
    if (block->node.op == PAV_OP_NUMBER)
        mpq_clear(block->value);
    g_free(memory);
}

pav_pool *pav_pool_new(const pav_pool *parent) {
    pav_pool *pool = g_new0(pav_pool, 1);
    pool->parent = parent;
    pool->nodes = g_hash_table_new_full(hash_shape, same_shape, free_node, NULL);
    pool->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    pool->kept = g_ptr_array_new_with_free_func(g_free);
    pool->size = parent ? parent->size : 0;
    pool->variable_count = parent ? parent->variable_count : 0;
    return pool;
}

void pav_pool_free(pav_pool *pool) {
    if (!pool)
        return;
    g_hash_table_unref(pool->nodes);
    g_hash_table_unref(pool->texts);
    g_ptr_array_unref(pool->kept);
    g_free(pool);
}

unsigned pav_pool_size(const pav_pool *pool) {
    return pool->size;
}

uint64_t pav_pool_work(const pav_pool *pool) {
    return pool->work;
}

void pav_pool_add_work(pav_pool *pool, uint64_t work) {
    pool->work += work;
}

void *pav_pool_keep(pav_pool *pool, void *memory) {
    g_ptr_array_add(pool->kept, memory);
    return memory;
}

const char *pav_pool_text(pav_pool *pool, const char *text) {
    char *copy = g_hash_table_lookup(pool->texts, text);
    if (!copy)
        g_hash_table_add(pool->texts, copy = g_strdup(text));
    return copy;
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
    pav_auto_mpq value;
    mpq_init(value);
    pav_arith rationals = pav_arith_rational();
    pav_outcome outcome =
        pav_operation_apply(value, e, e->a->value, e->b ? e->b->value : NULL, &rationals);
    pool->work += WORK_PER_WORD * (mpz_size(mpq_numref(value)) + mpz_size(mpq_denref(value)));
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
    e->value = e->op == PAV_OP_NUMBER ? e->value : twin ? twin->value : NULL;
}

const pav_expr *pav_expr_make(pav_pool *pool, pav_expr shape) {
    pool->work++;
    for (const pav_pool *owner = pool; owner; owner = owner->parent) {
        const pav_expr *known = g_hash_table_lookup(owner->nodes, &shape);
        if (known)
            return known;
    }
    const pav_expr *twin = plain_twin(pool, &shape);
    pav_expr *e = g_malloc(shape.op == PAV_OP_NUMBER ? sizeof(constant_node) : sizeof *e);
    *e = shape;
    if (shape.op == PAV_OP_NUMBER) {
        constant_node *block = (constant_node *)e;
        mpq_init(block->value);
        mpq_set(block->value, shape.value);
        e->value = block->value;
        pool->work += mpz_size(mpq_numref(e->value)) + mpz_size(mpq_denref(e->value));
    }
    e->name = shape.name ? pav_pool_text(pool, shape.name) : NULL;
    e->id = pool->size++;
    derive_fields(e, twin);
    g_hash_table_add(pool->nodes, e);
    return e;
}
