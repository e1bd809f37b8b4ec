/* Life inside a worker process of contain.h. */
#ifndef PAV_BASE_CONTAIN_WORKER_H
#define PAV_BASE_CONTAIN_WORKER_H

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/types.h>

/* What a worker and its parent share in memory. Times are in microseconds. */
typedef struct {
    atomic_size_t job;       /* the one in hand */
    atomic_size_t timed_job; /* the one that `time_left` is about */
    atomic_llong time_left;
    atomic_llong excused; /* how long the worker's programs have waited for a processor, in all */
    atomic_bool out_of_memory;
    gint64 time_limit;
} pav_worker_state;

/* Cuts a process that was just forked, with all signals blocked, loose from the program that it is
 * a copy of: its files, streams and signal handlers. It leads a process group, all of which ends
 * when `parent` does. Returns the descriptor that `answers` now has. */
int pav_worker_begin(pav_worker_state *state, pid_t parent, int answers);

/* Runs none of the program's exit handlers, and flushes none of its streams. */
G_NORETURN void pav_worker_end(void);

/* The rest may be called in any process, and do nothing outside a worker. */

/* For the job in hand; G_MAXINT64 outside a worker. */
gint64 pav_worker_time_left(void);

/* Takes time off the job's clock. */
void pav_worker_excuse(gint64 time);

/* Tells a sanitized build that memory was knowingly given up until the worker ends. */
void pav_worker_lose_memory(void);

/* Ends the worker, with that as the cause. */
void pav_worker_out_of_memory(void);

/* For a call that does not return and runs no exit handler, in which gcov would do its work. */
#if defined PAV_COVERAGE
void __gcov_dump(void);
#define PAV_LAST(call) (__gcov_dump(), call)
#else
#define PAV_LAST(call) call
#endif

#endif
