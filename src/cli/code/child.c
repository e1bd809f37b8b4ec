#include "cli/code/child.h"

#include "base/doubles.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* From 126 on, a status is how the shell tells of a crash or of a missing program. */
enum { SHELLS_STATUSES = 126, MOST_OUTPUT = 1 << 28, SHORTEST_NAP = 100, LONGEST_NAP = 10000 };

pid_t pav_child_fork(void) {
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGPIPE, SIG_DFL);
    }
    /* Both do it, since either may run first. */
    if (child >= 0)
        setpgid(child, child);
    return child;
}

static pav_status watch(siginfo_t *end, pid_t child, const pav_child_limits *limits,
                        pav_error *error) {
    /* The child stays to be reaped, so that its number cannot pass to another group. */
    for (gint64 start = g_get_monotonic_time();
         waitid(P_PID, (id_t)child, end, WEXITED | WNOHANG | WNOWAIT) == 0 && end->si_pid == 0;) {
        gint64 taken = g_get_monotonic_time() - start;
        struct stat output;
        if (!pav_control_report(limits->control, 0))
            return pav_fail(error, PAV_STOPPED, "stopped");
        if ((double)taken > limits->seconds * G_USEC_PER_SEC)
            return pav_fail(error, PAV_LIMIT, "did not finish within %.3g s", limits->seconds);
        for (size_t k = 0; k < G_N_ELEMENTS(limits->outputs); k++)
            if (fstat(limits->outputs[k], &output) == 0 && output.st_size > MOST_OUTPUT)
                return pav_fail(error, PAV_INVALID, "printed more than %d MB", MOST_OUTPUT >> 20);
        g_usleep((gulong)CLAMP(taken / 16, SHORTEST_NAP, LONGEST_NAP));
    }
    return PAV_OK;
}

pav_status pav_child_wait(pid_t child, const pav_child_limits *limits, pav_error *error) {
    if (child < 0)
        return pav_fail(error, PAV_IO, "could not be started: %s", g_strerror(errno));
    siginfo_t end = {0};
    pav_status status = watch(&end, child, limits, error);
    kill(-child, SIGKILL);
    waitpid(child, NULL, 0);
    if (status != PAV_OK || (end.si_code == CLD_EXITED && end.si_status == 0))
        return status;
    return end.si_code == CLD_EXITED
               ? pav_fail(error, end.si_status < SHELLS_STATUSES ? PAV_UNDEFINED : PAV_INVALID,
                          "ended with status %d", end.si_status)
               : pav_fail(error, PAV_INVALID, "crashed (%s)", g_strsignal(end.si_status));
}

void pav_append_input(GString *out, double value) {
    if (value == floor(value) && fabs(value) <= 0x1p53) {
        g_string_append_printf(out, "%.0f", value);
        return;
    }
    pav_double_text shortest = pav_double_shortest(value);
    g_string_append(out, shortest.text);
}

char *pav_batch_describe_row(const pav_accuracy_batch *batch, size_t row) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < batch->input_count; i++) {
        g_string_append_printf(text, "%s%s = ", i ? ", " : "", batch->input_names[i]);
        pav_append_input(text, batch->inputs[row * batch->input_count + i]);
    }
    return g_string_free(text, FALSE);
}
