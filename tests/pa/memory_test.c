#include <paverify/moments.h>

#include "base/rational.h"
#include "networks/pa/params.h"
#include "support/test.h"

#include <sys/resource.h>

static long blocks, allocations;

static void *counted_alloc(size_t size) {
    blocks++;
    allocations++;
    return malloc(size);
}

static void counted_free(void *block, size_t size) {
    (void)size;
    blocks--;
    free(block);
}

TEST(exact_moments_free_every_number) {
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    ck_assert(!pav_pa_params_parse(&params, "alpha=0.1 beta=0.8 delta=2", NULL));
    const pav_pa_moment moment = {PAV_PA_EDGES, 5, 1, 2, 0, 0};
    mpq_t value;
    mp_set_memory_functions(counted_alloc, NULL, counted_free);
    mpq_init(value);
    ck_assert(!pav_pa_moments_exact(&value, &moment, 1, &params, NULL, NULL));
    mpq_clear(value);
    mp_set_memory_functions(NULL, NULL, NULL);
    ck_assert_int_eq(blocks, 0);
}
END_TEST

/* Allocations stand in for time, which no test measures. */
TEST(a_run_that_cannot_fit_its_budget_is_refused_early) {
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    ck_assert(!pav_pa_params_parse(&params, "alpha=0.1 beta=0.8 delta=1e-3000", NULL));
    const pav_pa_moment moment = {PAV_PA_EDGES, 200, 1, 2, 0, 0};
    mpq_t value;
    mp_set_memory_functions(counted_alloc, NULL, counted_free);
    mpq_init(value);
    ck_assert_int_eq(pav_pa_moments_exact(&value, &moment, 1, &params, NULL, NULL), PAV_LIMIT);
    mpq_clear(value);
    mp_set_memory_functions(NULL, NULL, NULL);
    ck_assert_int_eq(blocks, 0);
    ck_assert_int_lt(allocations, 4000);
}
END_TEST

static bool stop(G_GNUC_UNUSED void *data, G_GNUC_UNUSED double done) {
    return false;
}

static long peak_kilobytes(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return used.ru_maxrss;
}

TEST(memory_grows_like_the_root_of_the_steps) {
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    ck_assert(!pav_pa_params_parse(&params, "alpha=0.1 beta=0.8 delta=2", NULL));
    const pav_pa_moment moment = {PAV_PA_EDGES, PAV_MOMENTS_MAX_STEPS, 1, 2, 0, 0};
    pav_pa_expectation result;
    long before = peak_kilobytes();
    ck_assert_int_eq(
        pav_pa_moments(&result, &moment, 1, &params, &(pav_control){.progress = stop}, NULL),
        PAV_STOPPED);
    ck_assert_int_lt(peak_kilobytes() - before, 30000);
}
END_TEST
