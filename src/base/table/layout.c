#include "base/table/layout.h"

#include "base/table/digits.h"
#include "base/table/sample.h"

static bool has_name(const pav_row *row, size_t column, const char *name) {
    return pav_name_matches(row->cells[column].text, row->cells[column].length, name);
}

/* Counts cells with a known name. A repeat of the last one is more likely a loop than a header. */
static size_t known_names(const pav_line_sample *sample, const pav_row *row) {
    size_t count = 0;
    const char *last = NULL;
    for (size_t i = 0; sample->known && i < row->width; i++) {
        const char *const *name = sample->known;
        while (*name && !has_name(row, i, *name))
            name++;
        count += *name && *name != last;
        last = *name;
    }
    return count;
}

/* Whether blanks part the first two numbers of a row, as in "1 2 0,5" or "1 2\t5". */
static bool blanks_come_first(pav_line_sample *sample, char separator) {
    const char *line = sample->lines[sample->count - 1];
    const pav_row *row = pav_sample_split(sample, line, ' ');
    if (row->count < 3 || !pav_cell_is_number(row->cells) || !pav_cell_is_number(row->cells + 1))
        return false;
    const char *second_end = row->cells[1].text + row->cells[1].length;
    row = pav_sample_split(sample, line, separator);
    for (size_t i = 0; i < row->count && row->cells[i].text < second_end; i++)
        if (memchr(row->cells[i].text, ' ', row->cells[i].length))
            return true;
    return false;
}

/* Finds the number of columns on which most lines agree. A known name among them weighs as two
 * lines, and only such a name makes a table of one column. */
static size_t score_separator(size_t *columns, pav_line_sample *sample, char separator) {
    size_t counts[PAV_SAMPLE_LINES], known[PAV_SAMPLE_LINES], best = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const pav_row *row = pav_sample_split(sample, sample->lines[i], separator);
        counts[i] = row->fault ? 0 : row->count;
        known[i] = known_names(sample, row);
    }
    for (size_t i = 0; i < sample->count; i++) {
        size_t agreeing = 0;
        for (size_t j = i; j < sample->count; j++)
            agreeing += counts[j] == counts[i];
        size_t score = agreeing + (agreeing > 1 || i + 1 == sample->count ? 2 * known[i] : 0);
        if (score >= best && counts[i] > (known[i] && separator == ';' ? 0 : 1)) {
            best = score;
            *columns = counts[i];
        }
    }
    return best;
}

static void choose_separator(pav_layout *layout, pav_line_sample *sample) {
    size_t best = 0;
    for (const char *separator = "\t;,| "; *separator; separator++) {
        size_t columns = 0, score = score_separator(&columns, sample, *separator);
        if (score > best && (*separator == ' ' || !blanks_come_first(sample, *separator))) {
            best = score;
            layout->separator = *separator;
            layout->columns = columns;
        }
    }
}

static bool is_number_at(pav_line_sample *sample, size_t line, size_t column, char separator) {
    const pav_row *row = pav_sample_split(sample, sample->lines[line], separator);
    return column < row->count && pav_cell_is_number(&row->cells[column]);
}

/* The line with the most known names, and at least `least`, above the first row of numbers. */
static size_t find_named_line(pav_line_sample *sample, const pav_layout *layout, size_t least) {
    size_t found = sample->count;
    for (size_t i = 0; i < sample->count; i++) {
        const pav_row *row = pav_sample_split(sample, sample->lines[i], layout->separator);
        size_t known = known_names(sample, row);
        if (pav_row_fits(row, layout->columns) && pav_cell_is_number(row->cells))
            break;
        if (known >= least) {
            least = known + 1;
            found = i;
        }
    }
    return found;
}

static bool shares_a_word(pav_line_sample *sample, size_t line, size_t other, char separator) {
    const pav_row *row = pav_sample_split(sample, sample->lines[line], separator);
    pav_cell words[2] = {row->cells[0], row->cells[row->count > 1]};
    row = pav_sample_split(sample, sample->lines[other], separator);
    size_t shared = 0;
    for (size_t i = 0; i < row->width; i++)
        shared += pav_cells_equal(&row->cells[i], &words[0]) ||
                  pav_cells_equal(&row->cells[i], &words[1]);
    return shared > 0;
}

