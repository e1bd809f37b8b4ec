#include "networks/graph/graph.h"
#include "networks/graph/reader/reader.h"

#include <inttypes.h>

enum { PREFETCH_DISTANCE = 32 };

static size_t segment_end(const pav_reader *reader, size_t index) {
    return index + 1 < reader->segments->len
               ? g_array_index(reader->segments, pav_segment, index + 1).first_row
               : reader->rows;
}

static void size_runs(pav_reader *reader) {
    pav_edge_list *list = reader->list;
    for (size_t i = 0; i < reader->segments->len; i++) {
        pav_segment segment = g_array_index(reader->segments, pav_segment, i);
        pav_list_run(list, segment.run)->edge_count += segment_end(reader, i) - segment.first_row;
    }
    for (size_t run = 1; run < list->runs->len; run++) {
        const pav_run *before = pav_list_run(list, run - 1);
        pav_list_run(list, run)->first_edge = before->first_edge + before->edge_count;
    }
}

/* A stable sort by run, for files that interleave them. */
static pav_status gather_runs(pav_reader *reader, pav_error *error) {
    pav_edge_list *list = reader->list;
    g_autofree size_t *filled = g_new0(size_t, list->runs->len);
    g_autofree pav_edge *edges = list->edges;
    g_autofree uint32_t *counts = list->counts;
    list->edges = pav_graph_zeros(reader->rows, sizeof *edges);
    list->counts = counts ? pav_graph_zeros(reader->rows, sizeof *counts) : NULL;
    list->rows = pav_graph_zeros(reader->rows, sizeof *list->rows);
    PAV_TRY(pav_graph_memory(list->edges && list->rows && (list->counts || !counts), error));
    for (size_t i = 0; i < reader->segments->len; i++) {
        pav_segment segment = g_array_index(reader->segments, pav_segment, i);
        for (uint32_t row = segment.first_row; row < segment_end(reader, i); row++) {
            size_t place = pav_list_run(list, segment.run)->first_edge + filled[segment.run]++;
            list->rows[place] = row;
            list->edges[place] = edges[row];
            if (counts)
                list->counts[place] = counts[row];
        }
    }
    return PAV_OK;
}

/* Gives the ends of a numbered edge their labels. `known` nodes were there before it. */
static pav_status label_ends(pav_reader *reader, size_t run_index, size_t index, pav_edge tokens,
                             size_t known, pav_error *error) {
    pav_edge_list *list = reader->list;
    const pav_run *run = pav_list_run(list, run_index);
    size_t place = run->first_edge + index, row = list->rows ? list->rows[place] : place;
    for (int end = 0; end < 2; end++) {
        pav_direction direction = end ? PAV_IN : PAV_OUT;
        uint32_t node = pav_edge_end(list->edges[place], direction);
        uint8_t label =
            (uint8_t)(reader->end_labels ? (reader->end_labels[row] >> end) & 1
                                         : reader->token_labels[pav_edge_end(tokens, direction)]);
        uint8_t *group = &list->groups[run->first_node + node];
        if (label == PAV_NO_GROUP || (node < known && *group != label))
            return pav_fail(error, PAV_INVALID, "%s:%" PRIu64 ": the %s of this edge %s%s",
                            list->path, pav_edge_list_line(list, run_index, index),
                            end ? "target" : "source",
                            reader->end_labels ? "was in the other group before" : "is not in ",
                            reader->end_labels ? "" : reader->format->node_file);
        *group = label;
        known = MAX(known, node + 1);
    }
    return PAV_OK;
}

/* serials[token] is 1 + the node's place among the nodes of all runs, so entries that earlier runs
 * left are told by their size. */
static pav_status number_nodes(pav_reader *reader, size_t run_index, uint32_t *serials,
                               pav_error *error) {
    pav_run *run = pav_list_run(reader->list, run_index);
    pav_edge *edges = reader->list->edges + run->first_edge;
    uint32_t first = (uint32_t)run->first_node, count = 0;
    for (size_t i = 0; i < run->edge_count; i++) {
        pav_edge tokens = edges[i], ahead = edges[MIN(i + PREFETCH_DISTANCE, run->edge_count - 1)];
        __builtin_prefetch(&serials[ahead.source]);
        __builtin_prefetch(&serials[ahead.target]);
        size_t known = count;
        edges[i].source = pav_first_seen(&serials[tokens.source], first, &count);
        edges[i].target = pav_first_seen(&serials[tokens.target], first, &count);
        if (reader->end_labels || reader->token_labels)
            PAV_TRY(label_ends(reader, run_index, i, tokens, known, error));
    }
    run->node_count = count;
    return PAV_OK;
}

pav_status pav_reader_build_runs(pav_reader *reader, pav_error *error) {
    pav_edge_list *list = reader->list;
    list->edges = (void *)g_steal_pointer(&reader->ids.tokens);
    size_runs(reader);
    if (reader->segments->len > list->runs->len)
        PAV_TRY(gather_runs(reader, error));
    bool grouped = reader->end_labels || reader->token_labels;
    list->groups = g_try_malloc(grouped ? 2 * reader->rows : 0);
    g_autofree uint32_t *serials = pav_graph_zeros(reader->tokens, sizeof *serials);
    PAV_TRY(pav_graph_memory(serials && (list->groups || !grouped), error));
    for (size_t run = 0, nodes = 0; run < list->runs->len; run++) {
        pav_list_run(list, run)->first_node = nodes;
        PAV_TRY(number_nodes(reader, run, serials, error));
        nodes += pav_list_run(list, run)->node_count;
    }
    return PAV_OK;
}
