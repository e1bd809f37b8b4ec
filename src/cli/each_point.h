/* Answers each point of a sweep on several threads, and prints the answers in order. */
#ifndef PAV_CLI_EACH_POINT_H
#define PAV_CLI_EACH_POINT_H

#include "base/sweep.h"
#include "cli/cli.h"

typedef struct {
    /* Appends the output for a point, whatever the status. `first` is true of the first point.
     * `worker` is as in pav_jobs. */
    pav_status (*answer)(GString *out, void *data, const pav_sweep_point *point, bool first,
                         int worker, pav_error *error);
    void *data;
    bool slow; /* a single answer is worth a job of its own */
} pav_cli_answerer;

/* Points without an answer do not stop the rest; at the end they make the status PAV_UNDEFINED. */
pav_status pav_cli_sweep(pav_cli *cli, pav_sweep *sweep, const pav_cli_answerer *answerer,
                         pav_error *error);

#endif
