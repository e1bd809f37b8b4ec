/* Reads a case's formulas into signs of polynomials, splitting where they branch. */
#include "claims/search/cases/moves.h"

#include "base/rational.h"

enum {
    SMALL_LITERAL = 16, /* nodes: bounds, and hypotheses such as q = 1 - p */
    FEW_INTEGERS = 64,  /* are tried one by one before anything else */
    MANY_INTEGERS = 100000,
    MAX_NESTING = 400, /* of cases, which bounds the stack */
    WALK_WORK = 50,
    FIRST_SHARE = 300000,
    SHARE_GROWTH = 16
};

void pav_search_used(const pav_case *c, pav_tool tool) {
    c->search->solver->heaviest = MAX(c->search->solver->heaviest, tool);
}

/* Atoms and eliminations forget too much to find points, so one open case ends their attempt. */
bool pav_search_gather(pav_search_result *result, pav_search_result part, const pav_case *c) {
    *result = MAX(*result, part);
    if (*result == PAV_OPEN)
        return c->algebra->ring.work > 0 &&
               (!(c->with_atoms || c->eliminated) || c->search->query->guesses);
    return *result == PAV_NO_POINT;
}

pav_search_result pav_search_split(pav_case *c) {
    const pav_poly *poly = g_steal_pointer(&c->question);
    pav_search_result result = PAV_NO_POINT;
    g_autoptr(pav_case) first = pav_case_copy(c);
    pav_case_assume_poly(first, poly, c->answer);
    pav_case_assume_poly(c, poly, PAV_ANY_SIGN & ~c->answer);
    if (pav_search_gather(&result, pav_search_case(first), c))
        pav_search_gather(&result, pav_search_case(c), c);
    return result;
}

pav_search_result pav_search_at(const pav_case *c, int slot, mpq_srcptr value) {
    g_autoptr(pav_case) part = pav_case_copy(c);
    pav_case_bind(part, slot, pav_value_rational(c->algebra, value));
    return pav_search_case(part);
}

pav_search_result pav_search_within(const pav_case *c, pav_move *move, int64_t share) {
    int64_t *work = &c->algebra->ring.work, kept = *work - share;
    pav_tool heaviest = c->search->solver->heaviest;
    *work = share;
    g_autoptr(pav_case) copy = pav_case_copy(c);
    pav_search_result result = move(copy);
    c->algebra->refused |= *work <= 0;
    *work += kept;
    if (result == PAV_OPEN)
        c->search->solver->heaviest = heaviest;
    return result;
}

/* A move that ends open with nothing refused would do no better with more work. */
pav_search_result pav_search_race(const pav_case *c, pav_move *first, pav_move *second) {
    pav_algebra *algebra = c->algebra;
    pav_move *moves[] = {first, second};
    bool hopeful[] = {true, true}, last = false, refused = algebra->refused;
    pav_search_result result = PAV_OPEN;
    for (int64_t share = FIRST_SHARE; !last && result == PAV_OPEN; share *= SHARE_GROWTH) {
        last = 4 * share >= algebra->ring.work;
        for (int i = 0; i < 2 && result == PAV_OPEN && algebra->ring.work > 0; i++) {
            int64_t rest = algebra->ring.work / (i == 0 && hopeful[1] ? 2 : 1);
            algebra->refused = false;
            if (hopeful[i])
                result = pav_search_within(c, moves[i], last ? rest - rest / 4 : share);
            hopeful[i] = algebra->refused;
        }
    }
    algebra->refused = refused || (result == PAV_OPEN && (hopeful[0] || hopeful[1]));
    return result;
}

/* The smallest pending formula of that kind, and of at most that size; or -1. */
static int smallest_pending(pav_case *c, pav_op op, unsigned size) {
    int found = -1;
    pav_algebra_charge(c->algebra, 10 * (int64_t)c->pending->len);
    for (guint i = c->pending->len; i-- > 0;) {
        const pav_expr *e = c->pending->pdata[i];
        pav_shape shape = pav_search_shape(c->search, e);
        if (e->op == op && shape.size <= size &&
            (op == PAV_OP_OR || c->with_atoms || !shape.analytic)) {
            found = (int)i;
            size = shape.size;
        }
    }
    return found;
}

/* False if there is no such literal. */
static bool read_literal(pav_case *c, unsigned size) {
    int index = smallest_pending(c, PAV_OP_COMPARE, size);
    if (index < 0)
        return false;
    const pav_expr *literal = c->pending->pdata[index];
    int64_t *work = &c->algebra->ring.work, kept = *work / 4; /* for intervals, should this fail */
    *work -= kept;
    const pav_product *difference = pav_case_read_difference(c, literal->a, literal->b);
    *work += kept;
    if (c->question)
        return true;
    g_ptr_array_remove_index(c->pending, (guint)index);
    pav_case_assume_product(c, difference, literal->signs);
    if (!difference)
        g_ptr_array_add(c->unread, (void *)literal);
    return true;
}

static pav_search_result search_alternatives(pav_case *c, int index) {
    pav_case_settle(c);
    if (c->empty)
        return PAV_NO_POINT;
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    pav_logic_flatten(options, g_ptr_array_remove_index(c->pending, (guint)index), PAV_OP_OR);
    const pav_guesses *guesses = c->search->query->guesses;
    guint start = guesses ? (guint)pav_random_below(guesses->random, options->len) : 0;
    pav_search_result result = PAV_NO_POINT;
    for (guint i = 0; i < options->len; i++) {
        g_autoptr(pav_case) part = pav_case_copy(c);
        pav_case_add_formula(part, options->pdata[(start + i) % options->len]);
        if (!pav_search_gather(&result, pav_search_case(part), c))
            break;
    }
    return result;
}

