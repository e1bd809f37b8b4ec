#include <paverify/formulas_d.h>

#include "base/rational.h"
#include "networks/pa/params.h"
#include "support/test.h"

#include <float.h>
#include <math.h>

static const struct {
    const char *text, *c1, *c2, *pair;
    bool below, tie;
} sets[] = {
    {"alpha=0.1 beta=0.8 delta_in=2 delta_out=1", "9/14", "3/4", "polynomial", true, false},
    {"alpha=0.1 beta=0.8 delta=0.4", "5/6", "5/6", "polynomial", false, true},
    {"alpha=0.05 beta=0.9 delta=1", "19/22", "19/22", "polynomial", false, false},
    {"alpha=0.1 beta=0.8 delta=4", "1/2", "1/2", "logarithmic", true, true},
    {"alpha=0.1 beta=0.9 delta=30", "1/4", "9/40", "finite", true, false},
    {"alpha=0 beta=0 delta=1", "0", "1/2", "finite", true, false},
};

static void assert_rounds_like(int (*rate)(mpfr_ptr, const pav_pa_params *, mpfr_rnd_t),
                               const pav_pa_params *params, double quick, const char *expected) {
    pav_scoped(mpq) exact;
    mpq_init(exact);
    pav_rational_parse(exact, expected, NULL);
    MPFR_DECL_INIT(ours, 100);
    MPFR_DECL_INIT(theirs, 100);
    for (mpfr_rnd_t mode = MPFR_RNDN; mode <= MPFR_RNDA; mode++) {
        ck_assert_int_eq(rate(ours, params, mode), mpfr_set_q(theirs, exact, mode));
        ck_assert(mpfr_equal_p(ours, theirs));
    }
    ck_assert_double_eq_tol(quick, mpq_get_d(exact), 1e-15);
}

TEST_EACH(rates_and_regimes_of_known_sets, sets) {
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    ck_assert_int_eq(pav_pa_params_parse(&params, sets[_i].text, NULL), PAV_OK);
    pav_pa_params_d rounded = {pav_rational_nearest_double(params.alpha),
                               pav_rational_nearest_double(params.beta),
                               pav_rational_nearest_double(params.delta_in),
                               pav_rational_nearest_double(params.delta_out)};
    double c1 = 0, c2 = 0;
    ck_assert_int_eq(pav_pa_rates_d(&c1, &c2, &rounded, NULL), PAV_OK);
    assert_rounds_like(pav_pa_c1, &params, c1, sets[_i].c1);
    assert_rounds_like(pav_pa_c2, &params, c2, sets[_i].c2);

    pav_pa_regime exact, quick;
    ck_assert_int_eq(pav_pa_classify(&exact, &params, NULL), PAV_OK);
    ck_assert_str_eq(pav_pair_regime_name(exact.pair), sets[_i].pair);
    ck_assert(exact.below_five_thirds == sets[_i].below);
    ck_assert_int_eq(pav_pa_classify_d(&quick, &rounded, NULL), sets[_i].tie ? PAV_LIMIT : PAV_OK);
    ck_assert(sets[_i].tie ||
              (quick.pair == exact.pair && quick.below_five_thirds == exact.below_five_thirds));
}
END_TEST

static double margin_of(double rate, double delta, double beta) {
    return DBL_EPSILON * (2 + 4 * rate + 2 * rate * delta / (1 + delta * (1 - beta)));
}

/* Walks delta_in through each tie, in steps that move c1 + c2 by less than an ulp. */
TEST_CASES(doubles_decline_just_within_the_margin_of_a_tie, 2) {
    const double tie = _i ? 5.0 / 3 : 1, centre = _i ? 0.2 : 1;
    int declined = 0;
    for (int step = -4000; step <= 4000; step++) {
        pav_pa_params_d params = {0.125, 0.75, centre + step * 0x1p-55, _i ? 0.2 : 23.0 / 3};
        double c1 = 0, c2 = 0;
        pav_pa_rates_d(&c1, &c2, &params, NULL);
        double margin =
            margin_of(c1, params.delta_in, 0.75) + margin_of(c2, params.delta_out, 0.75);
        pav_pa_regime regime;
        pav_error error;
        pav_status status = pav_pa_classify_d(&regime, &params, &error);
        require(status == (fabs(c1 + c2 - tie) <= margin ? PAV_LIMIT : PAV_OK), "step %d", step);
        if (status == PAV_OK)
            require((_i ? regime.below_five_thirds : regime.pair == PAV_PAIR_FINITE) == (step > 0),
                    "step %d", step);
        else
            require(strstr(error.message, _i ? "of 5/3:" : "of 1:"), "%s", error.message);
        declined += status != PAV_OK;
    }
    ck_assert(declined > 100 && declined < 4000);
}
END_TEST

TEST(the_larger_of_a_sum_just_above_one_yields) {
    double c1 = 0, c2 = 0;
    ck_assert_int_eq(pav_pa_rates_d(&c1, &c2, &(pav_pa_params_d){1, 1e-17, 1, 1}, NULL), PAV_OK);
    ck_assert_double_eq(c2, 0.5e-17);
}
END_TEST

static const struct {
    pav_pa_params_d params;
    const char *message;
} refusals[] = {
    {{-0.1, 0.5, 1, 1}, "alpha = -0.1 must be in [0, 1]"},
    {{0.1, NAN, 1, 1}, "beta = nan"},
    {{0.75, 0.5, 1, 1}, "alpha + beta = 1.25"},
    {{0, 1, 1, 1}, "beta = 1 must be below 1"},
    {{0.1, 0.5, 0, 1}, "delta_in = 0 must be positive"},
    {{0.1, 0.5, 1, INFINITY}, "delta_out = inf"},
};

TEST_EACH(doubles_outside_the_domain_are_refused, refusals) {
    pav_pa_regime regime;
    pav_error error;
    ck_assert_int_eq(pav_pa_classify_d(&regime, &refusals[_i].params, &error), PAV_INVALID);
    assert_contains(error.message, refusals[_i].message);
}
END_TEST

TEST(exact_parameters_outside_the_domain_or_too_long) {
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    MPFR_DECL_INIT(c1, 53);
    pav_pa_regime regime;
    ck_assert_int_eq(pav_pa_c1(c1, &params, MPFR_RNDN), 0);
    ck_assert(mpfr_nan_p(c1));
    ck_assert_int_eq(pav_pa_classify(&regime, &params, NULL), PAV_INVALID);

    pav_pa_params_parse(&params, "alpha=0.1 beta=0.8 delta=1", NULL);
    mpq_div_2exp(params.delta_in, params.delta_in, 1 << 21);
    ck_assert_int_eq(pav_pa_classify(&regime, &params, NULL), PAV_LIMIT);
    ck_assert_int_gt(pav_pa_c1(c1, &params, MPFR_RNDN), 0);
    ck_assert_double_eq(mpfr_get_d(c1, MPFR_RNDN), 0.9);
}
END_TEST
