#include "networks/graph/graph.h"
#include "networks/graph/reader/reader.h"

#include <inttypes.h>

enum { PREFETCH_DISTANCE = 32 };

/* NULL for a row that is dropped. */
static pav_run *run_of(const pav_reader *reader, size_t row) {
    const uint8_t *labels = reader->labels->data;
    if (reader->format->drop_ungrouped && MAX(labels[2 * row], labels[2 * row + 1]) == NO_GROUP)
        return NULL;
    return pav_list_run(reader->list, reader->row_runs ? reader->row_runs[row] : 0);
}

/* Says whether the rows are in their places already. */
static bool size_runs(pav_reader *reader) {
    const double *times = reader->row_times;
    pav_run *first = pav_list_run(reader->list, 0), *last = first;
    bool plain = !times && !reader->row_runs && !reader->format->drop_ungrouped, in_order = true;
    first->edge_count = plain ? reader->rows : 0;
    for (size_t row = 0; !plain && row < reader->rows; row++) {
        pav_run *run = run_of(reader, row);
        bool on_time = !times || !row || times[row] >= times[row - 1];
        in_order &= run && (run > last || (run == last && on_time));
        if (run)
            (last = run)->edge_count++;
    }
    for (pav_run *run = first + 1; run < first + reader->list->runs->len; run++)
        run->first_edge = run[-1].first_edge + run[-1].edge_count;
    return in_order;
}

/* A stable sort by run, and then by time. */
static pav_status arrange(pav_reader *reader, pav_error *error) {
    pav_edge_list *list = reader->list;
    g_autofree pav_edge *edges = list->edges;
    g_autofree uint32_t *counts = list->counts;
    list->edges = pav_graph_zeros(reader->rows, sizeof *edges);
    list->counts = counts ? pav_graph_zeros(reader->rows, sizeof *counts) : NULL;
    list->rows = pav_graph_zeros(reader->rows, sizeof *list->rows);
    PAV_TRY(pav_graph_memory(list->edges && list->rows && (list->counts || !counts), error));
    /* node_count is free to count the rows placed. */
    for (uint32_t row = 0; row < reader->rows; row++) {
        pav_run *run = run_of(reader, row);
        if (run)
            list->rows[run->first_edge + run->node_count++] = row;
    }
    for (size_t i = 0; reader->row_times && i < list->runs->len; i++)
        PAV_TRY(pav_times_sort(list->rows + pav_list_run(list, i)->first_edge,
                               pav_list_run(list, i)->edge_count, reader->row_times, error));
    for (size_t place = 0; place < reader->rows; place++) {
        list->edges[place] = edges[list->rows[place]];
        if (counts)
            list->counts[place] = counts[list->rows[place]];
    }
    return PAV_OK;
}

static pav_status give_groups(pav_reader *reader, size_t index, pav_error *error) {
    pav_edge_list *list = reader->list;
    const pav_run *run = pav_list_run(list, index);
    for (size_t i = 0, known = 0; i < 2 * run->edge_count; i++) {
        size_t place = run->first_edge + i / 2, row = list->rows ? list->rows[place] : place;
        uint32_t node = pav_edge_end(list->edges[place], i % 2 ? PAV_IN : PAV_OUT);
        uint8_t label = reader->labels->data[2 * row + i % 2];
        if (label == NO_GROUP || (node < known && list->groups[run->first_node + node] != label))
            return pav_fail(error, PAV_INVALID, "%s:%" PRIu64 ": the %s of this edge %s",
                            list->path, pav_edge_list_line(list, index, i / 2),
                            i % 2 ? "target" : "source",
                            label == NO_GROUP ? "has no group; see --drop-ungrouped"
                                              : "was in the other group before");
        list->groups[run->first_node + node] = label;
        known = MAX(known, node + 1);
    }
    return PAV_OK;
}

/* serials[token] is 1 + the node's place among the nodes of all runs, so entries that earlier runs
 * left are told by their size. */
static void number_nodes(pav_edge_list *list, pav_run *run, uint32_t *serials) {
    pav_edge *edges = list->edges + run->first_edge;
    uint32_t first = (uint32_t)(run->first_node = list->node_count), count = 0;
    for (size_t i = 0; i < run->edge_count; i++) {
        pav_edge ahead = edges[MIN(i + PREFETCH_DISTANCE, run->edge_count - 1)];
        __builtin_prefetch(&serials[ahead.source]);
        __builtin_prefetch(&serials[ahead.target]);
        edges[i].source = pav_first_seen(&serials[edges[i].source], first, &count);
        edges[i].target = pav_first_seen(&serials[edges[i].target], first, &count);
    }
    list->node_count += run->node_count = count;
}

pav_status pav_reader_build_runs(pav_reader *reader, pav_error *error) {
    pav_edge_list *list = reader->list;
    list->edges = (void *)g_steal_pointer(&reader->ids.tokens);
    g_array_set_size(list->runs, MAX(list->runs->len, 1));
    PAV_TRY(size_runs(reader) ? PAV_OK : arrange(reader, error));
    list->groups = g_try_malloc(reader->labels->len);
    g_autofree uint32_t *serials = pav_graph_zeros(reader->ids.bound, sizeof *serials);
    PAV_TRY(pav_graph_memory(serials && (list->groups || !reader->labels->len), error));
    for (size_t i = 0; i < list->runs->len; i++) {
        pav_run *run = pav_list_run(list, i);
        if (!run->edge_count)
            return pav_fail(error, PAV_INVALID, "%s: no edge of a run has two groups", list->path);
        number_nodes(list, run, serials);
        run->ties = pav_times_ties(reader->row_times, list->rows, run->first_edge, run->edge_count);
        PAV_TRY(list->groups ? give_groups(reader, i, error) : PAV_OK);
    }
    return PAV_OK;
}
