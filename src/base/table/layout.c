#include "base/table/layout.h"

enum { SAMPLE_LINES = 48, SAMPLE_BYTES = 1 << 16, ROWS_FOR_A_PATTERN = 10 };

/* The first lines that are neither empty nor comments, and then the last comment above them. */
typedef struct {
    pav_row rows[SAMPLE_LINES], comment;
    size_t count;
    const pav_table_options *options;
} sample;

static bool is_preamble(const char *text, const char *end, const pav_table_options *options) {
    g_autofree char *line = g_strchomp(g_strndup(text, (size_t)(end - text)));
    return (options->preamble && options->preamble(options->data, line)) ||
           g_ascii_strncasecmp(line, "sep=", strlen("sep=")) == 0;
}

/* Leaves layout->body below the preamble. */
static pav_status collect(sample *s, pav_layout *layout, pav_window *window, pav_error *error) {
    const char *at = layout->body = pav_skip_byte_order_mark(window->at);
    while (s->count < SAMPLE_LINES && (at < window->end || !window->finished)) {
        const char *end = pav_line_end(at), *text = at + strspn(at, " \t");
        if (pav_next_line(end) >= window->end && !window->finished) {
            if (s->count && window->end - window->at > (s->count > 1 ? SAMPLE_BYTES : 1 << 20))
                break;
            PAV_TRY(pav_window_extend(window, error));
            continue;
        }
        if (!s->count && !pav_is_empty_line(at) && is_preamble(text, end, s->options))
            layout->body = pav_next_line(end);
        else if (!pav_is_comment_mark(*text) && !pav_is_empty_line(at))
            s->rows[s->count++].start = at;
        if (pav_is_comment_mark(*text) && !s->count)
            s->comment.start = text + strspn(text, "#% ");
        at = pav_next_line(end);
    }
    const char *lack = s->comment.start ? "has no rows, only comments (# or %)" : "is empty";
    return s->count ? PAV_OK : pav_fail(error, PAV_INVALID, "%s %s", window->path, lack);
}

static const pav_row *split(pav_row *row, char separator) {
    pav_row_split(row, row->start, pav_line_end(row->start), separator);
    return row;
}

static bool is_number(const pav_row *row, size_t column) {
    return column < row->count && pav_cell_is_number(&row->cells[column]);
}

/* A repeat of the last name is more likely a loop than a header. */
static size_t known_names(const sample *s, const pav_row *row) {
    size_t count = 0;
    const char *last = NULL;
    for (size_t i = 0; s->options->known && i < row->width; i++) {
        const char *const *name = s->options->known;
        while (*name && !pav_name_matches(row->cells[i].text, row->cells[i].length, *name))
            name++;
        count += *name && *name != last;
        last = *name;
    }
    return count;
}

/* Takes the separator and the number of columns on which most lines agree. A known name weighs as
 * two lines, and only such a name makes a table of one column. A tie goes to the separator that
 * leaves two numbers in front, as in "1 2 0,5", or networkx's dictionary in one piece. */
static void choose_separator(pav_layout *layout, sample *s) {
    size_t best = 0;
    for (const char *separator = "\t;,| "; *separator; separator++) {
        for (size_t i = 0; i < s->count; i++)
            split(&s->rows[i], *separator);
        const pav_row *last = &s->rows[s->count - 1];
        bool tidy =
            (is_number(last, 0) && is_number(last, 1)) || *last->cells[last->count - 1].text == '{';
        for (const pav_row *row = last + 1; row-- > s->rows;) {
            size_t known = known_names(s, row), agreeing = 0;
            for (const pav_row *other = row; other <= last; other++)
                agreeing += other->count != row->count ? 0 : other->fault ? 1 : 4;
            size_t score = 2 * agreeing + (agreeing > 4 || row == last ? 16 * known : 0) + tidy;
            if (score > best && row->count > (known && *separator == ';' ? 0 : 1)) {
                best = score;
                layout->separator = *separator;
                layout->columns = row->count;
            }
        }
    }
    for (size_t i = 0; i < s->count; i++)
        split(&s->rows[i], layout->separator);
}

/* The line with the most known names, and at least `least`, above the first row of numbers. */
static size_t find_named_line(const sample *s, size_t columns, size_t least) {
    size_t found = s->count;
    for (size_t i = 0; i < s->count; i++) {
        if (pav_row_fits(&s->rows[i], columns) && is_number(&s->rows[i], 0))
            break;
        if (known_names(s, &s->rows[i]) >= least) {
            least = known_names(s, &s->rows[i]) + 1;
            found = i;
        }
    }
    return found;
}

/* Whether a line differs in kind from all those below it: words that they never use above a column
 * of numbers; pandas' 0, 1, 2 above columns without integers; or names after an index's gap. */
