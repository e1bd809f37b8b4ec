/* Makes processes take turns at reading a file and replacing it. */
#ifndef PAV_BASE_FILE_LOCK_H
#define PAV_BASE_FILE_LOCK_H

#include "base/status.h"

/* Waits for its turn, which lasts until the caller closes `descriptor`, or ends. The file need not
 * exist, and none is made. */
pav_status pav_file_lock(int *descriptor, const char *path, pav_error *error);

#endif
