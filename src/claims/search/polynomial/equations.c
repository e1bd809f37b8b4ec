/* Uses a case's equations: to visit a face of the box, to eliminate a slot, or to reduce facts. */
#include "claims/search/cases/moves.h"

#include "claims/search/boxes/sign.h"

#include <math.h>

static bool is_equation(const pav_sign_fact *fact) {
    return pav_fact_signs(fact) == PAV_ZERO && pav_fact_is_active(fact);
}

static bool may_vanish(pav_case *c, const pav_ratfun *value, const pav_range *box) {
    return pav_box_coefficient_signs(value->num, box, c->algebra->ring.ctx,
                                     &c->algebra->ring.work) &
           PAV_ZERO;
}

static void ask_about_end(pav_case *c, const pav_poly *bound, int slot, mpq_srcptr end) {
    const pav_ratfun *gap =
        bound ? pav_value_poly(c->algebra, bound->p) : pav_value_gap(c->algebra, slot, end);
    if (gap)
        pav_case_ask(c, gap, PAV_ZERO);
}

/* Where the bounds let `poly` vanish only on faces of their box, asks about one such face. */
static void ask_about_face(pav_case *c, const pav_poly *poly) {
    const pav_frame *frame = pav_case_frame(c);
    const pav_range *closed = frame->moved ? frame->box : c->box;
    const pav_ratfun *value = pav_frame_map(frame, c->algebra, pav_value_poly(c->algebra, poly->p));
    pav_range box[PAV_MAX_SLOTS];
    for (int x = 0; x < c->search->slot_count; x++)
        box[x] = (pav_range){closed[x].low, closed[x].high, true, true};
    if (!value || may_vanish(c, value, box))
        return;
    PAV_EACH_SLOT(x, pav_value_slots(c->algebra, value)) {
        box[x].low_open = closed[x].low_open;
        if (closed[x].low && !closed[x].low_open && may_vanish(c, value, box)) {
            ask_about_end(c, frame->lower[x], x, c->box[x].low);
            return;
        }
        box[x].high_open = closed[x].high_open;
        if (closed[x].high && !closed[x].high_open && may_vanish(c, value, box)) {
            ask_about_end(c, frame->upper[x], x, c->box[x].high);
            return;
        }
    }
}

typedef struct {
    const pav_poly *poly;
    int slot;
    double cost;
} pivot;

/* Later variables are preferred, since they are usually the unknowns and the others parameters. */
static void consider_pivots(pav_case *c, const pav_poly *poly, pivot *best) {
    PAV_EACH_SLOT(x, poly->slots & ~pav_case_pinned_slots(c)) {
        double cost = (double)poly->p->length * (pav_case_is_integer(c, x) ? 16 : 1);
        if (cost >= best->cost || pav_poly_degree(c->algebra, poly, x) != 1)
            continue;
        if (pav_case_signs(c, pav_poly_coefficient(c->algebra, poly, x, 1)) & PAV_ZERO)
            cost *= x == pav_main_slot(poly->slots) ? 2 : 4;
        if (cost < best->cost)
            *best = (pivot){poly, x, cost};
    }
}

/* a x + b = 0: either a != 0 and x = -b/a, or a = b = 0. */
static pav_search_result eliminate(pav_case *c, pivot at) {
    const pav_ratfun *a = pav_poly_coefficient(c->algebra, at.poly, at.slot, 1);
    const pav_ratfun *zero = pav_poly_zero(c->algebra, at.poly, at.slot);
    if (!zero)
        return PAV_OPEN;
    pav_case_forget(c, at.poly);
    g_autoptr(pav_case) solved = pav_case_copy(c);
    pav_case_assume(solved, a, PAV_NONZERO);
    pav_case_bind(solved, at.slot, zero);
    pav_search_result result = PAV_NO_POINT;
    if (pav_search_gather(&result, pav_search_case(solved), c) &&
        (pav_case_signs(c, a) & PAV_ZERO)) {
        pav_case_assume(c, a, PAV_ZERO);
        pav_case_assume(c, pav_poly_coefficient(c->algebra, at.poly, at.slot, 0), PAV_ZERO);
        pav_search_gather(&result, pav_search_case(c), c);
    }
    return result;
}