/* Other numbers than pandas' make it a row whose first cell is missing. */
static bool heads_unnamed_index(const pav_row *row) {
    bool names = pav_cells_count_from(0, row->cells + 1, row->count - 1) ||
                 pav_cells_count_from(1, row->cells + 1, row->count - 1);
    for (size_t i = 1; i < row->width && !names; i++)
        names = !pav_cell_is_number(&row->cells[i]);
    return names;
}

/* Whether a line is a header of unknown names: one that pandas makes up, or words above numbers
 * that no row uses. */
static bool looks_like_header(pav_line_sample *sample, size_t line, const pav_layout *layout) {
    if (pav_sample_has_numbered_header(sample, line, layout->separator))
        return true;
    const pav_row *row = pav_sample_split(sample, sample->lines[line], layout->separator);
    if (row->cells[0].length == 0)
        return heads_unnamed_index(row);
    if (row->count > 1 && pav_cells_equal(row->cells, row->cells + 1))
        return false;
    size_t width = MIN(row->width, PAV_SAMPLE_LINES);
    for (size_t column = 0; column < width; column++)
        if (pav_cell_is_number(&row->cells[column]))
            return false;
    for (size_t column = 0; column < width && line + 1 < sample->count; column++) {
        size_t below = line + 1;
        while (below < sample->count && is_number_at(sample, below, column, layout->separator) &&
               !shares_a_word(sample, line, below, layout->separator))
            below++;
        if (below == sample->count)
            return true;
    }
    return false;
}

/* A title is words that do not fill the columns, above a header or a row of numbers. Above other
 * words it could be a damaged row, so it stays, to be refused. */
static size_t count_titles(pav_line_sample *sample, const pav_layout *layout, pav_header header) {
    for (size_t i = 0; i < sample->count; i++) {
        const pav_row *row = pav_sample_split(sample, sample->lines[i], layout->separator);
        bool numbered = pav_cell_is_number(row->cells);
        if (pav_row_fits(row, layout->columns) && (numbered || row->width > 1))
            return numbered || header == PAV_HEADER_PRESENT || looks_like_header(sample, i, layout)
                       ? i
                       : 0;
        if (numbered)
            break;
    }
    return 0;
}

/* SNAP and numpy put the header in a comment. */
static bool comment_is_header(pav_line_sample *sample, const pav_layout *layout) {
    if (!sample->comment)
        return false;
    const pav_row *row = pav_sample_split(sample, sample->comment, layout->separator);
    return pav_row_fits(row, layout->columns) &&
           known_names(sample, row) >= MIN(layout->columns, 2);
}

/* Nodes may be called "source" and "target". So below rows of words, a row of known names is the
 * header only if numbers follow it or an empty line sets it apart. */
static bool is_doubtful(pav_line_sample *sample, size_t line, const pav_layout *layout) {
    return line > 0 &&
           pav_next_line(pav_line_end(sample->lines[line - 1])) == sample->lines[line] &&
           pav_sample_split(sample, sample->lines[line - 1], layout->separator)->width ==
               layout->columns &&
           !looks_like_header(sample, line, layout);
}

/* R's write.table gives the row names no cell in the header. They are in quotes by default, and
 * otherwise a guess, which commas rule out: those might be decimal marks. */
typedef enum { NO_ROW_NAMES, QUOTED_ROW_NAMES, RISING_ROW_NAMES } row_names;

