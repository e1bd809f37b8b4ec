#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-*): for memfd_create */
#include "base/contain/program.h"

#include "base/contain/stopwatch.h"
#include "base/contain/worker.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT = 16 << 20, TIME_TO_FINISH = G_USEC_PER_SEC };

static void tie_to_parent(void *parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != *(const pid_t *)parent)
        raise(SIGKILL);
}

static bool read_output(GString *output, int descriptor, pid_t program, gint64 limit) {
    pav_stopwatch watch = pav_stopwatch_start(program);
    while (watch.taken < limit && output->len < MOST_OUTPUT) {
        if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, PAV_TICK_MILLISECONDS) > 0) {
            char bytes[1 << 14];
            ssize_t size = read(descriptor, bytes, sizeof bytes);
            if (size <= 0)
                return size == 0;
            g_string_append_len(output, bytes, size);
        }
        pav_worker_excuse(pav_stopwatch_read(&watch));
    }
    return false;
}

/* The input is a file in memory, so the program need not read it, and nothing is left behind. */
char *pav_program_output(bool *finished, const char *const *arguments, const char *input,
                         double seconds) {
    GString *output = g_string_new(NULL);
    gint64 limit = MIN((gint64)(seconds * G_USEC_PER_SEC), pav_worker_time_left() - TIME_TO_FINISH);
    int file = memfd_create("input", MFD_CLOEXEC), printed = -1;
    pid_t parent = getpid(), program = 0;
    *finished = false;
    if (pwrite(file, input, strlen(input), 0) == (ssize_t)strlen(input) &&
        g_spawn_async_with_pipes_and_fds(NULL, arguments, NULL,
                                         G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_DO_NOT_REAP_CHILD,
                                         tie_to_parent, &parent, file, -1, -1, NULL, NULL, 0,
                                         &program, NULL, &printed, NULL, NULL)) {
        *finished = read_output(output, printed, program, limit);
        kill(program, SIGKILL);
        while (waitpid(program, NULL, 0) < 0 && errno == EINTR) {
        }
        close(printed);
    }
    close(file);
    return g_string_free(output, FALSE);
}
