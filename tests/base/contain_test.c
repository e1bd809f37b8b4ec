#include "support/test.h"

#include "base/contain/contain.h"
#include "base/contain/program.h"
#include "base/contain/stopwatch.h"
#include "base/contain/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <flint/flint.h>

enum { JOBS = 200, BAD_JOB = 7, LONG_JOB = 9, LONG_ANSWER = 300000 };

typedef struct {
    void (*misdeed)(void);
    int collected[JOBS];
    pav_job_result bad;
} batch;

static void run(GString *answer, void *data, size_t job) {
    const batch *b = data;
    if (job == BAD_JOB && b->misdeed)
        b->misdeed();
    g_string_append_printf(answer, "%*zu%c", job == LONG_JOB ? LONG_ANSWER : 1, job * job, '\0');
}

static void collect(void *data, size_t job, const pav_job_result *result) {
    batch *b = data;
    b->collected[job]++;
    if (job == BAD_JOB)
        b->bad = *result;
    else
        require(result->end == PAV_ANSWERED && strtoul(result->answer, NULL, 10) == job * job,
                "job %zu was lost", job);
}

static pav_status try_jobs(batch *b, double seconds, const pav_control *control, pav_error *error) {
    return pav_contain(&(pav_contained_jobs){JOBS, seconds, b, run, collect}, control, error);
}

static void assert_no_child(void) {
    ck_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

static pav_job_result result_of(void (*misdeed)(void), double seconds, int threads) {
    batch b = {.misdeed = misdeed};
    pav_error error;
    assert_ok(try_jobs(&b, seconds, &(pav_control){.threads = threads}, &error), &error);
    for (size_t job = 0; job < JOBS; job++)
        require(b.collected[job] == 1, "job %zu came %d times", job, b.collected[job]);
    assert_no_child();
    return b.bad;
}

static void sleep_deafly(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    for (;;)
        pause();
}

static void spin(void) {
    while (getpid()) {
    }
}

static void be_killed(void) {
    raise(SIGKILL);
}

static void leave(void) {
    _exit(EXIT_SUCCESS);
}

static void complain_and_abort(void) {
    flint_printf("Exception\n");
    fflush(NULL);
    abort();
}

/* ASan ends the process at such requests in its own way. */
#ifndef TEST_SANITIZED
static void exhaust_gmp(void) {
    mpz_t vast;
    mpz_init2(vast, 1UL << 36);
}

static void exhaust_flint(void) {
    flint_free(flint_malloc(1UL << 33));
}

static void exhaust_glib(void) {
    g_free(g_malloc(1UL << 33));
}
#endif

static const struct {
    void (*misdeed)(void);
    pav_job_end end;
    int signal;
} failures[] = {
    {NULL, PAV_ANSWERED, 0},
    {sleep_deafly, PAV_OUT_OF_TIME, 0},
    {spin, PAV_OUT_OF_TIME, 0},
    {complain_and_abort, PAV_CRASHED, SIGABRT},
    {be_killed, PAV_CRASHED, SIGKILL},
    {leave, PAV_CRASHED, 0},
    {pav_worker_out_of_memory, PAV_OUT_OF_MEMORY, SIGABRT},
#ifndef TEST_SANITIZED
    {exhaust_gmp, PAV_OUT_OF_MEMORY, SIGABRT},
    {exhaust_flint, PAV_OUT_OF_MEMORY, SIGABRT},
    {exhaust_glib, PAV_OUT_OF_MEMORY, SIGTRAP},
#endif
};

TEST_EACH(a_job_that_fails_costs_only_its_own_answer, failures) {
    double seconds = failures[_i].end == PAV_OUT_OF_TIME ? 0.3 : 60;
    pav_job_result result = result_of(failures[_i].misdeed, seconds, 1 + _i % 3);
    ck_assert_int_eq(result.end, failures[_i].end);
    ck_assert_int_eq(result.signal, failures[_i].signal);
}

static void reap_all(int number G_GNUC_UNUSED) {
    int cause = errno;
    while (waitpid(-1, NULL, WNOHANG) > 0) {
    }
    errno = cause;
}

TEST_CASES(the_caller_may_ignore_or_reap_its_children, 2) {
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = _i ? reap_all : SIG_IGN}, NULL);
    ck_assert_int_eq(result_of(complain_and_abort, 60, 2).end, PAV_CRASHED);
    signal(SIGCHLD, SIG_DFL);
}

