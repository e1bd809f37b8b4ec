/* A window on the bytes of a plain or gzip file. */
#ifndef PAV_BASE_TABLE_SOURCE_H
#define PAV_BASE_TABLE_SOURCE_H

#include "base/status.h"

#include <string.h>
#include <zlib.h>

enum { PAV_SOURCE_MIB = 4, PAV_SOURCE_PADDING = 16 };

typedef struct {
    char *path; /* for messages */
    gzFile file;
    double size; /* on disk, or 0 */
    char *buffer;
    /* The unread bytes. A line feed and PAV_SOURCE_PADDING readable bytes follow them. */
    const char *at, *end;
    uint64_t line; /* of `at`, which the reader advances with it */
    bool finished; /* nothing is left beyond `end` */
} pav_source;

static inline const char *pav_skip_byte_order_mark(const char *at) {
    return memcmp(at, "\xEF\xBB\xBF", 3) == 0 ? at + 3 : at;
}

/* Skips a byte-order mark. Clear the source whatever the status. */
pav_status pav_source_open(pav_source *source, const char *path, pav_error *error);
void pav_source_clear(pav_source *source);

static inline bool pav_source_is_full(const pav_source *source) {
    return source->end - source->at > PAV_SOURCE_MIB << 20;
}

/* Reads on, and moves the unread bytes. Fails where they already fill the window. */
pav_status pav_source_extend(pav_source *source, pav_error *error);

#endif
