/* A sequence that is shown to be defined is some number. Sums that differ by a few terms share one
 * unknown, and calls a few steps apart are tied by their recursion. */
#include "claims/calculus/sums/sequence.h"

#include "claims/terms/walk.h"

#include <string.h>

enum { LEAST_BASE = -2, GREATEST_BASE = 4, MAX_INSTANCES = 24 };

/* The signs that are tried for an unknown, most telling first. */
static const pav_signs tried_signs[] = {PAV_POSITIVE, PAV_NONNEGATIVE, PAV_NONPOSITIVE,
                                        PAV_ANY_SIGN};

void pav_unknowns_init(pav_unknowns *u, pav_context *context) {
    *u = (pav_unknowns){context, g_hash_table_new(NULL, NULL), .instances = g_ptr_array_new()};
}

void pav_unknowns_clear(pav_unknowns *u) {
    g_hash_table_unref(u->values);
    g_ptr_array_unref(u->instances);
}

static const char unknown_name[] = "(sequence)";

static const pav_expr *unknown(pav_pool *pool, pav_signs signs) {
    pav_variable *variable = pav_pool_variable(pool, unknown_name);
    pav_bound zero = {pav_expr_integer(pool, 0), !(signs & PAV_ZERO)};
    variable->low = signs & PAV_NEGATIVE ? variable->low : zero;
    variable->high = signs & PAV_POSITIVE ? variable->high : zero;
    return pav_expr_variable(pool, variable);
}

/* `value` where the test has those signs. */
static const pav_expr *where(pav_context *context, const pav_expr *test, pav_signs signs,
                             const pav_expr *value) {
    if (pav_context_has_signs(context, pav_unmark(context->pool, test), signs))
        return value;
    return pav_term_guarded(context, pav_expr_if(context->pool, test, signs, value,
                                                 pav_expr_failure(context->pool, PAV_UNABLE)));
}

static bool keeps_to(pav_context *context, const pav_expr *e, pav_signs signs) {
    return signs == PAV_ANY_SIGN
               ? pav_term_is_defined(context, e)
               : pav_context_has_signs(context, pav_unmark(context->pool, e), signs);
}

/* The sum from the known one, and the terms that only one of them has. */
static const pav_expr *from_neighbour(pav_unknowns *u, const pav_expr *mark,
                                      const pav_expr *known) {
    pav_context *context = u->context;
    pav_pool *pool = context->pool;
    pav_sum_series ours = pav_marked_series(mark), its = pav_marked_series(known);
    bool product = pav_sequence_of(mark)->kind == PAV_NODE_PRODUCT;
    long earlier = 0, later = 0;
    if (!pav_term_gap(context, &earlier, its.low, ours.low) ||
        !pav_term_gap(context, &later, ours.high, its.high))
        return NULL;
    const pav_expr *value = g_hash_table_lookup(u->values, known);
    const pav_expr *firsts[] = {earlier > 0 ? ours.low : its.low,
                                pav_term_plus(pool, later > 0 ? its.high : ours.high, 1)};
    for (int i = 0; i < 2; i++) {
        long count = i ? later : earlier;
        const pav_sum_series *range = i ? &its : &ours;
        const pav_expr *terms = pav_series_write_out(pool, &ours, product, firsts[i], labs(count));
        const pav_expr *span =
            pav_term_plus(pool, pav_term_of(pool, range->high, '-', range->low), 1);
        if (span && !keeps_to(context, span, PAV_NONNEGATIVE))
            return NULL;
        value =
            pav_term_of(pool, value, (product ? "/*" : "-+")[count > 0], pav_unknowns_in(u, terms));
    }
    return pav_term_guarded(context, value);
}

static const pav_expr *new_series(pav_unknowns *u, const pav_expr *mark) {
    pav_context *context = u->context;
    pav_sum_series series = pav_marked_series(mark);
    bool product = pav_sequence_of(mark)->kind == PAV_NODE_PRODUCT;
    g_autoptr(pav_context) inside = pav_series_context(context, &series);
    g_auto(pav_unknowns) inner;
    pav_unknowns_init(&inner, inside);
    inner.assumed = u->assumed, inner.least = u->least, inner.signs = u->signs;
    const pav_expr *term = pav_unknowns_in(&inner, series.term);
    size_t i = 0;
    while (i < G_N_ELEMENTS(tried_signs) && !keeps_to(inside, term, tried_signs[i]))
        i++;
    const pav_expr *span = pav_term_of(context->pool, series.high, '-', series.low);
    if (i == G_N_ELEMENTS(tried_signs) || (span ? !keeps_to(context, span, PAV_ANY_SIGN) : product))
        return NULL;
    pav_signs signs = tried_signs[i];
    if (product && signs == PAV_NONPOSITIVE)
        signs = PAV_ANY_SIGN;
    if (!product && span && !keeps_to(context, span, PAV_NONNEGATIVE))
        signs |= PAV_ZERO;
    const pav_expr *value = unknown(context->pool, signs);
    if (u->compares && !product && term == series.term)
        pav_assume_bounds(context, &series, value);
    const pav_expr *fate = span ? NULL : pav_series_solve(context, &series, PAV_FATE_OF, NULL);
    return span ? value : fate ? where(context, fate, PAV_ZERO, value) : NULL;
}

