/* The time that a process takes, whether it computes or sleeps, but not while it waits for a
 * processor. So a limit on it is reached no sooner on a busy machine than on an idle one. */
#ifndef PAV_BASE_CONTAIN_STOPWATCH_H
#define PAV_BASE_CONTAIN_STOPWATCH_H

#include <glib.h>
#include <sys/types.h>

/* How often a stopwatch is to be read. */
enum { PAV_TICK_MILLISECONDS = 50 };

/* Times are in microseconds. */
typedef struct {
    pid_t process;
    gint64 taken;
    gint64 idle; /* the part of that since the process last ran, where the kernel tells */
    gint64 read_at, running, queued; /* the clock, and the process's totals, at the last reading */
} pav_stopwatch;

pav_stopwatch pav_stopwatch_start(pid_t process);

/* Brings `taken` up to date. Returns how long the process has waited since the last reading. */
gint64 pav_stopwatch_read(pav_stopwatch *watch);

#endif