static bool is_unlike_rows(const sample *s, size_t line) {
    const pav_row *top = &s->rows[line], *end = s->rows + s->count;
    const pav_cell *names = top->cells, *second = names + (top->count > 1);
    size_t rows = s->count - line - 1, numbers = 0, numeric = 0, integer_free = 0, uses = 0;
    for (size_t column = 0; column < MIN(top->width, SAMPLE_LINES); column++) {
        size_t numbers_below = 0, integers_below = 0;
        for (const pav_row *row = top + 1; row < end; row++) {
            const pav_cell *cell = &row->cells[MIN(column, row->count - 1)];
            numbers_below += pav_cell_is_number(cell);
            integers_below += pav_cell_integer(&(uint64_t){0}, cell);
            uses += pav_cells_equal(cell, names) || pav_cells_equal(cell, second);
        }
        numbers += is_number(top, column);
        numeric += rows && numbers_below == rows;
        integer_free += rows && !integers_below;
    }
    bool counts = top->width > 2 && pav_cells_count_from(0, second, top->width - 1);
    if (!names->length)
        return numbers + 1 < top->width || counts ||
               pav_cells_count_from(1, second, top->count - 1);
    if (top->width > 1 && pav_cells_count_from(0, names, top->width))
        return integer_free >= (rows >= ROWS_FOR_A_PATTERN ? 1 : 2);
    if (counts && !is_number(top, 0))
        return rows && is_number(top + 1, 0);
    return !numbers && numeric && !uses && (second == names || !pav_cells_equal(names, second));
}

/* A title is words that do not fill the columns, above a header or a row of numbers. Above other
 * words it could be a damaged row, so it stays, to be refused. */
static size_t count_titles(const sample *s, size_t columns) {
    for (size_t i = 0; i < s->count; i++) {
        const pav_row *row = &s->rows[i];
        bool fits = pav_row_fits(row, columns);
        if (is_number(row, 0) || (fits && row->width > 1))
            return i * (fits && (is_number(row, 0) || s->options->header == PAV_HEADER_PRESENT ||
                                 is_unlike_rows(s, i)));
    }
    return 0;
}

/* R's write.table gives the row names no cell in the header. They are in quotes by default, and
 * otherwise rising numbers, which is only a guess. */
typedef enum { NO_ROW_NAMES, QUOTED_ROW_NAMES, RISING_ROW_NAMES } row_names;

static row_names row_names_below(const sample *s, size_t line, size_t columns) {
    const pav_row *top = &s->rows[line], *row = top + 1, *end = s->rows + s->count;
    if (top->count + 1 != columns || top->width < top->count || row == end || row->count != columns)
        return NO_ROW_NAMES;
    if (top->cells->quoted && row->cells->quoted)
        return QUOTED_ROW_NAMES;
    for (uint64_t least = 0, name = 0; row < end; row++, least = name + 1)
        if (!pav_cell_integer(&name, row->cells) || name < least)
            return NO_ROW_NAMES;
    return top + 2 < end ? RISING_ROW_NAMES : NO_ROW_NAMES;
}

/* Returns the header, or NULL; and sets the index of the first row of data. */
static const pav_row *place_header(size_t *first, pav_layout *layout, sample *s) {
    pav_header wanted = s->options->header;
    bool detect = wanted == PAV_HEADER_DETECT;
    size_t columns = layout->columns, line = find_named_line(s, columns, detect ? 2 : 1);
    if (wanted == PAV_HEADER_ABSENT || line == s->count) {
        *first = line = count_titles(s, columns);
        if (wanted == PAV_HEADER_ABSENT)
            return NULL;
        /* SNAP and numpy put the header in a comment. */
        if (!line && s->comment.start &&
            pav_row_fits(split(&s->comment, layout->separator), columns) &&
            known_names(s, &s->comment) >= MIN(columns, 2))
            return &s->comment;
        row_names above = line && columns > 2 ? row_names_below(s, line - 1, columns) : 0;
        layout->doubt = detect && above == RISING_ROW_NAMES ? "a title" : NULL;
        if (detect && !above && !is_unlike_rows(s, line))
            return NULL;
        line -= above != NO_ROW_NAMES;
    } else if (detect && line && s->rows[line - 1].next == s->rows[line].start &&
               s->rows[line - 1].width == columns && !is_unlike_rows(s, line)) {
        layout->doubt = "a row like the one above it"; /* nodes may be called source and target */
    }
    row_names below = row_names_below(s, line, columns);
    layout->row_names = below == QUOTED_ROW_NAMES || (below && !detect && layout->separator != ',');
    *first = line + 1;
    return &s->rows[line];
}

pav_status pav_layout_find(pav_layout *layout, pav_window *window, const pav_table_options *options,
                           pav_error *error) {
    sample s = {.options = options};
    *layout = (pav_layout){.separator = ';', .columns = 1};
    PAV_TRY(collect(&s, layout, window, error));
    choose_separator(layout, &s);
    size_t first = 0;
    const pav_row *header = place_header(&first, layout, &s);
    layout->has_header = header != NULL;
    layout->first = header ? header->start : s.rows[first].start;
    layout->body = header ? header->next : first ? layout->first : layout->body;
    layout->numbered = first < s.count && is_number(&s.rows[first], 0);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < s.count; i++) {
        for (size_t column = 0; i >= first && column < s.rows[i].width; column++)
            pav_number_normalise(text, &layout->marks, &s.rows[i].cells[column]);
        g_free(s.rows[i].cells);
    }
    layout->marks.semicolons = layout->separator == ';';
    g_free(s.comment.cells);
    return PAV_OK;
}
