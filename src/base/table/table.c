#include "base/table/table.h"

#include "base/excerpt.h"

#include <inttypes.h>

enum { MAX_COLUMNS = 100000 };

/* The kinds of line that are not read as they stand. */
typedef enum { TITLE, COMMENT, EMPTY, HEADER_AGAIN, BROKEN_ROW, LINE_KINDS } line_kind;

typedef struct {
    char *name;
    GString *text, *number; /* of the current row */
} column_state;

struct pav_table {
    pav_window window;
    pav_layout layout;
    pav_row row;
    uint64_t line;
    column_state *columns;
    bool header_has_word, used_commas;
    uint64_t counts[LINE_KINDS], first_lines[LINE_KINDS];
};

static void count_line(pav_table *table, line_kind kind) {
    if (table->counts[kind]++ == 0)
        table->first_lines[kind] = table->line;
}

static uint64_t lines_between(const char *start, const char *place) {
    uint64_t lines = 0;
    for (const char *at = pav_line_end(start); at < place; lines++)
        at = pav_line_end(pav_next_line(at));
    return lines;
}

void pav_table_blame(pav_error *error, const pav_table *table, size_t column, const char *format,
                     ...) {
    const pav_row *row = &table->row;
    const char *place = row->fault || column >= row->count ? row->fault : row->cells[column].text;
    const char *start = place ? place : row->start;
    uint64_t line = table->line + lines_between(row->start, start);
    while (start > row->start && !strchr("\r\n", start[-1]))
        start--;
    g_autofree char *before = g_utf8_make_valid(start, place ? place - start : 0);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, place ? ":%ld: " : ": ", g_utf8_strlen(before, -1) + 1);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    pav_excerpt_append(text, start, place);
    pav_error_set(error, "%s:%" PRIu64 "%s", table->window.path, line, text->str);
}

/* Passes the lines above the first row, and leaves the header, or else that row, in table->row. */
static void pass_head(pav_table *table) {
    pav_window *window = &table->window;
    const pav_layout *layout = &table->layout;
    uint64_t first_line = 1 + lines_between(window->at, layout->first);
    for (const char *at = pav_skip_byte_order_mark(window->at); at < layout->body;
         at = pav_next_line(pav_line_end(at))) {
        table->line = window->line++;
        bool marked = pav_is_comment_mark(at[strspn(at, " \t")]);
        if (table->line != first_line)
            count_line(table, pav_is_empty_line(at) ? EMPTY : marked ? COMMENT : TITLE);
    }
    window->at = MIN(layout->body, window->end);
    table->line = first_line;
    pav_row_split(&table->row, layout->first, pav_line_end(layout->first), layout->separator);
}

pav_status pav_table_open(pav_table **opened, const char *path, const pav_table_options *options,
                          pav_error *error) {
    g_autoptr(pav_table) table = g_new0(pav_table, 1);
    pav_layout *layout = &table->layout;
    *opened = NULL;
    PAV_TRY(pav_window_open(&table->window, path, error));
    static const pav_table_options defaults = {0};
    PAV_TRY(pav_layout_find(layout, &table->window, options ? options : &defaults, error));
    pass_head(table);
    if (layout->doubt)
        return pav_table_fail(error, table, PAV_NO_COLUMN,
                              "is this the header, or %s? Give --header or --no-header",
                              layout->doubt);
    if (layout->has_header)
        layout->columns = table->row.width + layout->row_names;
    if (layout->columns > MAX_COLUMNS)
        return pav_fail(error, PAV_LIMIT, "%s has more than %d columns", table->window.path,
                        MAX_COLUMNS);
    table->columns = g_new0(column_state, layout->columns);
    for (size_t i = 0; i < layout->columns; i++) {
        column_state *column = &table->columns[i];
        *column = (column_state){.text = g_string_new(NULL), .number = g_string_new(NULL)};
        if (!layout->has_header || i < layout->row_names)
            continue;
        const pav_cell *cell = &table->row.cells[i - layout->row_names];
        column->name = g_strdup(pav_cell_copy(column->text, cell));
        table->header_has_word |= !pav_cell_is_number(cell);
    }
    *opened = g_steal_pointer(&table);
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
    pav_window_clear(&table->window);
    g_free(table);
}

size_t pav_table_columns(const pav_table *table) {
    return table->layout.columns;
}

bool pav_table_has_header(const pav_table *table) {
    return table->layout.has_header;
}

const char *pav_table_path(const pav_table *table) {
    return table->window.path;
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
    bool grouped = pav_text_matches(written, "\\d([.,' ]|\\xC2\\xA0|\\xE2\\x80\\xAF)\\d{3}(\\D|$)");
    return pav_table_fail(error, table, column, "'%.60s' is not a number%s", written,
                          grouped ? "; leave out thousands separators and units" : "");
}

double pav_table_progress(const pav_table *table) {
    double size = table->window.size;
    return size > 0 ? MIN((double)ftello(table->window.file) / size, 1) : 0;
}

