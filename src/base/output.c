#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct pav_output {
    FILE *stream;
    char *path;      /* as the user wrote it */
    char *target;    /* with links followed, so that a link stays one */
    char *temporary; /* NULL when written in place, or committed */
    int failure;     /* the first errno */
};

static pav_status note_failure(pav_output *output, bool failed, pav_error *error) {
    if (failed && !output->failure)
        output->failure = errno;
    if (!output->failure)
        return PAV_OK;
    return pav_fail(error, PAV_IO, "cannot write %s: %s", output->path,
                    g_strerror(output->failure));
}

static FILE *open_stream(pav_output *output, const char *path) {
    if (strcmp(path, "-") == 0)
        return stdout;
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return fopen(path, "we");
    char *resolved = realpath(path, NULL);
    output->target = g_strdup(resolved ? resolved : path);
    free(resolved);
    output->temporary = g_strconcat(output->target, ".XXXXXX", NULL);
    int mode = exists ? (int)(existing.st_mode & 0777) : 0666;
    int descriptor = g_mkstemp_full(output->temporary, O_WRONLY | O_CLOEXEC, mode);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w");
}

pav_status pav_output_open(pav_output **output, const char *path, pav_error *error) {
    g_autoptr(pav_output) opened = g_new0(pav_output, 1);
    opened->path = g_strdup(strcmp(path, "-") == 0 ? "standard output" : path);
    opened->stream = open_stream(opened, path);
    PAV_TRY(note_failure(opened, !opened->stream, error));
    *output = g_steal_pointer(&opened);
    return PAV_OK;
}

pav_status pav_output_write(pav_output *output, const void *bytes, size_t size, pav_error *error) {
    return note_failure(output, fwrite(bytes, 1, size, output->stream) != size, error);
}

pav_status pav_output_commit(pav_output *output, pav_error *error) {
    PAV_TRY(note_failure(output, fflush(output->stream) != 0, error));
    if (!output->temporary)
        return PAV_OK;
    PAV_TRY(note_failure(output, fsync(fileno(output->stream)) != 0, error));
    PAV_TRY(note_failure(output, rename(output->temporary, output->target) != 0, error));
    g_clear_pointer(&output->temporary, g_free);
    return PAV_OK;
}

void pav_output_free(pav_output *output) {
    if (!output)
        return;
    if (output->stream && output->temporary)
        unlink(output->temporary);
    if (output->stream && output->stream != stdout)
        fclose(output->stream);
    g_free(output->temporary);
    g_free(output->target);
    g_free(output->path);
    g_free(output);
}

pav_status pav_output_save(const char *path, const GString *text, pav_error *error) {
    g_autoptr(pav_output) output = NULL;
    PAV_TRY(pav_output_open(&output, path, error));
    PAV_TRY(pav_output_write(output, text->str, text->len, error));
    return pav_output_commit(output, error);
}
