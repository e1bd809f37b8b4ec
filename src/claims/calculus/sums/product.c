/* The product of a term that has no choices left, factor by factor. */
#include "claims/calculus/sums/summing.h"

/* Of k + shift over a finite range. */
static const pav_expr *of_linear(pav_summing *s, const pav_ratfun *shift, const pav_expr *count) {
    pav_pool *pool = s->pool;
    const pav_ratfun *first = pav_calc(s, pav_summing_read(s, s->series.low), '+', shift);
    const pav_expr *start = pav_summing_write(s, first);
    if (!pav_summing_shows(s, start, PAV_POSITIVE))
        return start ? pav_marked_term(pool, &pav_rising_mark, start, count) : NULL;
    return pav_term_of(pool,
                       pav_term_call(pool, "Gamma", pav_term_of(pool, start, '+', count), NULL),
                       '/', pav_term_call(pool, "Gamma", start, NULL));
}

static const pav_expr *of_finite(pav_summing *s, const pav_linear_factors *f) {
    pav_pool *pool = s->pool;
    const pav_expr *count =
        pav_term_plus(pool, pav_term_of(pool, s->series.high, '-', s->series.low), 1);
    const pav_expr *scale = pav_summing_write(s, f->scale);
    const pav_expr *all =
        pav_expr_is(scale, 1) ? scale : pav_expr_binary(pool, PAV_OP_POW, scale, count);
    for (int i = 0; i < f->uppers; i++)
        all = pav_term_of(pool, all, '*', of_linear(s, f->upper[i], count));
    for (int i = 0; i < f->lowers; i++)
        all = pav_term_of(pool, all, '/', of_linear(s, f->lower[i], count));
    return all;
}

/* Factors that are 1 + O(1/k^2) leave a quotient of Gamma functions, by Euler's limit for them. */
static const pav_expr *of_infinite(pav_summing *s, const pav_linear_factors *f) {
    const pav_ratfun *drift = pav_whole(s, 0), *low = pav_summing_read(s, s->series.low);
    const pav_expr *all = pav_expr_integer(s->pool, 1);
    if (f->uppers != f->lowers || !pav_is_zero(pav_plus_whole(s, f->scale, -1)))
        return NULL;
    for (int i = 0; i < 2 * f->uppers; i++) {
        const pav_ratfun *shift = (i % 2 ? f->upper : f->lower)[i / 2];
        const pav_expr *start = pav_summing_write(s, pav_calc(s, low, '+', shift));
        drift = pav_calc(s, drift, i % 2 ? '+' : '-', shift);
        all = pav_term_of(s->pool, all, i % 2 ? '/' : '*',
                          pav_term_call(s->pool, "Gamma", start, NULL));
    }
    return pav_summing_sign(s, drift, PAV_ZERO) == PAV_YES ? all : NULL;
}

static const pav_expr *of_rational(pav_summing *s, const pav_ratfun *rational);

/* Takes out the factor run(k + 1)/run(k). */
static const pav_expr *by_telescoping(pav_summing *s, const pav_ratfun *rational,
                                      const pav_ratfun *run) {
    const pav_ratfun *next = pav_shifted(s, run, 1);
    const pav_expr *ends =
        pav_term_of(s->pool, pav_at_index(s, pav_summing_write(s, next), s->series.high), '/',
                    pav_at_index(s, pav_summing_write(s, run), s->series.low));
    pav_context_cite(s->outside, "telescoping", NULL);
    return pav_term_of(s->pool, ends, '*',
                       of_rational(s, pav_calc(s, rational, '*', pav_calc(s, run, '/', next))));
}

static const pav_expr *of_rational(pav_summing *s, const pav_ratfun *rational) {
    pav_linear_factors factors;
    if (rational && s->series.high) {
        const pav_ratfun *run = pav_hidden_factor(s, rational), *one = pav_whole(s, 1);
        run = run ? run
                  : pav_calc(s, one, '/', pav_hidden_factor(s, pav_calc(s, one, '/', rational)));
        if (run)
            return by_telescoping(s, rational, run);
    }
    if (!pav_summing_factor(s, &factors, rational))
        return NULL;
    if (factors.uppers + factors.lowers)
        pav_context_cite(s->outside, "the ratio of terms", NULL);
    return (s->series.high ? of_finite : of_infinite)(s, &factors);
}

/* Of the moving atom in that slot. */
static const pav_expr *of_atom(pav_summing *s, int slot) {
    const pav_summing_atom *atom = &s->atoms[slot];
    const pav_expr *e = atom->term;
    pav_sum_series inner = s->series;
    pav_expr shape = *e;
    const pav_expr **moving =
        e->op == PAV_OP_POW && pav_is_fixed(s, atom->operands[0]) ? &shape.b : &shape.a;
    bool adds = e->op == PAV_OP_EXP || moving == &shape.b;
    bool multiplies =
        e->op == PAV_OP_SQRT || (e->op == PAV_OP_POW && pav_is_fixed(s, atom->operands[1]));
    if (!adds && !multiplies)
        return pav_by_fact(
            s, &(pav_sum_term){.core = e, .rational = pav_value_slot(&s->algebra, slot)},
            s->series.low);
    if (e->op == PAV_OP_POW && !(e->b->whole && inner.high) &&
        !pav_summing_shows(s, e->a, PAV_POSITIVE))
        return NULL;
    inner.term = *moving;
    *moving = pav_series_solve(s->outside, &inner, adds ? PAV_SUM_OF : PAV_PRODUCT_OF, s->attempts);
    return *moving ? pav_expr_make(s->pool, shape) : NULL;
}

const pav_expr *pav_summing_product(pav_summing *s, const pav_expr *term) {
    const pav_ratfun *value = pav_summing_read(s, term);
    if (!value || pav_is_zero(value))
        return value && s->series.high ? pav_expr_integer(s->pool, 0) : NULL;
    const pav_expr *all = pav_expr_integer(s->pool, 1);
    pav_slots atoms = pav_value_slots(&s->algebra, value) & s->moving & ~pav_slot(0);
    const pav_expr *whole =
        atoms ? NULL
              : pav_by_fact(s, &(pav_sum_term){.core = term, .rational = value}, s->series.low);
    if (whole)
        return pav_summing_result(s, whole);
    PAV_EACH_SLOT(slot, atoms) {
        long power = pav_summing_degree(s, value, slot) -
                     fmpz_mpoly_degree_si(value->den, slot, s->algebra.ring.ctx);
        value = pav_calc(s, value, '/',
                         pav_value_power(&s->algebra, pav_value_slot(&s->algebra, slot), power));
        const pav_expr *factor = value && !(pav_value_slots(&s->algebra, value) & pav_slot(slot))
                                     ? of_atom(s, slot)
                                     : NULL;
        if (!factor)
            return NULL;
        all = pav_term_of(
            s->pool, all, '*',
            pav_expr_binary(s->pool, PAV_OP_POW, factor, pav_expr_integer(s->pool, power)));
    }
    return pav_summing_result(s, pav_term_of(s->pool, all, '*', of_rational(s, value)));
}
