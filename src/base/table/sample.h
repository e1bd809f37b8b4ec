/* The first lines of a table, and the patterns that show in them. */
#ifndef PAV_BASE_TABLE_SAMPLE_H
#define PAV_BASE_TABLE_SAMPLE_H

#include "base/table/row.h"
#include "base/table/source.h"

enum { PAV_SAMPLE_LINES = 48 };

/* The first lines that are neither empty nor comments. Free row.cells with g_free. */
typedef struct {
    const char *lines[PAV_SAMPLE_LINES];
    size_t count;
    const char *comment; /* the text of the last comment above them, or NULL */
    const char *top;     /* the first line below a preamble that its format prescribes */
    const char *const *known;
    pav_row row;
} pav_line_sample;

/* False where the window ends before the sample does. */
bool pav_sample_collect(pav_line_sample *sample, const pav_source *source);

/* The cells of a line, until the next call of any function here. */
const pav_row *pav_sample_split(pav_line_sample *sample, const char *line, char separator);

/* Whether a column holds whole numbers that rise, from that line on, by at most `step` a row. */
bool pav_sample_rises(pav_line_sample *sample, size_t first, size_t column, uint64_t step,
                      char separator);

/* Whether the line is pandas' header 0, 1, 2, ..., as far as the rows below it can show. */
bool pav_sample_has_numbered_header(pav_line_sample *sample, size_t line, char separator);

/* pav_table_filler and pav_table_is_matrix, for the rows from that line on. */
size_t pav_sample_filler(pav_line_sample *sample, size_t first, char separator);
bool pav_sample_is_matrix(pav_line_sample *sample, size_t first, char separator);

#endif
