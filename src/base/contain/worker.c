#include "base/contain/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <flint/flint.h>

/* The leak checker does its work in an exit handler, which a worker does not run. */
#ifdef PAV_SANITIZE
#include <sanitizer/lsan_interface.h>
enum { SANITIZED = true };
#define HAS_LEAKED() __lsan_do_recoverable_leak_check()
#else
enum { SANITIZED = false };
#define HAS_LEAKED() false
#endif

enum { ANSWERS = STDERR_FILENO + 1 };
static const rlim_t MORE_MEMORY = (rlim_t)4 << 30;

static pav_worker_state *own_state;
static bool has_lost_memory;

static void end_group(int number G_GNUC_UNUSED) {
    PAV_LAST(kill(0, SIGKILL));
}

/* Where malloc fails, GMP and FLINT abort with errno as it set it, and GLib traps. */
static void note_abort(int number) {
    own_state->out_of_memory = number == SIGTRAP || errno == ENOMEM;
    signal(number, SIG_DFL);
    PAV_LAST(raise(number));
}

static void take_over_signals(pid_t parent) {
    for (int number = 1; number < NSIG; number++)
        if (!SANITIZED || number != SIGSEGV)
            signal(number, SIG_DFL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = note_abort}, NULL);
    sigaction(SIGTRAP, &(struct sigaction){.sa_handler = note_abort}, NULL);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, end_group);
    signal(SIGHUP, end_group);
    /* A signal that can be caught, so that the worker can take its programs along. */
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    if (getppid() != parent)
        raise(SIGHUP);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* FLINT prints its complaints to standard output, along with all that waits in the buffer. */
static void drop_files(int answers) {
    dup2(answers, ANSWERS);
    fcntl(ANSWERS, F_SETFD, FD_CLOEXEC);
    closefrom(ANSWERS + 1);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int stream = STDIN_FILENO; stream <= (SANITIZED ? STDOUT_FILENO : STDERR_FILENO); stream++)
        dup2(nothing, stream);
}

/* Where the machine runs out first, the kernel is to end the worker and not its parent. */
static void limit_memory(void) {
    int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    G_GNUC_UNUSED ssize_t ignored = write(score, "1000", 4);
    close(score);
    g_autofree char *pages = NULL;
    struct rlimit limit;
    if (g_file_get_contents("/proc/self/statm", &pages, NULL, NULL) &&
        getrlimit(RLIMIT_AS, &limit) == 0) {
        rlim_t now = g_ascii_strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
        limit.rlim_cur = MIN(limit.rlim_cur, now + MORE_MEMORY);
        setrlimit(RLIMIT_AS, &limit);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

int pav_worker_begin(pav_worker_state *state, pid_t parent, int answers) {
    own_state = state;
    setpgid(0, 0);
    take_over_signals(parent);
    drop_files(answers);
    limit_memory();
    flint_reset_num_workers(0); /* any threads that the program gave FLINT were not copied */
    return ANSWERS;
}

void pav_worker_end(void) {
    /* A leak is to fail a test, as it would outside a worker. */
    PAV_LAST(_exit(!has_lost_memory && HAS_LEAKED() ? kill(getppid(), SIGABRT) : EXIT_SUCCESS));
}

gint64 pav_worker_time_left(void) {
    if (!own_state)
        return G_MAXINT64;
    return own_state->timed_job == own_state->job ? own_state->time_left : own_state->time_limit;
}

void pav_worker_excuse(gint64 time) {
    if (own_state)
        own_state->excused += time;
}

void pav_worker_lose_memory(void) {
    has_lost_memory = true;
}

void pav_worker_out_of_memory(void) {
    errno = ENOMEM;
    if (own_state)
        abort();
}
