/* Random values for the variables that a case's equations leave free. */
#include "claims/search/cases/moves.h"

#include "base/rational.h"
#include "claims/search/points/newton.h"

enum { FINE = 8, NEAREST_TO_END = 40 };

/* The place numerator/2^bits of the way along the range; NULL at an infinite end. */
static mpq_srcptr along(mpq_ptr out, const pav_range *range, uint64_t numerator, unsigned bits) {
    pav_scoped(mpq) u, rest;
    mpq_inits(u, rest, NULL);
    mpq_set_d(u, (double)numerator);
    mpq_div_2exp(u, u, bits);
    mpq_set_ui(rest, 1, 1);
    mpq_sub(rest, rest, u);
    if (range->low && range->high) {
        mpq_sub(out, range->high, range->low);
        mpq_mul(out, out, u);
        mpq_add(out, out, range->low);
        return out;
    }
    if ((!range->low && mpq_sgn(u) == 0) || (!range->high && mpq_sgn(rest) == 0))
        return NULL;
    mpq_set_ui(out, 0, 1);
    if (!range->high)
        mpq_div(out, u, rest);
    if (!range->low) {
        mpq_div(rest, rest, u);
        mpq_sub(out, out, rest);
    }
    if (range->low || range->high)
        mpq_add(out, out, range->low ? range->low : range->high);
    return out;
}

/* 10^-decades from a finite end, or 10^decades towards an infinite one. A range too narrow or too
 * remote for that gets a value outside it, which only wastes the draw. */
static void draw_extreme(mpq_ptr value, const pav_range *range, bool upper, long decades) {
    mpq_srcptr end = upper ? range->high : range->low;
    pav_rational_set_power_of_ten(value, end ? -decades : decades);
    if (upper == (end != NULL))
        mpq_neg(value, value);
    if (end)
        mpq_add(value, value, end);
}

/* The simplest number of a random cell. Fine draws also visit the ends and what lies next to them,
 * where most faults are. */
static void draw(mpq_ptr value, const pav_range *range, const pav_guesses *guesses) {
    uint64_t extreme = guesses->decades ? pav_random_below(guesses->random, 3) : 0;
    if (extreme) {
        draw_extreme(value, range, extreme == 2, guesses->decades);
        return;
    }
    unsigned bits = guesses->fineness;
    uint64_t kind = bits >= FINE ? pav_random_below(guesses->random, 16) : 16;
    bool upper = kind % 2;
    mpq_srcptr end = upper ? range->high : range->low;
    if (kind < 2 && end && !(upper ? range->high_open : range->low_open)) {
        mpq_set(value, end);
        return;
    }
    uint64_t cell = pav_random_below(guesses->random, (uint64_t)1 << bits);
    if (kind < 4) {
        bits = 2 + (unsigned)pav_random_below(guesses->random, NEAREST_TO_END);
        cell = upper ? ((uint64_t)1 << bits) - 2 : 1;
    }
    pav_scoped(mpq) low, high;
    mpq_inits(low, high, NULL);
    pav_range_simplest(value, &(pav_range){along(low, range, cell, bits),
                                           along(high, range, cell + 1, bits), true, true});
}

static void draw_integer(mpq_ptr value, const pav_range *range, const pav_guesses *guesses) {
    pav_scoped(mpq) past;
    mpq_init(past);
    mpq_set_ui(past, 1, 1);
    if (range->high)
        mpq_add(past, past, range->high);
    draw(value, &(pav_range){range->low, range->high ? past : NULL, false, true}, guesses);
    mpz_fdiv_q(mpq_numref(value), mpq_numref(value), mpq_denref(value));
    mpz_set_ui(mpq_denref(value), 1);
}

typedef struct {
    int count;
    pav_slots slots, alone; /* those in an equation, and those that have one to themselves */
} equations;

