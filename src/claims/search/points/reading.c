#include "claims/search/points/point.h"

#include "base/rational.h"
#include "claims/lower/lower.h"
#include "claims/search/points/metered.h"

enum {
    FIRST_PRECISION = 192,
    LAST_PRECISION = 512, /* and as many more as the numbers written have, up to MOST_EXTRA_BITS */
    MOST_EXTRA_BITS = 4096,
    MAX_FIELD_BITS = 1 << 18,
    MAX_FIELD_WORK = 200000000
};

struct pav_reading {
    pav_point *point;
    const pav_lowered *statement;
    bool rational;
    pav_lowering *lowering; /* of the coordinates that are formulas, or NULL */
    pav_pool *pool;         /* NULL while everything is exact */
    size_t count;
    const pav_expr **roots;
    GPtrArray *known; /* exact terms that inexact ones are made from; then enclosed variables */
    GPtrArray *ties;
    pav_meter meter;
    pav_evaluator *exact, *enclosed;
};

static const pav_result *exact_result(const pav_reading *r, const pav_expr *e) {
    const pav_result *result = pav_evaluator_node(r->exact, e);
    return result && result->outcome == PAV_DEFINED ? result : NULL;
}

static const pav_evaluator *latest(const pav_reading *r) {
    return r->enclosed ? r->enclosed : r->exact;
}

static bool get_rational(mpq_ptr out, const pav_reading *r, const pav_result *result) {
    if (r->rational)
        mpq_set(out, result->value);
    return r->rational || pav_field_get_rational(out, result->value);
}

static void enclose(mpfi_ptr out, const pav_reading *r, const pav_result *result) {
    pav_scoped(mpq) value;
    mpq_init(value);
    if (get_rational(value, r, result))
        pav_interval_set_ends(out, value, value);
    else
        pav_field_enclose(out, result->value, &r->point->generator);
}

/* Enclosed coordinates are no inputs here, so whatever uses them is left to intervals. */
static void read_exactly(pav_reading *r) {
    pav_point *point = r->point;
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    for (size_t i = 0; i < point->count; i++)
        if (!pav_point_is_enclosed(point, i))
            g_ptr_array_add(inputs, (void *)r->statement->variables[i]);
    r->rational = pav_real_get_rational(NULL, &point->generator);
    pav_arith arith =
        r->rational ? pav_arith_metered(&r->meter) : pav_arith_field(&point->generator);
    arith.precision = MAX_FIELD_BITS;
    arith.work = MAX_FIELD_WORK;
    r->exact = pav_evaluator_new(arith, r->roots, r->count, (const pav_expr *const *)inputs->pdata,
                                 inputs->len);
    for (size_t i = 0, input = 0; i < point->count; i++) {
        if (pav_point_is_enclosed(point, i))
            continue;
        void *place = pav_evaluator_input(r->exact, input++);
        if (r->rational)
            pav_field_get_rational(place, point->coordinates + i);
        else
            fmpq_poly_set(place, point->coordinates + i);
    }
    slong degree = fmpz_poly_degree(point->generator.minimal);
    point->work += 2000 + 150 * degree * degree * (int64_t)pav_evaluator_size(r->exact);
    pav_evaluator_run(r->exact);
    point->work += r->meter.spent;
}

/* Whether the comparison has the sides of an equation that the point is known to solve. */
static bool is_solved(const pav_point *point, const pav_expr *e) {
    for (size_t i = 0; i < PAV_MAX_ENCLOSED && point->equations[i]; i++)
        if (e->a == point->equations[i]->a && e->b == point->equations[i]->b)
            return true;
    return false;
}

static const pav_expr *constant(pav_reading *r, bool truth) {
    const pav_expr *zero = pav_expr_integer(r->pool, 0);
    return pav_expr_compare(r->pool, zero, truth ? PAV_ZERO : PAV_POSITIVE, zero);
}

static void replace(pav_reading *r, const void *from, const void *to, size_t count) {
    for (size_t i = 0; i < r->count; i++)
        r->roots[i] = pav_expr_substitute(r->pool, r->roots[i], from, to, count);
}

/* Intervals could not tell 1/3 from 1/3, so they start from all that is known exactly. */
static void keep_exact_parts(pav_reading *r) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(r->roots, r->count);
    g_autoptr(GPtrArray) decided = g_ptr_array_new();
    g_autoptr(GPtrArray) truths = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        const pav_result *result = exact_result(r, e);
        if (e->op == PAV_OP_COMPARE && (result || is_solved(r->point, e))) {
            g_ptr_array_add(decided, (void *)e);
            g_ptr_array_add(truths, (void *)constant(r, result ? result->truth == PAV_TRUE
                                                               : e->signs & PAV_ZERO));
        }
        const pav_expr *operands[] = {e->a, e->b, e->c, e->d};
        for (int j = 0; !result && j < PAV_MAX_ARITY && operands[j]; j++)
            if (!pav_expr_is_condition(operands[j]) && exact_result(r, operands[j]) &&
                g_hash_table_add(seen, (void *)operands[j]))
                g_ptr_array_add(r->known, (void *)operands[j]);
    }
    for (size_t i = 0; i < r->count; i++)
        if (!pav_expr_is_condition(r->roots[i]) && exact_result(r, r->roots[i]) &&
            g_hash_table_add(seen, (void *)r->roots[i]))
            g_ptr_array_add(r->known, (void *)r->roots[i]);
    for (size_t i = 0; i < r->point->count; i++)
        if (pav_point_is_enclosed(r->point, i))
            g_ptr_array_add(r->known, (void *)r->statement->variables[i]);
    replace(r, decided->pdata, truths->pdata, decided->len);
}

