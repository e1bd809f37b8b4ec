#include "networks/graph/growth/process.h"

#include "base/rational.h"
#include "networks/graph/graph.h"

#include <math.h>

#define SMALLEST_FACTOR 1e-90
#define LARGEST_FACTOR 1e90

static uint64_t multiplicity(const pav_graph *graph, size_t edge) {
    return graph->counts ? graph->counts[edge] : 1;
}

static pav_counts counts_of(const pav_graph *graph) {
    pav_counts counts = {0};
    for (size_t node = 0; node < graph->node_count; node++)
        counts.nodes[pav_node_group(graph, node)]++;
    for (size_t i = 0; i < graph->edge_count; i++) {
        counts.edges += multiplicity(graph, i);
        for (pav_direction direction = PAV_IN; direction <= PAV_OUT; direction++)
            if (pav_node_group(graph, pav_edge_end(graph->edges[i], direction)) == PAV_RED)
                counts.red_degree[direction] += multiplicity(graph, i);
    }
    return counts;
}

pav_status pav_process_set_initial(pav_process *process, const pav_graph *initial,
                                   pav_error *error) {
    pav_graph given = *initial;
    if (!process->rules->has_groups)
        given.groups = NULL;
    else if (!given.groups)
        return pav_fail(error, PAV_INVALID, "the initial graph needs a group for each node");
    PAV_TRY(pav_graph_check(&given, error));
    if (!given.edge_count)
        return pav_fail(error, PAV_INVALID, "the initial graph has no edge");
    process->start = counts_of(&given);

    size_t size = process->start.edges;
    pav_edge *edges =
        MAX(size, given.node_count) <= PAV_GROWTH_MAX_EDGES ? g_try_new(pav_edge, size) : NULL;
    if (!edges)
        return pav_fail(error, PAV_LIMIT, "the initial graph of %zu edges is too large", size);
    process->initial = (pav_graph){.edges = edges,
                                   .edge_count = size,
                                   .node_count = given.node_count,
                                   .groups = g_memdup2(given.groups, given.node_count)};
    for (size_t i = 0; i < given.edge_count; i++)
        for (uint64_t copy = 0; copy < multiplicity(&given, i); copy++)
            *edges++ = given.edges[i];
    return PAV_OK;
}

pav_status pav_round_factor(double *rounded, const char *name, mpq_srcptr value, pav_error *error) {
    *rounded = pav_rational_nearest_double(value);
    if (mpq_sgn(value) == 0 || (SMALLEST_FACTOR <= *rounded && *rounded <= LARGEST_FACTOR))
        return PAV_OK;
    bool small = *rounded < 1;
    return pav_fail(error, PAV_LIMIT, "%s is %s %g, the limit of a simulation", name,
                    small ? "positive but below" : "above",
                    small ? SMALLEST_FACTOR : LARGEST_FACTOR);
}

pav_status pav_process_set_deltas(pav_process *process, mpq_srcptr delta_in, mpq_srcptr delta_out,
                                  pav_error *error) {
    PAV_TRY(pav_round_factor(&process->delta[PAV_IN], "delta_in", delta_in, error));
    return pav_round_factor(&process->delta[PAV_OUT], "delta_out", delta_out, error);
}

double pav_round_chance(mpq_srcptr chance) {
    return round(pav_rational_nearest_double(chance) * 0x1p52) * 0x1p-52;
}

void pav_process_free(pav_process *process) {
    if (!process)
        return;
    g_free((void *)process->initial.edges);
    g_free((void *)process->initial.groups);
    g_free(process);
}
