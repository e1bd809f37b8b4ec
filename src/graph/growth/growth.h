/* A growing graph, as a model's rules see it. It grows by blocks of steps, and so may be ahead of
 * what its user has asked for and is shown. */
#ifndef PAV_GRAPH_GROWTH_GROWTH_H
#define PAV_GRAPH_GROWTH_GROWTH_H

#include "base/lanes.h"
#include "graph/growth/process.h"

/* Step i draws its nodes from lane i % PAV_DRAW_LANES, whatever the processor's vector width. */
enum { PAV_DRAW_LANES = 8, PAV_BLOCK = 256 };

/* What some steps of one block add to the counts: four fields of 16 bits, which add as one word. */
typedef uint64_t pav_gain;
typedef enum {
    PAV_GAIN_RED_NODES = 0,
    PAV_GAIN_BLUE_NODES = 16,
    PAV_GAIN_RED_IN = 32,
    PAV_GAIN_RED_OUT = 48
} pav_gain_field;

PAV_LANE pav_gain pav_gain_if(pav_mask mask, pav_gain_field field) {
    return mask & ((pav_gain)1 << field);
}

PAV_LANE uint64_t pav_gain_of(pav_gain gain, pav_gain_field field) {
    return (gain >> field) & UINT16_MAX;
}

struct pav_growth {
    const pav_process *process;
    size_t max_steps, capacity; /* the edges that fit: enough to end on a whole round of lanes */
    pav_edge *edges;
    uint32_t *scratch;       /* as pav_reciprocated needs */
    uint8_t *kinds, *groups; /* with groups only: a byte for each edge, and for each node */
    bool in_order;
    uint64_t node_seeds[PAV_DRAW_LANES], seed;
    pav_random count_draws;
    pav_random_lanes node_draws;
    size_t shown;                   /* edges */
    pav_counts block_start, grown;  /* before and after the last block */
    pav_gain gained[PAV_BLOCK + 1]; /* by the last block's first i steps */
};

/* The nodes, and the bytes when measured, that a graph is all but sure to stay within. */
uint64_t pav_likely_nodes(const pav_process *process, uint64_t steps);
uint64_t pav_growth_bytes(const pav_process *process, uint64_t steps);

/* Sums the gains of single steps into growth->gained. */
PAV_LANE void pav_accumulate_gains(pav_growth *growth, const pav_gain *gains, size_t length) {
    pav_gain sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < length; i++)
        growth->gained[i + 1] = sum += gains[i];
}

/* Fills `count` rows of uniform draws, a column for each step. */
PAV_LANE void pav_draw_rows(double (*rows)[PAV_BLOCK], int count, pav_random_lanes *lanes,
                            size_t length) {
    for (size_t i = 0; i < length; i += PAV_DRAW_LANES)
        for (int row = 0; row < count; row++)
#pragma omp simd
            for (size_t lane = 0; lane < PAV_DRAW_LANES; lane++)
                rows[row][i + lane] = pav_lane_unit(lanes, lane);
}

/* One end of a new edge, in a list of earlier ends: store `node` at the list's end, and then copy
 * over it the entry at `place`, which may be that very entry. */
typedef struct {
    int32_t place;
    uint32_t node;
} pav_pick;

/* Picks among `nodes` nodes by degree + delta, where the degrees are the times that each appears
 * among `ends` earlier ends: an earlier end is copied, or else a node is taken uniformly. If
 * `newborn` is 1 and not 0, the draw is pushed past them all, to the node numbered `nodes`. */
PAV_LANE pav_pick pav_pick_end(double unit, double newborn, double ends, double nodes, double delta,
                               double inverse_delta) {
    double weight = (unit + 2 * newborn) * (ends + delta * nodes);
    double place = pav_least(weight, ends);
    double node = pav_least((weight - place) * inverse_delta, nodes - 1 + newborn);
    return (pav_pick){(int32_t)place, (uint32_t)(int32_t)node};
}

#endif
