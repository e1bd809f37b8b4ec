/* A graph as the steps that made it: an entry for each edge, and nodes numbered in order of birth.
 */
#ifndef PAV_NETWORKS_GRAPH_STEPS_H
#define PAV_NETWORKS_GRAPH_STEPS_H

#include "networks/graph/graph.h"

typedef struct {
    pav_graph graph;
    pav_edge *edges; /* this and the next are NULL where the given arrays serve */
    uint8_t *groups;
} pav_steps;

/* For a valid graph, which must outlast the steps. Nodes without edges are left out. Clear the
 * steps whatever the status. */
pav_status pav_steps_init(pav_steps *steps, const pav_graph *graph, pav_error *error);
void pav_steps_clear(pav_steps *steps);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_steps, pav_steps_clear)

/* How many nodes the first edges have. */
size_t pav_nodes_born(const pav_graph *steps, size_t edges);

#endif
