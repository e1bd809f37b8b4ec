#include "networks/graph/graph.h"
#include "networks/graph/reader/reader.h"

#include <inttypes.h>

enum { ROWS_BETWEEN_REPORTS = 1 << 18, BATCH_VALUES = 1024 };

static bool has(const pav_reader *reader, pav_column_role role) {
    return reader->columns[role] != PAV_NO_COLUMN;
}

static pav_status read_count(uint64_t *count, pav_reader *reader, pav_error *error) {
    size_t column = reader->columns[PAV_COLUMN_COUNT];
    const pav_cell *cell = &pav_table_cells(reader->table)[column];
    bool whole = pav_cell_integer(count, cell);
    if (!whole) {
        const char *text = NULL;
        PAV_TRY(pav_table_number(&text, reader->table, column, error));
        whole = pav_whole_number(count, text);
    }
    if (!whole || *count > UINT32_MAX)
        return pav_table_fail(error, reader->table, column,
                              "a multiplicity is a whole number from 0 to %u", UINT32_MAX);
    return PAV_OK;
}

static void start_segment(pav_reader *reader, const char *name, size_t row) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(reader->run_numbers, name));
    if (!number) {
        pav_run run = {.name = g_strdup(name)};
        number = g_array_append_val(reader->list->runs, run)->len;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GLib's way to store an integer */
        g_hash_table_insert(reader->run_numbers, run.name, GUINT_TO_POINTER(number));
    }
    GArray *segments = reader->segments;
    pav_segment segment = {number - 1, (uint32_t)row};
    if (!segments->len ||
        g_array_index(segments, pav_segment, segments->len - 1).run != segment.run)
        g_array_append_val(segments, segment);
}

/* Counts rows that end on the table's line. */
static inline void count_rows(pav_reader *reader, size_t rows) {
    GArray *marks = reader->list->marks;
    pav_line_mark mark = {reader->rows, pav_table_line(reader->table) + 1 - rows};
    const pav_line_mark *last = &g_array_index(marks, pav_line_mark, marks->len - 1);
    if (mark.line - mark.row != last->line - last->row)
        g_array_append_val(marks, mark);
    reader->rows += rows;
}

static pav_status read_run(pav_reader *reader, pav_error *error) {
    size_t column = reader->columns[PAV_COLUMN_RUN];
    const pav_cell *cell = &pav_table_cells(reader->table)[column];
    GArray *segments = reader->segments;
    if (segments->len) {
        uint32_t run = g_array_index(segments, pav_segment, segments->len - 1).run;
        const char *name = pav_list_run(reader->list, run)->name;
        if (strncmp(name, cell->text, cell->length) == 0 && !name[cell->length])
            return PAV_OK;
    }
    if (pav_cell_is_missing(cell))
        return pav_table_fail(error, reader->table, column, "this edge has no run");
    start_segment(reader, pav_table_cell(reader->table, column), reader->rows);
    return PAV_OK;
}

static pav_status make_room(pav_reader *reader, pav_error *error) {
    reader->room = 2 * reader->rows + 1024;
    if (has(reader, PAV_COLUMN_COUNT)) {
        uint32_t *counts = g_try_renew(uint32_t, reader->list->counts, reader->room);
        PAV_TRY(pav_graph_memory(counts, error));
        reader->list->counts = counts;
    }
    if (has(reader, PAV_COLUMN_SOURCE_GROUP)) {
        uint8_t *labels = g_try_renew(uint8_t, reader->end_labels, reader->room);
        PAV_TRY(pav_graph_memory(labels, error));
        reader->end_labels = labels;
    }
    return PAV_OK;
}

/* Adds the row's edge, whose source is in the column of end `from`. */
static inline pav_status add_edge(pav_reader *reader, size_t from, uint64_t count,
                                  pav_error *error) {
    pav_table *table = reader->table;
    if (G_UNLIKELY(reader->rows >= reader->room))
        PAV_TRY(make_room(reader, error));
    PAV_TRY(pav_ids_read(&reader->ids, table, reader->columns[from], error));
    PAV_TRY(pav_ids_read(&reader->ids, table, reader->columns[1 - from], error));
    if (has(reader, PAV_COLUMN_COUNT))
        reader->list->counts[reader->rows] = (uint32_t)count;
    if (has(reader, PAV_COLUMN_RUN))
        PAV_TRY(read_run(reader, error));
    if (has(reader, PAV_COLUMN_SOURCE_GROUP)) {
        const size_t *columns = reader->columns + PAV_COLUMN_SOURCE_GROUP;
        uint8_t source = 0, target = 0;
        PAV_TRY(pav_reader_label(&source, reader, table, columns[from], error));
        PAV_TRY(pav_reader_label(&target, reader, table, columns[1 - from], error));
        reader->end_labels[reader->rows] = (uint8_t)(source + 2 * target);
    }
    count_rows(reader, 1);
    return PAV_OK;
}

