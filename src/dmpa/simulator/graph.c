/* Grows a DMPA graph: the count chain settles the groups of a block's edges, and then each end is
 * drawn within its group. */
#include "dmpa/simulator/graph.h"

#include "dmpa/simulator/step.h"

/* For one direction: where each step's end goes, and its pav_pick. */
typedef struct {
    int32_t slots[PAV_BLOCK], places[PAV_BLOCK];
    uint32_t nodes[PAV_BLOCK];
} end_plan;

typedef struct {
    double count_draws[PAV_BLOCK], node_draws[2][PAV_BLOCK];
    pav_gain gains[PAV_BLOCK];
    end_plan ends[2];
} block;

PAV_LANE double gained_real(pav_gain gained, pav_gain_field field) {
    return pav_whole_to_real(pav_gain_of(gained, field));
}

PAV_LANE pav_dmpa_state state_after(const pav_dmpa_state *start, pav_gain gained, int steps) {
    return (pav_dmpa_state){start->edges + steps,
                            start->red_nodes + gained_real(gained, PAV_GAIN_RED_NODES),
                            start->blue_nodes + gained_real(gained, PAV_GAIN_BLUE_NODES),
                            start->red_in + gained_real(gained, PAV_GAIN_RED_IN),
                            start->red_out + gained_real(gained, PAV_GAIN_RED_OUT)};
}

PAV_LANE pav_gain gain_of_step(const pav_dmpa_law *law, const pav_dmpa_state *start,
                               pav_gain gained, int steps, double unit) {
    pav_dmpa_outcome outcome = pav_dmpa_step(law, state_after(start, gained, steps), unit);
    return pav_gain_if(outcome.red_birth, PAV_GAIN_RED_NODES) |
           pav_gain_if(outcome.blue_birth, PAV_GAIN_BLUE_NODES) |
           pav_gain_if(outcome.red_target, PAV_GAIN_RED_IN) |
           pav_gain_if(outcome.red_source, PAV_GAIN_RED_OUT);
}

/* Steps depend on one another, yet are taken side by side: first all from the block's starting
 * state, then again from the states that this guess leads to, until nothing changes. Each pass
 * gets at least one more step right, and in a large graph the guess is seldom wrong at all. */
PAV_VECTOR_CLONES static void settle_groups(pav_growth *growth, block *steps, size_t length) {
    const pav_dmpa_law law = *pav_dmpa_law_of(growth->process);
    const pav_dmpa_state start = pav_dmpa_state_of(&growth->grown);
#pragma omp simd
    for (size_t i = 0; i < length; i++)
        steps->gains[i] = gain_of_step(&law, &start, 0, 0, steps->count_draws[i]);
    for (pav_gain changed = 1; changed;) {
        pav_accumulate_gains(growth, steps->gains, length);
        changed = 0;
#pragma omp simd reduction(| : changed)
        for (int i = 0; i < (int)length; i++) {
            pav_gain gain = gain_of_step(&law, &start, growth->gained[i], i, steps->count_draws[i]);
            changed |= gain ^ steps->gains[i];
            steps->gains[i] = gain;
        }
    }
}

typedef struct {
    pav_dmpa_state start;
    double newborn_from, newborn_to; /* the count draws that make this end a newcomer */
    double delta, inverse_delta, red_ends;
    pav_gain_field field;
    int32_t capacity;
} end_setting;

PAV_LANE void plan_end(end_plan *plan, const end_setting *at, const block *steps,
                       const double *draws, pav_gain gained, int i) {
    pav_dmpa_state now = state_after(&at->start, gained, i);
    pav_mask red = -((steps->gains[i] >> at->field) & 1);
    double red_ends = at->red_ends + gained_real(gained, at->field);
    double ends = pav_select(red, red_ends, now.edges - red_ends);
    double event = steps->count_draws[i];
    double newborn =
        pav_one_if(pav_less(event, at->newborn_to) & ~pav_less(event, at->newborn_from));
    pav_pick pick = pav_pick_end(draws[i], newborn, ends,
                                 pav_select(red, now.red_nodes, now.blue_nodes), at->delta,
                                 at->inverse_delta);
    /* Entry k of a blue list is at capacity - 1 - k, which is capacity + ~k. */
    int32_t blue = (int32_t)(red & 1) - 1, origin = at->capacity & blue;
    plan->slots[i] = origin + ((int32_t)ends ^ blue);
    plan->places[i] = origin + (pick.place ^ blue);
    plan->nodes[i] = pick.node;
}

PAV_LANE void plan_direction(const pav_growth *growth, block *steps, size_t length,
                             pav_direction direction) {
    const pav_dmpa_law *law = pav_dmpa_law_of(growth->process);
    bool in = direction == PAV_IN;
    const end_setting at = {.start = pav_dmpa_state_of(&growth->grown),
                            .newborn_from = law->case_start[in ? PAV_EVENT2_RED : PAV_EVENT1_RED],
                            .newborn_to = law->case_start[in ? PAV_EVENT3 : PAV_EVENT2_RED],
                            .delta = law->delta[direction],
                            .inverse_delta = 1 / law->delta[direction],
                            .red_ends = (double)growth->grown.red_degree[direction],
                            .field = in ? PAV_GAIN_RED_IN : PAV_GAIN_RED_OUT,
                            .capacity = (int32_t)growth->capacity};
#pragma omp simd
    for (int i = 0; i < (int)length; i++)
        plan_end(&steps->ends[direction], &at, steps, steps->node_draws[direction],
                 growth->gained[i], i);
}

PAV_VECTOR_CLONES static void plan_ends(pav_growth *growth, block *steps, size_t length) {
    pav_draw_rows(steps->node_draws, 2, &growth->node_draws, length);
    plan_direction(growth, steps, length, PAV_IN);
    plan_direction(growth, steps, length, PAV_OUT);
}

/* Gathers the lowest bits of the four fields into bits 48 to 51 of a product. */
static uint8_t kind_of(pav_gain gain) {
    return (uint8_t)((gain * 0x0001000200040008) >> 48);
}

void pav_dmpa_add_block(pav_growth *growth, size_t length) {
    if (growth->in_order)
        pav_dmpa_list_ends(growth);
    block steps;
    pav_random random = growth->count_draws;
    for (size_t i = 0; i < length; i++)
        steps.count_draws[i] = pav_bits_to_unit(pav_random_bits(&random));
    growth->count_draws = random;
    settle_groups(growth, &steps, length);
    plan_ends(growth, &steps, length);

    pav_edge *lists = growth->edges;
    uint8_t *kinds = growth->kinds + growth->grown.edges;
    const end_plan *in = &steps.ends[PAV_IN], *out = &steps.ends[PAV_OUT];
    for (size_t i = 0; i < length; i++) {
        pav_edge *source = &lists[out->slots[i]], *target = &lists[in->slots[i]];
        source->source = out->nodes[i];
        source->source = lists[out->places[i]].source;
        target->target = in->nodes[i];
        target->target = lists[in->places[i]].target;
        kinds[i] = kind_of(steps.gains[i]);
    }
}
