/* A C function in a shared library, as the code under test. */
#ifndef PAV_CLI_CODE_LIBRARY_H
#define PAV_CLI_CODE_LIBRARY_H

#include "cli/code/child.h"

typedef struct {
    const char *path, *symbol;
    pav_accuracy_type type; /* of its result and of all its arguments */
    pav_child_limits limits;
} pav_library_code;

/* Its data is a pav_library_code, and it has one output. */
pav_accuracy_code pav_library_run;

#endif
