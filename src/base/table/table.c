/* Opens a table, and tells of its columns and its current row. */
#include "base/table/state.h"

enum { MAX_COLUMNS = 100000 };

/* Passes the lines above the first row, and leaves the header, or else that row, in table->row. */
static void pass_head(pav_table *table) {
    pav_source *source = &table->source;
    const pav_layout *layout = &table->layout;
    uint64_t first_line = 1 + pav_lines_between(source->at, layout->first);
    for (; source->at < layout->body; source->line++) {
        const char *end = pav_line_end(source->at), *text = source->at + strspn(source->at, " \t");
        table->line = source->line;
        if (text + strspn(text, " \t,;\"") == end)
            pav_table_skip(table, PAV_SKIP_EMPTY);
        else if (table->line != first_line)
            pav_table_skip(table, pav_is_comment_mark(*text) ? PAV_SKIP_COMMENT : PAV_SKIP_TITLE);
        source->at = pav_next_line(end);
    }
    source->at = MIN(source->at, source->end);
    table->line = first_line;
    pav_row_split(&table->row, layout->first, pav_line_end(layout->first), layout->separator);
}

static pav_status read_head(pav_table *table, const char *path, const pav_table_options *options,
                            pav_error *error) {
    pav_layout *layout = &table->layout;
    PAV_TRY(pav_source_open(&table->source, path, error));
    PAV_TRY(pav_layout_find(layout, &table->source, options, error));
    pass_head(table);
    if (layout->doubt)
        return pav_table_fail(error, table, PAV_NO_COLUMN,
                              "is this the header, or %s? Give --header or --no-header",
                              layout->doubt);
    table->has_header = layout->header != NULL;
    if (table->has_header)
        layout->columns = table->row.width + layout->row_names;
    if (layout->columns > MAX_COLUMNS)
        return pav_fail(error, PAV_LIMIT, "%s has more than %d columns", table->source.path,
                        MAX_COLUMNS);

    table->columns = g_new0(pav_column_state, layout->columns);
    for (size_t i = 0; i < layout->columns; i++) {
        pav_column_state *column = &table->columns[i];
        column->text = g_string_new(NULL);
        column->number = g_string_new(NULL);
        if (!table->has_header || i < layout->row_names)
            continue;
        const pav_cell *cell = &table->row.cells[i - layout->row_names];
        column->name = g_strdup(pav_cell_copy(column->text, cell));
        table->has_word |= !pav_cell_is_number(cell);
    }
    return PAV_OK;
}

pav_status pav_table_open(pav_table **table, const char *path, const pav_table_options *options,
                          pav_error *error) {
    g_autoptr(pav_table) opened = g_new0(pav_table, 1);
    *table = NULL;
    PAV_TRY(read_head(opened, path, options ? options : &(pav_table_options){0}, error));
    *table = g_steal_pointer(&opened);
    return PAV_OK;
}

void pav_table_free(pav_table *table) {
    if (!table)
        return;
    for (size_t i = 0; table->columns && i < table->layout.columns; i++) {
        g_free(table->columns[i].name);
        g_string_free(table->columns[i].text, TRUE);
        g_string_free(table->columns[i].number, TRUE);
    }
    g_free(table->columns);
    g_free(table->row.cells);
    pav_source_clear(&table->source);
    g_free(table);
}

size_t pav_table_columns(const pav_table *table) {
    return table->layout.columns;
}

bool pav_table_has_header(const pav_table *table) {
    return table->has_header;
}

size_t pav_table_filler(const pav_table *table) {
    return table->layout.filler;
}

bool pav_table_is_matrix(const pav_table *table) {
    return table->layout.matrix;
}

const char *pav_table_path(const pav_table *table) {
    return table->source.path;
}

const char *pav_table_name(const pav_table *table, size_t column) {
    return table->columns[column].name ? table->columns[column].name : "";
}

pav_status pav_table_find(size_t *column, const pav_table *table, const char *name,
                          pav_error *error) {
    *column = PAV_NO_COLUMN;
    for (int lenient = 0; lenient < 2 && *column == PAV_NO_COLUMN; lenient++)
        for (size_t i = 0; i < table->layout.columns; i++) {
            const char *written = pav_table_name(table, i);
            if (lenient ? !pav_name_matches(written, strlen(written), name)
                        : strcmp(written, name) != 0)
                continue;
            if (*column != PAV_NO_COLUMN)
                return pav_table_fail(error, table, i, "columns %zu and %zu are both named %.60s",
                                      *column + 1, i + 1, name);
            *column = i;
        }
    return PAV_OK;
}

uint64_t pav_table_line(const pav_table *table) {
    return table->line;
}

const pav_cell *pav_table_cells(const pav_table *table) {
    return table->row.cells;
}

const char *pav_table_cell(pav_table *table, size_t column) {
    return pav_cell_copy(table->columns[column].text, &table->row.cells[column]);
}

pav_status pav_table_number(const char **text, pav_table *table, size_t column, pav_error *error) {
    const pav_cell *cell = &table->row.cells[column];
    GString *number = table->columns[column].number;
    pav_number_kind kind = pav_number_normalise(number, &table->layout.marks, cell);
    *text = number->str;
    if (kind == PAV_NUMBER) {
        table->used_commas |= table->layout.marks.comma && memchr(cell->text, ',', cell->length);
        return PAV_OK;
    }
    if (!cell->length)
        return pav_table_fail(error, table, column, "this cell is empty, and needs a number");
    const char *written = pav_table_cell(table, column);
    if (kind == PAV_NUMBER_AMBIGUOUS)
        return pav_table_fail(error, table, column,
                              "'%s' could have a decimal mark or a thousands separator; write "
                              "numbers with one kind of decimal mark, and no thousands separators",
                              written);
    bool grouped = g_regex_match_simple("\\d([.,' ]|\\xC2\\xA0|\\xE2\\x80\\xAF)\\d{3}(\\D|$)",
                                        written, G_REGEX_RAW, 0);
    return pav_table_fail(error, table, column, "'%.60s' is not a number%s", written,
                          grouped ? "; leave out thousands separators and units" : "");
}

double pav_table_progress(const pav_table *table) {
    double size = table->source.size;
    return size > 0 ? MIN((double)gzoffset(table->source.file) / size, 1) : 0;
}
