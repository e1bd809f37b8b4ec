/* Recursive calls as terms: by unfolding, and by solving a linear recursion of the first order. */
#include "claims/calculus/sums/sequence.h"

#include "claims/terms/walk.h"

enum { MAX_UNFOLDED = 2000, MAX_NESTING = 1500, LOWEST_BASE = -8 };

const pav_expr *pav_recursion_step(pav_pool *pool, const pav_expr *call) {
    const pav_sequence *recursion = pav_sequence_of(call);
    return pav_expr_substitute(pool, recursion->formula, recursion->parameters,
                               (const pav_expr *[]){call->a, call->b, call->c}, recursion->count);
}

const pav_expr *pav_recursion_with(pav_pool *pool, const pav_expr *call, size_t position,
                                   const pav_expr *value) {
    pav_expr shape = *call;
    *(position == 0 ? &shape.a : position == 1 ? &shape.b : &shape.c) = value;
    return pav_expr_make(pool, shape);
}

int pav_recursion_position(const pav_sequence *recursion) {
    g_autoptr(GPtrArray) calls = pav_sequence_marks(recursion->formula);
    unsigned changed = 0;
    for (guint i = 0; i < calls->len; i++)
        for (size_t j = 0; j < recursion->count && pav_sequence_of(calls->pdata[i]) == recursion;
             j++)
            changed |= pav_operand(calls->pdata[i], j) == recursion->parameters[j] ? 0 : 1U << j;
    int position = __builtin_popcount(changed) == 1 ? __builtin_ctz(changed) : -1;
    return position >= 0 && recursion->parameters[position]->whole ? position : -1;
}

typedef struct {
    pav_context *context;
    GHashTable *done;
    int calls;
} unfolding;

static const pav_expr *unfold(unfolding *u, const pav_expr *e, int depth);

static const pav_expr *unfold_series(unfolding *u, const pav_expr *e, int depth) {
    pav_sum_series series = pav_marked_series(e);
    long span = 0;
    if (!series.high || !pav_term_gap(u->context, &span, series.high, series.low))
        return NULL;
    pav_pool *pool = u->context->pool;
    const pav_expr *all = pav_series_write_out(
        pool, &series, pav_sequence_of(e)->kind == PAV_NODE_PRODUCT, series.low, span + 1);
    return unfold(u, pav_expr_provided(pool, all, pav_term_of(pool, series.low, '+', series.high)),
                  depth);
}

static const pav_expr *unfold_anew(unfolding *u, const pav_expr *e, int depth) {
    pav_pool *pool = u->context->pool;
    const pav_sequence *sequence = pav_sequence_of(e);
    if (sequence && sequence->kind != PAV_NODE_RECURSION)
        return unfold_series(u, e, depth);
    pav_expr shape = *e;
    const pav_expr **operands[] = {&shape.a, &shape.b, &shape.c, &shape.d};
    for (int i = 0; i < 4 && *operands[i]; i++) {
        if (!(*operands[i] = unfold(u, *operands[i], depth)))
            return NULL;
        if (e->op == PAV_OP_IF && shape.a->value)
            return unfold(u, e->signs & pav_sign_of(mpq_sgn(shape.a->value)) ? e->b : e->c, depth);
    }
    e = pav_expr_make(pool, shape);
    if (!sequence)
        return e;
    bool is_constant = false;
    const pav_expr *arguments = pav_expr_integer(pool, 0);
    for (size_t i = 0; i < sequence->count; i++) {
        is_constant |= pav_operand(e, i)->value != NULL;
        arguments = pav_term_of(pool, arguments, '+', pav_operand(e, i));
    }
    if (!is_constant || !sequence->formula || ++u->calls > MAX_UNFOLDED)
        return NULL;
    const pav_expr *value = unfold(u, pav_recursion_step(pool, e), depth);
    return value ? pav_expr_provided(pool, value, arguments) : NULL;
}

static const pav_expr *unfold(unfolding *u, const pav_expr *e, int depth) {
    const pav_expr *value = e->total ? e : g_hash_table_lookup(u->done, e);
    if (!value && depth < MAX_NESTING && pav_context_spend(u->context, 200) &&
        (value = unfold_anew(u, e, depth + 1)))
        g_hash_table_insert(u->done, (void *)e, (void *)value);
    return value;
}

const pav_expr *pav_recursion_unfold(pav_context *context, const pav_expr *call) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    return unfold(&(unfolding){context, done, 0}, call, 0);
}

/* From `low` on, the value at the index is factor.term times the one before, plus `addend`. */
typedef struct {
    pav_sum_series factor;
    const pav_expr *addend;
} linear_recursion;

