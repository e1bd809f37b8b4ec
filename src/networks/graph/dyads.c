#include "networks/graph/dyads.h"

#include "networks/graph/graph.h"

#include <string.h>

enum { PREFETCH_DISTANCE = 48, EDGES_IN_CACHE = 1 << 18 };

static inline uint32_t higher_end(pav_edge edge) {
    return MAX(edge.source, edge.target);
}

static inline uint32_t entry_of(pav_edge edge) {
    return 2 * MIN(edge.source, edge.target) + (edge.source < edge.target);
}

/* In a grown graph the higher end is the younger one and seldom a hub, so that consecutive edges
 * seldom wait for the same counter. */
void pav_dyads_sort(uint32_t *entries, uint32_t *counts, uint32_t *ends, const pav_graph *graph) {
    const pav_edge *edges = graph->edges;
    size_t count = graph->edge_count;
    memset(ends, 0, (graph->node_count + 1) * sizeof *ends);
    size_t prefetched = count > EDGES_IN_CACHE ? count - 2 * (size_t)PREFETCH_DISTANCE : 0;
    for (size_t i = 0; i < count; i++) {
        if (i < prefetched)
            __builtin_prefetch(&ends[higher_end(edges[i + 2 * (size_t)PREFETCH_DISTANCE]) + 1]);
        ends[higher_end(edges[i]) + 1]++;
    }
    uint32_t total = 0;
    for (size_t node = 0; node < graph->node_count; node++)
        ends[node] = total += ends[node];
    for (size_t i = 0; i < count; i++) {
        if (i < prefetched) {
            __builtin_prefetch(&ends[higher_end(edges[i + 2 * (size_t)PREFETCH_DISTANCE])]);
            __builtin_prefetch(&entries[ends[higher_end(edges[i + PREFETCH_DISTANCE])]]);
        }
        uint32_t place = ends[higher_end(edges[i])]++;
        entries[place] = entry_of(edges[i]);
        if (graph->counts)
            counts[place] = graph->counts[i];
    }
}

/* A dyad's state: 4 times the excess of upward over downward edges, and a bit for each direction
 * that has been seen. */
static inline void add_to_dyad(pav_census *census, int64_t *state, bool upward, int64_t count) {
    int64_t seen = *state & 3, excess = (*state - seen) / 4;
    int64_t sign = 2 * (int64_t)upward - 1, bit = 1 + (int64_t)upward;
    int64_t unanswered = MAX(-sign * excess, 0);
    census->edges += (uint64_t)count;
    census->reciprocated += 2 * (uint64_t)MIN(unanswered, count);
    census->distinct_edges += !(seen & bit);
    census->distinct_reciprocated += 2 * (uint64_t)(seen == 3 - bit);
    *state = 4 * (excess + sign * count) + (seen | bit);
}

pav_status pav_dyads_census(pav_census *census, const pav_graph *graph, pav_error *error) {
    g_autofree uint32_t *entries =
        pav_graph_zeros(graph->edge_count + PREFETCH_DISTANCE, sizeof *entries);
    g_autofree uint32_t *counts =
        pav_graph_zeros(graph->counts ? graph->edge_count : 0, sizeof *counts);
    g_autofree uint32_t *ends = pav_graph_zeros(graph->node_count + 1, sizeof *ends);
    g_autofree int64_t *states = pav_graph_zeros(graph->node_count, sizeof *states);
    PAV_TRY(pav_graph_memory(entries && counts && ends && states, error));
    pav_dyads_sort(entries, counts, ends, graph);

    pav_census sums = {0};
    for (size_t node = 0, start = 0; node < graph->node_count; start = ends[node++]) {
        for (size_t i = start; i < ends[node]; i++) {
            __builtin_prefetch(&states[entries[i + PREFETCH_DISTANCE] / 2]);
            add_to_dyad(&sums, &states[entries[i] / 2], entries[i] % 2,
                        graph->counts ? counts[i] : 1);
        }
        /* Loops all count as downward. */
        sums.loops += (uint64_t)((3 - states[node]) / 4);
        sums.distinct_loops += states[node] != 0;
        for (size_t i = start; i < ends[node]; i++)
            states[entries[i] / 2] = 0;
    }
    *census = sums;
    return PAV_OK;
}
