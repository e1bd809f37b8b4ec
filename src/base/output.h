/* Output files that appear whole or not at all, and streams that keep up with slow work. */
#ifndef PAV_BASE_OUTPUT_H
#define PAV_BASE_OUTPUT_H

#include "base/status.h"

typedef struct pav_output pav_output;

/* "-" is standard output. It, a pipe and a device are written in place. Open a file before the
 * work that fills it, so that a wrong name is refused at once. */
pav_status pav_output_open(pav_output **output, const char *path, pav_error *error);

/* Call this before reading a user's file, or "-". While any output is open, as standard output is
 * throughout a command, no file is both read and written: whichever comes second is refused. */
pav_status pav_output_spare(const char *input, pav_error *error);

/* Whether a file written to `first` would replace `second`, by whatever name or link. Streams and
 * devices are never replaced. Either may be NULL. */
bool pav_output_would_replace(const char *first, const char *second);

/* Pieces that come in quick succession wait, and go out together. */
pav_status pav_output_write(pav_output *output, const void *bytes, size_t size, pav_error *error);

/* Sends what has waited for some milliseconds: cheap enough to call at every turn. */
pav_status pav_output_keep_up(pav_output *output, pav_error *error);

/* Sends all that waits. */
pav_status pav_output_flush(pav_output *output, pav_error *error);

/* Puts the file in place, unless a write failed. */
pav_status pav_output_commit(pav_output *output, pav_error *error);

/* Writes a last text, and commits. */
pav_status pav_output_finish(pav_output *output, const GString *text, pav_error *error);

/* Frees `output`, and removes a file that was not committed. */
void pav_output_free(pav_output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_output, pav_output_free)

#endif
