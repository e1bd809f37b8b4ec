#include "graph/reciprocity.h"

#include "graph/dyads.h"
#include "graph/graph.h"

#include <string.h>

/* Among the edges of one higher end, which lie in [start, end), a lower end's balance is
 * start + end, plus its upward edges so far, minus its downward ones. That is above 2 start until
 * the last edge and never above 2 end, so what earlier nodes left behind needs no clearing. */
uint64_t pav_reciprocated(const pav_graph *graph, uint32_t *scratch) {
    size_t nodes = graph->node_count;
    uint32_t *entries = scratch, *balances = entries + graph->edge_count, *ends = balances + nodes;
    pav_dyads_sort(entries, NULL, ends, graph);
    memset(balances, 0, nodes * sizeof *balances);

    uint64_t pairs = 0;
    uint32_t at = 0;
    for (size_t node = 0; node < nodes; node++) {
        uint32_t end = ends[node], stale = 2 * at, level = at + end;
        for (; at < end; at++) {
            uint32_t *balance = &balances[entries[at] / 2];
            uint32_t step = 2 * (entries[at] % 2) - 1;
            uint32_t before = *balance > stale ? *balance : level;
            pairs += ((before - level) * step) >> 31; /* the step leads back toward level */
            *balance = before + step;
        }
    }
    return 2 * pairs;
}

pav_status pav_graph_reciprocated(uint64_t *reciprocated, const pav_graph *graph,
                                  pav_error *error) {
    PAV_TRY(pav_graph_check(graph, error));
    if (graph->counts) {
        pav_census census;
        PAV_TRY(pav_dyads_census(&census, graph, error));
        *reciprocated = census.reciprocated;
        return PAV_OK;
    }
    g_autofree uint32_t *scratch =
        g_try_new(uint32_t, pav_reciprocity_scratch(graph->edge_count, graph->node_count));
    PAV_TRY(pav_graph_memory(scratch, error));
    *reciprocated = pav_reciprocated(graph, scratch);
    return PAV_OK;
}