/* Sets `cut` instead where the formula has another case after that index. */
static bool read_step(pav_context *context, linear_recursion *r, const pav_expr *formula,
                      const pav_expr **cut) {
    g_auto(pav_summing) s;
    pav_summing_init(&s, context, &r->factor);
    formula = pav_summing_settle(&s, formula, cut);
    g_autoptr(GPtrArray) calls = formula ? pav_sequence_marks(formula) : NULL;
    long gap = 0;
    if (!calls || calls->len != 1)
        return false;
    const pav_expr *call = calls->pdata[0],
                   *before = pav_context_variable(context, "before", false);
    size_t position = (size_t)pav_recursion_position(pav_sequence_of(call));
    formula = pav_term_with(s.pool, formula, call, before);
    pav_summing_read(&s, before);
    const pav_ratfun *value = pav_summing_read(&s, formula);
    if (!value || !pav_term_gap(context, &gap, s.series.index, pav_operand(call, position)) ||
        gap != 1 || !pav_term_is_defined(s.inside, formula) || pav_summing_degree(&s, value, 1) > 1)
        return false;
    r->factor.term = pav_summing_write(&s, pav_summing_coefficient(&s, value, 1, 1));
    r->addend = pav_summing_write(&s, pav_summing_coefficient(&s, value, 1, 0));
    return r->factor.term && r->addend && !pav_expr_uses(r->factor.term, before) &&
           !pav_expr_uses(r->addend, before);
}

/* With P(n) for the product of the factors up to n, the values over P(n) are partial sums. */
static const pav_expr *solution(pav_context *context, linear_recursion *r, const pav_expr *base,
                                const pav_expr *n) {
    pav_pool *pool = context->pool;
    const pav_expr *end = r->factor.high = pav_context_variable(context, "end", true);
    g_autoptr(pav_context) later =
        pav_context_within(context, pav_expr_compare(pool, end, PAV_NONNEGATIVE, r->factor.low));
    const pav_expr *product = pav_series_solve(later, &r->factor, PAV_PRODUCT_OF, NULL);
    pav_sum_series rest = r->factor;
    rest.term = pav_term_of(pool, r->addend, '/', pav_term_with(pool, product, end, rest.index));
    if (rest.term && !pav_expr_is(r->addend, 0))
        base = pav_term_of(pool, base, '+', pav_series_solve(later, &rest, PAV_SUM_OF, NULL));
    return pav_term_with(pool, pav_term_of(pool, product, '*', base), end, n);
}

static const pav_expr *first_order(pav_context *context, const pav_expr *call, size_t position) {
    pav_pool *pool = context->pool;
    linear_recursion r = {.factor.index = pav_context_variable(context, "index", true)};
    const pav_expr *formula =
        pav_recursion_step(pool, pav_recursion_with(pool, call, position, r.factor.index));
    const pav_expr *last_base = NULL, *cut = pav_expr_integer(pool, LOWEST_BASE);
    bool is_linear = false;
    while (cut) {
        r.factor.low = pav_term_plus(pool, last_base = cut, 1);
        is_linear = read_step(context, &r, formula, &cut);
    }
    const pav_expr *n = pav_operand(call, position), *past = pav_term_of(pool, n, '-', last_base);
    const pav_expr *base =
        is_linear
            ? pav_recursion_unfold(context, pav_recursion_with(pool, call, position, last_base))
            : NULL;
    const pav_expr *value = base ? solution(context, &r, base, n) : NULL;
    if (!value)
        return NULL;
    pav_context_cite(context, "solving the recursion", NULL);
    if (pav_context_has_signs(context, past, PAV_POSITIVE))
        return value;
    return pav_expr_if(pool, past, PAV_POSITIVE, value,
                       pav_expr_if(pool, past, PAV_ZERO, base, pav_expr_failure(pool, PAV_UNABLE)));
}

const pav_expr *pav_recursion_solve(pav_context *context, const pav_expr *call) {
    int position = pav_recursion_position(pav_sequence_of(call));
    const pav_expr *value = position < 0 || pav_operand(call, (size_t)position)->value
                                ? pav_recursion_unfold(context, call)
                                : NULL;
    g_autoptr(GPtrArray) calls = pav_sequence_marks(call);
    if (!value && position >= 0 && calls->len == 1)
        value = first_order(context, call, (size_t)position);
    for (size_t i = 0; value && i < PAV_SEQUENCE_OPERANDS; i++)
        value = pav_expr_provided(context->pool, value, pav_operand(call, i));
    return pav_term_guarded(context, value);
}
