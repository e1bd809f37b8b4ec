/* Reciprocity without allocation, for callers that measure many graphs. */
#ifndef PAV_GRAPH_RECIPROCITY_H
#define PAV_GRAPH_RECIPROCITY_H

#include <paverify/graph.h>

/* How many words of scratch space a graph of at most these sizes needs. */
static inline size_t pav_reciprocity_scratch(size_t edge_count, size_t node_count) {
    return edge_count + 2 * node_count + 1;
}

/* pav_graph_reciprocated for a valid graph without `counts`. `scratch` may hold anything. */
uint64_t pav_reciprocated(const pav_graph *graph, uint32_t *scratch);

#endif
