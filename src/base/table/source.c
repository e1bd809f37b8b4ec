#include "base/table/source.h"

#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WINDOW = PAV_SOURCE_MIB << 20, CHUNK = 1 << 17 };

pav_status pav_source_open(pav_source *source, const char *path, pav_error *error) {
    bool piped = strcmp(path, "-") == 0;
    *source = (pav_source){.path = g_strdup(piped ? "(standard input)" : path), .line = 1};
    PAV_TRY(pav_output_spare(path, error));
    int descriptor = piped ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat facts;
    if (descriptor < 0 || fstat(descriptor, &facts) != 0)
        return pav_fail(error, PAV_IO, "cannot read %s: %s", source->path, g_strerror(errno));
    source->size = S_ISREG(facts.st_mode) ? (double)facts.st_size : 0;
    source->file = gzdopen(descriptor, "rb");
    source->at = source->end = source->buffer = g_malloc(WINDOW + CHUNK + 1 + PAV_SOURCE_PADDING);
    PAV_TRY(pav_source_extend(source, error));
    source->at = pav_skip_byte_order_mark(source->at);
    return PAV_OK;
}

void pav_source_clear(pav_source *source) {
    gzclose(source->file);
    g_free(source->buffer);
    g_free(source->path);
}

/* zlib reports a truncated stream only here: the read itself looks like the end of the file. */
static pav_status check_read(const pav_source *source, pav_error *error) {
    int code = Z_OK;
    gzerror(source->file, &code);
    if (code == Z_OK)
        return PAV_OK;
    return pav_fail(error, PAV_IO, "cannot read %s: %s", source->path,
                    code == Z_ERRNO       ? g_strerror(errno)
                    : code == Z_BUF_ERROR ? "the gzip data is truncated"
                                          : "the gzip data is damaged");
}

pav_status pav_source_extend(pav_source *source, pav_error *error) {
    size_t kept = (size_t)(source->end - source->at);
    if (pav_source_is_full(source))
        return pav_fail(error, PAV_LIMIT,
                        "%s:%" PRIu64 ": no row ends in the next %d MiB; is a quote left open?",
                        source->path, source->line, PAV_SOURCE_MIB);
    char *fresh = (char *)memmove(source->buffer, source->at, kept) + kept;
    int size = gzread(source->file, fresh, CHUNK);
    PAV_TRY(check_read(source, error));
    if (memchr(fresh, 0, (size_t)size))
        return pav_fail(error, PAV_INVALID,
                        "%s has NUL bytes, as UTF-16, a workbook or an archive other than gzip "
                        "would; save it as UTF-8 text",
                        source->path);
    memset(fresh + size, '\n', 1 + PAV_SOURCE_PADDING);
    source->at = source->buffer;
    source->end = fresh + size;
    source->finished = size < CHUNK;
    return PAV_OK;
}
