#include "networks/graph/steps.h"

/* Also counts the nodes, if so. */
static bool is_numbered_by_birth(size_t *nodes, const pav_graph *graph) {
    uint32_t count = 0;
    bool ordered = true;
    for (size_t i = 0; i < graph->edge_count; i++) {
        pav_edge edge = graph->edges[i];
        ordered &= (edge.source <= count) & (edge.target <= MAX(count, edge.source + 1));
        count = MAX(count, MAX(edge.source, edge.target) + 1);
    }
    *nodes = count;
    return ordered;
}

pav_status pav_steps_init(pav_steps *steps, const pav_graph *graph, pav_error *error) {
    *steps = (pav_steps){.graph = *graph};
    if (!graph->counts && is_numbered_by_birth(&steps->graph.node_count, graph))
        return PAV_OK;
    uint64_t total = graph->counts ? 0 : graph->edge_count;
    for (size_t i = 0; graph->counts && i < graph->edge_count; i++)
        total += graph->counts[i];
    if (total > PAV_GRAPH_MAX)
        return pav_fail(error, PAV_LIMIT, "the multiplicities make more than %d steps",
                        PAV_GRAPH_MAX);
    g_autofree uint32_t *serials = pav_graph_zeros(graph->node_count, sizeof *serials);
    pav_edge *next = steps->edges = pav_graph_zeros(total, sizeof *next);
    steps->groups = pav_graph_zeros(graph->node_count, 1);
    PAV_TRY(pav_graph_memory(serials && steps->edges && steps->groups, error));
    uint32_t nodes = 0;
    for (size_t i = 0; i < graph->edge_count; i++) {
        pav_edge given = graph->edges[i], edge;
        edge.source = pav_first_seen(&serials[given.source], 0, &nodes);
        edge.target = pav_first_seen(&serials[given.target], 0, &nodes);
        steps->groups[edge.source] = (uint8_t)pav_node_group(graph, given.source);
        steps->groups[edge.target] = (uint8_t)pav_node_group(graph, given.target);
        for (uint32_t copies = graph->counts ? graph->counts[i] : 1; copies > 0; copies--)
            *next++ = edge;
    }
    steps->graph =
        (pav_graph){steps->edges, total, nodes, graph->groups ? steps->groups : NULL, NULL};
    return PAV_OK;
}

void pav_steps_clear(pav_steps *steps) {
    g_free(steps->edges);
    g_free(steps->groups);
}

size_t pav_nodes_born(const pav_graph *steps, size_t edges) {
    uint32_t nodes = 0;
    for (size_t i = 0; i < edges; i++)
        nodes = MAX(nodes, MAX(steps->edges[i].source, steps->edges[i].target) + 1);
    return nodes;
}
