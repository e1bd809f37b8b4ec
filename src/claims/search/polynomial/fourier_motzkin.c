/* Fourier and Motzkin's elimination: a slot that all facts are linear in has a value just where
 * each of its lower bounds is below each of its upper bounds. */
#include "claims/search/cases/moves.h"

enum { MAX_PAIRS = 64 };

static void add_limit(GArray *limits, const pav_ratfun *at, bool open) {
    pav_end added = {at, open};
    g_array_append_val(limits, added);
}

/* Collects the lower and the upper bounds. False unless every fact on the slot is such a bound, or
 * only says that something is not zero. */
static bool find_limits(pav_case *c, int slot, GArray *lower, GArray *upper) {
    for (guint i = 0; i < c->facts->len; i++) {
        pav_sign_fact fact = *pav_case_fact(c, i);
        pav_signs signs = pav_fact_signs(&fact);
        if (!(fact.poly->slots & pav_slot(slot)) || !pav_fact_is_active(&fact) ||
            signs == PAV_NONZERO)
            continue;
        if (signs == PAV_ZERO || pav_poly_degree(c->algebra, fact.poly, slot) > 1)
            return false;
        pav_signs slope = pav_case_signs(c, pav_poly_coefficient(c->algebra, fact.poly, slot, 1));
        if (slope != PAV_POSITIVE && slope != PAV_NEGATIVE)
            return false;
        add_limit(slope & signs ? lower : upper, pav_poly_zero(c->algebra, fact.poly, slot),
                  !(signs & PAV_ZERO));
    }
    const pav_range *range = &c->box[slot];
    if (range->low)
        add_limit(lower, pav_value_rational(c->algebra, range->low), range->low_open);
    if (range->high)
        add_limit(upper, pav_value_rational(c->algebra, range->high), range->high_open);
    return true;
}

static guint count_pairs(pav_case *c, int slot) {
    g_autoptr(GArray) lower = g_array_new(FALSE, FALSE, sizeof(pav_end));
    g_autoptr(GArray) upper = g_array_new(FALSE, FALSE, sizeof(pav_end));
    return find_limits(c, slot, lower, upper) ? lower->len * upper->len : G_MAXUINT;
}

static void eliminate(pav_case *c, int slot) {
    g_autoptr(GArray) lower = g_array_new(FALSE, FALSE, sizeof(pav_end));
    g_autoptr(GArray) upper = g_array_new(FALSE, FALSE, sizeof(pav_end));
    find_limits(c, slot, lower, upper);
    pav_case_forget_slot(c, slot);
    for (guint i = 0; i < upper->len; i++)
        for (guint j = 0; j < lower->len; j++)
            pav_case_assume_ordered(c, g_array_index(lower, pav_end, j),
                                    g_array_index(upper, pav_end, i));
}

int pav_case_eliminable_slot(pav_case *c, pav_slots group) {
    int best = -1;
    guint fewest = MAX_PAIRS;
    PAV_EACH_SLOT(x, group) {
        guint pairs = count_pairs(c, x);
        if (pairs < fewest) {
            best = x;
            fewest = pairs;
        }
    }
    return best;
}

pav_search_result pav_search_by_elimination(pav_case *c) {
    int slot = pav_case_eliminable_slot(c, pav_case_main_group(c));
    if (slot < 0)
        return PAV_OPEN;
    eliminate(c, slot);
    c->eliminated = true;
    return pav_search_case(c);
}
