#include "table/layout.h"

#include "table/digits.h"
#include "table/row.h"

enum { SAMPLE_LINES = 48, SAMPLE_BYTES = 1 << 16 };
/* The rows that it takes for a pattern in a column to be no accident. */
enum { ROWS_FOR_AN_INDEX = 10, ROWS_FOR_A_CONSTANT = 3 };

/* The first lines that are neither empty nor comments. */
typedef struct {
    const char *lines[SAMPLE_LINES];
    size_t count;
    const char *comment; /* the text of the last comment above them, or NULL */
    const char *top;     /* the first line below a preamble that its format prescribes */
    const char *const *known;
    pav_row row;
} sample;

static bool starts_with(const char *line, const char *prefix) {
    return g_ascii_strncasecmp(line, prefix, strlen(prefix)) == 0;
}

/* False where the window ends before the sample does. */
static bool collect(sample *lines, const pav_source *source) {
    /* Excel's line that names the separator; Matrix Market's line of sizes. */
    bool preamble = starts_with(source->at, "sep=") || starts_with(source->at, "%%MatrixMarket");
    lines->count = 0;
    lines->comment = NULL;
    lines->top = source->at;
    for (const char *at = source->at; at < source->end && lines->count < SAMPLE_LINES;) {
        const char *end = pav_line_end(at), *text = at + strspn(at, " \t");
        if (pav_next_line(end) >= source->end && !source->finished)
            return lines->count > 1 && at - lines->lines[0] > SAMPLE_BYTES;
        if (pav_is_comment_mark(*text)) {
            if (!lines->count)
                lines->comment = text + strspn(text, "#% ");
        } else if (at + strspn(at, " \t,;\"") < end) {
            if (preamble)
                lines->top = pav_next_line(end);
            else
                lines->lines[lines->count++] = at;
            preamble = false;
        }
        at = pav_next_line(end);
    }
    return lines->count == SAMPLE_LINES || source->finished;
}

static const pav_row *split(sample *lines, const char *line, char separator) {
    pav_row_split(&lines->row, line, pav_line_end(line), separator);
    return &lines->row;
}

static bool has_name(const pav_row *row, size_t column, const char *name) {
    return pav_name_matches(row->cells[column].text, row->cells[column].length, name);
}

/* Counts cells with a known name. A repeat of the last one is more likely a loop than a header. */
static size_t known_names(const sample *lines, const pav_row *row) {
    size_t count = 0;
    const char *last = NULL;
    for (size_t i = 0; lines->known && i < row->width; i++) {
        const char *const *name = lines->known;
        while (*name && !has_name(row, i, *name))
            name++;
        count += *name && *name != last;
        last = *name;
    }
    return count;
}

/* Whether blanks part the first two numbers of a row, as in "1 2 0,5" or "1 2\t5". */
static bool blanks_come_first(sample *lines, char separator) {
    const char *line = lines->lines[lines->count - 1];
    const pav_row *row = split(lines, line, ' ');
    if (row->count < 3 || !pav_cell_is_number(row->cells) || !pav_cell_is_number(row->cells + 1))
        return false;
    const char *second_end = row->cells[1].text + row->cells[1].length;
    row = split(lines, line, separator);
    for (size_t i = 0; i < row->count && row->cells[i].text < second_end; i++)
        if (memchr(row->cells[i].text, ' ', row->cells[i].length))
            return true;
    return false;
}

/* Finds the number of columns on which most lines agree. A known name among them weighs as two
 * lines, and only such a name makes a table of one column. */
static size_t score_separator(size_t *columns, sample *lines, char separator) {
    size_t counts[SAMPLE_LINES], known[SAMPLE_LINES], best = 0;
    for (size_t i = 0; i < lines->count; i++) {
        const pav_row *row = split(lines, lines->lines[i], separator);
        counts[i] = row->fault ? 0 : row->count;
        known[i] = known_names(lines, row);
    }
    for (size_t i = 0; i < lines->count; i++) {
        size_t agreeing = 0;
        for (size_t j = i; j < lines->count; j++)
            agreeing += counts[j] == counts[i];
        size_t score = agreeing + (agreeing > 1 || i + 1 == lines->count ? 2 * known[i] : 0);
        if (score >= best && counts[i] > (known[i] && separator == ';' ? 0 : 1)) {
            best = score;
            *columns = counts[i];
        }
    }
    return best;
}

static void choose_separator(pav_layout *layout, sample *lines) {
    size_t best = 0;
    for (const char *separator = "\t;,| "; *separator; separator++) {
        size_t columns = 0, score = score_separator(&columns, lines, *separator);
        if (score > best && (*separator == ' ' || !blanks_come_first(lines, *separator))) {
            best = score;
            layout->separator = *separator;
            layout->columns = columns;
        }
    }
}

