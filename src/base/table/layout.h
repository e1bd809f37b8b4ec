/* Finds how a table is laid out, from its first lines. */
#ifndef PAV_BASE_TABLE_LAYOUT_H
#define PAV_BASE_TABLE_LAYOUT_H

#include "base/table/number.h"
#include "base/table/window.h"

/* Detection takes a row of known names, or one that is of another kind than those below it. */
typedef enum { PAV_HEADER_PRESENT, PAV_HEADER_ABSENT, PAV_HEADER_DETECT } pav_header;

typedef struct {
    /* Column names that the caller knows, ended by NULL. They tell the header from a title above
     * it. Where no row has one, the table still opens, so the caller can say what is missing. */
    const char *const *known;
    pav_header header;
    /* Unless NULL, is shown each line as far as the first row. True says that it is no row. */
    bool (*preamble)(void *data, const char *line);
    void *data;
} pav_table_options;

/* The pointers lead into the window. */
typedef struct {
    char separator;
    size_t columns;
    const char *first; /* the header, which may be inside a comment; or else the first row */
    const char *body;  /* the first line below the titles and the header */
    const char *doubt; /* what else the header could be, or NULL */
    bool has_header;
    bool row_names; /* R's write.table: the first column has no cell in the header */
    bool numbered;  /* the first row starts with a number */
    pav_decimal_marks marks;
} pav_layout;

/* For a window that has just been opened. Consumes nothing. */
pav_status pav_layout_find(pav_layout *layout, pav_window *window, const pav_table_options *options,
                           pav_error *error);

#endif
