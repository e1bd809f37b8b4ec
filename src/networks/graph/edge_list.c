#include "networks/graph/edge_list.h"

#include "networks/graph/reader/reader.h"

#include <inttypes.h>

static void clear_reader(pav_reader *reader) {
    pav_edge_list_free(reader->list);
    pav_table_free(reader->table);
    pav_ids_clear(&reader->ids);
    g_hash_table_unref(reader->run_numbers);
    g_byte_array_unref(reader->labels);
    g_free(reader->label_names[0]);
    g_free(reader->label_names[1]);
    g_free(reader->row_runs);
    g_free(reader->row_times);
    g_free(reader->shape);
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
                                 .preamble = pav_reader_preamble,
                                 .data = reader};
    pav_status status = pav_table_open(&reader->table, path, &options, error);
    if (reader->declared.refusal)
        return pav_fail(error, PAV_INVALID, "%s: %s", path, reader->declared.refusal);
    PAV_TRY(status);
    reader->list->path = g_strdup(pav_table_path(reader->table));
    reader->declared.undirected &= !format->directed;
    return PAV_OK;
}

static pav_status check_groups(const pav_reader *reader, pav_error *error) {
    const pav_edge_format *format = reader->format;
    int columns = pav_reader_has(reader, SOURCE_GROUP) + pav_reader_has(reader, TARGET_GROUP);
    if (format->group_column && !format->node_file)
        return pav_fail(error, PAV_INVALID, "--group-column needs --groups");
    if (columns == 1 || (columns && format->node_file))
        return pav_fail(error, PAV_INVALID,
                        "groups need either --groups, or both --source-group and --target-group");
    if ((format->red || format->drop_ungrouped) && !format->node_file && !columns)
        return pav_fail(error, PAV_INVALID,
                        "%s needs --groups, or --source-group and --target-group",
                        format->red ? "--red" : "--drop-ungrouped");
    return PAV_OK;
}

static void describe(const pav_reader *reader) {
    pav_edge_list *list = reader->list;
    const pav_ids *ids = &reader->ids;
    pav_table_notes(list->notes, reader->table);
    if (reader->zero_rows)
        pav_remark(list->notes, "rows of multiplicity 0, which add no edge or node: %" PRIu64,
                   reader->zero_rows);
    if (reader->undirected_rows)
        pav_remark(list->notes, "undirected rows, which gave an edge in each direction: %" PRIu64,
                   reader->undirected_rows);
    const pav_run *last = pav_list_run(list, list->runs->len - 1);
    if (reader->format->drop_ungrouped)
        pav_remark(list->notes,
                   "dropped the nodes without a group: %" PRIu64 ", and their edges: %zu",
                   reader->ungrouped, reader->rows - last->first_edge - last->edge_count);
    if (ids->respelled)
        pav_remark(list->notes, "read nodes written like 7.0 or 7e+00 as whole numbers");
    if (ids->padded)
        pav_remark(list->notes, "kept leading zeros, so that 07 and 7 are different nodes");
    if (ids->normalised)
        pav_remark(list->notes, "composed the accents in names, and made no-break spaces plain");
    if (ids->look_alikes)
        pav_remark(list->warnings, "names that look alike, such as %s, are different nodes",
                   ids->look_alikes);
    g_ptr_array_add(list->notes, NULL);
    g_ptr_array_add(list->warnings, NULL);
}

static pav_status read_stages(pav_reader *reader, const char *path, const pav_control *control,
                              pav_error *error) {
    const pav_edge_format *format = reader->format;
    PAV_TRY(open_table(reader, path, error));
    PAV_TRY(pav_reader_choose_columns(reader, error));
    PAV_TRY(check_groups(reader, error));
    PAV_TRY(pav_reader_read_rows(reader, control, error));
    if (!reader->rows)
        return pav_fail(error, PAV_INVALID, "%s has no edges", reader->list->path);
    if (format->node_file)
        PAV_TRY(pav_reader_read_node_file(reader, error));
    PAV_TRY(pav_ids_finish(&reader->ids, error));
    PAV_TRY(pav_shape_judge(reader, error));
    if (format->node_file || format->drop_ungrouped)
        PAV_TRY(pav_reader_label_ends(reader, error));
    PAV_TRY(pav_reader_build_runs(reader, error));
    PAV_TRY(pav_reader_compare_sizes(reader, error));
    return reader->list->groups ? pav_reader_name_groups(reader, error) : PAV_OK;
}

pav_status pav_edge_list_read(pav_edge_list **list, const char *path, const pav_edge_format *format,
                              const pav_control *control, pav_error *error) {
    static const pav_edge_format defaults = {0};
    *list = NULL;
    g_auto(pav_reader) reader = {.format = format ? format : &defaults,
                                 .list = g_new(pav_edge_list, 1),
                                 .run_numbers = g_hash_table_new(g_str_hash, g_str_equal),
                                 .labels = g_byte_array_new()};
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

size_t pav_edge_list_ties(const pav_edge_list *list, size_t run) {
    return pav_list_run(list, run)->ties;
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
