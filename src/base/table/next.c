/* Moves from row to row, past the lines that are none. */
#include "base/table/state.h"

/* Whether a line that starts with # or % could be a row whose first cell is a name, or a
 * spreadsheet's #REF!. Among rows of numbers, "#1,2" is a row put out of use, and "#two words" a
 * remark. */
static bool could_be_row(pav_table *table, const char *start, const char *mark) {
    const pav_layout *layout = &table->layout;
    pav_row_split(&table->row, start, pav_line_end(start), layout->separator);
    size_t length = strcspn(mark, " \t\r\n");
    bool failed_formula = strchr("!?", mark[length - 1]) || pav_name_matches(mark, length, "#N/A");
    bool remark = layout->separator == ' ' ? !failed_formula : g_ascii_isdigit(mark[1]);
    return !pav_is_plain_comment(mark) && pav_row_fits(&table->row, layout->columns) &&
           !(layout->numbered && remark);
}

/* Files that were joined end to end repeat their header. One of numbers, such as pandas' 0,1, looks
 * just like a row, and is kept. */
static bool repeats_header(pav_table *table) {
    for (size_t i = table->layout.columns; i-- > 0;) {
        const pav_cell *cell = &table->row.cells[i];
        const char *name = table->columns[i].name;
        if (!name || (cell->length && *cell->text != *name) || strlen(name) != cell->length ||
            memcmp(cell->text, name, cell->length) != 0)
            return false;
    }
    return table->has_word;
}

static pav_status refuse_row(const pav_table *table, pav_error *error) {
    const pav_row *row = &table->row;
    size_t columns = table->layout.columns;
    if (row->fault) {
        pav_table_blame_at(error, table, row->fault,
                           "this quote is not closed where its cell ends");
        return PAV_INVALID;
    }
    size_t cells = row->count < columns ? row->count : row->width;
    const char *advice = cells > columns && table->layout.separator == ','
                             ? "; a cell with a comma in it needs quotes"
                         : cells == columns + 1 && table->has_header
                             ? "; name every column, even one of row names"
                             : "";
    return pav_table_fail(error, table, columns, "this row has %zu cell%s, but %s %zu%s", cells,
                          cells == 1 ? "" : "s",
                          table->has_header ? "the header has" : "other rows have", columns,
                          advice);
}

pav_status pav_table_next(bool *found, pav_table *table, pav_error *error) {
    pav_source *source = &table->source;
    pav_row *row = &table->row;
    *found = false;
    while (!*found && (source->at < source->end || !source->finished)) {
        /* Each of several files that were joined may have had a mark. */
        const char *text = source->at = pav_skip_byte_order_mark(source->at);
        while (pav_is_blank(*text))
            text++;
        bool marked = pav_is_comment_mark(*text);
        bool comment = marked && !could_be_row(table, source->at, text);
        if (!marked)
            pav_row_split(row, source->at, source->end, table->layout.separator);
        if (row->next >= source->end && !source->finished) {
            PAV_TRY(pav_source_extend(source, error));
            continue;
        }
        table->line = source->line;
        source->line += row->lines;
        source->at = row->next;
        if (comment)
            pav_table_skip(table, PAV_SKIP_COMMENT);
        else if (!row->width && !row->fault)
            pav_table_skip(table, PAV_SKIP_EMPTY);
        else if (!pav_row_fits(row, table->layout.columns))
            return refuse_row(table, error);
        else if (marked && !table->has_header)
            return pav_table_fail(error, table, 0,
                                  "is this a comment or a row? Put a space after the %c of a "
                                  "comment, or add a header to a file whose names start with it",
                                  *text);
        else if (repeats_header(table))
            pav_table_skip(table, PAV_SKIP_HEADER);
        else
            *found = true;
    }
    if (*found && row->lines > 1)
        pav_count_line(&table->broken, table->line);
    return PAV_OK;
}

size_t pav_table_integer_rows(uint64_t *values, size_t most, pav_table *table) {
    pav_source *source = &table->source;
    size_t rows = pav_rows_of_integers(values, most, table->layout.columns, &source->at,
                                       source->end, table->layout.separator);
    source->line += rows;
    table->line = rows ? source->line - 1 : table->line;
    return rows;
}
