/* The data files of verify/, built into the library by cmake/Bundle.cmake. */
#ifndef PAV_BASE_BUNDLE_H
#define PAV_BASE_BUNDLE_H

typedef struct {
    const char *path; /* from the project's root: "verify/models/pa.claims" */
    const char *text;
} pav_bundled_file;

/* In order of path, and ended by a null path. */
extern const pav_bundled_file pav_bundle[];

/* The text of a bundled file, or NULL. */
const char *pav_bundled_text(const char *path);

#endif
