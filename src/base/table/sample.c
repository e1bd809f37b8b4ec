#include "base/table/sample.h"

#include "base/table/digits.h"
#include "base/table/number.h"

#include <math.h>

enum { SAMPLE_BYTES = 1 << 16 };
/* The rows that it takes for a pattern to be no accident. */
enum {
    ROWS_FOR_AN_INDEX = 10,
    ROWS_FOR_A_KIND = 10,
    ROWS_FOR_A_CONSTANT = 3,
    ROWS_FOR_A_MATRIX = 3
};

static bool starts_with(const char *line, const char *prefix) {
    return g_ascii_strncasecmp(line, prefix, strlen(prefix)) == 0;
}

bool pav_sample_collect(pav_line_sample *sample, const pav_source *source) {
    /* Excel's line that names the separator; Matrix Market's line of sizes. */
    bool preamble = starts_with(source->at, "sep=") || starts_with(source->at, "%%MatrixMarket");
    sample->count = 0;
    sample->comment = NULL;
    sample->top = source->at;
    for (const char *at = source->at; at < source->end && sample->count < PAV_SAMPLE_LINES;) {
        const char *end = pav_line_end(at), *text = at + strspn(at, " \t");
        if (pav_next_line(end) >= source->end && !source->finished)
            return sample->count > 1 && at - sample->lines[0] > SAMPLE_BYTES;
        if (pav_is_comment_mark(*text)) {
            if (!sample->count)
                sample->comment = text + strspn(text, "#% ");
        } else if (at + strspn(at, " \t,;\"") < end) {
            if (preamble)
                sample->top = pav_next_line(end);
            else
                sample->lines[sample->count++] = at;
            preamble = false;
        }
        at = pav_next_line(end);
    }
    return sample->count == PAV_SAMPLE_LINES || source->finished;
}

const pav_row *pav_sample_split(pav_line_sample *sample, const char *line, char separator) {
    pav_row_split(&sample->row, line, pav_line_end(line), separator);
    return &sample->row;
}

bool pav_sample_rises(pav_line_sample *sample, size_t first, size_t column, uint64_t step,
                      char separator) {
    uint64_t last = 0, value = 0;
    for (size_t i = first; i < sample->count; i++, last = value) {
        const pav_row *row = pav_sample_split(sample, sample->lines[i], separator);
        if (column >= row->count || !pav_cell_integer(&value, &row->cells[column]) ||
            value - last > step || (i > first && value <= last))
            return false;
    }
    return true;
}

static bool repeats_a_word(pav_line_sample *sample, size_t first, size_t column, char separator) {
    pav_cell word = {0};
    for (size_t i = first; i < sample->count; i++) {
        const pav_row *row = pav_sample_split(sample, sample->lines[i], separator);
        if (column >= row->width || (i > first && !pav_cells_equal(&word, &row->cells[column])))
            return false;
        word = row->cells[column];
    }
    return !pav_cell_is_number(&word);
}

/* Where both of the first two columns count, they are a path. */
size_t pav_sample_filler(pav_line_sample *sample, size_t first, char separator) {
    size_t rows = sample->count - first;
    const pav_row *row = pav_sample_split(sample, sample->lines[first], separator);
    bool only_one_quoted = row->count > 1 && row->cells[0].quoted && !row->cells[1].quoted;
    if ((rows >= ROWS_FOR_AN_INDEX || only_one_quoted) &&
        pav_sample_rises(sample, first, 0, 1, separator) &&
        !pav_sample_rises(sample, first, 1, 2, separator))
        return 0;
    return rows >= ROWS_FOR_A_CONSTANT && repeats_a_word(sample, first, 1, separator)
               ? 1
               : PAV_NO_COLUMN;
}

static size_t count_integers(pav_line_sample *sample, size_t first, size_t column, char separator) {
    size_t count = 0;
    for (size_t i = first; i < sample->count; i++) {
        const pav_row *row = pav_sample_split(sample, sample->lines[i], separator);
        uint64_t value = 0;
        count += column < row->count && pav_cell_integer(&value, &row->cells[column]);
    }
    return count;
}

/* It is if it has a word above an index, as in "index,0,1", or integers above none. One column of
 * fractions is weak evidence, since a weight can be 2. */
bool pav_sample_has_numbered_header(pav_line_sample *sample, size_t line, char separator) {
    const pav_row *row = pav_sample_split(sample, sample->lines[line], separator);
    size_t width = MIN(row->width, PAV_SAMPLE_LINES), rows = sample->count - line - 1, others = 0;
    bool labelled = !pav_cell_is_number(row->cells);
    if (!rows || width < 2 + (size_t)labelled ||
        !pav_cells_count_from(0, row->cells + labelled, row->width - labelled))
        return false;
    if (labelled)
        return count_integers(sample, line + 1, 0, separator) == rows;
    for (size_t column = 0; column < width; column++)
        others += count_integers(sample, line + 1, column, separator) == 0;
    return others >= (rows >= ROWS_FOR_A_KIND ? 1 : 2);
}

/* NaN unless the cell is a number or a truth value. */
static double entry_of(const pav_cell *cell) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (pav_number_normalise(text, &(pav_decimal_marks){.comma = true}, cell) != PAV_NOT_A_NUMBER)
        return g_ascii_strtod(text->str, NULL);
    return pav_name_matches(cell->text, cell->length, "false")  ? 0
           : pav_name_matches(cell->text, cell->length, "true") ? 1
                                                                : NAN;
}

/* A first row that counts up, or a first column, may label the square. */
bool pav_sample_is_matrix(pav_line_sample *sample, size_t first, char separator) {
    const pav_row *row = pav_sample_split(sample, sample->lines[first], separator);
    size_t columns = row->width, size = sample->count - first;
    size -= size == columns + 1 && (pav_cells_count_from(0, row->cells, columns) ||
                                    pav_cells_count_from(1, row->cells, columns));
    if (size < ROWS_FOR_A_MATRIX || (columns != size && columns != size + 1))
        return false;
    size_t zeros = 0, ones = 0, diagonal_zeros = 0;
    for (size_t i = 0; i < size; i++) {
        row = pav_sample_split(sample, sample->lines[sample->count - size + i], separator);
        for (size_t j = 0; j < size && row->width == columns; j++) {
            double entry = entry_of(&row->cells[columns - size + j]);
            zeros += entry == 0;
            ones += entry == 1;
            diagonal_zeros += entry == 0 && i == j;
        }
    }
    return diagonal_zeros == size || zeros + ones == size * size || 2 * zeros > size * size;
}
