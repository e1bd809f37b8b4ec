#include "base/table/window.h"

#include "base/output.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

enum { MOST_BYTES = PAV_WINDOW_MIB << 20, CHUNK = 1 << 17, GZIP_FIRST_BYTE = 0x1F, GZIP_ONLY = 16 };

static pav_status refuse(const pav_window *window, const char *cause, pav_error *error) {
    return pav_fail(error, PAV_IO, "cannot read %s: %s", window->path, cause);
}

pav_status pav_window_open(pav_window *window, const char *path, pav_error *error) {
    bool piped = strcmp(path, "-") == 0;
    *window = (pav_window){.path = g_strdup(piped ? "(standard input)" : path), .line = 1};
    PAV_TRY(pav_output_spare(path, error));
    window->file = piped ? stdin : fopen(path, "re");
    struct stat facts;
    if (!window->file || fstat(fileno(window->file), &facts) != 0)
        return refuse(window, g_strerror(errno), error);
    window->size = S_ISREG(facts.st_mode) ? (double)facts.st_size : 0;
    if (ungetc(getc(window->file), window->file) == GZIP_FIRST_BYTE &&
        inflateInit2(&window->gzip, GZIP_ONLY + MAX_WBITS) == Z_OK)
        window->deflated = g_malloc(CHUNK);
    window->at = window->end = window->buffer = g_malloc(MOST_BYTES + CHUNK + PAV_WINDOW_PADDING);
    return pav_window_extend(window, error);
}

void pav_window_clear(pav_window *window) {
    if (window->file && window->file != stdin)
        fclose(window->file);
    inflateEnd(&window->gzip);
    g_free(window->deflated);
    g_free(window->buffer);
    g_free(window->path);
}

/* Returns what is wrong with the data, or NULL. Between two members, total_in is 0. */
static const char *inflate_chunk(pav_window *window) {
    z_stream *gzip = &window->gzip;
    while (gzip->avail_out) {
        if (!gzip->avail_in) {
            gzip->next_in = window->deflated;
            gzip->avail_in = (uInt)fread(window->deflated, 1, CHUNK, window->file);
        }
        if (!gzip->avail_in)
            return gzip->total_in ? "the gzip data is truncated" : NULL;
        bool padding = !gzip->total_in && !*gzip->next_in;
        gzip->next_in += padding;
        gzip->avail_in -= padding;
        int code = padding ? Z_OK : inflate(gzip, Z_NO_FLUSH);
        if ((code == Z_STREAM_END ? inflateReset(gzip) : code) != Z_OK)
            return "the gzip data is damaged, or something else follows it";
    }
    return NULL;
}

pav_status pav_window_extend(pav_window *window, pav_error *error) {
    size_t kept = (size_t)(window->end - window->at);
    if (kept > MOST_BYTES)
        return pav_fail(error, PAV_LIMIT,
                        "%s:%" PRIu64 ": no row ends in the next %d MiB; is a quote left open?",
                        window->path, window->line, PAV_WINDOW_MIB);
    char *fresh = (char *)memmove(window->buffer, window->at, kept) + kept;
    window->gzip.next_out = (Bytef *)fresh;
    window->gzip.avail_out = CHUNK;
    const char *damage = window->deflated ? inflate_chunk(window) : NULL;
    size_t size =
        window->deflated ? CHUNK - window->gzip.avail_out : fread(fresh, 1, CHUNK, window->file);
    if (damage || ferror(window->file))
        return refuse(window, ferror(window->file) ? g_strerror(errno) : damage, error);
    if (memchr(fresh, 0, size))
        return pav_fail(error, PAV_INVALID,
                        "%s has NUL bytes, as UTF-16, a workbook or an archive other than gzip "
                        "would; save it as UTF-8 text",
                        window->path);
    memset(fresh + size, '\n', PAV_WINDOW_PADDING);
    window->at = window->buffer;
    window->end = fresh + size;
    window->finished = size < CHUNK;
    return PAV_OK;
}
