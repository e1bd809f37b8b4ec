#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-*): for O_TMPFILE */
#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PENDING_BYTES = 1 << 15, PENDING_MICROSECONDS = 20000 };

struct pav_output {
    int descriptor;
    GString *pending; /* whole pieces, so that a killed process leaves no torn row */
    gint64 due;       /* when they have waited long enough */
    char *path;       /* as the user wrote it */
    char *target;     /* with links followed, so that a link stays one */
    char *temporary;  /* beside the target; NULL when written in place, or committed */
    char *nameless;   /* the way to a file that gets the temporary name only when it is whole */
    int failure;      /* the first errno */
    char *identity;   /* of the regular file that was there at the start, or NULL */
};

/* The outputs that are open, and the identities of the files read since the first of them was. */
static GSList *open_outputs;
static GHashTable *files_read;
G_LOCK_DEFINE_STATIC(files);

/* The same for every name and link of a regular file, and NULL for anything else. */
static char *identity_of(const char *path, int standard_stream) {
    struct stat file;
    int failed = strcmp(path, "-") == 0 ? fstat(standard_stream, &file) : stat(path, &file);
    return failed || !S_ISREG(file.st_mode)
               ? NULL
               : g_strdup_printf("%ju:%ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino);
}

static pav_status refuse_clash(const pav_output *output, pav_error *error) {
    return pav_fail(error, PAV_INVALID,
                    "%.300s would write over a file that this command reads; name another",
                    output->path);
}

pav_status pav_output_spare(const char *input, pav_error *error) {
    g_autofree char *identity = identity_of(input, STDIN_FILENO);
    pav_status status = PAV_OK;
    G_LOCK(files);
    for (const GSList *link = open_outputs; identity && link; link = link->next) {
        const pav_output *output = link->data;
        if (g_strcmp0(output->identity, identity) == 0)
            status = refuse_clash(output, error);
    }
    if (identity && files_read)
        g_hash_table_add(files_read, g_steal_pointer(&identity));
    G_UNLOCK(files);
    return status;
}

/* False if the output's file has been read. */
static bool enlist(pav_output *output) {
    G_LOCK(files);
    if (!open_outputs)
        files_read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    open_outputs = g_slist_prepend(open_outputs, output);
    bool unread = !output->identity || !g_hash_table_contains(files_read, output->identity);
    G_UNLOCK(files);
    return unread;
}

static void delist(pav_output *output) {
    G_LOCK(files);
    open_outputs = g_slist_remove(open_outputs, output);
    if (!open_outputs)
        g_clear_pointer(&files_read, g_hash_table_unref);
    G_UNLOCK(files);
}

static pav_status note_failure(pav_output *output, bool failed, pav_error *error) {
    if (failed && !output->failure)
        output->failure = errno;
    if (!output->failure)
        return PAV_OK;
    return pav_fail(error, PAV_IO, "cannot write %.300s: %s", output->path,
                    g_strerror(output->failure));
}

/* A file without a name leaves nothing behind, however the process ends. NFS has no such files. */
static int open_beside(pav_output *output, const char *path, mode_t mode) {
    char *resolved = realpath(path, NULL);
    output->target = g_strdup(resolved ? resolved : path);
    free(resolved);
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *unique = g_uuid_string_random();
    output->temporary = g_strdup_printf("%s/paverify-%s.part", folder, unique);
    int descriptor = access("/proc/self/fd", X_OK) == 0
                         ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
                         : -1;
    if (descriptor < 0)
        return open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    output->nameless = g_strdup_printf("/proc/self/fd/%d", descriptor);
    return descriptor;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_open_as(const struct stat *file, int descriptor) {
    struct stat opened;
    return fstat(descriptor, &opened) == 0 && is_same_file(&opened, file);
}

bool pav_output_would_replace(const char *first, const char *second) {
    if (!first || !second || strcmp(first, "-") == 0 || strcmp(second, "-") == 0)
        return false;
    struct stat a, b;
    if (stat(first, &a) == 0)
        return S_ISREG(a.st_mode) && stat(second, &b) == 0 && is_same_file(&a, &b);
    /* Files that are still to be made are one where their folders and their names are. */
    g_autofree char *a_folder = g_path_get_dirname(first), *b_folder = g_path_get_dirname(second);
    g_autofree char *a_name = g_path_get_basename(first), *b_name = g_path_get_basename(second);
    return strcmp(a_name, b_name) == 0 && stat(a_folder, &a) == 0 && stat(b_folder, &b) == 0 &&
           is_same_file(&a, &b);
}

static int open_descriptor(pav_output *output, const char *path) {
    if (strcmp(path, "-") == 0)
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    struct stat existing;
    if (stat(path, &existing) != 0)
        return errno == ENOENT && *path ? open_beside(output, path, 0666) : -1;
    /* To replace what /dev/stdout leads to would lose all else that goes there. */
    for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++)
        if (is_open_as(&existing, standard))
            return fcntl(standard, F_DUPFD_CLOEXEC, 0);
    if (!S_ISREG(existing.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    mode_t mode = existing.st_mode & 0777;
    int descriptor = access(path, W_OK) == 0 ? open_beside(output, path, mode) : -1;
    if (descriptor >= 0)
        fchmod(descriptor, mode); /* which the umask has narrowed */
    return descriptor;
}

pav_status pav_output_open(pav_output **output, const char *path, pav_error *error) {
    g_autoptr(pav_output) opened = g_new0(pav_output, 1);
    opened->pending = g_string_new(NULL);
    opened->path = g_strdup(strcmp(path, "-") == 0 ? "standard output" : path);
    opened->identity = identity_of(path, STDOUT_FILENO);
    opened->descriptor = -1;
    if (!enlist(opened))
        return refuse_clash(opened, error);
    opened->descriptor = open_descriptor(opened, path);
    PAV_TRY(note_failure(opened, opened->descriptor < 0, error));
    *output = g_steal_pointer(&opened);
    return PAV_OK;
}

static pav_status write_now(pav_output *output, const char *bytes, size_t size, pav_error *error) {
    for (size_t done = 0; done < size && !output->failure;) {
        ssize_t written = write(output->descriptor, bytes + done, size - done);
        PAV_TRY(note_failure(output, written < 0 && errno != EINTR, error));
        done += (size_t)MAX(written, 0);
    }
    return note_failure(output, false, error);
}

pav_status pav_output_flush(pav_output *output, pav_error *error) {
    pav_status status = write_now(output, output->pending->str, output->pending->len, error);
    g_string_truncate(output->pending, 0);
    return status;
}

pav_status pav_output_keep_up(pav_output *output, pav_error *error) {
    gint64 now = g_get_monotonic_time();
    if (!output->pending->len || (output->pending->len < PENDING_BYTES && now < output->due))
        return note_failure(output, false, error);
    output->due = now + PENDING_MICROSECONDS;
    return pav_output_flush(output, error);
}

pav_status pav_output_write(pav_output *output, const void *bytes, size_t size, pav_error *error) {
    if (size >= PENDING_BYTES) {
        PAV_TRY(pav_output_flush(output, error));
        return write_now(output, bytes, size, error);
    }
    g_string_append_len(output->pending, bytes, (gssize)size);
    return pav_output_keep_up(output, error);
}

pav_status pav_output_commit(pav_output *output, pav_error *error) {
    PAV_TRY(pav_output_flush(output, error));
    if (!output->temporary)
        return PAV_OK;
    bool placed = fsync(output->descriptor) == 0 &&
                  (!output->nameless || linkat(AT_FDCWD, output->nameless, AT_FDCWD,
                                               output->temporary, AT_SYMLINK_FOLLOW) == 0) &&
                  rename(output->temporary, output->target) == 0;
    PAV_TRY(note_failure(output, !placed, error));
    g_clear_pointer(&output->temporary, g_free);
    return PAV_OK;
}

void pav_output_free(pav_output *output) {
    if (!output)
        return;
    if (output->temporary)
        unlink(output->temporary);
    else
        pav_output_flush(output, NULL);
    if (output->descriptor >= 0)
        close(output->descriptor);
    delist(output);
    g_string_free(output->pending, TRUE);
    g_free(output->identity);
    g_free(output->nameless);
    g_free(output->temporary);
    g_free(output->target);
    g_free(output->path);
    g_free(output);
}

pav_status pav_output_finish(pav_output *output, const GString *text, pav_error *error) {
    PAV_TRY(pav_output_write(output, text->str, text->len, error));
    return pav_output_commit(output, error);
}
