/* Runs numbered jobs on several threads. Threads live for one call, so a caller may fork. */
#ifndef PAV_BASE_PARALLEL_H
#define PAV_BASE_PARALLEL_H

#include "base/status.h"

enum { PAV_MAX_THREADS = 1024 };

/* How many threads `control` asks for, or as many as ulimit -v leaves room for. */
int pav_thread_count(const pav_control *control);

typedef struct {
    uint64_t count;
    void *data;
    /* Does one job, which should be worth at least some tens of microseconds. `worker` is below
     * pav_thread_count and is held by one thread at a time, so it can index scratch space. */
    void *(*run)(void *data, uint64_t job, int worker);
    /* Unless NULL, takes over each result in order of job, in one thread at a time. Results wait
     * in a window of a few for each thread, so memory stays flat. False stops the work. */
    bool (*collect)(void *data, uint64_t job, void *result);
    /* Unless NULL, frees a result that a stop kept from being collected. */
    void (*discard)(void *result);
} pav_jobs;

/* PAV_STOPPED if `collect` or the progress callback stopped the work. After the latter, the jobs
 * that had started are still collected. */
pav_status pav_parallel_run(const pav_jobs *jobs, const pav_control *control);

#endif
