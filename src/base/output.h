/* Output files that appear whole or not at all. */
#ifndef PAV_BASE_OUTPUT_H
#define PAV_BASE_OUTPUT_H

#include "base/status.h"

typedef struct pav_output pav_output;

/* "-" is standard output. It, a pipe and a device are written in place. */
pav_status pav_output_open(pav_output **output, const char *path, pav_error *error);
pav_status pav_output_write(pav_output *output, const void *bytes, size_t size, pav_error *error);

/* Puts the file in place, unless a write failed. */
pav_status pav_output_commit(pav_output *output, pav_error *error);

/* Frees `output`, and removes what was not committed. */
void pav_output_free(pav_output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_output, pav_output_free)

/* The four steps above, for a text that is already whole. */
pav_status pav_output_save(const char *path, const GString *text, pav_error *error);

#endif
