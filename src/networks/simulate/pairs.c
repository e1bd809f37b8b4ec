/* The edges between chosen pairs of nodes. */
#include "networks/simulate/work.h"

enum { SIEVE_BITS = 12 };

/* The same for an edge and its reverse. */
static size_t sieve_place(pav_edge edge) {
    return ((edge.source + 1) * (edge.target + 1) * 2654435761U) >> (32 - SIEVE_BITS);
}

static void count_edge(pav_pair_count *count, pav_edge pair, pav_edge edge, uint64_t steps) {
    count->forward += edge.source == pair.source && edge.target == pair.target;
    count->backward += edge.source == pair.target && edge.target == pair.source;
    if (count->first_reciprocal == PAV_NEVER && count->forward && count->backward)
        count->first_reciprocal = steps;
}

void pav_count_pairs(pav_pair_count *counts, const pav_simulation *plan, const pav_graph *graph,
                     size_t from, size_t initial_edges) {
    bool sieve[1 << SIEVE_BITS] = {false};
    for (size_t k = 0; k < plan->pair_count; k++)
        sieve[sieve_place(plan->pairs[k])] = true;
    for (size_t i = from; i < graph->edge_count; i++)
        if (sieve[sieve_place(graph->edges[i])])
            for (size_t k = 0; k < plan->pair_count; k++)
                count_edge(&counts[k], plan->pairs[k], graph->edges[i],
                           MAX(i + 1, initial_edges) - initial_edges);
}
