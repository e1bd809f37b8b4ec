/* Runs numbered jobs in worker processes, so that one which hangs, aborts or exhausts memory costs
 * only its own answer. A worker is a fork of the caller, and does job after job until it fails.
 *
 * Only the calling thread forks, and it starts no others. No process outlives the call, nor the
 * caller. The caller's signal handlers are left alone, and it may ignore or reap any child. */
#ifndef PAV_BASE_CONTAIN_CONTAIN_H
#define PAV_BASE_CONTAIN_CONTAIN_H

#include "base/status.h"

typedef enum { PAV_ANSWERED, PAV_OUT_OF_TIME, PAV_OUT_OF_MEMORY, PAV_CRASHED } pav_job_end;

typedef struct {
    pav_job_end end;
    const char *answer; /* with PAV_ANSWERED */
    int signal;         /* with PAV_CRASHED, where it is known; else 0 */
    double seconds;
} pav_job_result;

typedef struct {
    size_t count;
    double seconds; /* the limit of each, as stopwatch.h counts */
    void *data;
    /* In a worker: appends any bytes to `answer`. Nothing else that it changes comes back. It may
     * be started more than once. */
    void (*run)(GString *answer, void *data, size_t job);
    /* In the caller: once for each job, in any order. */
    void (*collect)(void *data, size_t job, const pav_job_result *result);
} pav_contained_jobs;

/* Uses a worker for each of the control's threads. PAV_STOPPED if its callback stopped the work,
 * which ends the workers at once, and PAV_LIMIT if the system refuses even one worker. */
pav_status pav_contain(const pav_contained_jobs *jobs, const pav_control *control,
                       pav_error *error);

#endif
