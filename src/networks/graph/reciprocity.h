/* Reciprocity without allocation, for callers that measure many graphs. */
#ifndef PAV_NETWORKS_GRAPH_RECIPROCITY_H
#define PAV_NETWORKS_GRAPH_RECIPROCITY_H

#include <paverify/process.h>

#include <glib.h>

/* Up to this size a filter fits in the processor's cache, and pays. */
#define PAV_FILTERED_EDGES ((size_t)1 << 18)

/* How many words of scratch space a graph of at most these sizes needs. */
static inline size_t pav_reciprocity_scratch(size_t edge_count, size_t node_count) {
    return edge_count + 2 * MAX(node_count, MIN(edge_count, PAV_FILTERED_EDGES)) + 1;
}

/* pav_graph_reciprocated for a valid graph without `counts`. `scratch` may hold anything. */
uint64_t pav_reciprocated(const pav_graph *graph, uint32_t *scratch);

/* The same for the graph as it stood at each of some rising sizes, in linear time over all. */
void pav_reciprocated_so_far(uint64_t *reciprocated, const pav_counts *sizes, size_t count,
                             const pav_graph *graph, uint32_t *scratch);

#endif
