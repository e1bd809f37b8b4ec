/* Inequalities that are tight somewhere, such as log(1 + x) >= x - x^2/2 + ..., defeat intervals.
 * But if g is zero at x = anchor and never falls as x moves away from there, then g is never
 * negative. */
#include "claims/search/cases/moves.h"

#include "claims/lower/derivative.h"

enum { MAX_DERIVATIVES = 4, MAX_SIZE = 400, FACE_WORK = 200000 };

/* The case's one pending literal says that g < 0, or that g <= 0 if `weak`. */
typedef struct {
    pav_case *c;
    pav_pool *pool;
    pav_logic *logic;
    const pav_expr *g, *x;
    int slot;
    bool weak;
    pav_signs sides; /* those that x - anchor may have */
} argument;

static pav_search_result search_instead(const pav_case *whole, const pav_expr *formula,
                                        bool algebra_only, int64_t share) {
    g_autoptr(pav_case) c = pav_case_copy(whole);
    g_ptr_array_set_size(c->pending, 0);
    pav_case_add_formula(c, formula);
    c->with_atoms = algebra_only;
    c->derivatives = algebra_only ? MAX_DERIVATIVES : c->derivatives + 1;
    return pav_search_within(c, pav_search_case, MIN(share, c->algebra->ring.work));
}

static const pav_expr *undefined(pav_logic *logic, const pav_expr *e) {
    return pav_logic_fails(logic, e, PAV_BY_ANY_CAUSE);
}

static bool moves(const argument *a, const pav_expr *e) {
    return pav_search_shape(a->c->search, e).variables & pav_slot(a->slot);
}

/* Where g may be undefined or may jump as x moves. */
static const pav_expr *broken(const argument *a) {
    const pav_expr *formula = undefined(a->logic, a->g);
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&a->g, 1);
    for (guint i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->function && !e->function->continuous && moves(a, e))
            return pav_logic_constant(a->logic, true);
        if ((e->op == PAV_OP_POW && moves(a, e->b)) || (e->op == PAV_OP_IF && moves(a, e->a)))
            formula = pav_logic_or(
                a->logic, formula,
                pav_logic_sign(a->logic, e->a, e->op == PAV_OP_POW ? PAV_NONPOSITIVE : PAV_ZERO));
    }
    return formula;
}

/* Where x is not the anchor, and g is not known to rise away from it. */
static const pav_expr *falling(const argument *a, const pav_expr *slope, const pav_expr *anchor) {
    pav_signs flat = a->weak ? PAV_ZERO : 0;
    const pav_expr *unknown = undefined(a->logic, slope),
                   *formula = pav_logic_constant(a->logic, false);
    for (pav_signs side = PAV_NEGATIVE; side <= PAV_POSITIVE; side *= 4) {
        if (!(side & a->sides))
            continue;
        const pav_expr *wrong = pav_logic_sign(a->logic, slope, (PAV_NONZERO ^ side) | flat);
        formula =
            pav_logic_or(a->logic, formula,
                         pav_logic_and(a->logic, pav_expr_compare(a->pool, a->x, side, anchor),
                                       pav_logic_or(a->logic, unknown, wrong)));
    }
    return formula;
}

static bool same_end(mpq_srcptr a, mpq_srcptr b) {
    return a && b ? mpq_equal(a, b) : a == b;
}

/* The anchor lies in `at`, whose ends are those of the range of x or inside it. */
static pav_search_result try_anchor(argument a, const pav_expr *anchor, const pav_range *at,
                                    pav_signs sides) {
    a.sides = sides;
    g_autoptr(pav_case) c = pav_case_copy(a.c);
    const pav_expr *there = pav_expr_substitute(a.pool, a.g, &a.x, &anchor, 1);
    if (a.weak && (sides & PAV_ZERO))
        return PAV_OPEN;
    pav_search_result face =
        search_instead(c, pav_logic_sign(a.logic, there, PAV_NONZERO), true, FACE_WORK);
    if (face != PAV_NO_POINT)
        return face;
    pav_range *range = &c->box[a.slot];
    range->low_open &= at->low_open || !same_end(range->low, at->low);
    range->high_open &= at->high_open || !same_end(range->high, at->high);
    pav_case_forget_slot(c, a.slot); /* its facts were about the point, not the way there */
    c->relaxed = true;
    const pav_expr *slope = pav_expr_derivative(a.pool, a.g, a.x);
    const pav_expr *formula = pav_logic_or(a.logic, broken(&a), falling(&a, slope, anchor));
    return search_instead(c, formula, false, c->algebra->ring.work / 2);
}

