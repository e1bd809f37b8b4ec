/* What it takes to run users' code in a process of its own, which may crash or hang. */
#ifndef PAV_CLI_CODE_CHILD_H
#define PAV_CLI_CODE_CHILD_H

#include <paverify/accuracy.h>

#include "base/status.h"

#include <sys/types.h>

/* As fork, but the child leads a new group of processes, and does not outlive its parent. */
pid_t pav_child_fork(void);

typedef struct {
    double seconds;
    const pav_control *control; /* may ask to stop */
    int outputs[2];             /* files that must stay of a sane size, or -1 */
} pav_child_limits;

/* Waits for the child, and then ends its group. Unless it exited with 0, the message says what it
 * did, as in "ended with status 3". That is PAV_UNDEFINED if it gave up in good order, and
 * PAV_LIMIT if it took too long. */
pav_status pav_child_wait(pid_t child, const pav_child_limits *limits, pav_error *error);

/* A number as users' code gets it: the shortest decimal, and a whole number in full. */
void pav_append_input(GString *out, double value);

/* "x = 1, y = 2". Free with g_free. */
char *pav_batch_describe_row(const pav_accuracy_batch *batch, size_t row);

#endif
