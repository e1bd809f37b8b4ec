/* What the libFuzzer targets share. scripts/fuzz builds and runs them. */
#ifndef PAV_FUZZ_H
#define PAV_FUZZ_H

#include "base/status.h"

#include <stdlib.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void insist(bool condition) {
    if (!condition)
        abort();
}

/* A refusal must come with a message that can be shown. */
static inline bool succeeded(pav_status status, const pav_error *error) {
    insist(status == PAV_OK || (*error->message && g_utf8_validate(error->message, -1, NULL)));
    return status == PAV_OK;
}

/* The path of a nameless file that holds the input. */
static inline const char *as_file(const uint8_t *data, size_t size) {
    static FILE *file;
    static char path[32];
    file = file ? file : tmpfile();
    insist(pwrite(fileno(file), data, size, 0) == (ssize_t)size &&
           ftruncate(fileno(file), (off_t)size) == 0);
    g_snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

#endif
