#include "networks/graph/degrees.h"

#include "networks/graph/graph.h"

#include <string.h>

/* Degrees below this are counted in place. The few above it are appended, and sorted. */
enum { TABULATED_DEGREES = 4096 };
enum { PREFETCH_DISTANCE = 64 };

static void sum_degrees(uint64_t *degrees, const pav_graph *graph, pav_direction direction) {
    memset(degrees, 0, graph->node_count * sizeof *degrees);
    const pav_edge *edges = graph->edges;
    const uint32_t *counts = graph->counts;
    for (size_t i = 0, count = graph->edge_count; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            __builtin_prefetch(&degrees[pav_edge_end(edges[i + PREFETCH_DISTANCE], direction)]);
        degrees[pav_edge_end(edges[i], direction)] += counts ? counts[i] : 1;
    }
}

static int by_degree(const void *left, const void *right) {
    const pav_degree_count *a = left, *b = right;
    return (a->degree > b->degree) - (a->degree < b->degree);
}

/* Joins sorted rows of equal degree and drops empty ones. Returns how many are left. */
static size_t merge_rows(pav_degree_count *rows, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        pav_degree_count row = rows[i];
        if (!(row.nodes[0][0] | row.nodes[0][1] | row.nodes[1][0] | row.nodes[1][1]))
            continue;
        if (!kept || rows[kept - 1].degree != row.degree)
            rows[kept++] = (pav_degree_count){.degree = row.degree};
        for (int direction = 0; direction < 2; direction++)
            for (int group = 0; group < 2; group++)
                rows[kept - 1].nodes[direction][group] += row.nodes[direction][group];
    }
    return kept;
}

/* Takes over the rows, of which the first `tabulated` are in order. */
static pav_degree_counts finish_rows(GArray *rows, size_t tabulated) {
    size_t count = rows->len;
    pav_degree_count *items = (void *)g_array_free(rows, FALSE);
    qsort(items + tabulated, count - tabulated, sizeof *items, by_degree);
    count = merge_rows(items, count);
    return (pav_degree_counts){g_renew(pav_degree_count, items, count), count};
}

pav_status pav_graph_degree_counts(pav_degree_counts *counts, const pav_graph *graph,
                                   pav_error *error) {
    *counts = (pav_degree_counts){0};
    PAV_TRY(pav_graph_check(graph, error));
    g_autofree uint64_t *degrees = pav_graph_zeros(graph->node_count, sizeof *degrees);
    PAV_TRY(pav_graph_memory(degrees, error));

    guint tabulated = (guint)MIN(graph->edge_count + 1, TABULATED_DEGREES);
    GArray *rows = g_array_new(FALSE, TRUE, sizeof(pav_degree_count));
    g_array_set_size(rows, tabulated);
    for (pav_direction direction = PAV_IN; direction <= PAV_OUT; direction++) {
        sum_degrees(degrees, graph, direction);
        for (size_t node = 0; node < graph->node_count; node++) {
            size_t place = degrees[node];
            if (place >= tabulated)
                place = g_array_set_size(rows, rows->len + 1)->len - 1;
            pav_degree_count *row = &g_array_index(rows, pav_degree_count, place);
            row->degree = degrees[node];
            row->nodes[direction][pav_node_group(graph, node)]++;
        }
    }
    *counts = finish_rows(rows, tabulated);
    return PAV_OK;
}

void pav_degree_counts_clear(pav_degree_counts *counts) {
    g_free(counts->items);
    *counts = (pav_degree_counts){0};
}

pav_status pav_degree_tally_init(pav_degree_tally *tally, size_t most_nodes, pav_error *error) {
    *tally = (pav_degree_tally){.degrees = pav_graph_zeros(most_nodes, sizeof *tally->degrees),
                                .table = g_array_new(FALSE, TRUE, sizeof(pav_degree_count)),
                                .hubs = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    g_array_set_size(tally->table, 1);
    return pav_graph_memory(tally->degrees, error);
}

void pav_degree_tally_clear(pav_degree_tally *tally) {
    g_free(tally->degrees);
    g_clear_pointer(&tally->table, g_array_unref);
    g_clear_pointer(&tally->hubs, g_array_unref);
}

static void raise_degree(pav_degree_tally *tally, uint32_t node, pav_direction direction,
                         pav_group group) {
    uint32_t degree = ++tally->degrees[node][direction];
    if (degree > TABULATED_DEGREES)
        return;
    g_array_index(tally->table, pav_degree_count, degree - 1).nodes[direction][group]--;
    if (degree == TABULATED_DEGREES) {
        g_array_append_vals(tally->hubs, &(uint64_t){2 * (uint64_t)node + direction}, 1);
        return;
    }
    if (degree == tally->table->len)
        g_array_append_vals(tally->table, &(pav_degree_count){.degree = degree}, 1);
    g_array_index(tally->table, pav_degree_count, degree).nodes[direction][group]++;
}

pav_degree_counts pav_degree_tally_counts(pav_degree_tally *tally, const pav_graph *graph) {
    for (pav_degree_count *zero = (void *)tally->table->data; tally->nodes < graph->node_count;
         tally->nodes++)
        for (pav_direction direction = PAV_IN; direction <= PAV_OUT; direction++)
            zero->nodes[direction][pav_node_group(graph, tally->nodes)]++;
    for (; tally->edges < graph->edge_count; tally->edges++)
        for (pav_direction direction = PAV_IN; direction <= PAV_OUT; direction++) {
            pav_edge ahead =
                graph->edges[MIN(tally->edges + PREFETCH_DISTANCE, graph->edge_count - 1)];
            __builtin_prefetch(tally->degrees[pav_edge_end(ahead, direction)]);
            uint32_t node = pav_edge_end(graph->edges[tally->edges], direction);
            raise_degree(tally, node, direction, pav_node_group(graph, node));
        }
    GArray *rows = g_array_copy(tally->table);
    for (guint i = 0; i < tally->hubs->len; i++) {
        uint64_t hub = g_array_index(tally->hubs, uint64_t, i);
        pav_degree_count row = {.degree = tally->degrees[hub / 2][hub % 2]};
        row.nodes[hub % 2][pav_node_group(graph, hub / 2)] = 1;
        g_array_append_val(rows, row);
    }
    return finish_rows(rows, tally->table->len);
}
