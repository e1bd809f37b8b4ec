#include "base/file_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that is still to be made has its folder locked. */
static const char *holder_of(const char *path, const char *folder, struct stat *holder) {
    return stat(path, holder) == 0 ? path : stat(folder, holder) == 0 ? folder : NULL;
}

/* Whoever had the turn before may have put another file in the place of the one that was locked. */
pav_status pav_file_lock(int *descriptor, const char *path, pav_error *error) {
    g_autofree char *folder = g_path_get_dirname(path);
    for (;;) {
        struct stat locked, now;
        bool exists = holder_of(path, folder, &now) == path;
        *descriptor = open(exists ? path : folder, (exists ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
        bool held = *descriptor >= 0 && flock(*descriptor, LOCK_EX) == 0 &&
                    fstat(*descriptor, &locked) == 0 && holder_of(path, folder, &now);
        if (held && locked.st_dev == now.st_dev && locked.st_ino == now.st_ino)
            return PAV_OK;
        int cause = errno;
        close(*descriptor);
        if (!held)
            return pav_fail(error, PAV_IO, "cannot lock %.300s: %s", path, g_strerror(cause));
    }
}
