#include "base/contain/stopwatch.h"

/* A longer gap between readings means that the reader was suspended, as by Ctrl-Z. */
enum { LONGEST_GAP = G_USEC_PER_SEC };

/* schedstat counts in nanoseconds. Where the kernel keeps none, all time counts as taken. */
pav_stopwatch pav_stopwatch_start(pid_t process) {
    pav_stopwatch watch = {.process = process, .read_at = g_get_monotonic_time()};
    g_autofree char *path = g_strdup_printf("/proc/%ld/schedstat", (long)process);
    g_autofree char *text = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL)) {
        char *rest = NULL;
        watch.running = g_ascii_strtoll(text, &rest, 10) / 1000;
        watch.queued = g_ascii_strtoll(rest, NULL, 10) / 1000;
    }
    return watch;
}

gint64 pav_stopwatch_read(pav_stopwatch *watch) {
    pav_stopwatch now = pav_stopwatch_start(watch->process);
    now.queued = MAX(now.queued, watch->queued);
    gint64 waited = now.queued - watch->queued;
    gint64 taken = MIN(now.read_at - watch->read_at - waited, LONGEST_GAP);
    now.taken = watch->taken + taken;
    now.idle = now.running && now.running == watch->running ? watch->idle + taken : 0;
    *watch = now;
    return waited;
}
