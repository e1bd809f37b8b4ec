/* proofs-notes/simulators.md shows that a table never changes an outcome. */
#include "networks/dmpa/simulator/walker.h"

#include <math.h>
#include <string.h>

enum { CELLS = 1 << PAV_TABLE_BITS, SHORTEST_STRIDE = PAV_BLOCK / 16, LEAST_INERTIA = 256 };

/* Far above the rounding error of any share or cut, here or in pav_dmpa_step. */
#define SLACK 1e-12

typedef struct {
    double red, total;
} weight;

static weight weight_of(const pav_dmpa_law *law, const pav_dmpa_state *state, int direction) {
    double delta = law->delta[direction];
    return (weight){(direction == PAV_IN ? state->red_in : state->red_out) +
                        delta * state->red_nodes,
                    state->edges + delta * (state->red_nodes + state->blue_nodes)};
}

/* A step adds at most 1 + delta to a weight. */
double pav_dmpa_inertia(const pav_dmpa_law *law, const pav_dmpa_state *state) {
    double in = weight_of(law, state, PAV_IN).total / (1 + law->delta[PAV_IN]);
    double out = weight_of(law, state, PAV_OUT).total / (1 + law->delta[PAV_OUT]);
    return MIN(in, out);
}

static bool table_lasts_a_stride(const pav_walker *walker) {
    bool lasts = walker->state.edges < walker->renewal;
    for (int direction = 0; direction < 2; direction++) {
        weight now = weight_of(walker->law, &walker->state, direction);
        lasts &= fabs(now.red - walker->centre[direction] * now.total) +
                     (double)walker->stride * (1 + walker->law->delta[direction]) <=
                 walker->reach[direction] * now.total;
    }
    return lasts;
}

/* A bound, from below (side -1) or above (1), on a group's share of a direction's weight. */
static double share_bound(const pav_walker *walker, int direction, int group, double side) {
    double centre = walker->centre[direction];
    double bound =
        (group == PAV_RED ? centre : 1 - centre) + side * (walker->reach[direction] + SLACK);
    return MAX(bound, 0);
}

/* Likewise for weight times acceptance. `pair` is twice the follower's group plus the other's. */
static double pair_bound(const pav_walker *walker, int drawn, int pair, double side) {
    int event = drawn / 2, newcomer = drawn % 2, follower = pair / 2, followed = pair % 2;
    double x = event == 1 ? follower == newcomer : share_bound(walker, PAV_IN, follower, side);
    double y = event == 0 ? followed == newcomer : share_bound(walker, PAV_OUT, followed, side);
    return x * y * walker->law->accept[event][follower][followed];
}

/* A bound on the share of a case that belongs to the pairs before `pair`. */
static double cut_bound(const double *before, const double *after, int pair, double if_empty) {
    double sums[2] = {0, 0};
    for (int k = 0; k < 4; k++)
        sums[k >= pair] += k < pair ? before[k] : after[k];
    return sums[0] + sums[1] > 0 ? sums[0] / (sums[0] + sums[1]) : if_empty;
}

static uint8_t outcome_of(int drawn, int pair) {
    int event = drawn / 2;
    int birth = event == 2 ? 0
                           : (drawn % 2 == PAV_RED ? PAV_RED_BIRTH : PAV_BLUE_BIRTH) |
                                 (event == 0 ? PAV_NEW_SOURCE : PAV_NEW_TARGET);
    return (uint8_t)(birth | (pair / 2 == PAV_RED) * PAV_RED_TARGET |
                     (pair % 2 == PAV_RED) * PAV_RED_SOURCE);
}

/* Enters each outcome in the cells that lie within its interval in every state. */
static void fill_case(pav_walker *walker, int drawn) {
    double start = walker->law->case_start[drawn];
    double length = (drawn + 1 < PAV_CASES ? walker->law->case_start[drawn + 1] : 1) - start;
    double low[4], high[4];
    for (int pair = 0; pair < 4; pair++) {
        low[pair] = pair_bound(walker, drawn, pair, -1);
        high[pair] = pair_bound(walker, drawn, pair, 1);
    }
    for (int pair = 0; pair < 4; pair++) {
        double from = start + length * cut_bound(high, low, pair, pair > 0) + SLACK;
        double to = start + length * cut_bound(low, high, pair + 1, pair == 3) - SLACK;
        int first = (int)(from * CELLS) + 1, end = (int)(to * CELLS);
        if (first < end)
            memset(walker->table + first, outcome_of(drawn, pair), (size_t)(end - first));
    }
}

