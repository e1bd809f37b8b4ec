/* The box of a case. A threshold is a polynomial a*x + b with a > 0, whose sign bounds x. */
#include "claims/search/cases/case.h"

#include "base/rational.h"

bool pav_poly_is_bound(const pav_algebra *algebra, const pav_poly *poly) {
    /* In the ring's order the terms with the main slot come first, and x itself is their last. */
    ulong exponents[PAV_MAX_SLOTS];
    fmpz_mpoly_get_term_exp_ui(exponents, poly->p, 0, algebra->ring.ctx);
    ulong degree = 0;
    PAV_EACH_SLOT(x, poly->slots)
    degree += exponents[x];
    return degree == 1;
}

bool pav_poly_is_threshold(const pav_algebra *algebra, const pav_poly *poly) {
    return pav_slot_count(poly->slots) == 1 && pav_poly_is_bound(algebra, poly);
}

static void get_zero(mpq_ptr zero, const pav_poly *threshold) {
    mpq_set_ui(zero, 0, 1);
    if (threshold->p->length == 2) {
        fmpz_get_mpz(mpq_numref(zero), threshold->p->coeffs + 1);
        fmpz_get_mpz(mpq_denref(zero), threshold->p->coeffs);
        mpq_neg(zero, zero);
    }
}

pav_signs pav_case_threshold_signs(pav_case *c, const pav_poly *threshold) {
    const pav_range *range = &c->box[pav_main_slot(threshold->slots)];
    pav_scoped(mpq) zero;
    mpq_init(zero);
    get_zero(zero, threshold);
    int low = range->low ? mpq_cmp(range->low, zero) : -1;
    int high = range->high ? mpq_cmp(range->high, zero) : 1;
    bool reached = (low < 0 || (low == 0 && !range->low_open)) &&
                   (high > 0 || (high == 0 && !range->high_open));
    return (pav_signs)((low < 0 ? PAV_NEGATIVE : 0) | (reached ? PAV_ZERO : 0) |
                       (high > 0 ? PAV_POSITIVE : 0));
}

static mpq_srcptr integer_end(pav_algebra *algebra, const pav_range *range, bool upper) {
    if (!(upper ? range->high : range->low))
        return NULL;
    mpq_ptr integer = pav_algebra_number(algebra);
    pav_range_integer_end(integer, range, upper);
    return integer;
}

/* `signs` is a part of what the box allows, so a new end is never outside the old one. */
void pav_case_narrow(pav_case *c, const pav_poly *threshold, pav_signs signs) {
    if (signs == PAV_NONZERO)
        return;
    int x = pav_main_slot(threshold->slots);
    pav_range *range = &c->box[x];
    mpq_ptr zero = pav_algebra_number(c->algebra);
    get_zero(zero, threshold);
    if (!(signs & PAV_NEGATIVE)) {
        range->low = zero;
        range->low_open = !(signs & PAV_ZERO);
    }
    if (!(signs & PAV_POSITIVE)) {
        range->high = zero;
        range->high_open = !(signs & PAV_ZERO);
    }
    if (pav_case_is_integer(c, x))
        *range = (pav_range){.low = integer_end(c->algebra, range, false),
                             .high = integer_end(c->algebra, range, true)};
    c->empty |= pav_range_is_empty(range);
    c->epoch++;
}
