/* Grows a DMPA graph: the count chain settles the groups of a block's edges, and then each end is
 * drawn within its group. */
#include "networks/dmpa/simulator/graph.h"

/* The array of edges is taken as words here. Each new end is a copy of one word to another: of an
 * earlier end, or of a node that waits just past the array. */
typedef struct {
    _Alignas(PAV_CACHE_LINE) uint64_t draws[2][PAV_BLOCK];
    uint32_t outcomes[PAV_BLOCK], from[2][PAV_BLOCK], to[2][PAV_BLOCK];
    /* For the direction in hand: the size of each step's group, and its pav_aim_end. */
    int32_t ends[PAV_BLOCK], nodes[PAV_BLOCK];
    double aims[PAV_BLOCK];
} block;

/* What a block starts from, for one direction. */
typedef struct {
    double delta, inverse_delta;
    int32_t edges, red_ends, nodes[2], capacity;
    uint32_t first_waiting;
} end_setting;

/* Entry k of a blue list is at capacity - 1 - k, which is capacity + ~k. */
PAV_LANE uint32_t word_of(const end_setting *at, pav_direction direction, int32_t blue, int32_t k) {
    size_t field = direction == PAV_IN ? offsetof(pav_edge, target) : offsetof(pav_edge, source);
    return 2 * (uint32_t)((at->capacity & blue) + (k ^ blue)) +
           (uint32_t)(field / sizeof(uint32_t));
}

PAV_LANE int32_t blue_mask(uint32_t outcome, pav_direction direction) {
    return -(int32_t)((outcome & (direction == PAV_IN ? PAV_RED_TARGET : PAV_RED_SOURCE)) == 0);
}

PAV_LANE void size_group(block *steps, pav_direction direction, const end_setting *at,
                         pav_gain gained, int32_t i) {
    int32_t blue = blue_mask(steps->outcomes[i], direction);
    int32_t red_ends = at->red_ends + pav_gain_of(gained, direction == PAV_IN ? PAV_GAIN_RED_IN
                                                                              : PAV_GAIN_RED_OUT);
    steps->ends[i] = (~blue & red_ends) | (blue & (at->edges + i - red_ends));
    steps->nodes[i] = (~blue & (at->nodes[PAV_RED] + pav_gain_of(gained, PAV_GAIN_RED_NODES))) |
                      (blue & (at->nodes[PAV_BLUE] + pav_gain_of(gained, PAV_GAIN_BLUE_NODES)));
    steps->to[direction][i] = word_of(at, direction, blue, steps->ends[i]);
}

PAV_LANE void plan_copy(block *steps, uint32_t *waiting, pav_direction direction,
                        const end_setting *at, int32_t i) {
    uint32_t outcome = steps->outcomes[i];
    int32_t newborn =
        -(int32_t)((outcome & (direction == PAV_IN ? PAV_NEW_TARGET : PAV_NEW_SOURCE)) != 0);
    int32_t pick = pav_pick_end(steps->aims[i], newborn, steps->ends[i], steps->nodes[i]);
    /* Earlier ends lie before the new one in a red list, and after it in a blue one. */
    uint32_t blue = (uint32_t)blue_mask(outcome, direction);
    uint32_t earlier = steps->to[direction][i] + ((2 * (uint32_t)pick ^ blue) - blue);
    steps->from[direction][i] = pick < 0 ? earlier : at->first_waiting + (uint32_t)i;
    waiting[i] = (uint32_t)pick;
}

PAV_LANE void plan_direction(const pav_growth *growth, block *steps, size_t length,
                             pav_direction direction) {
    const pav_counts *start = &growth->grown;
    const end_setting at = {.delta = growth->process->delta[direction],
                            .inverse_delta = pav_inverse_delta(growth->process, direction),
                            .edges = (int32_t)start->edges,
                            .red_ends = (int32_t)start->red_degree[direction],
                            .nodes = {(int32_t)start->nodes[0], (int32_t)start->nodes[1]},
                            .capacity = (int32_t)growth->capacity,
                            .first_waiting =
                                (uint32_t)(2 * growth->capacity + (size_t)direction * PAV_BLOCK)};
    uint32_t *waiting = (uint32_t *)growth->edges + at.first_waiting;
#pragma omp simd
    for (int32_t i = 0; i < (int32_t)length; i++)
        size_group(steps, direction, &at, growth->gained[i], i);
#pragma omp simd
    for (size_t i = 0; i < length; i++)
        steps->aims[i] = pav_aim_end(pav_bits_to_unit(steps->draws[direction][i]), steps->ends[i],
                                     steps->nodes[i], at.delta, at.inverse_delta);
#pragma omp simd
    for (int32_t i = 0; i < (int32_t)length; i++)
        plan_copy(steps, waiting, direction, &at, i);
}

PAV_VECTOR_CLONES static void plan_ends(pav_growth *growth, block *steps, size_t length) {
    pav_draw_ends(steps->draws, growth, length);
    plan_direction(growth, steps, length, PAV_IN);
    plan_direction(growth, steps, length, PAV_OUT);
    uint8_t *outcomes = growth->outcomes + growth->grown.edges;
#pragma omp simd
    for (size_t i = 0; i < length; i++)
        outcomes[i] = (uint8_t)steps->outcomes[i];
}

void pav_dmpa_add_block(pav_growth *growth, size_t length) {
    pav_walker *walker = growth->own;
    if (growth->grown.edges == growth->process->start.edges)
        pav_walker_start(walker, pav_dmpa_law_of(growth->process),
                         pav_dmpa_state_of(&growth->grown));
    if (growth->in_order)
        pav_dmpa_list_ends(growth);
    block steps;
    pav_walker_record(walker, &growth->count_draws, length, steps.outcomes, growth->gained + 1);
    plan_ends(growth, &steps, length);

    uint32_t *words = (uint32_t *)growth->edges;
    for (int direction = 0; direction < 2; direction++)
#pragma GCC unroll 8
        for (size_t i = 0; i < length; i++)
            words[steps.to[direction][i]] = words[steps.from[direction][i]];
}