/* Whether a line that starts with # or % could be a row whose first cell is a name, or a
 * spreadsheet's #REF!. "# text" and "%%text" are none. Among rows of numbers, "#1,2" is a row put
 * out of use, and "#two words" a remark. */
static bool could_be_row(pav_table *table, const char *start, const char *mark) {
    const pav_layout *layout = &table->layout;
    pav_row_split(&table->row, start, pav_line_end(start), layout->separator);
    size_t length = strcspn(mark, " \t\r\n");
    bool failed_formula = strchr("!?", mark[length - 1]) || pav_name_matches(mark, length, "#N/A");
    bool remark = layout->separator == ' ' ? !failed_formula : g_ascii_isdigit(mark[1]);
    return !strchr(" \t\r\n#%!", mark[1]) && pav_row_fits(&table->row, layout->columns) &&
           !(layout->numbered && remark);
}

/* Files that were joined end to end repeat their header. One of numbers, such as pandas' 0,1, looks
 * just like a row, and is kept. */
static bool repeats_header(pav_table *table) {
    for (size_t i = table->layout.columns; i-- > 0;)
        if (!pav_cell_is(&table->row.cells[i], pav_table_name(table, i)))
            return false;
    return true;
}

static pav_status refuse_row(const pav_table *table, pav_error *error) {
    const pav_row *row = &table->row;
    size_t columns = table->layout.columns;
    if (row->fault)
        return pav_table_fail(
            error, table, PAV_NO_COLUMN,
            g_strstr_len(row->fault, pav_line_end(row->fault) - row->fault, "\\\"")
                ? "a backslash does not escape a quote; double it, as R's write.csv does"
                : "this quote is not closed where its cell ends");
    size_t cells = row->count < columns ? row->count : row->width;
    bool named = table->layout.has_header;
    const char *advice =
        named && cells == columns + 1 ? "; name every column, even one of row names" : "";
    if (cells > columns && table->layout.separator == ',')
        advice = "; a cell with a comma in it needs quotes";
    return pav_table_fail(error, table, columns, "this row has %zu cell%s, but %s %zu%s", cells,
                          cells == 1 ? "" : "s", named ? "the header has" : "other rows have",
                          columns, advice);
}

pav_status pav_table_next(bool *found, pav_table *table, pav_error *error) {
    pav_window *window = &table->window;
    pav_row *row = &table->row;
    *found = false;
    while (!*found && (window->at < window->end || !window->finished)) {
        /* Each of several files that were joined may have had a mark. */
        const char *text = window->at = pav_skip_byte_order_mark(window->at);
        while (pav_is_blank(*text))
            text++;
        bool marked = pav_is_comment_mark(*text);
        bool comment = marked && !could_be_row(table, window->at, text);
        if (!marked)
            pav_row_split(row, window->at, window->end, table->layout.separator);
        if (row->next >= window->end && !window->finished) {
            PAV_TRY(pav_window_extend(window, error));
            continue;
        }
        table->line = window->line;
        window->line += row->lines;
        window->at = row->next;
        if (comment)
            count_line(table, COMMENT);
        else if (!row->width && !row->fault)
            count_line(table, EMPTY);
        else if (!pav_row_fits(row, table->layout.columns))
            return refuse_row(table, error);
        else if (marked && !table->layout.has_header)
            return pav_table_fail(error, table, 0,
                                  "is this a comment or a row? Put a space after the %c of a "
                                  "comment, or add a header to a file whose names start with it",
                                  *text);
        else if (table->header_has_word && repeats_header(table))
            count_line(table, HEADER_AGAIN);
        else
            *found = true;
    }
    if (*found && row->lines > 1)
        count_line(table, BROKEN_ROW);
    return PAV_OK;
}

size_t pav_table_integer_rows(uint64_t *values, size_t most, pav_table *table) {
    pav_window *window = &table->window;
    size_t rows = pav_rows_of_integers(values, most, table->layout.columns, &window->at,
                                       window->end, table->layout.separator);
    window->line += rows;
    table->line = rows ? window->line - 1 : table->line;
    return rows;
}

void pav_table_notes(GPtrArray *notes, const pav_table *table) {
    static const char *const nouns[LINE_KINDS][2] = {
        {"line above the table", "lines above the table"},
        {"comment", "comments"},
        {"empty row", "empty rows"},
        {"repeat of the header", "repeats of the header"},
        {"row with a line break in quotes", "rows with line breaks in quotes"}};
    for (line_kind kind = 0; kind < LINE_KINDS; kind++) {
        bool many = table->counts[kind] > 1;
        if (table->counts[kind])
            pav_remark(notes, "%s %" PRIu64 " %s (%sline %" PRIu64 ")",
                       kind == BROKEN_ROW ? "read" : "skipped", table->counts[kind],
                       nouns[kind][many], many ? "the first on " : "", table->first_lines[kind]);
    }
    if (table->used_commas)
        pav_remark(notes, "read commas in numbers as decimal marks");
}
