#include "base/contain/stopwatch.h"

/* A longer gap between readings means that the reader was suspended, as by Ctrl-Z. */
enum { LONGEST_GAP = G_USEC_PER_SEC };

/* The second number of schedstat, in nanoseconds. Where the kernel keeps none, all time counts. */
static gint64 time_queued(pid_t process) {
    g_autofree char *path = g_strdup_printf("/proc/%ld/schedstat", (long)process);
    g_autofree char *text = NULL;
    char *second = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL))
        g_ascii_strtoll(text, &second, 10);
    return second ? g_ascii_strtoll(second, NULL, 10) / 1000 : 0;
}

pav_stopwatch pav_stopwatch_start(pid_t process) {
    return (pav_stopwatch){
        .process = process, .read_at = g_get_monotonic_time(), .queued = time_queued(process)};
}

gint64 pav_stopwatch_read(pav_stopwatch *watch) {
    gint64 now = g_get_monotonic_time(), queued = time_queued(watch->process);
    gint64 waited = MAX(queued - watch->queued, 0);
    watch->taken += MIN(now - watch->read_at - waited, LONGEST_GAP);
    watch->read_at = now;
    watch->queued += waited;
    return waited;
}
