/* Places in claims files, and errors that point to them. */
#ifndef PAV_CLAIMS_SYNTAX_PLACE_H
#define PAV_CLAIMS_SYNTAX_PLACE_H

#include "base/status.h"

/* One reading of a file. */
typedef struct pav_file pav_file;
struct pav_file {
    const char *path;
    const pav_file *user; /* the file whose `use` brought it in, or NULL */
};

/* Where something starts in a file, whose text is kept. */
typedef struct {
    const pav_file *file;
    const char *line_start, *start;
    unsigned line, column; /* from 1; the column counts characters */
} pav_place;

/* Records "file:line:column: MESSAGE", the line and a caret. Returns `status`. */
pav_status pav_place_fail(pav_error *error, pav_status status, const pav_place *place,
                          const char *format, ...) G_GNUC_PRINTF(4, 5);

#endif