static void count_equation(equations *found, pav_slots slots) {
    found->count += slots != 0;
    found->slots |= slots;
    found->alone |= pav_slot_count(slots) == 1 ? slots : 0;
}

static equations equations_of(pav_case *c) {
    equations found = {0};
    for (guint i = 0; i < c->facts->len; i++)
        if (pav_fact_signs(pav_case_fact(c, i)) == PAV_ZERO)
            count_equation(&found, pav_case_fact(c, i)->poly->slots);
    for (guint i = 0; i < c->constraints->len; i++) {
        const pav_constraint *constraint = &g_array_index(c->constraints, pav_constraint, i);
        if (constraint->signs == PAV_ZERO)
            count_equation(&found, pav_product_slots(constraint->product));
    }
    for (guint i = 0; i < c->pending->len; i++) {
        const pav_expr *literal = c->pending->pdata[i];
        if (literal->signs == PAV_ZERO)
            count_equation(&found, pav_case_slots_of(c, literal));
    }
    return found;
}

/* Variables are taken in order of declaration, so that the last ones are left to be solved for. */
bool pav_case_guess(pav_case *c) {
    pav_case_settle(c);
    if (c->empty)
        return true;
    equations tied = equations_of(c);
    pav_slots slots = pav_case_free_slots(c) & c->search->variables &
                      ~(pav_slot_count(tied.slots) > tied.count ? tied.alone : tied.slots);
    if (!slots || c->algebra->ring.work <= 0)
        return false;
    int x = PAV_MAX_SLOTS - 1 - __builtin_clzll(slots);
    const pav_guesses *guesses = c->search->query->guesses;
    mpq_srcptr wish = guesses->wishes ? guesses->wishes[c->search->slot_count - 1 - x] : NULL;
    pav_scoped(mpq) value;
    mpq_init(value);
    if (!wish)
        (pav_case_is_integer(c, x) ? draw_integer : draw)(value, &c->box[x], guesses);
    pav_case_bind(c, x, pav_value_rational(c->algebra, wish ? wish : value));
    return true;
}

/* The variables without constant values are enclosed, and start at random. NULL unless they are
 * few, real, and as many as the equations that use them. */
static pav_point *starting_point(pav_case *c) {
    const pav_search *search = c->search;
    g_autoptr(pav_point) point = pav_point_origin(search->solver->statement->variable_count);
    pav_slots unknowns = 0;
    pav_scoped(mpq) start;
    mpq_init(start);
    for (size_t i = 0; i < point->count; i++) {
        int x = search->slot_count - 1 - (int)i;
        mpq_srcptr value = pav_value_constant(c->algebra, c->values[x]);
        if (!value) {
            draw(start, &c->box[x],
                 &(pav_guesses){.random = search->query->guesses->random, .fineness = FINE - 1});
            unknowns |= pav_slot(x);
            point->enclosed |= pav_slot((int)i);
        }
        pav_point_set(point, i, value ? value : start);
    }
    int count = 0;
    for (guint i = 0; i < c->equations->len; i++)
        if ((pav_search_shape(c->search, c->equations->pdata[i]).variables & unknowns) &&
            count++ < PAV_MAX_ENCLOSED)
            point->equations[count - 1] = c->equations->pdata[i];
    bool square = count == pav_slot_count(unknowns) && count <= PAV_MAX_ENCLOSED;
    return square && !(unknowns & c->integers) ? g_steal_pointer(&point) : NULL;
}

pav_search_result pav_search_newton(pav_case *c) {
    enum { STARTS = 2 };
    const pav_solver *solver = c->search->solver;
    for (int i = 0; i < STARTS && c->algebra->ring.work > 0; i++) {
        g_autoptr(pav_point) point = starting_point(c);
        if (point && pav_point_solve(point, solver->statement, solver->pool))
            return pav_search_offer_point(c, point);
        pav_algebra_charge(c->algebra, point ? point->work : 0);
    }
    return PAV_OPEN;
}