static const pav_expr *of_series(pav_unknowns *u, const pav_expr *mark) {
    pav_sum_series series = pav_marked_series(mark);
    pav_summing_goal goal =
        pav_sequence_of(mark)->kind == PAV_NODE_SUM ? PAV_SUM_OF : PAV_PRODUCT_OF;
    pav_pool *pool = u->context->pool;
    long span = 0;
    if (series.high && pav_term_gap(u->context, &span, series.high, series.low)) {
        const pav_expr *all =
            pav_series_write_out(pool, &series, goal == PAV_PRODUCT_OF, series.low, span + 1);
        all = pav_expr_provided(pool, all, pav_term_of(pool, series.low, '+', series.high));
        return pav_term_guarded(u->context, pav_unknowns_in(u, all));
    }
    const pav_expr *value = NULL;
    if (u->variable && !pav_expr_uses(mark, u->variable))
        value = pav_series_solve(u->context, &series, goal, NULL);
    for (guint i = 0; i < u->instances->len && !value; i++) {
        const pav_expr *known = u->instances->pdata[i];
        if (known->function == mark->function && known->a == mark->a)
            value = from_neighbour(u, mark, known);
    }
    if (!value && (value = new_series(u, mark)))
        g_ptr_array_add(u->instances, (void *)mark);
    return value;
}

/* By induction: whether the calls from `least` on are defined, and have those signs. */
static bool descends(pav_unknowns *u, const pav_expr *call, size_t position, const pav_expr *least,
                     pav_signs signs) {
    pav_pool *pool = u->context->pool;
    const pav_expr *at = pav_context_variable(u->context, "argument", true);
    g_autoptr(pav_context) context =
        pav_context_within(u->context, pav_expr_compare(pool, at, PAV_NONNEGATIVE, least));
    g_auto(pav_unknowns) inner;
    pav_unknowns_init(&inner, context);
    inner.assumed = pav_recursion_with(pool, call, position, at), inner.least = least,
    inner.signs = signs;
    return keeps_to(context, pav_unknowns_in(&inner, pav_recursion_step(pool, inner.assumed)),
                    signs);
}

/* A call that differs from ours in the descending argument alone, by that much. */
static bool is_kin(pav_unknowns *u, long *gap, const pav_expr *call, const pav_expr *other) {
    size_t position = (size_t)pav_recursion_position(pav_sequence_of(call));
    const pav_expr *argument = pav_operand(other, position);
    return call->function == other->function &&
           pav_recursion_with(u->context->pool, call, position, argument) == other &&
           (!gap || pav_term_gap(u->context, gap, pav_operand(call, position), argument));
}

static const pav_expr *new_call(pav_unknowns *u, const pav_expr *call, size_t position) {
    pav_context *context = u->context;
    pav_pool *pool = context->pool;
    const pav_expr *argument = pav_operand(call, position), *least = u->least;
    pav_signs signs = 0;
    bool is_assumed = u->assumed && is_kin(u, NULL, call, u->assumed);
    for (long base = LEAST_BASE; base <= GREATEST_BASE && !signs && !is_assumed; base++)
        for (size_t i = 0; i < G_N_ELEMENTS(tried_signs) && !signs; i++)
            if (descends(u, call, position, least = pav_expr_integer(pool, base), tried_signs[i]))
                signs = tried_signs[i];
    if (!is_assumed && !signs)
        return NULL;
    const pav_expr *value = unknown(pool, is_assumed ? u->signs : signs);
    if (is_assumed)
        value = where(context, pav_term_of(pool, pav_operand(u->assumed, position), '-', argument),
                      PAV_POSITIVE, value);
    return where(context, pav_term_of(pool, argument, '-', least), PAV_NONNEGATIVE, value);
}

static const pav_expr *of_call(pav_unknowns *u, const pav_expr *call) {
    const pav_sequence *recursion = pav_sequence_of(call);
    int position = pav_recursion_position(recursion);
    if (position < 0 || (pav_operand(call, (size_t)position)->value && !u->assumed))
        return pav_term_guarded(u->context, pav_recursion_unfold(u->context, call));
    for (size_t i = 0; i < recursion->count; i++)
        if (!pav_term_is_defined(u->context, pav_operand(call, i)))
            return NULL;
    long gap = 0;
    for (guint i = 0; i < u->instances->len; i++)
        if (is_kin(u, &gap, call, u->instances->pdata[i]) && gap == 0)
            return g_hash_table_lookup(u->values, u->instances->pdata[i]);
    const pav_expr *value = new_call(u, call, (size_t)position);
    if (value)
        g_ptr_array_add(u->instances, (void *)call);
    return value;
}

