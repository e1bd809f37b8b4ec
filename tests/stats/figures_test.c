/* The p-values and smallest faults are those of proofs-notes/statistics.md, and no looser. */
#include "stats/stats.h"
#include "support/test.h"

#include <math.h>

static const double LEVEL = 1e-8;

static void assert_close(double value, double expected) {
    ck_assert_double_eq_tol(value / expected, 1, 1e-12);
}

/* The best stake is b = log(1 + S/V). Where that is on the ladder, the bound is Bennett's. */
TEST_CASES(the_martingale_test_has_every_stake_of_the_ladder, 56) {
    double stake = 4 / pow(sqrt(2), _i), cost = expm1(stake) - stake;
    double variance = 20 / (stake * expm1(stake) - cost);
    pav_martingale sums = {variance * expm1(stake), variance, 1};
    ck_assert_double_eq_tol(log(pav_martingale_test(&sums, LEVEL).p_value), log(112) - 20, 1e-4);
}
END_TEST

TEST(two_values_have_a_variance) {
    pav_sample sample = {0};
    pav_sample_add(&sample, 1);
    ck_assert_double_eq(pav_sample_variance(&sample), 0);
    pav_sample_add(&sample, 4);
    ck_assert_double_eq(pav_sample_variance(&sample), 4.5);
    ck_assert(isfinite(pav_mean_radius(&sample, 3, LEVEL)));
    ck_assert(isfinite(pav_mean_test(&sample, 3, 0, LEVEL).detectable));
}
END_TEST

TEST(the_radius_is_maurer_and_pontils) {
    const pav_sample sample = {.count = 101, .squares = 100 * 0.25};
    assert_close(pav_mean_radius(&sample, 3, 4 * exp(-9)), sqrt(2 * 0.25 * 9 / 101) + 0.63);
}
END_TEST

TEST(the_smallest_fault_of_a_mean_is_twice_the_radius_with_the_variance_that_it_adds) {
    const double width = 3;
    pav_sample sample = {.count = 1001, .squares = 1000 * 0.25};
    double fault = pav_mean_test(&sample, width, 0, LEVEL).detectable;
    sample.squares += 1000 * fault * width;
    assert_close(fault, 2 * pav_mean_radius(&sample, width, LEVEL));
}
END_TEST

TEST(counts_pay_for_each_possible_cell_and_for_the_whole_table) {
    const double chances[] = {0.25, 0.25, 0, 0.25, 0.25};
    pav_test one_cell = pav_binomial_test(400, 1000, 0.25, LEVEL / 8);
    pav_test test = pav_counts_test((uint64_t[]){200, 400, 0, 200, 200}, chances, 5, LEVEL);
    assert_close(test.p_value, 8 * one_cell.p_value);
    assert_close(test.detectable, one_cell.detectable);
    assert_close(test.observed, 0.15);

    double x = 600 * log(1.2) + 400 * log(0.8);
    test = pav_counts_test((uint64_t[]){200, 300, 0, 300, 200}, chances, 5, LEVEL);
    assert_close(test.p_value, 2 * exp(-x) * pow(G_E * x / 3, 3));
}
END_TEST
