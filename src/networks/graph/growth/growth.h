/* A growing graph, as a model's rules see it. It grows by blocks of steps, and so may be ahead of
 * what its user has asked for and is shown. */
#ifndef PAV_NETWORKS_GRAPH_GROWTH_GROWTH_H
#define PAV_NETWORKS_GRAPH_GROWTH_GROWTH_H

#include "base/lanes.h"
#include "networks/graph/growth/process.h"

enum { PAV_BLOCK = 240 };

/* What some steps of one block add to the counts: four bytes, which add as one word. */
typedef uint32_t pav_gain;
typedef enum {
    PAV_GAIN_RED_NODES = 0,
    PAV_GAIN_BLUE_NODES = 8,
    PAV_GAIN_RED_IN = 16,
    PAV_GAIN_RED_OUT = 24
} pav_gain_field;

PAV_LANE int32_t pav_gain_of(pav_gain gain, pav_gain_field field) {
    return (int32_t)((gain >> field) & UINT8_MAX);
}

struct pav_growth {
    const pav_process *process;
    size_t max_steps, capacity; /* the edges that fit: enough to end on a whole round of lanes */
    pav_edge *edges;            /* followed by PAV_BLOCK more, for the rules */
    uint32_t *scratch;          /* as pav_reciprocated needs */
    uint8_t *outcomes, *groups; /* with groups only: a byte for each edge, and for each node */
    void *own;                  /* for the rules */
    bool in_order;
    uint64_t node_seeds[PAV_DRAW_LANES], seed;
    pav_random count_draws;
    pav_random_lanes node_draws;
    size_t shown;                   /* edges */
    pav_counts block_start, grown;  /* before and after the last block */
    pav_gain gained[PAV_BLOCK + 1]; /* by the last block's first i steps */
};

/* pav_growth_new. Unless `measured`, there is no room for pav_growth_reciprocated, nor with groups
 * for pav_growth_graph. */
pav_status pav_growth_reserve(pav_growth **growth, const pav_process *process, uint64_t max_steps,
                              bool measured, pav_error *error);

/* The nodes and the bytes that a graph is all but sure to stay within. */
uint64_t pav_likely_nodes(const pav_process *process, uint64_t steps);
uint64_t pav_growth_bytes(const pav_process *process, uint64_t steps, bool measured);

/* A draw for each end of each step. Step i takes them from lane i % PAV_DRAW_LANES, whatever the
 * processor's vector width. */
static inline void pav_draw_ends(uint64_t (*draws)[PAV_BLOCK], pav_growth *growth, size_t length) {
    pav_lanes_fill(draws[PAV_IN], draws[PAV_OUT], &growth->node_draws, 0, PAV_DRAW_LANES,
                   length / PAV_DRAW_LANES);
}

/* These two pick one end of a new edge among `nodes` nodes by degree + delta, where the degrees are
 * the times that each appears in a list of `ends` earlier ends. A pick of -k copies the k-th last
 * of those, and any other is the number of a node, taken uniformly. They are apart because
 * processors overlap the rounds of a loop better when each is short. */
PAV_LANE double pav_aim_end(double unit, int32_t ends, int32_t nodes, double delta,
                            double inverse_delta) {
    double excess = unit * (ends + delta * nodes) - ends;
    return pav_select(pav_less(excess, 0), excess - 1, excess * inverse_delta);
}

/* If `newborn` is all ones and not 0, the pick is `nodes`. */
PAV_LANE int32_t pav_pick_end(double aim, int32_t newborn, int32_t ends, int32_t nodes) {
    return MAX(MIN((int32_t)aim, nodes - 1), (newborn & nodes) | (~newborn & -ends));
}

#endif
