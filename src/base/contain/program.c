#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-*): for memfd_create, pipe2 */
#include "base/contain/program.h"

#include "base/contain/stopwatch.h"
#include "base/contain/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT = 16 << 20, TIME_TO_FINISH = G_USEC_PER_SEC };

/* Negative where it cannot fork. A program that cannot be run prints nothing. */
static pid_t start(const char *const *arguments, int input, int output) {
    pid_t parent = getpid(), child = fork();
    if (child != 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    bool orphan = getppid() != parent;
    PAV_LAST(_exit(orphan ? EXIT_FAILURE : execvp(arguments[0], (char *const *)arguments)));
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
    int file = memfd_create("input", MFD_CLOEXEC), ends[2] = {-1, -1};
    bool ready = pwrite(file, input, strlen(input), 0) == (ssize_t)strlen(input) &&
                 pipe2(ends, O_CLOEXEC) == 0;
    pid_t program = ready ? start(arguments, file, ends[1]) : -1;
    close(ends[1]);
    *finished = program > 0 && read_output(output, ends[0], program, limit);
    if (program > 0) {
        kill(program, SIGKILL);
        while (waitpid(program, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    close(ends[0]);
    close(file);
    return g_string_free(output, FALSE);
}
