#include "numerics/accuracy/kernels.h"
#include "numerics/accuracy/regions.h"
#include "numerics/accuracy/tally.h"
#include "support/test.h"

#include <math.h>

static pav_accuracy_report *sweep(pav_sweep_options options, int threads) {
    pav_accuracy_report *report = NULL;
    pav_error error;
    pav_random random = test_random(0);
    options.seed = pav_random_bits(&random);
    assert_ok(pav_accuracy_sweep(&report, &options, &(pav_control){.threads = threads}, &error),
              &error);
    return report;
}

TEST(the_kernels_meet_their_budgets_and_the_printed_formulas_do_not) {
    g_autoptr(pav_accuracy_report) report = sweep(
        (pav_sweep_options){
            .samples = (uint64_t)test_count(150), .climb_steps = 10, .printed = true},
        0);
    ck_assert_uint_eq(report->count, 16);
    for (const pav_accuracy_quantity *q = report->quantities;
         q < report->quantities + report->count; q++) {
        ck_assert_double_eq(q->budget, q->name[0] == 'J' ? 40 : strlen(q->name) == 2 ? 6 : 24);
        ck_assert_msg(q->failures == 0 && q->max_ulp <= q->budget, "%s: %g ULP", q->name,
                      q->max_ulp);
        ck_assert(q->rms_ulp > 0.1 && q->rms_ulp < 3);
        ck_assert_str_eq(q->regions[q->region_count - 1].name, "replayed");
        bool is_printed = q->name[0] == 'F' || g_str_has_suffix(q->name, "_red");
        ck_assert(is_printed ? q->printed_max_ulp > 1e6 && q->regions[0].printed_max_ulp < 1e5
                             : isnan(q->printed_max_ulp));
    }
}
END_TEST

TEST(threads_change_nothing_and_climbing_finds_worse) {
    pav_sweep_options options = {.samples = 20, .kernel = "case_iv"};
    g_autoptr(pav_accuracy_report) plain = sweep(options, 1);
    options.climb_steps = 200;
    g_autoptr(pav_accuracy_report) one = sweep(options, 1);
    g_autoptr(pav_accuracy_report) three = sweep(options, 3);
    double gain = 0;
    for (size_t k = 0; k + 1 < one->quantities->region_count; k++) {
        ck_assert_double_eq(one->quantities->regions[k].max_ulp,
                            three->quantities->regions[k].max_ulp);
        ck_assert_double_eq(one->quantities->regions[k].rms_ulp,
                            plain->quantities->regions[k].rms_ulp);
        gain += one->quantities->regions[k].max_ulp - plain->quantities->regions[k].max_ulp;
    }
    ck_assert_double_gt(gain, 2);
}
END_TEST

TEST(a_sweep_needs_samples_and_a_known_kernel) {
    pav_accuracy_report *report = NULL;
    ck_assert_int_eq(pav_accuracy_sweep(&report, &(pav_sweep_options){0}, NULL, NULL), PAV_INVALID);
    ck_assert_int_eq(
        pav_accuracy_sweep(&report, &(pav_sweep_options){.samples = 1, .kernel = "F"}, NULL, NULL),
        PAV_INVALID);
    ck_assert_double_eq(pav_kernel_budget("F"), 0);
}
END_TEST

TEST(the_corners_reach_the_stated_extremes) {
    const pav_model *model = &pav_kernels()->model;
    g_autoptr(pav_domain) domain = pav_domain_new(model);
    pav_random random = test_random(1);
    double least[] = {1, 1, 1, 1, 1, 1};
    for (int trial = 0; trial < 3000; trial++) {
        double x[PAV_DMPA_INPUT_COUNT];
        pav_region_draw(x, PAV_REGION_CORNERS, model, domain, &random);
        const double gaps[] = {x[PAV_DMPA_R],
                               1 - x[PAV_DMPA_R],
                               1 - x[PAV_DMPA_P] - x[PAV_DMPA_Q],
                               fabs(x[PAV_DMPA_RHO_RED + 2] + x[PAV_DMPA_RHO_BLUE + 2] - 1),
                               x[PAV_DMPA_DELTA] / 2000,
                               1 / x[PAV_DMPA_DELTA]};
        for (size_t k = 0; k < G_N_ELEMENTS(gaps); k++)
            least[k] = fmin(least[k], gaps[k]);
    }
    for (size_t k = 0; k < G_N_ELEMENTS(least); k++)
        ck_assert_msg(least[k] < 1e-12, "extreme %zu reaches only %g", k, least[k]);
}
END_TEST

/* The oracle's own witness: the same model in exact rationals. */
TEST(the_oracle_agrees_with_exact_arithmetic) {
    const pav_model *model = &pav_kernels()->model;
    g_autoptr(pav_domain) domain = pav_domain_new(model);
    g_autoptr(pav_oracle) oracle = pav_oracle_new(model);
    g_autoptr(pav_evaluator) rational = pav_model_evaluator(model, pav_arith_rational());
    pav_random random = test_random(2);
    for (int trial = 0; trial < test_count(200); trial++) {
        double x[PAV_DMPA_INPUT_COUNT];
        pav_ball point[PAV_DMPA_INPUT_COUNT];
        pav_exact values[PAV_DMPA_OUTPUT_COUNT];
        pav_region_draw(x, trial % 2 ? PAV_REGION_CORNERS : PAV_REGION_EDGES, model, domain,
                        &random);
        pav_oracle_point(point, x, PAV_DMPA_INPUT_COUNT, NULL);
        pav_oracle_run(values, oracle, point);
        for (size_t i = 0; i < PAV_DMPA_INPUT_COUNT; i++)
            mpq_set_d(pav_evaluator_input(rational, i), x[i]);
        pav_evaluator_run(rational);
        for (size_t o = 0; o < PAV_DMPA_OUTPUT_COUNT; o++) {
            const pav_result *truth = pav_evaluator_root(rational, o);
            require(truth->outcome == values[o].outcome, "output %zu", o);
            if (truth->outcome != PAV_DEFINED)
                continue;
            MPFR_DECL_INIT(gap, 200);
            mpfr_set_q(gap, truth->value, MPFR_RNDN);
            mpfr_sub_d(gap, gap, values[o].high, MPFR_RNDN);
            mpfr_div_d(gap, gap,
                       pav_floats_spacing(pav_floats_of(PAV_ACCURACY_FLOAT64), values[o].high),
                       MPFR_RNDN);
            require(fabs(mpfr_get_d(gap, MPFR_RNDN) - values[o].rest) <=
                        values[o].doubt + DBL_EPSILON,
                    "output %zu", o);
        }
    }
}
END_TEST

/* The climb adds a round, which cuts the samples in two. */
TEST(rounds_take_each_sample_once) {
    pav_sweep_options options = {.samples = 6000, .kernel = "pa"};
    g_autoptr(pav_accuracy_report) whole = sweep(options, 1);
    options.climb_steps = 1200;
    g_autoptr(pav_accuracy_report) cut = sweep(options, 2);
    ck_assert_uint_eq(cut->quantities->count, whole->quantities->count);
    ck_assert(cut->quantities->rms_ulp == whole->quantities->rms_ulp);
}
END_TEST
