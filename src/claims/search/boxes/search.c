/* Breadth first, so that a point where nothing can be decided does not hide a failure elsewhere,
 * and so that simple counterexamples come before intricate ones. */
#include "claims/search/boxes/search.h"

#include "claims/search/boxes/hull.h"
#include "claims/search/boxes/span.h"
#include "claims/search/boxes/survey.h"

/* Past MAX_CUTS a side is as narrow as the precision can tell. */
enum { MAX_CUTS = PAV_SPAN_PRECISION, MAX_WAITING_SIDES = 1 << 18, REFEREE_COST = 50000 };

typedef struct {
    const pav_lowered *statement;
    pav_survey *survey;
    pav_box_referee *referee;
    void *data;
    GQueue waiting;
    mpq_t *point;
    pav_range *point_box;
    bool abandoned; /* some cell, so that nothing can be proved any more */
    int64_t *work;
} search;

static bool simplest_point_refutes(search *state, const pav_box_cell *cell) {
    for (size_t i = 0; i < cell->count; i++) {
        pav_range_simplest(state->point[i], &cell->ranges[i]);
        state->point_box[i] = (pav_range){.low = state->point[i], .high = state->point[i]};
    }
    if (pav_survey_box(state->survey, state->point_box, false, state->work) == PAV_BOX_HOLDS)
        return false;
    pav_box_spend(state->work, REFEREE_COST);
    return state->referee(state->point, state->data);
}

static void add_half(search *state, const pav_box_cell *cell, size_t side, bool upper) {
    pav_box_cell *half = pav_box_cell_half(cell, side, upper);
    if (state->statement->variables[side]->variable->integer) {
        half->ranges[side].low_open = upper;
        pav_box_cell_keep_integers(half, side);
    }
    g_queue_push_tail(&state->waiting, half);
}

/* Cuts the cell, unless that is settled or the referee accepts its simplest point. */
static bool visit_finds_failure(search *state, const pav_box_cell *cell) {
    if (pav_box_is_empty(cell->ranges, cell->count))
        return false;
    pav_box_spend(state->work, 10.0 * PAV_SPAN_COST * (double)cell->count);
    pav_box_answer answer = pav_survey_box(state->survey, cell->ranges, true, state->work);
    if (answer == PAV_BOX_HOLDS)
        return false;
    if (state->referee && simplest_point_refutes(state, cell))
        return true;
    size_t side = 0;
    if (answer == PAV_BOX_FAILS || !pav_survey_advise(&side, state->survey, cell) ||
        cell->cuts[side] > MAX_CUTS) {
        state->abandoned = true;
        return false;
    }
    add_half(state, cell, side, false);
    add_half(state, cell, side, true);
    return false;
}

pav_box_answer pav_box_search(const pav_lowered *statement, const pav_pool *pool,
                              pav_box_referee *referee, void *data, int64_t *work) {
    size_t count = statement->variable_count;
    g_autoptr(pav_pool) own_pool = pav_pool_new(pool);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    pav_box_cell *whole = pav_lowered_hull(conditions, statement, own_pool, work);
    g_ptr_array_add(conditions, (void *)statement->conclusion);
    g_autoptr(pav_survey) survey =
        pav_survey_new(own_pool, conditions, statement->variables, count);
    g_autofree pav_range *point_box = g_new(pav_range, count);
    search state = {.statement = statement,
                    .survey = survey,
                    .referee = referee,
                    .data = data,
                    .point = pav_rationals_new(count),
                    .point_box = point_box,
                    .work = work};
    g_queue_push_tail(&state.waiting, whole);
    bool failed = false, stopped = false;
    for (pav_box_cell *cell; (cell = g_queue_pop_head(&state.waiting)); pav_box_cell_free(cell)) {
        stopped = stopped || *work < 0 || state.waiting.length * count > MAX_WAITING_SIDES ||
                  (state.abandoned && !referee);
        if (!stopped && !failed)
            failed = visit_finds_failure(&state, cell);
    }
    pav_rationals_free(state.point, count);
    return failed ? PAV_BOX_FAILS : stopped || state.abandoned ? PAV_BOX_UNKNOWN : PAV_BOX_HOLDS;
}
