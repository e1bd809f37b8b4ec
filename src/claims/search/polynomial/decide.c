/* Chooses the move for a case that is all signs of polynomials. */
#include "claims/search/cases/moves.h"

#include "claims/search/analytic/atoms.h"

pav_slots pav_case_linked_slots(const pav_case *c, pav_slots slots) {
    for (pav_slots before = 0; before != slots;) {
        before = slots;
        for (guint i = 0; i < c->facts->len; i++) {
            const pav_sign_fact *fact = pav_case_fact(c, i);
            if (pav_fact_is_active(fact) && (fact->poly->slots & slots))
                slots |= fact->poly->slots;
        }
    }
    return slots;
}

/* Equations weigh more, since they are the likeliest to leave no point. */
static slong weight(const pav_case *c, pav_slots group) {
    slong terms = 0;
    for (guint i = 0; i < c->facts->len; i++) {
        const pav_sign_fact *fact = pav_case_fact(c, i);
        if (pav_fact_is_active(fact) && (fact->poly->slots & group))
            terms += fact->poly->p->length * (pav_fact_signs(fact) == PAV_ZERO ? 8 : 1);
    }
    return terms;
}

pav_slots pav_case_main_group(const pav_case *c) {
    pav_slots best = 0, seen = pav_case_pinned_slots(c);
    PAV_EACH_SLOT(x, pav_case_free_slots(c)) {
        if (seen & pav_slot(x))
            continue;
        pav_slots group = pav_case_linked_slots(c, pav_slot(x));
        seen |= group;
        if (weight(c, group) > weight(c, best))
            best = group;
    }
    return best;
}

/* Poses a question on a factor of the first constraint, or of the first that is an equation. */
static bool ask_about_constraint(pav_case *c, bool equation) {
    for (guint i = 0; i < c->constraints->len && !c->question; i++) {
        pav_constraint constraint = g_array_index(c->constraints, pav_constraint, i);
        if (!equation || constraint.signs == PAV_ZERO)
            pav_case_ask_product(c, constraint.product, constraint.signs);
    }
    return c->question != NULL;
}

/* Factors a fact that was left whole. False if none comes apart. */
static bool factor_a_fact(pav_case *c) {
    for (guint i = 0; i < c->facts->len; i++) {
        pav_sign_fact fact = *pav_case_fact(c, i);
        if (!pav_fact_is_active(&fact) || pav_poly_is_irreducible(fact.poly))
            continue;
        const pav_product *product = pav_product_of(c->algebra, fact.poly->p);
        if (product->powers[0].base != fact.poly) {
            pav_case_forget(c, fact.poly);
            pav_case_assume_product(c, product, pav_fact_signs(&fact));
            return true;
        }
    }
    return false;
}

enum { MAX_TIGHTENED = 8 }; /* each can lead to another, without end */

/* A polynomial in integers that is positive is at least 1. */
static bool tighten_a_fact(pav_case *c) {
    for (guint i = 0; i < c->facts->len && !c->relaxed; i++) {
        pav_sign_fact fact = *pav_case_fact(c, i);
        pav_signs sign = pav_fact_signs(&fact);
        if (!pav_fact_is_active(&fact) || (fact.poly->slots & ~c->integers) ||
            pav_slot_count(fact.poly->slots) < 2 ||
            (sign != PAV_POSITIVE && sign != PAV_NEGATIVE) || c->tightened > MAX_TIGHTENED)
            continue;
        c->tightened++;
        const pav_ratfun *margin = pav_value_integer(c->algebra, sign == PAV_POSITIVE ? 1 : -1);
        pav_case_forget(c, fact.poly);
        pav_case_assume(
            c, pav_value_of(c->algebra, pav_value_poly(c->algebra, fact.poly->p), '-', margin),
            sign | PAV_ZERO);
        return true;
    }
    return false;
}

static pav_search_result search_group(pav_case *c, pav_slots group) {
    if (pav_slot_count(group) == 1 || c->search->query->guesses)
        return pav_search_cells(c);
    pav_search_result result = PAV_OPEN;
    if (pav_slot_count(group) > 2 && pav_case_eliminable_slot(c, group) >= 0) {
        if (c->eliminated)
            return pav_search_by_elimination(c);
        result = pav_search_within(c, pav_search_by_elimination, c->algebra->ring.work / 16);
    }
    return result == PAV_OPEN ? pav_search_race(c, pav_search_subdivide, pav_search_cells) : result;
}

pav_search_result pav_search_decide(pav_case *c) {
    pav_case_examine_pinned(c);
    if (c->empty)
        return PAV_NO_POINT;
    if (factor_a_fact(c) || tighten_a_fact(c))
        return pav_search_case(c);
    pav_search_result result = PAV_OPEN;
    if (ask_about_constraint(c, true))
        return pav_search_split(c);
    if (pav_search_equations(&result, c))
        return result;
    if (ask_about_constraint(c, false))
        return pav_search_split(c);
    if (c->with_atoms && !c->search->query->guesses && pav_case_state_lemmas(c))
        return pav_search_case(c);
    pav_slots group = pav_case_main_group(c);
    return group ? search_group(c, group) : pav_search_offer(c);
}
