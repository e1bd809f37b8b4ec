/* Where low <= x <= high and the bounds use earlier variables, x = low + (high - low) t with t in
 * [0, 1]; with one bound only, x = bound + t. Each point of the case has such coordinates. */
#include "claims/search/cases/case.h"

#include "claims/search/boxes/sign.h"

#include <string.h>

enum { MAX_BOUND_TERMS = 12, FRAME_WORK = 3080 /* for keeping one: about its bytes */ };

static pav_signs box_signs(pav_case *c, const fmpz_mpoly_t p, const pav_range *box) {
    return pav_box_coefficient_signs(p, box, c->algebra->ring.ctx, &c->algebra->ring.work);
}

/* For each slot, the first fact on either side that the box does not already come close to. */
static void choose_bounds(pav_case *c, pav_frame *frame) {
    for (guint i = 0; i < c->facts->len; i++) {
        const pav_sign_fact *fact = pav_case_fact(c, i);
        const pav_poly *poly = fact->poly;
        pav_signs strict = fact->required & PAV_NONZERO;
        if (!pav_fact_is_active(fact) || strict == 0 || strict == PAV_NONZERO ||
            pav_slot_count(poly->slots) < 2 || poly->p->length > MAX_BOUND_TERMS ||
            !pav_poly_is_bound(c->algebra, poly))
            continue;
        int x = pav_main_slot(poly->slots);
        const pav_poly **place = strict == PAV_POSITIVE ? &frame->lower[x] : &frame->upper[x];
        if (!*place && (box_signs(c, poly->p, c->box) & PAV_NONZERO) == PAV_NONZERO) {
            *place = poly;
            frame->moved |= pav_slot(x);
        }
    }
}

static pav_end end_of(pav_case *c, const pav_poly *bound, mpq_srcptr end, bool open) {
    if (!bound)
        return pav_case_end(c, end, open);
    guint i = 0;
    while (pav_case_fact(c, i)->poly != bound)
        i++;
    return (pav_end){pav_poly_zero(c->algebra, bound, pav_main_slot(bound->slots)),
                     !(pav_fact_signs(pav_case_fact(c, i)) & PAV_ZERO)};
}

static void get_ends(pav_case *c, const pav_frame *frame, int x, pav_end *low, pav_end *high) {
    *low = end_of(c, frame->lower[x], c->box[x].low, c->box[x].low_open);
    *high = end_of(c, frame->upper[x], c->box[x].high, c->box[x].high_open);
}

static void place_slot(pav_case *c, pav_frame *frame, int x) {
    pav_algebra *algebra = c->algebra;
    pav_end low, high;
    get_ends(c, frame, x, &low, &high);
    mpq_srcptr zero = pav_algebra_number(algebra);
    const pav_ratfun *t = pav_value_slot(algebra, x);
    frame->box[x] = (pav_range){low.at ? zero : NULL, high.at ? zero : NULL, low.open, high.open};
    if (low.at && high.at) {
        t = pav_value_of(algebra, t, '*', pav_value_of(algebra, high.at, '-', low.at));
        frame->box[x].high = pav_value_constant(algebra, pav_value_integer(algebra, 1));
    }
    frame->maps[x] = pav_value_of(algebra, low.at ? low.at : high.at, '+', t);
}

const pav_frame *pav_case_frame(pav_case *c) {
    static const pav_frame unmoved;
    if (c->frame_epoch == c->epoch)
        return c->frame;
    pav_frame frame = {0};
    choose_bounds(c, &frame);
    c->frame_epoch = c->epoch;
    if (!frame.moved)
        return c->frame = &unmoved;
    memcpy(frame.box, c->box, sizeof frame.box);
    PAV_EACH_SLOT(x, frame.moved)
    place_slot(c, &frame, x);
    pav_algebra_charge(c->algebra, FRAME_WORK);
    return c->frame = memcpy(pav_algebra_block(c->algebra, sizeof frame), &frame, sizeof frame);
}

bool pav_frame_has_bound(const pav_frame *frame, const pav_poly *poly) {
    int x = pav_main_slot(poly->slots);
    return frame->lower[x] == poly || frame->upper[x] == poly;
}

const pav_ratfun *pav_frame_map(const pav_frame *frame, pav_algebra *algebra,
                                const pav_ratfun *value) {
    PAV_EACH_SLOT(x, frame->moved)
    value = pav_value_substitute(algebra, value, x, frame->maps[x]);
    return value;
}

pav_signs pav_case_bounded_signs(pav_case *c, const pav_poly *poly) {
    pav_signs signs = box_signs(c, poly->p, c->box);
    const pav_frame *frame = pav_case_frame(c);
    if (!pav_is_one_sign(signs) && (poly->slots & frame->moved) &&
        !pav_frame_has_bound(frame, poly)) {
        const pav_ratfun *mapped =
            pav_frame_map(frame, c->algebra, pav_value_poly(c->algebra, poly->p));
        if (mapped) /* its denominator is a positive constant */
            signs &= box_signs(c, mapped->num, frame->box);
    }
    if (signs != PAV_ANY_SIGN)
        c->search->solver->heaviest = MAX(c->search->solver->heaviest, PAV_BY_SIGNS);
    return signs;
}

void pav_case_order_bounds(pav_case *c) {
    const pav_frame *frame = pav_case_frame(c);
    PAV_EACH_SLOT(x, frame->moved) {
        pav_end low, high;
        get_ends(c, frame, x, &low, &high);
        pav_case_assume_ordered(c, low, high);
        if (frame->lower[x] && frame->upper[x]) {
            pav_case_assume_ordered(c, low, pav_case_end(c, c->box[x].high, c->box[x].high_open));
            pav_case_assume_ordered(c, pav_case_end(c, c->box[x].low, c->box[x].low_open), high);
        }
    }
}
