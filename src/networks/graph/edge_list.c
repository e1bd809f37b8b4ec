#include "networks/graph/reader/reader.h"

#include <inttypes.h>

static void clear_reader(pav_reader *reader) {
    pav_edge_list_free(reader->list);
    pav_table_free(reader->table);
    pav_ids_clear(&reader->ids);
    g_hash_table_unref(reader->run_numbers);
    g_array_unref(reader->segments);
    g_byte_array_unref(reader->listed_labels);
    g_free(reader->labels[0]);
    g_free(reader->labels[1]);
    g_free(reader->end_labels);
    g_free(reader->token_labels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_reader, clear_reader)

static pav_status open_table(pav_reader *reader, const char *path, pav_error *error) {
    const pav_edge_format *format = reader->format;
    if (format->header && format->no_header)
        return pav_fail(error, PAV_INVALID, "give --header or --no-header, not both");
    g_autoptr(GPtrArray) known = pav_reader_known_names(format);
    pav_table_options options = {.known = (const char *const *)known->pdata,
                                 .header = format->header      ? PAV_HEADER_PRESENT
                                           : format->no_header ? PAV_HEADER_ABSENT
                                                               : PAV_HEADER_DETECT,
                                 .comment = pav_preamble_read,
                                 .data = &reader->preamble};
    PAV_TRY(pav_table_open(&reader->table, path, &options, error));
    reader->list->path = g_strdup(pav_table_path(reader->table));
    return pav_preamble_check(reader, error);
}

static void describe(const pav_reader *reader) {
    pav_edge_list *list = reader->list;
    const pav_ids *ids = &reader->ids;
    pav_table_notes(list->notes, reader->table);
    if (reader->zero_rows)
        pav_remark(list->notes, "rows of multiplicity 0, which add no edge or node: %" PRIu64,
                   reader->zero_rows);
    if (ids->respelled)
        pav_remark(list->notes, "read nodes written like 7.0 or 7e+00 as whole numbers");
    if (ids->padded)
        pav_remark(list->notes, "kept leading zeros, so that 07 and 7 are different nodes");
    if (ids->normalised)
        pav_remark(list->notes, "composed the accents in names, and made no-break spaces plain");
    if (ids->look_alikes)
        pav_remark(list->warnings, "names that look alike, such as %s, are different nodes",
                   ids->look_alikes);
    pav_preamble_compare(reader);
    g_ptr_array_add(list->notes, NULL);
    g_ptr_array_add(list->warnings, NULL);
}

static pav_status read_stages(pav_reader *reader, const char *path, const pav_control *control,
                              pav_error *error) {
    const pav_edge_format *format = reader->format;
    PAV_TRY(open_table(reader, path, error));
    PAV_TRY(pav_reader_choose_columns(reader, error));
    PAV_TRY(pav_doubt_columns(reader, error));
    if (format->group_column && !format->node_file)
        return pav_fail(error, PAV_INVALID, "--group-column needs --groups");
    if (format->red && !format->node_file &&
        reader->columns[PAV_COLUMN_SOURCE_GROUP] == PAV_NO_COLUMN)
        return pav_fail(error, PAV_INVALID,
                        "--red needs --groups, or --source-group and --target-group");
    PAV_TRY(pav_reader_read_rows(reader, control, error));
    PAV_TRY(pav_doubt_numbers(reader, error));
    if (format->node_file)
        PAV_TRY(pav_reader_read_node_file(reader, error));
    PAV_TRY(pav_ids_finish(&reader->tokens, &reader->ids, error));
    PAV_TRY(pav_doubt_nodes(reader, error));
    if (format->node_file)
        PAV_TRY(pav_reader_label_tokens(reader, error));
    PAV_TRY(pav_reader_build_runs(reader, error));
    return reader->list->groups ? pav_reader_name_groups(reader, error) : PAV_OK;
}

pav_status pav_edge_list_read(pav_edge_list **list, const char *path, const pav_edge_format *format,
                              const pav_control *control, pav_error *error) {
    static const pav_edge_format defaults = {0};
    *list = NULL;
    g_auto(pav_reader) reader = {.format = format ? format : &defaults,
                                 .list = g_new(pav_edge_list, 1),
                                 .run_numbers = g_hash_table_new(g_str_hash, g_str_equal),
                                 .segments = g_array_new(FALSE, TRUE, sizeof(pav_segment)),
                                 .listed_labels = g_byte_array_new()};
    *reader.list = (pav_edge_list){.runs = g_array_new(FALSE, TRUE, sizeof(pav_run)),
                                   .marks = g_array_new(FALSE, FALSE, sizeof(pav_line_mark)),
                                   .notes = g_ptr_array_new_with_free_func(g_free),
                                   .warnings = g_ptr_array_new_with_free_func(g_free)};
    PAV_TRY(read_stages(&reader, path, control, error));
    describe(&reader);
    *list = g_steal_pointer(&reader.list);
    return PAV_OK;
}

void pav_edge_list_free(pav_edge_list *list) {
    if (!list)
        return;
    for (size_t run = 0; run < list->runs->len; run++)
        g_free(pav_list_run(list, run)->name);
    g_array_unref(list->runs);
    g_array_unref(list->marks);
    g_ptr_array_unref(list->notes);
    g_ptr_array_unref(list->warnings);
    g_free(list->path);
    g_free(list->edges);
    g_free(list->counts);
    g_free(list->groups);
    g_free(list->rows);
    g_free(list);
}

size_t pav_edge_list_runs(const pav_edge_list *list) {
    return list->runs->len;
}

pav_graph pav_edge_list_graph(const pav_edge_list *list, size_t run) {
    const pav_run *place = pav_list_run(list, run);
    return (pav_graph){.edges = list->edges + place->first_edge,
                       .edge_count = place->edge_count,
                       .node_count = place->node_count,
                       .groups = list->groups ? list->groups + place->first_node : NULL,
                       .counts = list->counts ? list->counts + place->first_edge : NULL};
}

const char *pav_edge_list_run_name(const pav_edge_list *list, size_t run) {
    return pav_list_run(list, run)->name;
}

uint64_t pav_edge_list_line(const pav_edge_list *list, size_t run, size_t edge) {
    size_t row = pav_list_run(list, run)->first_edge + edge;
    row = list->rows ? list->rows[row] : row;
    const pav_line_mark *mark = &g_array_index(list->marks, pav_line_mark, 0);
    for (size_t count = list->marks->len; count > 1; count -= count / 2)
        mark += mark[count / 2].row <= row ? count / 2 : 0;
    return mark->line + (row - mark->row);
}

const char *const *pav_edge_list_notes(const pav_edge_list *list) {
    return (const char *const *)list->notes->pdata;
}

const char *const *pav_edge_list_warnings(const pav_edge_list *list) {
    return (const char *const *)list->warnings->pdata;
}

const char *pav_edge_list_path(const pav_edge_list *list) {
    return list->path;
}

bool pav_edge_list_red_is_guessed(const pav_edge_list *list) {
    return list->red_is_guessed;
}
