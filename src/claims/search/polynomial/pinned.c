/* Slots that are irrational algebraic numbers, and the points that cases end in. */
#include "claims/search/cases/moves.h"

#include "base/algebraic/system.h"
#include "base/arith/product.h"
#include "base/rational.h"

#include <math.h>

static mpq_srcptr number_of(pav_algebra *algebra, const fmpq_t value) {
    mpq_ptr number = pav_algebra_number(algebra);
    fmpq_get_mpq(number, value);
    return number;
}

void pav_case_pin(pav_case *c, int slot, const pav_poly *minimal, pav_real *root) {
    pav_range between = {number_of(c->algebra, root->low), number_of(c->algebra, root->high), true,
                         true};
    pav_case_assume_range(c, pav_value_slot(c->algebra, slot), &between);
    pav_case_assume_poly(c, minimal, PAV_ZERO);
    c->roots[slot] = root;
}

pav_slots pav_case_pinned_slots(const pav_case *c) {
    pav_slots slots = 0;
    PAV_EACH_SLOT(x, pav_case_free_slots(c))
    slots |= c->roots[x] ? pav_slot(x) : 0;
    return slots;
}

void pav_case_examine_pinned(pav_case *c) {
    fmpz_poly_t poly;
    fmpz_poly_init(poly);
    pav_slots pinned = pav_case_pinned_slots(c);
    for (guint i = 0; pinned && i < c->facts->len; i++) {
        pav_sign_fact *fact = pav_case_fact(c, i);
        int x = pav_main_slot(fact->poly->slots);
        if (fact->poly->slots != (pinned & pav_slot(x)) || !pav_fact_is_active(fact))
            continue;
        fmpz_mpoly_get_fmpz_poly(poly, fact->poly->p, x, c->algebra->ring.ctx);
        pav_algebra_charge(c->algebra, 200 * poly->length * c->roots[x]->minimal->length);
        pav_signs sign = pav_sign_of(pav_real_sign_of(poly, c->roots[x]));
        *(sign == PAV_ZERO ? &fact->required : &fact->possible) &= sign; /* equations stay active */
        c->empty |= pav_fact_signs(fact) == 0;
    }
    fmpz_poly_clear(poly);
}

static const pav_ratfun *value_of_univariate(pav_case *c, const fmpz_poly_t poly, int slot) {
    fmpz_mpoly_t p;
    fmpz_mpoly_init(p, c->algebra->ring.ctx);
    fmpz_mpoly_set_fmpz_poly(p, poly, slot, c->algebra->ring.ctx);
    const pav_ratfun *value = pav_value_poly(c->algebra, p);
    fmpz_mpoly_clear(p, c->algebra->ring.ctx);
    return value;
}

static const pav_ratfun *value_of_element(pav_case *c, const fmpq_poly_t element, int slot) {
    fmpz_poly_t numerator;
    fmpz_poly_init(numerator);
    fmpq_poly_get_numerator(numerator, element);
    const pav_ratfun *value = value_of_univariate(c, numerator, slot);
    fmpz_poly_set_fmpz(numerator, fmpq_poly_denref(element));
    value = pav_value_of(c->algebra, value, '/', value_of_univariate(c, numerator, slot));
    fmpz_poly_clear(numerator);
    return value;
}

/* Horner's rule takes that many products in the point's field, of numbers that grow on the way. */
static bool can_afford_sign(pav_algebra *algebra, const pav_poly *poly, const pav_plane *plane,
                            const pav_algebraic_point *point) {
    const fmpz_poly_struct *minimal = point->generator.minimal;
    double degree = (double)fmpz_poly_degree(minimal), bits = 0, sides[2];
    for (int i = 0; i < 2; i++) {
        bits += pav_coordinate_bits(point->coordinate[i]);
        sides[i] = 1 + (double)pav_poly_degree(algebra, poly, (int)plane->variable[i]);
    }
    double products = sides[1] + sides[0] * fmin(sides[1], (double)poly->p->length);
    bits += (sides[0] + sides[1]) * ((double)labs(fmpz_poly_max_bits(minimal)) + bits / degree);
    return pav_algebra_spend(algebra, products * degree * degree * (1 + bits / FLINT_BITS));
}

/* Decides the other facts within the plane at a solution of the system, and forgets them all. */
static void examine_in_plane(pav_case *c, const pav_plane *plane, const pav_poly *const system[2],
                             pav_algebraic_point *point) {
    for (guint i = c->facts->len; i-- > 0 && !c->empty;) {
        const pav_sign_fact *fact = pav_case_fact(c, i);
        if (fact->poly->slots & ~(system[0]->slots | system[1]->slots))
            continue;
        if (pav_fact_is_active(fact) && fact->poly != system[0] && fact->poly != system[1] &&
            can_afford_sign(c->algebra, fact->poly, plane, point))
            c->empty = !(pav_fact_signs(fact) &
                         pav_sign_of(pav_algebraic_point_sign(fact->poly->p, plane, point)));
        g_array_remove_index(c->facts, i);
    }
    c->epoch++;
}

