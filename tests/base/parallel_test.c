#include "support/test.h"

#include "base/parallel.h"

#include <stdatomic.h>

enum { JOBS = 500 };

typedef struct {
    atomic_int started;
    uint64_t collected, stop_at;
    int threads;
    double done;
} tally;

static void *square(void *data, uint64_t job, int worker) {
    tally *t = data;
    require(worker >= 0 && worker < t->threads, "worker %d", worker);
    t->started++;
    if (job % 100 == 0)
        g_usleep(2000);
    return g_memdup2(&(uint64_t){job * job}, sizeof job);
}

static bool collect(void *data, uint64_t job, void *result) {
    tally *t = data;
    require(job == t->collected++ && *(uint64_t *)result == job * job, "out of order");
    require(t->started <= (int)job + 8 * t->threads, "results pile up");
    g_free(result);
    return job != t->stop_at;
}

static bool note_progress(void *data, double done) {
    tally *t = data;
    require(done > t->done, "progress went back");
    t->done = done;
    return true;
}

TEST_CASES(collects_in_order_with_any_number_of_threads, 4) {
    tally t = {.stop_at = JOBS, .threads = 1 + 2 * _i};
    pav_jobs jobs = {JOBS, &t, square, collect, g_free};
    ck_assert_int_eq(pav_parallel_run(&jobs, &(pav_control){t.threads, note_progress, &t}), PAV_OK);
    ck_assert_uint_eq(t.collected, JOBS);
    ck_assert(t.done == 1);
}

TEST(stops_when_the_collector_asks) {
    tally t = {.stop_at = 100, .threads = 4};
    pav_jobs jobs = {JOBS, &t, square, collect, g_free};
    ck_assert_int_eq(pav_parallel_run(&jobs, &(pav_control){.threads = 4}), PAV_STOPPED);
    ck_assert_uint_eq(t.collected, 101);
}

static void *count(void *data, uint64_t job G_GNUC_UNUSED, int worker G_GNUC_UNUSED) {
    ((tally *)data)->started++;
    return NULL;
}

static bool stop_half_way(void *data G_GNUC_UNUSED, double done) {
    return done < 0.5;
}

TEST(stops_when_progress_asks) {
    tally t = {0};
    pav_jobs jobs = {.count = JOBS, .data = &t, .run = count};
    ck_assert_int_eq(pav_parallel_run(&jobs, &(pav_control){1, stop_half_way, NULL}), PAV_STOPPED);
    ck_assert_int_eq(t.started, JOBS / 2);
    ck_assert_int_eq(pav_parallel_run(&jobs, NULL), PAV_OK);
    ck_assert_int_eq(t.started, JOBS / 2 + JOBS);
}

TEST(jobs_that_had_started_are_collected_after_progress_stops_the_work) {
    tally t = {.stop_at = JOBS, .threads = 4};
    pav_jobs jobs = {202, &t, square, collect, g_free};
    ck_assert_int_eq(pav_parallel_run(&jobs, &(pav_control){4, stop_half_way, NULL}), PAV_STOPPED);
    ck_assert_uint_eq(t.collected, (uint64_t)t.started);
    ck_assert_int_lt(t.started, 202);
}
