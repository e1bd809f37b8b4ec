/* Hands the main group's facts to the sign engine, in the frame of the bounds. */
#include "claims/search/cases/moves.h"

#include "claims/search/boxes/sign.h"

static void add_condition(GArray *conditions, pav_case *c, const pav_ratfun *value,
                          pav_signs signs) {
    value = pav_frame_map(pav_case_frame(c), c->algebra, value);
    if (value) {
        pav_sign_condition condition = {value->num, signs};
        g_array_append_val(conditions, condition);
    }
}

static void add_end(GArray *conditions, pav_case *c, int slot, mpq_srcptr end, pav_signs signs) {
    if (end)
        add_condition(conditions, c, pav_value_gap(c->algebra, slot, end), signs);
}

static GArray *conditions_of(pav_case *c, pav_slots group) {
    GArray *conditions = g_array_new(FALSE, FALSE, sizeof(pav_sign_condition));
    const pav_frame *frame = pav_case_frame(c);
    PAV_EACH_SLOT(x, frame->moved & group) {
        add_end(conditions, c, x, frame->lower[x] ? c->box[x].low : NULL, PAV_NONNEGATIVE);
        add_end(conditions, c, x, frame->upper[x] ? c->box[x].high : NULL, PAV_NONPOSITIVE);
    }
    for (guint i = 0; i < c->facts->len; i++) {
        const pav_sign_fact *fact = pav_case_fact(c, i);
        if ((fact->poly->slots & group) && pav_fact_is_active(fact) &&
            !pav_frame_has_bound(frame, fact->poly))
            add_condition(conditions, c, pav_value_poly(c->algebra, fact->poly->p),
                          pav_fact_signs(fact));
    }
    return conditions;
}

/* Earlier slots first, since the maps of later ones use them. */
static pav_search_result search_witness(pav_case *c, pav_slots group, mpq_t *witness) {
    const pav_frame *frame = pav_case_frame(c);
    for (int x = c->search->slot_count - 1; x >= 0 && !c->empty; x--) {
        if (!(group & pav_slot(x)))
            continue;
        const pav_ratfun *value = pav_value_rational(c->algebra, witness[x]);
        if (frame->moved & pav_slot(x))
            value = pav_value_substitute(c->algebra, frame->maps[x], x, value);
        PAV_EACH_SLOT(y, c->bound & group)
        value = pav_value_substitute(c->algebra, value, y, c->values[y]);
        if (!value)
            return PAV_OPEN;
        pav_case_bind(c, x, value);
    }
    return pav_search_case(c) == PAV_ACCEPTED ? PAV_ACCEPTED : PAV_OPEN;
}

pav_search_result pav_search_subdivide(pav_case *c) {
    pav_slots group = pav_case_main_group(c);
    const pav_frame *frame = pav_case_frame(c);
    g_autoptr(GArray) array = conditions_of(c, group);
    if (array->len == 0)
        return PAV_OPEN;
    const pav_sign_condition *conditions = (const pav_sign_condition *)(void *)array->data;
    pav_sign_condition goal = conditions[array->len - 1];
    goal.signs ^= PAV_ANY_SIGN;
    mpq_t witness[PAV_MAX_SLOTS];
    for (int x = 0; x < c->search->slot_count; x++)
        mpq_init(witness[x]);
    pav_box_answer answer =
        pav_box_sign(witness, goal, conditions, array->len - 1, frame->moved ? frame->box : c->box,
                     c->algebra->ring.ctx, &c->algebra->ring.work);
    pav_search_used(c, PAV_BY_SUBDIVISION);
    pav_search_result result = answer == PAV_BOX_HOLDS ? PAV_NO_POINT : PAV_OPEN;
    c->algebra->refused |= answer == PAV_BOX_UNKNOWN;
    if (answer == PAV_BOX_FAILS)
        result = search_witness(c, group, witness);
    for (int x = 0; x < c->search->slot_count; x++)
        mpq_clear(witness[x]);
    return result;
}
