#include "models.h"

#include "networks/graph/graph.h"

#include <string.h>

const pav_graph lopsided_graph = {.edges = (const pav_edge[]){{0, 1}, {1, 1}},
                                  .edge_count = 2,
                                  .node_count = 3,
                                  .groups = (const uint8_t[]){PAV_BLUE, PAV_RED, PAV_BLUE},
                                  .counts = (const uint32_t[]){2, 1}};

bool is_pa(const char *params) {
    return g_str_has_prefix(params, "alpha");
}

void parse_pa(pav_pa_params *params, const char *text) {
    pav_error error;
    pav_pa_params_init(params);
    assert_ok(pav_pa_params_parse(params, text, &error), &error);
}

void parse_dmpa(pav_dmpa_params *params, const char *text) {
    pav_error error;
    pav_dmpa_params_init(params);
    assert_ok(pav_dmpa_params_parse(params, text, &error), &error);
}

pav_status try_process(pav_process **process, const char *params, const pav_graph *initial,
                       pav_error *error) {
    if (is_pa(params)) {
        g_auto(pav_pa_params) pa;
        parse_pa(&pa, params);
        return pav_pa_process_new(process, &pa, initial, error);
    }
    g_auto(pav_dmpa_params) dmpa;
    parse_dmpa(&dmpa, params);
    return pav_dmpa_process_new(process, &dmpa, initial, error);
}

pav_process *make_process(const char *params, const pav_graph *initial) {
    pav_process *process = NULL;
    pav_error error;
    assert_ok(try_process(&process, params, initial, &error), &error);
    return process;
}

pav_growth *make_growth(const pav_process *process, uint64_t max_steps) {
    pav_growth *growth = NULL;
    pav_error error;
    assert_ok(pav_growth_new(&growth, process, max_steps, &error), &error);
    return growth;
}

pav_chain *make_chain(const pav_process *process) {
    pav_chain *chain = NULL;
    pav_error error;
    assert_ok(pav_chain_new(&chain, process, &error), &error);
    return chain;
}

pav_status visit_histories(const char *params, const pav_graph *initial, unsigned steps,
                           pav_history_visitor visit, void *data, pav_error *error) {
    if (is_pa(params)) {
        g_auto(pav_pa_params) pa;
        parse_pa(&pa, params);
        return pav_pa_histories(&pa, initial, steps, visit, data, error);
    }
    g_auto(pav_dmpa_params) dmpa;
    parse_dmpa(&dmpa, params);
    return pav_dmpa_histories(&dmpa, initial, steps, visit, data, error);
}

pav_counts counts_of(const pav_graph *graph) {
    pav_counts counts = {.edges = graph->edge_count};
    for (size_t node = 0; node < graph->node_count; node++)
        counts.nodes[pav_node_group(graph, node)]++;
    for (size_t i = 0; i < graph->edge_count; i++) {
        counts.red_degree[PAV_IN] += pav_node_group(graph, graph->edges[i].target) == PAV_RED;
        counts.red_degree[PAV_OUT] += pav_node_group(graph, graph->edges[i].source) == PAV_RED;
    }
    return counts;
}

bool same_counts(pav_counts a, pav_counts b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

bool same_graph(const pav_graph *a, const pav_graph *b) {
    return a->edge_count == b->edge_count && a->node_count == b->node_count &&
           memcmp(a->edges, b->edges, a->edge_count * sizeof(pav_edge)) == 0 &&
           (!a->groups || memcmp(a->groups, b->groups, a->node_count) == 0);
}
