/* Convergence from the ratio of neighbouring terms: the ratio test, then Gauss's and Leibniz's. */
#include "claims/calculus/sums/summing.h"

/* The terms are about a constant times k!^order base^k k^power. */
typedef struct {
    long order;
    const pav_ratfun *base, *power;
    const pav_ratfun *lead; /* of the rational part, which may turn out smaller where this is 0 */
} growth;

/* Sets the degree, and gives the leading coefficient. `next` is the one after it, over that. */
static const pav_ratfun *leading(pav_summing *s, const fmpz_mpoly_t p, long *degree,
                                 const pav_ratfun **next) {
    const pav_ratfun *value = pav_value_poly(&s->algebra, p);
    *degree = pav_summing_degree(s, value, 0);
    const pav_ratfun *lead = pav_summing_coefficient(s, value, 0, *degree);
    *next = pav_calc(s, pav_summing_coefficient(s, value, 0, *degree - 1), '/', lead);
    return lead;
}

static bool has(pav_summing *s, const pav_ratfun *value, pav_signs signs) {
    return pav_summing_sign(s, value, signs) == PAV_YES;
}

static bool measure(pav_summing *s, growth *g, const pav_sum_term *piece) {
    const fmpz_mpoly_struct *parts[] = {piece->ratio->num, piece->ratio->den, piece->rational->num,
                                        piece->rational->den};
    const pav_ratfun *leads[4], *next[4];
    long degrees[4];
    for (int i = 0; i < 4; i++) {
        leads[i] = leading(s, parts[i], &degrees[i], &next[i]);
        if (i != 2 && !has(s, leads[i], PAV_NONZERO))
            return false;
    }
    *g = (growth){degrees[0] - degrees[1], pav_calc(s, leads[0], '/', leads[1]),
                  pav_plus_whole(s, pav_calc(s, next[0], '-', next[1]), degrees[2] - degrees[3]),
                  pav_calc(s, leads[2], '/', leads[3])};
    if (piece->shift)
        g->power = pav_calc(s, g->power, '+', piece->exponent);
    for (int i = 0; i < piece->opaque_count; i++) {
        const pav_function *f = s->atoms[piece->opaque[i].slot].term->function;
        if (!f || piece->opaque[i].power < 0 || !(f->values.least < f->values.greatest) ||
            !isfinite(f->values.greatest - f->values.least))
            return false;
    }
    return true;
}

/* Whether it is small enough: on the unit circle, whether the power is below the bound for that
 * base. */
static pav_sum_answer is_small(pav_summing *s, const growth *g, long at_one, long at_minus_one) {
    if (g->order)
        return g->order < 0 ? PAV_YES : PAV_NO;
    for (long side = 1; side >= -1; side -= 2) {
        const pav_ratfun *gap = pav_plus_whole(s, g->base, -side);
        pav_sum_answer inside = pav_summing_sign(s, gap, side > 0 ? PAV_NEGATIVE : PAV_POSITIVE);
        if (inside == PAV_YES)
            continue;
        pav_sum_answer on_edge = inside == PAV_NO ? pav_summing_sign(s, gap, PAV_ZERO) : PAV_MAYBE;
        if (on_edge != PAV_YES)
            return on_edge;
        return pav_summing_sign(s, pav_plus_whole(s, g->power, side > 0 ? -at_one : -at_minus_one),
                                PAV_NEGATIVE);
    }
    return PAV_YES;
}

static pav_fate divergence(pav_summing *s, const pav_sum_term *piece, const growth *g) {
    if (piece->opaque_count || piece->may_vanish || !has(s, g->lead, PAV_NONZERO))
        return PAV_FATE_UNKNOWN;
    if (s->goal != PAV_FATE_OF)
        return PAV_DIVERGES;
    pav_sum_answer alternates = pav_summing_sign(s, g->base, PAV_NEGATIVE);
    if (alternates != PAV_NO)
        return alternates == PAV_YES ? PAV_WANDERS : PAV_FATE_UNKNOWN;
    bool is_up = pav_summing_shows(s, piece->core, PAV_POSITIVE);
    if (!is_up && !pav_summing_shows(s, piece->core, PAV_NEGATIVE))
        return PAV_DIVERGES;
    pav_sum_answer rises = pav_summing_sign(s, g->lead, is_up ? PAV_POSITIVE : PAV_NEGATIVE);
    return rises == PAV_MAYBE ? PAV_FATE_UNKNOWN : rises == PAV_YES ? PAV_RISES : PAV_FALLS;
}

static pav_fate fate_of(pav_summing *s, const pav_sum_term *piece) {
    growth g;
    pav_sum_answer converges =
        measure(s, &g, piece) ? is_small(s, &g, -1, piece->opaque_count ? -1 : 0) : PAV_MAYBE;
    return converges == PAV_YES  ? PAV_CONVERGES
           : converges == PAV_NO ? divergence(s, piece, &g)
                                 : PAV_FATE_UNKNOWN;
}

pav_fate pav_summands_fate(pav_summing *s, const GArray *pieces) {
    pav_fate all = PAV_CONVERGES;
    for (guint i = 0; i < pieces->len && all != PAV_FATE_UNKNOWN; i++) {
        pav_fate own = fate_of(s, &g_array_index(pieces, pav_sum_term, i));
        if (all == PAV_CONVERGES)
            all = own;
        else if (own != PAV_CONVERGES && (own != all || own > PAV_RISES))
            all = PAV_FATE_UNKNOWN;
    }
    return all;
}

bool pav_summand_vanishes(pav_summing *s, const pav_sum_term *piece) {
    growth g;
    return pav_is_zero(piece->rational) ||
           (measure(s, &g, piece) && is_small(s, &g, 0, 0) == PAV_YES);
}
