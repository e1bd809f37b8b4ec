/* Zeilberger's algorithm: a linear relation between sums whose terms are rational multiples of one
 * another. It is found on the range of the first sum, where all the terms are defined, and the
 * further terms of the others are added as they are. */
#include "claims/calculus/sums/sequence.h"

enum { MAX_SUMS = 4 };

static bool read_term(pav_summing *s, GArray *pieces, const pav_expr *term) {
    guint before = pieces->len;
    if (!term || !pav_term_is_defined(s->inside, term) ||
        !pav_summing_split(s, pieces, pav_summing_read(s, term)) || pieces->len != before + 1)
        return false;
    const pav_sum_term *piece = &g_array_index(pieces, pav_sum_term, before);
    return piece->core == g_array_index(pieces, pav_sum_term, 0).core &&
           pav_expr_is(piece->rest, 1);
}

const pav_expr *pav_sum_by_recurrence(pav_context *context, const pav_expr *const *marks,
                                      const pav_expr *const *values, int count) {
    g_assert(count <= MAX_SUMS);
    pav_pool *pool = context->pool;
    pav_sum_series first = pav_marked_series(marks[0]);
    if (!first.low ||
        (first.high && !pav_context_has_signs(
                           context, pav_unmark(pool, pav_term_of(pool, first.high, '-', first.low)),
                           PAV_NONNEGATIVE)))
        return NULL;
    g_auto(pav_summing) s;
    pav_summing_init(&s, context, &first);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(pav_sum_term));
    const pav_expr *further[MAX_SUMS], *cut = NULL;
    const pav_ratfun *rationals[MAX_SUMS], *weights[MAX_SUMS];
    for (int i = 0; i < count; i++) {
        pav_sum_series series = pav_marked_series(marks[i]);
        long longer = 0;
        if (series.low != first.low || !pav_term_gap(context, &longer, series.high, first.high) ||
            longer < 0 || !read_term(&s, pieces, pav_summing_settle(&s, series.term, &cut)))
            return NULL;
        rationals[i] = g_array_index(pieces, pav_sum_term, i).rational;
        further[i] =
            pav_series_write_out(pool, &series, false, pav_term_plus(pool, first.high, 1), longer);
    }
    const pav_expr *last =
        pav_telescope(&s, &g_array_index(pieces, pav_sum_term, 0), rationals, weights, count);
    for (int i = 0; last && i + 1 < count; i++)
        last = pav_term_of(pool, last, '-',
                           pav_term_of(pool, pav_summing_write(&s, weights[i]), '*',
                                       pav_term_of(pool, values[i], '-', further[i])));
    if (last)
        pav_context_cite(context, "Zeilberger's algorithm", NULL);
    return pav_term_guarded(context, pav_term_of(pool, last, '+', further[count - 1]));
}