/* The slots that can move through their whole range while all others stand still, if the fact on
 * `but` (or NULL) is set aside. */
static pav_slots movable_slots(pav_case *c, const pav_poly *but) {
    pav_slots slots = pav_case_free_slots(c) & c->search->variables;
    for (guint i = 0; i < c->facts->len; i++) {
        const pav_sign_fact *fact = pav_case_fact(c, i);
        if (pav_fact_is_active(fact) && fact->poly != but)
            slots &= ~fact->poly->slots;
    }
    for (guint i = 0; i < c->constraints->len; i++)
        slots &= ~pav_product_slots(g_array_index(c->constraints, pav_constraint, i).product);
    PAV_EACH_SLOT(x, c->bound)
    slots &= ~pav_value_slots(c->algebra, c->values[x]);
    return slots;
}

/* The ends of the range, the simplest point between them, and 1 where that point is 0. */
static pav_search_result try_numbers(const argument *a) {
    pav_case *c = a->c;
    pav_range range = c->box[a->slot], inside = {range.low, range.high, true, true};
    mpq_ptr middle = pav_algebra_number(c->algebra), one = pav_algebra_number(c->algebra);
    pav_range_simplest(middle, &inside);
    mpq_set_ui(one, 1, 1);
    bool one_too = mpq_sgn(middle) == 0 && (!range.high || mpq_cmp(one, range.high) < 0);
    const struct {
        mpq_srcptr at;
        pav_signs sides;
    } anchors[] = {{range.low, range.low_open ? PAV_POSITIVE : PAV_NONNEGATIVE},
                   {middle, PAV_ANY_SIGN},
                   {range.high, range.high_open ? PAV_NEGATIVE : PAV_NONPOSITIVE},
                   {one_too ? one : NULL, PAV_ANY_SIGN}};
    pav_search_result result = PAV_OPEN;
    for (size_t i = 0; i < G_N_ELEMENTS(anchors) && result == PAV_OPEN; i++)
        if (anchors[i].at)
            result = try_anchor(*a, pav_expr_rational(a->pool, anchors[i].at),
                                &(pav_range){.low = anchors[i].at, .high = anchors[i].at},
                                anchors[i].sides);
    return result;
}

/* Another variable with the same ends, which a hypothesis may put on one side of x. */
static pav_search_result try_variable(const argument *a, int y) {
    pav_case *c = a->c;
    const pav_range *own = &c->box[a->slot], *other = &c->box[y];
    if (!same_end(own->low, other->low) || !same_end(own->high, other->high))
        return PAV_OPEN;
    const pav_product *gap =
        pav_case_factors(c, pav_value_of(c->algebra, pav_value_slot(c->algebra, a->slot), '-',
                                         pav_value_slot(c->algebra, y)));
    if (!gap || !(movable_slots(c, gap->powers[0].base) & pav_slot(a->slot)))
        return PAV_OPEN;
    return try_anchor(*a, pav_search_variable(c->search, y), other, pav_case_product_signs(c, gap));
}

pav_search_result pav_search_slopes(pav_case *c) {
    if (c->pending->len != 1 || c->derivatives >= MAX_DERIVATIVES)
        return PAV_OPEN;
    const pav_expr *literal = c->pending->pdata[0];
    pav_signs side = literal->signs & PAV_NONZERO;
    pav_shape shape = pav_search_shape(c->search, literal);
    if ((side != PAV_NEGATIVE && side != PAV_POSITIVE) || shape.size > MAX_SIZE)
        return PAV_OPEN;
    g_ptr_array_set_size(c->unread, 0);
    pav_solver *solver = c->search->solver;
    argument a = {c, solver->pool, solver->logic, .weak = literal->signs & PAV_ZERO};
    a.g = pav_expr_binary(a.pool, PAV_OP_SUB, side == PAV_NEGATIVE ? literal->a : literal->b,
                          side == PAV_NEGATIVE ? literal->b : literal->a);
    pav_slots slots = shape.variables & pav_case_free_slots(c), movable = movable_slots(c, NULL);
    pav_search_result result = PAV_OPEN;
    PAV_EACH_SLOT(x, slots) {
        a.slot = x;
        a.x = pav_search_variable(c->search, x);
        if (result == PAV_OPEN && c->algebra->ring.work > 0 && (movable & pav_slot(x)))
            result = try_numbers(&a);
        PAV_EACH_SLOT(y, slots & ~pav_slot(x)) {
            if (result == PAV_OPEN && c->algebra->ring.work > 0)
                result = try_variable(&a, y);
        }
    }
    pav_search_used(c, PAV_BY_SLOPES);
    return result;
}
