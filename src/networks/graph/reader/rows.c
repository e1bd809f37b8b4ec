#include "networks/graph/graph.h"
#include "networks/graph/reader/reader.h"

#include <inttypes.h>

enum { ROWS_BETWEEN_REPORTS = 1 << 18, BATCH_VALUES = 1024 };

/* Makes room for rows that end on the table's line, and counts them. */
static inline pav_status add_rows(pav_reader *reader, size_t rows, pav_error *error) {
    GArray *marks = reader->list->marks;
    pav_line_mark mark = {reader->rows, pav_table_line(reader->table) + 1 - rows};
    const pav_line_mark *last = &g_array_index(marks, pav_line_mark, marks->len - 1);
    if (mark.line - mark.row != last->line - last->row)
        g_array_append_val(marks, mark);
    if (G_LIKELY((reader->rows += rows) <= reader->room))
        return PAV_OK;
    size_t room = reader->room = 2 * reader->rows;
    bool fits = true;
    if (pav_reader_has(reader, COUNT))
        reader->list->counts = pav_graph_grow(reader->list->counts, room, sizeof(uint32_t), &fits);
    if (pav_reader_has(reader, TIME))
        reader->row_times = pav_graph_grow(reader->row_times, room, sizeof(double), &fits);
    if (reader->row_runs)
        reader->row_runs = pav_graph_grow(reader->row_runs, room, sizeof(uint32_t), &fits);
    return pav_graph_memory(fits, error);
}

/* NULL names the run of the row before. Rows get numbers only once there is a second run. */
static inline pav_status set_run(pav_reader *reader, size_t row, const char *name,
                                 pav_error *error) {
    if (name && !(reader->run = GPOINTER_TO_UINT(g_hash_table_lookup(reader->run_numbers, name)))) {
        pav_run run = {.name = g_strdup(name)};
        reader->run = g_array_append_val(reader->list->runs, run)->len;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GLib's way to store an integer */
        g_hash_table_insert(reader->run_numbers, run.name, GUINT_TO_POINTER(reader->run));
        reader->row_runs = reader->run == 2 ? g_try_new0(uint32_t, reader->room) : reader->row_runs;
    }
    if (reader->row_runs)
        reader->row_runs[row] = reader->run - 1;
    return pav_graph_memory(reader->run == 1 || reader->row_runs, error);
}

/* Adds the row's edge, whose source is in the column of end `from`. */
static inline pav_status add_edge(pav_reader *reader, int from, uint64_t count, pav_error *error) {
    pav_table *table = reader->table;
    const size_t *columns = reader->columns, row = reader->rows;
    PAV_TRY(add_rows(reader, 1, error));
    for (int end = from; end < from + 2; end++) {
        PAV_TRY(pav_ids_read(&reader->ids, table, columns[end % 2], error));
        if (pav_reader_has(reader, SOURCE_GROUP))
            PAV_TRY(pav_reader_label(reader, table, columns[SOURCE_GROUP + end % 2], error));
    }
    if (reader->list->counts)
        reader->list->counts[row] = (uint32_t)count;
    if (reader->row_times)
        PAV_TRY(
            pav_time_read(&reader->row_times[row], &reader->clock, table, columns[TIME], error));
    if (!pav_reader_has(reader, RUN))
        return PAV_OK;
    const pav_cell *run = &pav_table_cells(table)[columns[RUN]];
    if (pav_cell_is_missing(run))
        return pav_table_fail(error, table, columns[RUN], "this edge has no run");
    bool same = row && pav_cell_is(run, pav_list_run(reader->list, reader->run - 1)->name);
    return set_run(reader, row, same ? NULL : pav_table_cell(table, columns[RUN]), error);
}

/* Gephi writes Source, Target and Type, and the type in its user's language. In other files such a
 * column may hold kinds of relation. */
static pav_status read_type(bool *undirected, pav_reader *reader, pav_error *error) {
    pav_table *table = reader->table;
    const char *type = pav_table_cell(table, reader->columns[EDGE_TYPE]);
    *undirected |= g_ascii_strcasecmp(type, "undirected") == 0;
    const char *source = pav_table_name(table, reader->columns[SOURCE]);
    bool gephi = (*source == 'S' && g_ascii_strcasecmp(source, "Source") == 0) ||
                 (!reader->file_rows && pav_text_matches(type, "orient|dirig|gericht|mutual"));
    if (*undirected || !gephi || !*type || g_ascii_strcasecmp(type, "directed") == 0)
        return PAV_OK;
    return pav_table_fail(error, table, reader->columns[EDGE_TYPE],
                          "Gephi's Type must be Directed or Undirected; else give --directed");
}