/* The integer among `slots` with the fewest values, if those are at most `limit`; or -1. */
static int narrowest_integer(const pav_case *c, pav_slots slots, double limit) {
    int found = -1;
    pav_scoped(mpq) width;
    mpq_init(width);
    PAV_EACH_SLOT(x, slots) {
        if (!pav_case_is_integer(c, x) || !c->box[x].low || !c->box[x].high)
            continue;
        mpq_sub(width, c->box[x].high, c->box[x].low);
        if (mpq_cmp_ui(width, (unsigned long)limit, 1) < 0) {
            found = x;
            limit = mpq_get_d(width);
        }
    }
    return found;
}

static pav_search_result enumerate(pav_case *c, int slot) {
    pav_search_used(c, PAV_BY_ENUMERATION);
    pav_search_result result = PAV_NO_POINT;
    pav_scoped(mpq) value;
    mpq_init(value);
    mpq_set(value, c->box[slot].low);
    while (mpq_cmp(value, c->box[slot].high) <= 0 &&
           pav_search_gather(&result, pav_search_at(c, slot, value), c))
        mpz_add_ui(mpq_numref(value), mpq_numref(value), 1);
    return result;
}

static pav_search_result search_with_atoms(pav_case *c) {
    c->with_atoms = true;
    return pav_search_case(c);
}

static pav_search_result search_exactly(pav_case *c) {
    if (c->search->query->by_intervals)
        return PAV_OPEN;
    pav_search_result result = pav_search_within(c, search_with_atoms, c->algebra->ring.work / 2);
    return result == PAV_OPEN ? pav_search_slopes(c) : result;
}

static pav_search_result search_by_intervals(pav_case *c) {
    g_ptr_array_extend(c->pending, c->unread, NULL, NULL);
    g_ptr_array_set_size(c->unread, 0);
    return pav_search_enclose(c);
}

/* Newton's method is for the equations that algebra does not know, or cannot afford. */
static pav_search_result solve_for_sample(pav_case *c) {
    c->algebra->refused = false;
    pav_search_result result =
        pav_search_within(c, search_with_atoms, c->algebra->ring.work / (c->pending->len ? 8 : 2));
    return result != PAV_ACCEPTED && (c->pending->len || c->algebra->refused) ? pav_search_newton(c)
                                                                              : result;
}

static pav_search_result search_rest(pav_case *c) {
    if (!c->with_atoms && c->search->query->guesses)
        return solve_for_sample(c);
    if (c->with_atoms || c->pending->len + c->unread->len == 0)
        return pav_search_decide(c);
    return pav_search_race(c, search_exactly, search_by_intervals);
}

/* The slots that decide whether an integer's value, a quotient, is whole. */
static pav_slots dividing_slots(const pav_case *c) {
    pav_slots slots = 0;
    PAV_EACH_SLOT(x, c->bound & c->integers) {
        if (!fmpz_mpoly_is_one(c->values[x]->den, c->algebra->ring.ctx))
            slots |= pav_value_slots(c->algebra, c->values[x]);
    }
    return slots;
}

/* Nothing is left to read but what is analytic, or too large. */
static pav_search_result search_leaf(pav_case *c) {
    if (c->search->query->guesses && !(pav_case_free_slots(c) & c->search->variables) &&
        !c->with_atoms)
        return pav_search_offer(c);
    pav_case_settle(c);
    if (c->empty)
        return PAV_NO_POINT;
    pav_slots slots = pav_case_pending_slots(c);
    int slot = narrowest_integer(c, slots, FEW_INTEGERS);
    if (slot >= 0)
        return enumerate(c, slot);
    slots |= pav_case_main_group(c);
    slot = narrowest_integer(c, slots || c->constraints->len ? slots : dividing_slots(c),
                             MANY_INTEGERS);
    if (slot < 0 || c->with_atoms)
        return search_rest(c);
    pav_search_result result = pav_search_within(c, search_rest, c->algebra->ring.work / 32);
    return result == PAV_OPEN ? enumerate(c, slot) : result;
}

static pav_search_result search_nested(pav_case *c) {
    const pav_query *query = c->search->query;
    bool lazy = query->guesses || query->by_intervals;
    for (;;) {
        pav_case_propagate(c);
        if (c->empty || c->algebra->ring.work <= 0)
            return c->empty ? PAV_NO_POINT : PAV_OPEN;
        if (c->question)
            return pav_search_split(c);
        if (read_literal(c, lazy ? SMALL_LITERAL : UINT_MAX))
            continue;
        int index = smallest_pending(c, PAV_OP_OR, UINT_MAX);
        if (index >= 0)
            return search_alternatives(c, index);
        bool open =
            query->guesses && (c->with_atoms || (pav_case_free_slots(c) & c->search->variables));
        if (!open || !(pav_case_guess(c) || read_literal(c, UINT_MAX)))
            return search_leaf(c);
    }
}

pav_search_result pav_search_case(pav_case *c) {
    pav_search_result result = ++c->search->nesting < MAX_NESTING ? search_nested(c) : PAV_OPEN;
    c->search->nesting--;
    return result;
}

pav_search_result pav_solver_run(pav_solver *solver, const pav_query *query, int64_t *work) {
    pav_search search;
    pav_search_init(&search, solver, query, *work);
    pav_case *c = pav_case_new(&search);
    pav_case_add_formula(c, query->formula);
    pav_search_result result = pav_search_case(c);
    /* The walks over the formula are paid for last, so that a vast one still gets a search. */
    pav_algebra_charge(&search.algebra, WALK_WORK * (int64_t)search.node_count);
    *work = search.algebra.ring.work;
    pav_case_free(c);
    pav_search_clear(&search);
    return result;
}
