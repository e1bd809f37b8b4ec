/* Splits a row into cells, in place. libcsv would copy every byte, cannot part cells at runs of
 * blanks, and does not say where a cell stood, which messages need. */
#ifndef PAV_BASE_TABLE_ROW_H
#define PAV_BASE_TABLE_ROW_H

#include "base/table/digits.h"

typedef struct {
    pav_cell *cells;
    size_t count, capacity;
    size_t width;      /* the cells up to the last one that is not empty */
    const char *start; /* of the row */
    const char *next;  /* the start of the next row; beyond `end` if the text ran out */
    const char *fault; /* a quote that is not closed where its cell ends, or NULL */
    uint64_t lines;    /* more than 1 where quotes hold line breaks */
} pav_row;

/* A separator of ' ' stands for any run of spaces and tabs. A line break and padding must follow
 * `end`, as in a pav_window. Free row->cells with g_free. */
void pav_row_split(pav_row *row, const char *start, const char *end, char separator);

/* Reads up to `most` rows of nothing but integers, short of the last one before `end`, and moves
 * *start past them. Returns how many. */
size_t pav_rows_of_integers(uint64_t *values, size_t most, size_t columns, const char **start,
                            const char *end, char separator);

/* Whether the row fills a table of that many columns, with at most empty cells to spare. */
static inline bool pav_row_fits(const pav_row *row, size_t columns) {
    return !row->fault && row->width <= columns && columns <= row->count;
}

static inline bool pav_cells_equal(const pav_cell *a, const pav_cell *b) {
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

static inline bool pav_cell_is(const pav_cell *cell, const char *text) {
    bool starts_alike = !cell->length || *text == *cell->text;
    return starts_alike && !strncmp(text, cell->text, cell->length) && !text[cell->length];
}

/* The cell's text, with doubled quotes undone. */
const char *pav_cell_copy(GString *copy, const pav_cell *cell);

/* Compares a column's name as pav_table_find does at its most lenient. */
bool pav_name_matches(const char *text, size_t length, const char *name);

#define pav_text_matches(text, pattern)                                                            \
    g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0)

static inline bool pav_is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool pav_is_comment_mark(char c) {
    return c == '#' || c == '%';
}

/* Whether the line has nothing but separators and quotes. */
static inline bool pav_is_empty_line(const char *at) {
    return strchr("\r\n", at[strspn(at, " \t,;\"")]);
}

static inline const char *pav_line_end(const char *at) {
    return at + strcspn(at, "\r\n");
}

static inline const char *pav_next_line(const char *line_end) {
    return line_end + 1 + (line_end[0] == '\r' && line_end[1] == '\n');
}

#endif
