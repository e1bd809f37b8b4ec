/* What the files that implement table.h share. */
#ifndef PAV_BASE_TABLE_STATE_H
#define PAV_BASE_TABLE_STATE_H

#include "base/table/layout.h"
#include "base/table/row.h"

typedef enum {
    PAV_SKIP_TITLE,
    PAV_SKIP_COMMENT,
    PAV_SKIP_EMPTY,
    PAV_SKIP_HEADER,
    PAV_SKIP_KINDS
} pav_skip_kind;

typedef struct {
    char *name;
    GString *text, *number; /* of the current row */
} pav_column_state;

typedef struct {
    uint64_t count, first;
} pav_line_count;

struct pav_table {
    pav_source source;
    pav_layout layout;
    pav_row row;
    uint64_t line;
    pav_column_state *columns;
    bool has_header, has_word; /* in the header */
    bool used_commas;
    pav_line_count skipped[PAV_SKIP_KINDS], broken; /* rows with a line break in quotes */
};

static inline void pav_count_line(pav_line_count *lines, uint64_t line) {
    if (lines->count++ == 0)
        lines->first = line;
}

static inline void pav_table_skip(pav_table *table, pav_skip_kind kind) {
    pav_count_line(&table->skipped[kind], table->line);
}

static inline uint64_t pav_lines_between(const char *start, const char *place) {
    uint64_t lines = 0;
    for (const char *at = pav_line_end(start); at < place; lines++)
        at = pav_line_end(pav_next_line(at));
    return lines;
}

/* pav_table_blame for any byte of the row, or NULL. */
void pav_table_blame_at(pav_error *error, const pav_table *table, const char *place,
                        const char *message);

#endif
