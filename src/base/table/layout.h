/* Finds how a table is laid out, from its first lines. */
#ifndef PAV_BASE_TABLE_LAYOUT_H
#define PAV_BASE_TABLE_LAYOUT_H

#include "base/table/number.h"
#include "base/table/source.h"

/* The pointers lead into the source's window. */
typedef struct {
    char separator;
    size_t columns;
    const char *header; /* where the names start, which may be inside a comment; or NULL */
    const char *body;   /* the first line below the titles and the header */
    const char *first;  /* the header, or else the first row */
    const char *doubt;  /* what else the header could be, or NULL */
    size_t filler;      /* see pav_table_filler */
    bool matrix;        /* see pav_table_is_matrix */
    bool row_names;     /* R's write.table: the first column has no cell in the header */
    bool numbered;      /* the first row starts with a number */
    pav_decimal_marks marks;
} pav_layout;

/* Consumes nothing. Shows the leading comments to the options' callback. */
pav_status pav_layout_find(pav_layout *layout, pav_source *source, const pav_table_options *options,
                           pav_error *error);

#endif
