/* A window on the bytes of a plain or gzip file. */
#ifndef PAV_BASE_TABLE_WINDOW_H
#define PAV_BASE_TABLE_WINDOW_H

#include "base/status.h"

#include <string.h>
#include <zlib.h>

enum { PAV_WINDOW_MIB = 4, PAV_WINDOW_PADDING = 32 };

typedef struct {
    char *path; /* for messages */
    FILE *file;
    double size;     /* on disk, or 0 */
    z_stream gzip;   /* gzread would ignore whatever follows the last member */
    Bytef *deflated; /* NULL for a plain file */
    char *buffer;
    /* The unread bytes. PAV_WINDOW_PADDING line feeds follow them. */
    const char *at, *end;
    uint64_t line; /* of `at`, which the reader advances with it */
    bool finished; /* nothing is left beyond `end` */
} pav_window;

static inline const char *pav_skip_byte_order_mark(const char *at) {
    return memcmp(at, "\xEF\xBB\xBF", 3) == 0 ? at + 3 : at;
}

/* Clear the window whatever the status. */
pav_status pav_window_open(pav_window *window, const char *path, pav_error *error);
void pav_window_clear(pav_window *window);

/* Reads on, and moves the unread bytes to the buffer's start. Fails where they fill the window. */
pav_status pav_window_extend(pav_window *window, pav_error *error);

#endif