/* Solving a large equation makes all else larger. Where the claim has room to spare, subdivision
 * does better with the equation as it is. */
static pav_search_result subdivide_or_eliminate(pav_case *c, pivot at) {
    enum { LARGE = 16 };
    pav_search_result result = PAV_OPEN;
    if (at.poly->p->length > LARGE && pav_slot_count(at.poly->slots) > 2 &&
        !c->search->query->guesses)
        result = pav_search_within(c, pav_search_subdivide, c->algebra->ring.work / 8);
    return result == PAV_OPEN ? eliminate(c, at) : result;
}

static bool can_afford_division(pav_case *c, const pav_poly *poly, const pav_poly *by) {
    int x = pav_main_slot(by->slots);
    double steps =
        (double)(pav_poly_degree(c->algebra, poly, x) - pav_poly_degree(c->algebra, by, x) + 1);
    double dense = 1;
    PAV_EACH_SLOT(y, poly->slots | by->slots)
    dense *= 1 + (double)pav_poly_degree(c->algebra, poly, y) +
             steps * (double)pav_poly_degree(c->algebra, by, y);
    double terms = fmin(dense, (double)poly->p->length * pow((double)by->p->length, steps));
    return steps > 0 && pav_algebra_spend(c->algebra, 10 * terms * steps * (double)by->p->length);
}

/* Puts the fact's remainder, which has its sign where `by` is zero, in its place. */
static bool reduce(pav_case *c, pav_sign_fact fact, const pav_poly *by) {
    if (fact.poly == by || !pav_fact_is_active(&fact) || !can_afford_division(c, fact.poly, by))
        return false;
    const fmpz_mpoly_ctx_struct *ctx = c->algebra->ring.ctx;
    fmpz_t scale;
    fmpz_mpoly_t quotient, remainder;
    fmpz_init(scale);
    fmpz_mpoly_init(quotient, ctx);
    fmpz_mpoly_init(remainder, ctx);
    fmpz_mpoly_quasidivrem(scale, quotient, remainder, fact.poly->p, by->p, ctx);
    bool reduced = quotient->length > 0;
    if (reduced) {
        fmpz_mpoly_scalar_mul_si(remainder, remainder, fmpz_sgn(scale), ctx);
        pav_case_forget(c, fact.poly);
        pav_case_assume(c, pav_value_poly(c->algebra, remainder), pav_fact_signs(&fact));
    }
    fmpz_clear(scale);
    fmpz_mpoly_clear(quotient, ctx);
    fmpz_mpoly_clear(remainder, ctx);
    return reduced;
}

/* With one slot, root isolation does better. */
static bool reduce_one(pav_case *c) {
    for (guint i = 0; i < c->facts->len; i++)
        for (guint j = 0; is_equation(pav_case_fact(c, i)) && j < c->facts->len; j++)
            if (pav_slot_count(pav_case_fact(c, j)->poly->slots) > 1 &&
                reduce(c, *pav_case_fact(c, j), pav_case_fact(c, i)->poly))
                return true;
    return false;
}

bool pav_search_equations(pav_search_result *result, pav_case *c) {
    pivot best = {.cost = INFINITY};
    for (guint i = 0; i < c->facts->len && !c->question; i++) {
        pav_sign_fact fact = *pav_case_fact(c, i);
        if (is_equation(&fact) && fact.possible != PAV_ANY_SIGN)
            ask_about_face(c, fact.poly);
        if (is_equation(&fact) && !c->question)
            consider_pivots(c, fact.poly, &best);
    }
    if (c->question)
        *result = pav_search_split(c);
    else if (best.poly)
        *result = subdivide_or_eliminate(c, best);
    else if (pav_search_system(result, c))
        return true;
    else if (reduce_one(c))
        *result = pav_search_case(c);
    else
        return false;
    return true;
}