/* A longer stride means fewer checks, but a wider reach and so more unsettled draws. */
static void renew_table(pav_walker *walker, double inertia) {
    walker->stride = SHORTEST_STRIDE;
    while (walker->stride < PAV_BLOCK && 16 * (double)(walker->stride * walker->stride) < inertia)
        walker->stride *= 2;
    walker->renewal = 1.5 * walker->state.edges;
    for (int direction = 0; direction < 2; direction++) {
        weight now = weight_of(walker->law, &walker->state, direction);
        walker->centre[direction] = now.red / now.total;
        walker->reach[direction] =
            1.25 * (double)walker->stride * (1 + walker->law->delta[direction]) / now.total + SLACK;
    }
    memset(walker->table, PAV_UNSETTLED, CELLS);
    for (int drawn = 0; drawn < PAV_CASES; drawn++)
        fill_case(walker, drawn);
}

void pav_walker_start(pav_walker *walker, const pav_dmpa_law *law, pav_dmpa_state state) {
    *walker = (pav_walker){.law = law, .state = state, .stride = PAV_BLOCK};
    memset(walker->table, PAV_UNSETTLED, CELLS);
}

/* Inertia never falls, so a table that is not yet worth filling is still wholly unsettled. */
static size_t prepare_stride(pav_walker *walker) {
    if (!table_lasts_a_stride(walker)) {
        double inertia = pav_dmpa_inertia(walker->law, &walker->state);
        if (inertia >= LEAST_INERTIA)
            renew_table(walker, inertia);
    }
    return walker->stride;
}

static pav_dmpa_state state_after(const pav_dmpa_state *start, pav_gain gained, size_t steps) {
    return (pav_dmpa_state){start->edges + (int)steps,
                            start->red_nodes + pav_gain_of(gained, PAV_GAIN_RED_NODES),
                            start->blue_nodes + pav_gain_of(gained, PAV_GAIN_BLUE_NODES),
                            start->red_in + pav_gain_of(gained, PAV_GAIN_RED_IN),
                            start->red_out + pav_gain_of(gained, PAV_GAIN_RED_OUT)};
}

__attribute__((noinline)) static unsigned settle(const pav_walker *walker, pav_gain gained,
                                                 size_t steps, uint64_t draw) {
    pav_dmpa_outcome outcome = pav_dmpa_step(
        walker->law, state_after(&walker->state, gained, steps), pav_bits_to_unit(draw));
    return (
        unsigned)((outcome.red_birth & PAV_RED_BIRTH) | (outcome.blue_birth & PAV_BLUE_BIRTH) |
                  (outcome.red_target & PAV_RED_TARGET) | (outcome.red_source & PAV_RED_SOURCE) |
                  (outcome.new_source & PAV_NEW_SOURCE) | (outcome.new_target & PAV_NEW_TARGET));
}

#define GAIN(k) ((((k)&15U) * 0x204081U) & 0x1010101U)
#define GAINS4(k) GAIN(k), GAIN((k) + 1), GAIN((k) + 2), GAIN((k) + 3)
#define GAINS16 GAINS4(0U), GAINS4(4U), GAINS4(8U), GAINS4(12U)
static const pav_gain gain_of_outcome[] = {GAINS16, GAINS16, GAINS16};

PAV_LANE void walk(pav_walker *walker, const uint64_t *draws, pav_random *random, size_t length,
                   uint32_t *outcomes, pav_gain *gained, bool record) {
    pav_gain sum = 0;
    for (size_t done = 0; done < length;) {
        size_t stride = prepare_stride(walker);
        size_t end = done + MIN(length - done, stride);
        pav_gain before = sum;
#pragma GCC unroll 5
        for (size_t i = done; i != end; i++) {
            uint64_t draw = record ? pav_random_bits(random) : draws[i * PAV_DRAW_LANES];
            size_t outcome = walker->table[draw >> (64 - PAV_TABLE_BITS)];
            if (G_UNLIKELY(outcome == PAV_UNSETTLED))
                outcome = settle(walker, sum - before, i - done, draw);
            sum += gain_of_outcome[outcome];
            if (record) {
                outcomes[i] = (uint32_t)outcome;
                gained[i] = sum;
            }
        }
        walker->state = state_after(&walker->state, sum - before, end - done);
        done = end;
    }
}

void pav_walker_count(pav_walker *walker, const uint64_t *draws, size_t length) {
    walk(walker, draws, NULL, length, NULL, NULL, false);
}

void pav_walker_record(pav_walker *walker, pav_random *random, size_t length, uint32_t *outcomes,
                       pav_gain *gained) {
    pav_random in_registers = *random;
    walk(walker, NULL, &in_registers, length, outcomes, gained, true);
    *random = in_registers;
}
