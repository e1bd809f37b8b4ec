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
    size_t count = rows->len;
    counts->items = (void *)g_array_free(rows, FALSE);
    qsort(counts->items + tabulated, count - tabulated, sizeof *counts->items, by_degree);
    counts->count = merge_rows(counts->items, count);
    counts->items = g_renew(pav_degree_count, counts->items, counts->count);
    return PAV_OK;
}

void pav_degree_counts_clear(pav_degree_counts *counts) {
    g_free(counts->items);
    *counts = (pav_degree_counts){0};
}