static pav_status read_row(pav_reader *reader, pav_error *error) {
    pav_table *table = reader->table;
    const pav_cell *cells = pav_table_cells(table);
    const size_t *columns = reader->columns;
    PAV_TRY(reader->file_rows ? PAV_OK : pav_shape_start(reader, error));
    pav_shape_add(reader, NULL, 1);
    uint64_t count = 1;
    const char *number = NULL;
    if (pav_reader_has(reader, COUNT) && !pav_cell_integer(&count, &cells[columns[COUNT]]))
        PAV_TRY(pav_table_number(&number, table, columns[COUNT], error));
    if ((number && !pav_whole_number(&count, number)) || count > UINT32_MAX)
        return pav_table_fail(error, table, columns[COUNT],
                              "a multiplicity is a whole number from 0 to %u", UINT32_MAX);
    bool twice = reader->declared.undirected;
    PAV_TRY(pav_reader_has(reader, EDGE_TYPE) ? read_type(&twice, reader, error) : PAV_OK);
    twice = twice && count && !pav_cells_equal(cells + columns[SOURCE], cells + columns[TARGET]);
    reader->zero_rows += count == 0;
    reader->undirected_rows += twice;
    for (int from = SOURCE; count && from <= twice; from++)
        PAV_TRY(add_edge(reader, from, count, error));
    return PAV_OK;
}

/* The short cut for the commonest large files. */
static pav_status read_integer_rows(pav_reader *reader, pav_error *error) {
    uint64_t values[BATCH_VALUES];
    const size_t *roles = reader->columns, columns = pav_table_columns(reader->table);
    size_t rows = pav_table_integer_rows(values, BATCH_VALUES / columns, reader->table);
    size_t first = reader->rows;
    PAV_TRY(rows ? add_rows(reader, rows, error) : PAV_OK);
    pav_shape_add(reader, values, rows);
    for (size_t row = 0; reader->row_times && row < rows; row++)
        reader->row_times[first + row] =
            pav_time_of(&reader->clock, values[row * columns + roles[TIME]]);
    for (size_t row = 0; pav_reader_has(reader, RUN) && row < rows; row++) {
        const uint64_t *value = &values[row * columns + roles[RUN]];
        char name[sizeof "18446744073709551615"];
        bool fresh =
            (row == 0 || *value != *(value - columns)) && sprintf(name, "%" PRIu64, *value);
        PAV_TRY(set_run(reader, first + row, fresh ? name : NULL, error));
    }
    reader->file_rows += rows;
    return pav_ids_add_pairs(&reader->ids, values + roles[SOURCE], values + roles[TARGET], rows,
                             columns, error);
}

pav_status pav_reader_read_rows(pav_reader *reader, const pav_control *control, pav_error *error) {
    bool plain = !pav_reader_has(reader, COUNT) && !pav_reader_has(reader, SOURCE_GROUP) &&
                 !pav_reader_has(reader, EDGE_TYPE) && !reader->declared.undirected;
    g_array_append_vals(reader->list->marks, &(pav_line_mark){.line = 1}, 1);
    for (uint64_t next_report = ROWS_BETWEEN_REPORTS;;) {
        bool after_word = reader->ids.words && reader->ids.last_word + 2 >= reader->ids.count;
        if (plain && reader->file_rows && !after_word && !reader->clock.dates)
            PAV_TRY(read_integer_rows(reader, error));
        bool found = false;
        PAV_TRY(pav_table_next(&found, reader->table, error));
        if (!found)
            return PAV_OK;
        PAV_TRY(read_row(reader, error));
        if (++reader->file_rows < next_report)
            continue;
        next_report += ROWS_BETWEEN_REPORTS;
        if (!pav_control_report(control, pav_table_progress(reader->table)))
            return pav_fail(error, PAV_STOPPED, "interrupted");
    }
}