static const char *marker;

/* As a worker does that was forked while another thread held a lock. */
static void sleep_the_first_time(void) {
    if (mkdir(marker, 0700) == 0)
        sleep_deafly();
}

TEST(a_job_that_stalls_starts_afresh) {
    marker = test_scratch_path("tried");
    bool can_tell = g_file_test("/proc/self/schedstat", G_FILE_TEST_EXISTS);
    ck_assert_int_eq(result_of(sleep_the_first_time, 5, 2).end,
                     can_tell ? PAV_ANSWERED : PAV_OUT_OF_TIME);
}

static void leave_pipe_open(void) {
    if (fork() == 0)
        sleep_deafly();
    leave();
}

TEST(an_end_is_noticed_while_another_process_holds_the_pipe) {
    ck_assert_int_eq(result_of(leave_pipe_open, 60, 1).end, PAV_CRASHED);
}

TEST(what_the_caller_has_buffered_is_written_once) {
    FILE *stream = fopen(test_scratch_path("buffered"), "we");
    fputs("once", stream);
    result_of(complain_and_abort, 60, 2);
    fclose(stream);
    ck_assert_str_eq(test_read(test_scratch_path("buffered")), "once");
}

static bool stop_after_the_rest(void *data G_GNUC_UNUSED, double done) {
    return done * JOBS < JOBS - 1.5;
}

TEST(a_stop_does_not_wait_for_a_job) {
    batch b = {.misdeed = sleep_deafly};
    ck_assert_int_eq(try_jobs(&b, 1e6, &(pav_control){2, stop_after_the_rest, NULL}, NULL),
                     PAV_STOPPED);
    assert_no_child();
}

TEST(a_system_that_refuses_every_worker_is_named) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, files.rlim_max});
    pav_error error;
    pav_status status = try_jobs(&(batch){0}, 60, NULL, &error);
    setrlimit(RLIMIT_NOFILE, &files);
    ck_assert_int_eq(status, PAV_LIMIT);
    assert_contains(error.message, "cannot start a worker process: Too many open files");
}

static const struct {
    const char *script, *start;
    double seconds;
    bool finished;
} programs[] = {{"cat", "input", 60, true},
                {"echo a; kill -ABRT $$", "a\n", 60, true},
                {"echo a; exec >&-; exec sleep 600", "a\n", 60, true},
                {"trap '' TERM; exec sleep 600", "", 0.2, false},
                {"exec yes", "y\ny\n", 600, false}};

TEST_EACH(a_program_ends_whatever_it_does, programs) {
    bool finished = false;
    g_autofree char *output =
        pav_program_output(&finished, (const char *[]){"/bin/sh", "-c", programs[_i].script, NULL},
                           "input", programs[_i].seconds);
    ck_assert(g_str_has_prefix(output, programs[_i].start));
    ck_assert_int_eq(finished, programs[_i].finished);
    assert_no_child();
}

static void wait_for_a_sleeper(void) {
    bool finished = false;
    g_usleep(3000UL * PAV_TICK_MILLISECONDS);
    g_free(pav_program_output(&finished, (const char *[]){"/bin/sh", "-c", "sleep 600; :", NULL},
                              "", 600));
}

TEST(a_program_leaves_its_job_the_time_to_answer) {
    ck_assert_int_eq(result_of(wait_for_a_sleeper, 1.3, 1).end, PAV_ANSWERED);
}