static const pav_expr *in_operands(pav_unknowns *u, const pav_expr *e) {
    pav_expr shape = *e;
    const pav_expr **operands[] = {&shape.a, &shape.b, &shape.c, &shape.d};
    for (int i = 0; i < 4 && *operands[i]; i++)
        *operands[i] = pav_unknowns_in(u, *operands[i]);
    return pav_expr_make(u->context->pool, shape);
}

const pav_expr *pav_unknowns_in(pav_unknowns *u, const pav_expr *e) {
    const pav_expr *value = e->total ? e : g_hash_table_lookup(u->values, e);
    if (value)
        return value;
    const pav_sequence *sequence = pav_sequence_of(e);
    if (!sequence)
        value = in_operands(u, e);
    else if (u->instances->len < MAX_INSTANCES && pav_context_spend(u->context, 20000))
        value = (sequence->kind == PAV_NODE_RECURSION ? of_call : of_series)(u, e);
    value = value ? value : pav_expr_failure(u->context->pool, PAV_UNABLE);
    g_hash_table_insert(u->values, (void *)e, (void *)value);
    return value;
}

/* Whether a call has been met that is as low as all those in the formula for this one. */
static bool stays_among_known(pav_unknowns *u, const pav_expr *call, const pav_expr *formula) {
    g_autoptr(GPtrArray) calls = pav_sequence_marks(formula);
    for (guint i = 0; i < calls->len; i++) {
        const pav_expr *inner = calls->pdata[i];
        bool stays = inner->function != call->function;
        long gap = 0;
        for (guint j = 0; j < u->instances->len && !stays; j++)
            stays = is_kin(u, &gap, inner, u->instances->pdata[j]) && gap >= 0;
        if (!stays)
            return false;
    }
    return true;
}

void pav_unknowns_relate(pav_unknowns *u) {
    pav_pool *pool = u->context->pool;
    guint eager = u->compares ? u->instances->len : 0;
    for (guint i = 0; i < u->instances->len; i++) {
        const pav_expr *call = u->instances->pdata[i];
        const pav_expr *formula =
            pav_sequence_of(call)->formula ? pav_recursion_step(pool, call) : NULL;
        if (!formula || (i >= eager && !stays_among_known(u, call, formula)))
            continue;
        const pav_expr *value = pav_term_guarded(u->context, pav_unknowns_in(u, formula));
        pav_context_assume(
            u->context,
            pav_unmark(pool, pav_expr_compare(pool, pav_unknowns_in(u, call), PAV_ZERO, value)));
    }
}

/* Gives what `zero` = 0 makes of the unknown that it sets `*which` to; or NULL. */
static const pav_expr *solved(pav_context *context, const pav_expr **which, const pav_expr *zero) {
    g_auto(pav_summing) s;
    pav_summing_init(&s, context,
                     &(pav_sum_series){.index = pav_context_variable(context, "index", true)});
    const pav_ratfun *value =
        pav_term_is_defined(context, zero) ? pav_summing_read(&s, zero) : NULL;
    value = value ? pav_value_poly(&s.algebra, value->num) : NULL;
    for (int slot = 1; value && slot < s.atom_count; slot++) {
        *which = s.atoms[slot].term;
        if (!(*which)->variable || strcmp((*which)->variable->name, unknown_name) != 0 ||
            pav_summing_degree(&s, value, slot) != 1)
            continue;
        const pav_ratfun *slope = pav_summing_coefficient(&s, value, slot, 1);
        const pav_expr *root =
            pav_summing_write(&s, pav_calc(&s, pav_value_slot(&s.algebra, slot), '-',
                                           pav_calc(&s, value, '/', slope)));
        if (root && !pav_expr_uses(root, *which) &&
            pav_summing_sign(&s, slope, PAV_NONZERO) == PAV_YES)
            return root;
    }
    return NULL;
}

const pav_expr *pav_unknowns_eliminate(pav_unknowns *u, const pav_expr *e, guint first) {
    pav_pool *pool = u->context->pool;
    g_autoptr(GPtrArray) all = g_ptr_array_copy(u->context->assumptions, NULL, NULL);
    for (guint i = first; i < all->len; i++) {
        const pav_expr *equation = all->pdata[i], *which = NULL;
        const pav_expr *root =
            equation->op == PAV_OP_COMPARE && equation->signs == PAV_ZERO
                ? solved(u->context, &which, pav_term_of(pool, equation->a, '-', equation->b))
                : NULL;
        for (guint j = i + 1; root && j < all->len; j++)
            all->pdata[j] = (void *)pav_term_with(pool, all->pdata[j], which, root);
        e = root ? pav_term_with(pool, e, which, root) : e;
    }
    return e;
}