static pav_search_result search_solution(const pav_case *whole, const pav_plane *plane,
                                         const pav_poly *const system[2],
                                         pav_algebraic_point *point) {
    g_autoptr(pav_case) c = pav_case_copy(whole);
    examine_in_plane(c, plane, system, point);
    if (c->empty)
        return PAV_NO_POINT;
    int t = 0;
    if (!pav_real_get_rational(NULL, &point->generator)) {
        if ((t = pav_case_new_slot(c)) < 0)
            return PAV_OPEN;
        const pav_ratfun *minimal = value_of_univariate(c, point->generator.minimal, t);
        pav_case_pin(c, t, pav_poly_irreducible(c->algebra, minimal->num), &point->generator);
    }
    for (int i = 0; i < 2; i++) {
        const pav_ratfun *value = value_of_element(c, point->coordinate[i], t);
        if (!value)
            return PAV_OPEN;
        pav_case_bind(c, (int)plane->variable[i], value);
    }
    return pav_search_case(c);
}

/* Two equations that have just two slots between them, in the order of the facts. */
static bool find_system(const pav_case *c, const pav_poly *system[2]) {
    for (guint i = 0; i < c->facts->len; i++)
        for (guint j = 0; j < i && pav_fact_signs(pav_case_fact(c, i)) == PAV_ZERO; j++) {
            system[0] = pav_case_fact(c, j)->poly;
            system[1] = pav_case_fact(c, i)->poly;
            if (pav_fact_signs(pav_case_fact(c, j)) == PAV_ZERO &&
                pav_slot_count(system[0]->slots | system[1]->slots) == 2)
                return true;
        }
    return false;
}

static bool can_afford_system(pav_algebra *algebra, const pav_poly *const system[2]) {
    double solutions = 1, bits = 0;
    for (int i = 0; i < 2; i++) {
        solutions *= (double)fmpz_mpoly_total_degree_si(system[i]->p, algebra->ring.ctx);
        bits += (double)labs(fmpz_mpoly_max_bits(system[i]->p));
    }
    return pav_algebra_spend(algebra, 20000 + pow(solutions, 3) * (20 + bits));
}

bool pav_search_system(pav_search_result *result, pav_case *c) {
    const pav_poly *system[2];
    if (!find_system(c, system) || !can_afford_system(c->algebra, system))
        return false;
    pav_slots slots = system[0]->slots | system[1]->slots;
    int x = pav_main_slot(slots), y = pav_main_slot(slots & ~pav_slot(x));
    pav_plane plane = {c->algebra->ring.ctx, {y, x}};
    pav_rectangle box = {{c->box[y].low, c->box[x].low}, {c->box[y].high, c->box[x].high}};
    const fmpz_mpoly_struct *polys[] = {system[0]->p, system[1]->p};
    g_autoptr(GArray) points = pav_system_solve(polys, 2, &plane, &box);
    if (!points) /* they share a factor that was too hard to split off */
        return false;
    pav_search_used(c, PAV_BY_ROOTS);
    *result = PAV_NO_POINT;
    for (guint i = 0; i < points->len; i++) {
        pav_algebraic_point *point = &g_array_index(points, pav_algebraic_point, i);
        if (!pav_search_gather(result, search_solution(c, &plane, system, point), c))
            break;
    }
    return true;
}

/* False where the value is no element of the point's field. */
static bool get_element(pav_case *c, fmpq_poly_t out, const pav_ratfun *value, int slot,
                        pav_real *generator) {
    fmpz_poly_t whole;
    fmpq_poly_t den;
    fmpz_poly_init(whole);
    fmpq_poly_init(den);
    bool able = value && !(pav_value_slots(c->algebra, value) & ~pav_slot(slot));
    for (int i = 0; able && i < 2; i++) {
        fmpz_mpoly_get_fmpz_poly(whole, i ? value->den : value->num, slot, c->algebra->ring.ctx);
        fmpq_poly_set_fmpz_poly(i ? den : out, whole);
        pav_qpoly_rem(i ? den : out, generator->minimal);
    }
    able = able && !fmpq_poly_is_zero(den);
    if (able)
        pav_field_div(out, out, den, generator);
    fmpz_poly_clear(whole);
    fmpq_poly_clear(den);
    return able;
}

pav_search_result pav_search_offer(pav_case *c) {
    pav_slots pinned = pav_case_pinned_slots(c), loose = pav_case_free_slots(c) & ~pinned;
    pav_scoped(mpq) simplest;
    mpq_init(simplest);
    PAV_EACH_SLOT(x, loose) {
        if (c->empty)
            return PAV_OPEN;
        pav_range_simplest(simplest, &c->box[x]);
        pav_case_bind(c, x, pav_value_rational(c->algebra, simplest));
    }
    const pav_search *search = c->search;
    g_autoptr(pav_point) point = pav_point_origin(search->solver->statement->variable_count);
    int t = pinned ? pav_main_slot(pinned) : 0;
    if (pinned)
        pav_real_set(&point->generator, c->roots[t]);
    for (size_t i = 0; i < point->count; i++) {
        int x = search->slot_count - 1 - (int)i;
        const pav_ratfun *value =
            pinned & pav_slot(x) ? pav_value_slot(c->algebra, x) : c->values[x];
        if (!get_element(c, point->coordinates + i, value, t, &point->generator))
            return PAV_OPEN;
    }
    return pav_search_offer_point(c, point);
}

pav_search_result pav_search_offer_point(pav_case *c, pav_point *point) {
    const pav_query *query = c->search->query;
    bool accepted = query->accept && query->accept(point, query->data);
    pav_algebra_charge(c->algebra, point->work);
    return accepted ? PAV_ACCEPTED : PAV_OPEN;
}