static bool is_loop(pav_reader *reader) {
    return strcmp(pav_table_cell(reader->table, reader->columns[PAV_COLUMN_SOURCE]),
                  pav_table_cell(reader->table, reader->columns[PAV_COLUMN_TARGET])) == 0;
}

static bool is_undirected(pav_reader *reader) {
    return reader->preamble.undirected ||
           (has(reader, PAV_COLUMN_TYPE) &&
            g_ascii_strcasecmp(pav_table_cell(reader->table, reader->columns[PAV_COLUMN_TYPE]),
                               "undirected") == 0);
}

static pav_status read_row(pav_reader *reader, pav_error *error) {
    uint64_t count = 1;
    if (reader->file_rows == 0)
        PAV_TRY(pav_doubt_first_row(reader, error));
    if (has(reader, PAV_COLUMN_COUNT))
        PAV_TRY(read_count(&count, reader, error));
    reader->zero_rows += count == 0;
    size_t edges = count == 0 ? 0 : is_undirected(reader) && !is_loop(reader) ? 2 : 1;
    reader->undirected_rows += edges == 2;
    for (size_t from = 0; from < edges; from++)
        PAV_TRY(add_edge(reader, from, count, error));
    return PAV_OK;
}

/* The short cut for the commonest large files. */
static pav_status read_integer_rows(pav_reader *reader, pav_error *error) {
    uint64_t values[BATCH_VALUES];
    const size_t *roles = reader->columns, columns = pav_table_columns(reader->table);
    size_t rows = pav_table_integer_rows(values, BATCH_VALUES / columns, reader->table);
    if (!rows)
        return PAV_OK;
    PAV_TRY(pav_ids_add_pairs(&reader->ids, values + roles[PAV_COLUMN_SOURCE],
                              values + roles[PAV_COLUMN_TARGET], rows, columns, error));
    for (size_t row = 0; has(reader, PAV_COLUMN_RUN) && row < rows; row++) {
        size_t at = row * columns + roles[PAV_COLUMN_RUN];
        char name[sizeof "18446744073709551615"];
        if (row == 0 || values[at] != values[at - columns]) {
            snprintf(name, sizeof name, "%" PRIu64, values[at]);
            start_segment(reader, name, reader->rows + row);
        }
    }
    count_rows(reader, rows);
    reader->file_rows += rows;
    return PAV_OK;
}

pav_status pav_reader_read_rows(pav_reader *reader, const pav_control *control, pav_error *error) {
    bool plain = !has(reader, PAV_COLUMN_COUNT) && !has(reader, PAV_COLUMN_SOURCE_GROUP) &&
                 !reader->preamble.undirected;
    g_array_append_vals(reader->list->marks, &(pav_line_mark){.line = 1}, 1);
    for (uint64_t next_report = ROWS_BETWEEN_REPORTS;;) {
        bool after_word = reader->ids.words && reader->ids.last_word + 2 >= reader->ids.count;
        if (plain && reader->file_rows > 0 && !after_word)
            PAV_TRY(read_integer_rows(reader, error));
        bool found = false;
        PAV_TRY(pav_table_next(&found, reader->table, error));
        if (!found)
            break;
        PAV_TRY(read_row(reader, error));
        if (++reader->file_rows < next_report)
            continue;
        next_report += ROWS_BETWEEN_REPORTS;
        if (!pav_control_report(control, pav_table_progress(reader->table)))
            return pav_fail(error, PAV_STOPPED, "interrupted");
    }
    if (!reader->rows)
        return pav_fail(error, PAV_INVALID, "%s has no edges", reader->list->path);
    if (!has(reader, PAV_COLUMN_RUN)) {
        g_array_set_size(reader->list->runs, 1);
        g_array_set_size(reader->segments, 1);
    }
    return PAV_OK;
}
