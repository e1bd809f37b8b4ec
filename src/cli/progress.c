#include "cli/progress.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, QUIET_MICROSECONDS = 500000, REDRAW_MICROSECONDS = 100000 };

static atomic_int caught_signal;
static atomic_bool bar_is_shown;

static void note_signal(int number) {
    caught_signal = number;
}

static void catch_signals(void) {
    struct sigaction action = {.sa_handler = note_signal,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static void draw(double done, double seconds) {
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < done * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "\r[%s] %3.0f%%  %.0f s left\033[K", bar, 100 * done,
            seconds * (1 - done) / done);
    bar_is_shown = true;
}

bool pav_progress_report(void *unused, double done) {
    (void)unused;
    static gint64 started, next_draw;
    gint64 now = g_get_monotonic_time();
    if (!started) {
        started = now;
        next_draw = isatty(STDERR_FILENO) ? now + QUIET_MICROSECONDS : G_MAXINT64;
        catch_signals();
    }
    if (now >= next_draw && done > 0) {
        draw(done, (double)(now - started) / G_USEC_PER_SEC);
        next_draw = now + REDRAW_MICROSECONDS;
    }
    return !caught_signal;
}

void pav_progress_erase(void) {
    if (atomic_exchange(&bar_is_shown, false))
        fputs("\r\033[K", stderr);
}

void pav_progress_pass_on_signal(void) {
    if (caught_signal)
        raise(caught_signal);
}
