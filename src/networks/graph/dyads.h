/* Edges grouped by the pair of nodes that they join. */
#ifndef PAV_NETWORKS_GRAPH_DYADS_H
#define PAV_NETWORKS_GRAPH_DYADS_H

#include "base/status.h"

#include <paverify/graph.h>

/* Sorts the edges by their higher end, in linear time. Node v's come before ends[v], each as twice
 * its lower end, plus 1 if that is its source. `ends` has a word more than there are nodes.
 * `counts` gets the multiplicities in the same order, if the graph has them. */
void pav_dyads_sort(uint32_t *entries, uint32_t *counts, uint32_t *ends, const pav_graph *graph);

/* The "distinct" counts are those left after removing duplicate edges. */
typedef struct {
    uint64_t edges, loops, reciprocated;
    uint64_t distinct_edges, distinct_loops, distinct_reciprocated;
} pav_census;

/* For a valid graph. Linear time; 4 bytes an edge (8 with multiplicities) and 12 a node. */
pav_status pav_dyads_census(pav_census *census, const pav_graph *graph, pav_error *error);

#endif
