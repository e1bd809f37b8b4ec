/* What the processes of both models share: a start, and parameters rounded for simulation. */
#ifndef PAV_NETWORKS_GRAPH_GROWTH_PROCESS_H
#define PAV_NETWORKS_GRAPH_GROWTH_PROCESS_H

#include "base/status.h"
#include "networks/graph/growth/cleanup.h"

typedef struct {
    bool has_groups;
    size_t own_bytes; /* of growth->own */
    /* Takes `length` more steps, a multiple of PAV_DRAW_LANES, and fills growth->gained. */
    void (*add_block)(pav_growth *growth, size_t length);
    /* Unless NULL, puts the edges in order after add_block has kept them otherwise. */
    void (*order_edges)(pav_growth *growth);
} pav_growth_rules;

/* The first member of a model's own struct. */
struct pav_process {
    const pav_growth_rules *rules;
    pav_counts start;
    pav_graph initial; /* owned, without multiplicities; `edges` is NULL for a start of counts */
    double delta[2];   /* by pav_direction */
    double birth_chance;
};

/* Checks and copies the initial graph, and counts it. */
pav_status pav_process_set_initial(pav_process *process, const pav_graph *initial,
                                   pav_error *error);

pav_status pav_process_set_deltas(pav_process *process, mpq_srcptr delta_in, mpq_srcptr delta_out,
                                  pav_error *error);

/* Rounds a factor of a weight, unless products of three such could underflow or overflow. */
pav_status pav_round_factor(double *rounded, const char *name, mpq_srcptr value, pav_error *error);

/* The nearest multiple of 2^-52: a uniform draw is below it with exactly that chance. */
double pav_round_chance(mpq_srcptr chance);

/* For pav_aim_end. With a delta of 0, only rounding can pick a node uniformly. */
static inline double pav_inverse_delta(const pav_process *process, pav_direction direction) {
    return process->delta[direction] > 0 ? 1 / process->delta[direction] : 0;
}

/* The factor that takes a draw's distance from `start`, within [start, end), into [0, 1). */
static inline double pav_stretch(double start, double end) {
    return end > start ? 1 / (end - start) : 0;
}

#endif
