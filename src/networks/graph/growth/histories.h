/* Walks through every history of a short run, given the exact law of one step. */
#ifndef PAV_NETWORKS_GRAPH_GROWTH_HISTORIES_H
#define PAV_NETWORKS_GRAPH_GROWTH_HISTORIES_H

#include <paverify/exact_law.h>

#include "networks/graph/growth/process.h"

/* An existing node as a step sees it, or a whole group taken as one. */
typedef struct {
    uint64_t degree[2]; /* by pav_direction */
    uint64_t nodes;
    pav_group group;
} pav_candidate;

/* degree + delta for each node. */
void pav_candidate_weight(mpq_ptr weight, const pav_candidate *candidate, pav_direction direction,
                          mpq_srcptr delta);

/* What may happen in one step. An end equal to the number of candidates is the newcomer. */
typedef struct {
    pav_edge edge;
    pav_group newcomer;
    mpq_srcptr chance; /* positive */
} pav_branch;

typedef void (*pav_branch_visitor)(void *data, const pav_branch *branch);

/* Visits each branch once. The visitor leaves the candidates as it found them. */
typedef void (*pav_exact_step)(const void *params, const pav_candidate *candidates, uint32_t count,
                               pav_branch_visitor visit, void *data);

/* `process` gives the start. */
pav_status pav_walk_histories(const pav_process *process, pav_exact_step step, const void *params,
                              unsigned steps, pav_history_visitor visit, void *data,
                              pav_error *error);

#endif
