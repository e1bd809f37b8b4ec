#include "processes/chains.h"

#include <paverify/simulate.h>

#include "base/stats/stats.h"
#include "networks/dmpa/params.h"
#include "networks/graph/growth/cleanup.h"

#include <string.h>

static pav_markov_plan plan_of(uint64_t first_run, uint64_t runs, const uint64_t *checkpoints,
                               size_t count) {
    return (pav_markov_plan){7, first_run, runs, checkpoints, count, NULL, NULL};
}

TEST(polyas_urn_has_its_uniform_law) {
    enum { STEPS = 9, RUNS = 20000 };
    g_autoptr(pav_markov) chain = test_chain(URN, "");
    g_autoptr(GArray) rows = test_doubles();
    pav_error error;
    assert_ok(test_rows(rows, chain, plan_of(0, RUNS, &(uint64_t){STEPS}, 1), NULL, &error),
              &error);
    uint64_t counts[STEPS + 1] = {0};
    double chances[STEPS + 1];
    for (size_t run = 0; run < RUNS; run++)
        counts[(size_t)AT(rows, 4 * run + 2) - 1]++;
    for (size_t k = 0; k <= STEPS; k++)
        chances[k] = 1.0 / (STEPS + 1);
    ck_assert(pav_counts_test(counts, chances, STEPS + 1, 1e-6).p_value > 1e-6);
}

TEST(a_run_follows_its_own_stream_however_the_job_is_split) {
    static const uint64_t checkpoints[] = {0, 1, 30, 700};
    static const struct {
        uint64_t first, runs;
        int threads;
    } splits[] = {{0, 150, 1}, {0, 150, 3}, {77, 1, 2}, {60, 11, 1}};
    g_autoptr(pav_markov) chain = test_chain(URN, "");
    for (size_t i = 0; i < G_N_ELEMENTS(splits); i++) {
        g_autoptr(GArray) rows = test_doubles();
        pav_error error;
        assert_ok(test_rows(rows, chain, plan_of(splits[i].first, splits[i].runs, checkpoints, 4),
                            &(pav_control){.threads = splits[i].threads}, &error),
                  &error);
        g_autoptr(GArray) wanted = test_doubles();
        for (uint64_t run = splits[i].first; run < splits[i].first + splits[i].runs; run++) {
            pav_random random = pav_random_stream(7, run);
            double row[] = {(double)run, 0, 1, 1};
            for (uint64_t steps = 0, k = 0; k < 4; steps++) {
                row[1] = (double)steps;
                if (steps == checkpoints[k] && ++k)
                    g_array_append_vals(wanted, row, 4);
                double unit = (double)(pav_random_bits(&random) >> 12) * 0x1p-52;
                row[unit < row[2] / (row[2] + row[3]) ? 2 : 3]++;
            }
        }
        ck_assert_uint_eq(rows->len, wanted->len);
        ck_assert(memcmp(rows->data, wanted->data, rows->len * sizeof(double)) == 0);
    }
}

#define DMPA                                                                                       \
    "r=0.35 p=0.25 q=0.3 rho_red1=0.9 rho_red2=0.2 rho_red3=0.7 rho_blue1=0.3 rho_blue2=0.85 "     \
    "rho_blue3=0.6 delta_in=0.5 delta_out=2"