static row_names row_names_below(pav_line_sample *sample, size_t line, const pav_layout *layout) {
    const pav_row *row = pav_sample_split(sample, sample->lines[line], layout->separator);
    bool quoted = row->cells[0].quoted;
    if (row->count + 1 != layout->columns || row->width < row->count || line + 1 == sample->count)
        return NO_ROW_NAMES;
    row = pav_sample_split(sample, sample->lines[line + 1], layout->separator);
    if (row->count != layout->columns || row->width < 2)
        return NO_ROW_NAMES;
    if (quoted && row->cells[0].quoted)
        return QUOTED_ROW_NAMES;
    return line + 2 < sample->count &&
                   pav_sample_rises(sample, line + 1, 0, UINT64_MAX, layout->separator)
               ? RISING_ROW_NAMES
               : NO_ROW_NAMES;
}

/* Returns the index of the first line of data. */
static size_t place_header(pav_layout *layout, pav_line_sample *sample, pav_header header) {
    size_t named = find_named_line(sample, layout, header == PAV_HEADER_PRESENT ? 1 : 2);
    if (header == PAV_HEADER_DETECT && named < sample->count && is_doubtful(sample, named, layout))
        layout->doubt = "a row like the one above it";
    if (header == PAV_HEADER_ABSENT || named == sample->count) {
        named = count_titles(sample, layout, header);
        layout->body = named ? sample->lines[named] : sample->top;
        if (header == PAV_HEADER_ABSENT)
            return named;
        if (!named && comment_is_header(sample, layout)) {
            layout->header = sample->comment;
            layout->body = pav_next_line(pav_line_end(sample->comment));
            return named;
        }
        row_names above = named && layout->columns > 2 ? row_names_below(sample, named - 1, layout)
                                                       : NO_ROW_NAMES;
        if (above == RISING_ROW_NAMES && header == PAV_HEADER_DETECT)
            layout->doubt = "a title";
        if (above != NO_ROW_NAMES)
            named--;
        else if (header == PAV_HEADER_DETECT && !looks_like_header(sample, named, layout))
            return named;
    }
    row_names below = row_names_below(sample, named, layout);
    layout->row_names =
        below == QUOTED_ROW_NAMES ||
        (below == RISING_ROW_NAMES && header == PAV_HEADER_PRESENT && layout->separator != ',');
    layout->header = sample->lines[named];
    layout->body = pav_next_line(pav_line_end(layout->header));
    return named + 1;
}

static void study_rows(pav_layout *layout, pav_line_sample *sample, size_t first) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = first; i < sample->count; i++) {
        const pav_row *row = pav_sample_split(sample, sample->lines[i], layout->separator);
        for (size_t column = 0; column < row->width; column++)
            pav_number_normalise(text, &layout->marks, &row->cells[column]);
    }
    layout->marks.semicolons = layout->separator == ';';
    if (first == sample->count)
        return;
    layout->numbered = is_number_at(sample, first, 0, layout->separator);
    layout->filler = pav_sample_filler(sample, first, layout->separator);
    layout->matrix = pav_sample_is_matrix(sample, first, layout->separator);
}

static void show_comments(const pav_line_sample *sample, const char *at,
                          const pav_table_options *options) {
    for (; at < sample->lines[0]; at = pav_next_line(pav_line_end(at))) {
        g_autofree char *text = g_strstrip(g_strndup(at, (size_t)(pav_line_end(at) - at)));
        if (*text)
            options->comment(options->data, text);
    }
}

pav_status pav_layout_find(pav_layout *layout, pav_source *source, const pav_table_options *options,
                           pav_error *error) {
    pav_line_sample sample = {.known = options->known};
    while (!pav_sample_collect(&sample, source) && !(sample.count && pav_source_is_full(source)))
        PAV_TRY(pav_source_extend(source, error));
    if (!sample.count)
        return pav_fail(error, PAV_INVALID, "%s %s", source->path,
                        sample.comment ? "has no rows, only comments, which start with # or %"
                                       : "is empty");
    if (options->comment)
        show_comments(&sample, source->at, options);
    *layout = (pav_layout){.separator = ';', .columns = 1, .filler = PAV_NO_COLUMN};
    choose_separator(layout, &sample);
    size_t first = place_header(layout, &sample, options->header);
    layout->first = layout->header ? layout->header : sample.lines[first];
    study_rows(layout, &sample, first);
    g_free(sample.row.cells);
    return PAV_OK;
}