static mpfr_prec_t last_precision(const pav_reading *r) {
    size_t longest = 0;
    for (guint i = 0; i < r->known->len; i++) {
        mpq_srcptr value = ((const pav_expr *)r->known->pdata[i])->value;
        if (value)
            longest = MAX(longest, MAX(mpz_sizeinbase(mpq_numref(value), 2),
                                       mpz_sizeinbase(mpq_denref(value), 2)));
    }
    return LAST_PRECISION + (mpfr_prec_t)MIN(longest / 64 * 64, MOST_EXTRA_BITS);
}

static bool is_any_unable(const pav_reading *r) {
    for (size_t i = 0; i < r->count; i++)
        if (pav_reading_root(r, i)->outcome == PAV_UNABLE)
            return true;
    return false;
}

/* Whether more precision might tell more. */
static bool read_enclosed(pav_reading *r, mpfr_prec_t precision) {
    pav_evaluator_free(r->enclosed);
    r->enclosed = pav_evaluator_new(pav_arith_interval(precision), r->roots, r->count,
                                    (const pav_expr *const *)r->known->pdata, r->known->len);
    guint exact = r->known->len - (guint)__builtin_popcountll(r->point->enclosed);
    for (guint i = 0; i < exact; i++)
        enclose(pav_evaluator_input(r->enclosed, i), r, exact_result(r, r->known->pdata[i]));
    for (size_t i = 0, input = exact; i < r->point->count; i++)
        if (pav_point_is_enclosed(r->point, i))
            pav_point_enclose(pav_evaluator_input(r->enclosed, input++), r->point, i);
    r->point->work += 10 * precision * MAX(precision / LAST_PRECISION, 1) *
                      (int64_t)pav_evaluator_size(r->enclosed);
    pav_evaluator_run(r->enclosed);
    g_ptr_array_set_size(r->ties, 0);
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(r->roots, r->count);
    for (guint i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        const pav_result *result =
            e->op == PAV_OP_COMPARE ? pav_evaluator_node(r->enclosed, e) : NULL;
        if (result && result->outcome == PAV_DEFINED && result->truth == PAV_UNKNOWN)
            g_ptr_array_add(r->ties, (void *)e);
    }
    return is_any_unable(r) || r->ties->len > 0;
}

static void put_in_formulas(pav_reading *r, const pav_pool *parent) {
    r->lowering = pav_lowering_new(parent);
    size_t count = r->point->count;
    g_autofree const pav_expr **terms = g_new(const pav_expr *, count);
    for (size_t i = 0; i < count; i++)
        terms[i] = r->point->formulas[i] ? pav_lower(r->lowering, r->point->formulas[i])
                                         : r->statement->variables[i];
    r->pool = pav_pool_new(pav_lowering_pool(r->lowering));
    replace(r, r->statement->variables, terms, count);
}

pav_reading *pav_reading_new(pav_point *point, const pav_lowered *statement, const pav_pool *pool,
                             const pav_expr *const *roots, size_t count) {
    pav_reading *r = g_new(pav_reading, 1);
    *r = (pav_reading){.point = point,
                       .statement = statement,
                       .count = count,
                       .roots = g_new(const pav_expr *, count),
                       .known = g_ptr_array_new(),
                       .ties = g_ptr_array_new()};
    for (size_t i = 0; i < count; i++)
        r->roots[i] = roots[i];
    if (pav_point_has_formulas(point))
        put_in_formulas(r, pool);
    read_exactly(r);
    if (is_any_unable(r)) {
        r->pool = r->pool ? r->pool : pav_pool_new(pool);
        keep_exact_parts(r);
        if (read_enclosed(r, FIRST_PRECISION))
            read_enclosed(r, last_precision(r));
    }
    return r;
}

void pav_reading_free(pav_reading *reading) {
    pav_evaluator_free(reading->exact);
    pav_evaluator_free(reading->enclosed);
    g_clear_pointer(&reading->pool, pav_pool_free);
    pav_lowering_free(reading->lowering);
    g_ptr_array_unref(reading->known);
    g_ptr_array_unref(reading->ties);
    g_free(reading->roots);
    g_free(reading);
}

const pav_result *pav_reading_root(const pav_reading *reading, size_t root) {
    return pav_evaluator_root(latest(reading), root);
}

const GPtrArray *pav_reading_ties(const pav_reading *reading) {
    return reading->ties;
}

const pav_pool *pav_reading_pool(const pav_reading *reading) {
    return reading->pool;
}

void pav_reading_break_tie(pav_reading *reading, const pav_expr *tie, bool truth) {
    const pav_expr *settled = constant(reading, truth);
    replace(reading, &tie, &settled, 1);
    read_enclosed(reading, last_precision(reading));
}

bool pav_reading_is_exact(const pav_reading *reading) {
    return !reading->enclosed;
}