/* The two cut the unit interval in different orders, so their laws agree and their runs do not. */
static double dmpa_p_value(const char *settings) {
    enum { RUNS = 128 * PAV_CHAIN_LANES, STEPS = 40, WIDTH = 7 };
    g_autoptr(pav_markov) chain = NULL;
    pav_error error;
    assert_ok(pav_markov_read(&chain, test_source_path("verify/models/dmpa_chain.claims"),
                              "dmpa_chain", settings, NULL, &error),
              &error);
    ck_assert_ptr_null(pav_markov_caveat(chain));
    g_autoptr(GArray) rows = test_doubles();
    assert_ok(test_rows(rows, chain, plan_of(0, RUNS, &(uint64_t){STEPS}, 1), NULL, &error),
              &error);

    g_auto(pav_dmpa_params) params;
    pav_dmpa_params_init(&params);
    g_autoptr(pav_process) process = NULL;
    pav_chain *by_hand = NULL;
    assert_ok(pav_dmpa_params_parse(&params, DMPA, &error), &error);
    assert_ok(pav_dmpa_process_new(&process, &params, NULL, &error), &error);
    assert_ok(pav_chain_new(&by_hand, process, &error), &error);
    static double theirs[5][RUNS], ours[5][RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        if (run % PAV_CHAIN_LANES == 0)
            pav_chain_restart(by_hand, 8, run, PAV_CHAIN_LANES);
        pav_chain_advance_to(by_hand, STEPS);
        pav_counts c = pav_chain_counts(by_hand, run % PAV_CHAIN_LANES);
        const uint64_t counts[] = {c.nodes[PAV_RED], c.nodes[PAV_BLUE], c.red_degree[PAV_IN],
                                   c.red_degree[PAV_OUT]};
        require(AT(rows, WIDTH * run + 2) == (double)c.edges, "edges");
        for (size_t k = 0; k < 4; k++) {
            theirs[k][run] = (double)counts[k];
            ours[k][run] = AT(rows, WIDTH * run + 3 + k);
        }
        theirs[4][run] = theirs[2][run] - theirs[3][run];
        ours[4][run] = ours[2][run] - ours[3][run];
    }
    pav_chain_free(by_hand);
    double least = 1;
    for (size_t k = 0; k < 5; k++)
        least = fmin(least, pav_two_sample_test(theirs[k], ours[k], RUNS, 1e-6).p_value);
    return least;
}

TEST(the_hand_written_dmpa_chain_has_the_law_of_the_process) {
    ck_assert(dmpa_p_value(DMPA) > 1e-6);
    g_autoptr(GString) planted = g_string_new(DMPA);
    g_string_replace(planted, "rho_blue3=0.6", "rho_blue3=0.7", 0);
    ck_assert(dmpa_p_value(planted->str) < 1e-6);
}

static bool go_on_a_while(void *calls, double done) {
    ck_assert(done >= 0 && done <= 1);
    return ++*(int *)calls < 4;
}

TEST(a_stop_keeps_the_rows_that_were_made) {
    static const uint64_t checkpoints[] = {1, 1000000000000};
    g_autoptr(pav_markov) chain = test_chain(URN, "");
    g_autoptr(GArray) rows = test_doubles();
    int calls = 0;
    ck_assert_int_eq(test_rows(rows, chain, plan_of(0, 200, checkpoints, 2),
                               &(pav_control){1, go_on_a_while, &calls}, NULL),
                     PAV_STOPPED);
    ck_assert_uint_eq(rows->len, 4 * 64UL);
}

static bool refuse_second(void *count, G_GNUC_UNUSED uint64_t run, G_GNUC_UNUSED uint64_t steps,
                          G_GNUC_UNUSED const double *state) {
    return ++*(int *)count < 2;
}

TEST(nothing_is_handed_over_after_a_refusal) {
    g_autoptr(pav_markov) chain = test_chain(URN, "");
    int count = 0;
    pav_markov_plan plan = {1, 0, 5000, &(uint64_t){100}, 1, refuse_second, &count};
    ck_assert_int_eq(pav_markov_simulate(chain, &plan, &(pav_control){.threads = 3}, NULL),
                     PAV_STOPPED);
    ck_assert_int_eq(count, 2);
}

TEST(a_plan_that_is_none_is_refused) {
    static const uint64_t falling[] = {5, 5, PAV_CHAIN_MAX_STEPS + 1};
    g_autoptr(pav_markov) chain = test_chain(URN, "");
    ck_assert_int_eq(test_rows(NULL, chain, plan_of(0, 0, falling, 1), NULL, NULL), PAV_INVALID);
    ck_assert_int_eq(test_rows(NULL, chain, plan_of(0, 1, falling, 0), NULL, NULL), PAV_INVALID);
    ck_assert_int_eq(test_rows(NULL, chain, plan_of(0, 1, falling, 2), NULL, NULL), PAV_INVALID);
    ck_assert_int_eq(test_rows(NULL, chain, plan_of(0, 1, falling + 1, 2), NULL, NULL), PAV_LIMIT);
    ck_assert_int_eq(test_rows(NULL, chain, plan_of(UINT64_MAX, 2, falling, 1), NULL, NULL),
                     PAV_LIMIT);
    pav_markov_free(NULL);
}
