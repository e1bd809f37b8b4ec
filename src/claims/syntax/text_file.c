#include "claims/syntax/source.h"

#include "base/output.h"

#include <errno.h>
#include <string.h>

pav_status pav_claims_text_read(char **text, const char *path, pav_error *error) {
    PAV_TRY(pav_output_spare(path, error));
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!stream)
        return pav_fail(error, PAV_IO, "cannot read %s: %s", path, g_strerror(errno));
    /* Pages that are never written cost nothing. */
    g_autofree char *bytes = g_malloc(PAV_MAX_SOURCE_BYTES + 1);
    size_t size = fread(bytes, 1, PAV_MAX_SOURCE_BYTES + 1, stream);
    int failure = ferror(stream) ? errno : 0;
    if (stream != stdin)
        fclose(stream);
    if (failure)
        return pav_fail(error, PAV_IO, "cannot read %s: %s", path, g_strerror(failure));
    if (memchr(bytes, '\0', size))
        return pav_fail(error, PAV_INVALID,
                        "%s holds zero bytes, as UTF-16 and binary files do; save it as UTF-8",
                        path);
    if (size > PAV_MAX_SOURCE_BYTES)
        return pav_fail(error, PAV_LIMIT, "%s is too large: a claims file may have at most %d MiB",
                        path, PAV_MAX_SOURCE_BYTES >> 20);
    *text = g_strndup(bytes, size);
    return PAV_OK;
}