static bool is_number_at(sample *lines, size_t line, size_t column, char separator) {
    const pav_row *row = split(lines, lines->lines[line], separator);
    return column < row->count && pav_cell_is_number(&row->cells[column]);
}

/* The line with the most known names, and at least `least`, above the first row of numbers. */
static size_t find_named_line(sample *lines, const pav_layout *layout, size_t least) {
    size_t found = lines->count;
    for (size_t i = 0; i < lines->count; i++) {
        const pav_row *row = split(lines, lines->lines[i], layout->separator);
        size_t known = known_names(lines, row);
        if (pav_row_fits(row, layout->columns) && pav_cell_is_number(row->cells))
            break;
        if (known >= least) {
            least = known + 1;
            found = i;
        }
    }
    return found;
}

static bool same_text(const pav_cell *a, const pav_cell *b) {
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

static bool shares_a_word(sample *lines, size_t line, size_t other, char separator) {
    const pav_row *row = split(lines, lines->lines[line], separator);
    pav_cell words[2] = {row->cells[0], row->cells[row->count > 1]};
    row = split(lines, lines->lines[other], separator);
    size_t shared = 0;
    for (size_t i = 0; i < row->width; i++)
        shared += same_text(&row->cells[i], &words[0]) || same_text(&row->cells[i], &words[1]);
    return shared > 0;
}

/* Whether a line is a header of unknown names: pandas' unnamed index, or words above numbers that
 * no row uses. */
static bool looks_like_header(sample *lines, size_t line, const pav_layout *layout) {
    const pav_row *row = split(lines, lines->lines[line], layout->separator);
    if (row->cells[0].length == 0)
        return true;
    if (row->count > 1 && same_text(row->cells, row->cells + 1))
        return false;
    size_t width = MIN(row->width, SAMPLE_LINES);
    for (size_t column = 0; column < width; column++)
        if (pav_cell_is_number(&row->cells[column]))
            return false;
    for (size_t column = 0; column < width && line + 1 < lines->count; column++) {
        size_t below = line + 1;
        while (below < lines->count && is_number_at(lines, below, column, layout->separator) &&
               !shares_a_word(lines, line, below, layout->separator))
            below++;
        if (below == lines->count)
            return true;
    }
    return false;
}

/* A title is words that do not fill the columns, above a header or a row of numbers. Above other
 * words it could be a damaged row, so it stays, to be refused. */
static size_t count_titles(sample *lines, const pav_layout *layout, pav_header header) {
    for (size_t i = 0; i < lines->count; i++) {
        const pav_row *row = split(lines, lines->lines[i], layout->separator);
        bool numbered = pav_cell_is_number(row->cells);
        if (pav_row_fits(row, layout->columns) && (numbered || row->width > 1))
            return numbered || header == PAV_HEADER_PRESENT || looks_like_header(lines, i, layout)
                       ? i
                       : 0;
        if (numbered)
            break;
    }
    return 0;
}

/* SNAP and numpy put the header in a comment. */
static bool comment_is_header(sample *lines, const pav_layout *layout) {
    if (!lines->comment)
        return false;
    const pav_row *row = split(lines, lines->comment, layout->separator);
    return pav_row_fits(row, layout->columns) && known_names(lines, row) >= MIN(layout->columns, 2);
}

/* Nodes may be called "source" and "target". So below rows of words, a row of known names is the
 * header only if numbers follow it or an empty line sets it apart. */
static bool is_doubtful(sample *lines, size_t line, const pav_layout *layout) {
    return line > 0 && pav_next_line(pav_line_end(lines->lines[line - 1])) == lines->lines[line] &&
           split(lines, lines->lines[line - 1], layout->separator)->width == layout->columns &&
           !looks_like_header(lines, line, layout);
}

/* Whether a column holds whole numbers that rise, from that line on, by at most `step` a row. */
static bool rises(sample *lines, size_t first, size_t column, uint64_t step, char separator) {
    uint64_t last = 0, value = 0;
    for (size_t i = first; i < lines->count; i++, last = value) {
        const pav_row *row = split(lines, lines->lines[i], separator);
        if (column >= row->count || !pav_cell_integer(&value, &row->cells[column]) ||
            value - last > step || (i > first && value <= last))
            return false;
    }
    return true;
}

/* R's write.table gives the row names no cell in the header. They are in quotes by default, and
 * otherwise a guess, which commas rule out: those might be decimal marks. */
typedef enum { NO_ROW_NAMES, QUOTED_ROW_NAMES, RISING_ROW_NAMES } row_names;

static row_names row_names_below(sample *lines, size_t line, const pav_layout *layout) {
    const pav_row *row = split(lines, lines->lines[line], layout->separator);
    bool quoted = row->cells[0].quoted;
    if (row->count + 1 != layout->columns || row->width < row->count || line + 1 == lines->count)
        return NO_ROW_NAMES;
    row = split(lines, lines->lines[line + 1], layout->separator);
    if (row->count != layout->columns || row->width < 2)
        return NO_ROW_NAMES;
    if (quoted && row->cells[0].quoted)
        return QUOTED_ROW_NAMES;
    return line + 2 < lines->count && rises(lines, line + 1, 0, UINT64_MAX, layout->separator)
               ? RISING_ROW_NAMES
               : NO_ROW_NAMES;
}

/* Returns the index of the first line of data. */
static size_t place_header(pav_layout *layout, sample *lines, pav_header header) {
    size_t named = find_named_line(lines, layout, header == PAV_HEADER_PRESENT ? 1 : 2);
    if (header == PAV_HEADER_DETECT && named < lines->count && is_doubtful(lines, named, layout))
        layout->doubt = "a row like the one above it";
    if (header == PAV_HEADER_ABSENT || named == lines->count) {
        named = count_titles(lines, layout, header);
        layout->body = named ? lines->lines[named] : lines->top;
        if (header == PAV_HEADER_ABSENT)
            return named;
        if (!named && comment_is_header(lines, layout)) {
            layout->header = lines->comment;
            layout->body = pav_next_line(pav_line_end(lines->comment));
            return named;
        }
        row_names above =
            named && layout->columns > 2 ? row_names_below(lines, named - 1, layout) : NO_ROW_NAMES;
        if (above == RISING_ROW_NAMES && header == PAV_HEADER_DETECT)
            layout->doubt = "a title";
        if (above != NO_ROW_NAMES)
            named--;
        else if (header == PAV_HEADER_DETECT && !looks_like_header(lines, named, layout))
            return named;
    }
    row_names below = row_names_below(lines, named, layout);
    layout->row_names =
        below == QUOTED_ROW_NAMES ||
        (below == RISING_ROW_NAMES && header == PAV_HEADER_PRESENT && layout->separator != ',');
    layout->header = lines->lines[named];
    layout->body = pav_next_line(pav_line_end(layout->header));
    return named + 1;
}

static bool repeats_a_word(sample *lines, size_t first, size_t column, char separator) {
    pav_cell word = {0};
    for (size_t i = first; i < lines->count; i++) {
        const pav_row *row = split(lines, lines->lines[i], separator);
        if (column >= row->width || (i > first && !same_text(&word, &row->cells[column])))
            return false;
        word = row->cells[column];
    }
    return !pav_cell_is_number(&word);
}

/* Where both of the first two columns count, they are a path. */
static size_t find_filler(sample *lines, size_t first, char separator) {
    size_t rows = lines->count - first;
    const pav_row *row = split(lines, lines->lines[first], separator);
    bool only_one_quoted = row->count > 1 && row->cells[0].quoted && !row->cells[1].quoted;
    if ((rows >= ROWS_FOR_AN_INDEX || only_one_quoted) && rises(lines, first, 0, 1, separator) &&
        !rises(lines, first, 1, 2, separator))
        return 0;
    return rows >= ROWS_FOR_A_CONSTANT && repeats_a_word(lines, first, 1, separator)
               ? 1
               : PAV_NO_COLUMN;
}

static void study_rows(pav_layout *layout, sample *lines, size_t first) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = first; i < lines->count; i++) {
        const pav_row *row = split(lines, lines->lines[i], layout->separator);
        for (size_t column = 0; column < row->width; column++)
            pav_number_normalise(text, &layout->marks, &row->cells[column]);
    }
    layout->marks.semicolons = layout->separator == ';';
    if (first == lines->count)
        return;
    layout->numbered = is_number_at(lines, first, 0, layout->separator);
    layout->filler = find_filler(lines, first, layout->separator);
}

static void show_comments(const sample *lines, const char *at, const pav_table_options *options) {
    for (; at < lines->lines[0]; at = pav_next_line(pav_line_end(at))) {
        g_autofree char *text = g_strstrip(g_strndup(at, (size_t)(pav_line_end(at) - at)));
        if (*text)
            options->comment(options->data, text);
    }
}

pav_status pav_layout_find(pav_layout *layout, pav_source *source, const pav_table_options *options,
                           pav_error *error) {
    sample lines = {.known = options->known};
    while (!collect(&lines, source))
        PAV_TRY(pav_source_extend(source, error));
    if (!lines.count)
        return pav_fail(error, PAV_INVALID, "%s %s", source->path,
                        lines.comment ? "has no rows, only comments, which start with # or %"
                                      : "is empty");
    if (options->comment)
        show_comments(&lines, source->at, options);
    *layout = (pav_layout){.separator = ';', .columns = 1, .filler = PAV_NO_COLUMN};
    choose_separator(layout, &lines);
    size_t first = place_header(layout, &lines, options->header);
    layout->first = layout->header ? layout->header : lines.lines[first];
    study_rows(layout, &lines, first);
    g_free(lines.row.cells);
    return PAV_OK;
}
