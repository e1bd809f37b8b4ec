#include "networks/graph/reciprocity.h"

#include "networks/graph/dyads.h"
#include "networks/graph/graph.h"

#include <string.h>

/* Among the edges of one higher end, which lie in [start, end), a lower end's balance is
 * start + end, plus its upward edges so far, minus its downward ones. That is above 2 start until
 * the last edge and never above 2 end, so what earlier nodes left behind needs no clearing.
 * With `marks`, each entry becomes 1 if its edge answered an earlier one, and otherwise 0. */
static inline uint64_t count_exactly(const pav_graph *graph, uint32_t *scratch, bool marks) {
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
            uint32_t answers = ((before - level) * step) >> 31; /* it leads back toward level */
            pairs += answers;
            if (marks)
                entries[at] = answers;
            *balance = before + step;
        }
    }
    return 2 * pairs;
}

static inline uint64_t filter_bit(uint32_t from, uint32_t to, uint64_t words) {
    uint64_t hash = ((uint64_t)to << 32 | from) * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return hash * words >> 27;
}

/* Keeps every edge whose reverse exists, and a few in a hundred of the others, by a Bloom filter.
 * Returns how many; `most` means that it gave up. */
static size_t keep_suspects(pav_edge *kept, size_t most, uint32_t *filter, size_t words,
                            const pav_graph *graph) {
    const pav_edge *edges = graph->edges, *end = edges + graph->edge_count;
    memset(filter, 0, words * sizeof *filter);
    for (const pav_edge *edge = edges; edge < end; edge++) {
        uint64_t bit = filter_bit(edge->source, edge->target, words);
        filter[bit / 32] |= UINT32_C(1) << bit % 32;
    }
    size_t count = 0;
    for (const pav_edge *edge = edges; edge < end && count < most; edge++) {
        uint64_t bit = filter_bit(edge->target, edge->source, words);
        kept[count] = *edge;
        count += filter[bit / 32] >> bit % 32 & 1;
    }
    return count;
}

/* Most edges of a sparse graph have no reverse, and are spared the sort. A kept edge takes two
 * words of the scratch, and a third in the sort; the filter lies at its far end. */
uint64_t pav_reciprocated(const pav_graph *graph, uint32_t *scratch) {
    if (graph->edge_count > PAV_FILTERED_EDGES)
        return count_exactly(graph, scratch, false);
    size_t room = pav_reciprocity_scratch(graph->edge_count, graph->node_count);
    size_t most = (room - 2 * graph->node_count - 1) / 3, words = graph->edge_count * 3 / 4 + 1;
    pav_edge *kept = (void *)scratch;
    size_t count = keep_suspects(kept, most, scratch + room - words, words, graph);
    pav_graph suspects = {.edges = kept, .edge_count = count, .node_count = graph->node_count};
    return count < most ? count_exactly(&suspects, scratch + 2 * count, false)
                        : count_exactly(graph, scratch, false);
}

/* The sort is stable, so going back through the edges undoes it. */
void pav_reciprocated_so_far(uint64_t *reciprocated, const pav_counts *sizes, size_t count,
                             const pav_graph *graph, uint32_t *scratch) {
    uint64_t total = count_exactly(graph, scratch, true);
    uint32_t *ends = scratch + graph->edge_count + graph->node_count;
    for (size_t edges = graph->edge_count; count-- > 0; reciprocated[count] = total)
        for (; edges > sizes[count].edges; edges--) {
            pav_edge last = graph->edges[edges - 1];
            total -= 2 * (uint64_t)scratch[--ends[MAX(last.source, last.target)]];
        }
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
