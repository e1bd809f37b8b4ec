#include "support/formulas.h"

#include "base/arith/interval.h"
#include "base/arith/ratfun.h"
#include "base/rational.h"

static const char *const outcome_names[] = {
    [PAV_OUTSIDE] = "outside", [PAV_UNABLE] = "unable", [PAV_POLE] = "pole"};

static void set_inputs(pav_evaluator *evaluator, const char *x, const char *y) {
    pav_scoped(mpq) value;
    mpq_init(value);
    for (size_t i = 0; i < 2; i++) {
        pav_rational_parse(value, i ? y : x, NULL);
        pav_evaluator_set_rational(evaluator, i, value);
    }
}

static const struct {
    const char *formula, *x, *y, *result;
} exact_values[] = {
    {"-x^2", "3", "0", "-9"},
    {"x^y^2", "2", "3", "512"},
    {"x^-y", "2", "3", "1/8"},
    {"x - y - 1", "5", "2", "2"},
    {"x/y/2", "12", "3", "2"},
    {"x/y*2", "12", "3", "8"},
    {"+x + 2*y", "1", "2", "5"},
    {"0.1 + x", "0.2", "0", "3/10"},
    {"x/y", "1", "0", "pole"},
    {"0*(x/y)", "1", "0", "pole"},
    {"sqrt(x)/y", "-1", "0", "outside"},
    {"sqrt(x)/y", "-1", "1", "outside"},
    {"x^0", "0", "0", "1"},
    {"x^y", "0", "0", "1"},
    {"x^-1", "0", "0", "outside"},
    {"x^y", "0", "-1/2", "outside"},
    {"x^y", "-8", "1/3", "outside"},
    {"x^y", "8/27", "-2/3", "9/4"},
    {"x^y", "2", "1/2", "unable"},
    {"x^y", "-1", "1e30", "1"},
    {"x^(y + 1)", "-1", "1e30", "-1"},
    {"x^y", "2", "1e30", "unable"},
    {"x^y", "1", "1e-30", "1"},
    {"x^y", "3", "1e6", "unable"},
    {"sqrt(x)", "9/4", "0", "3/2"},
    {"sqrt(x)", "4/3", "0", "unable"},
    {"exp(x)", "0", "0", "1"},
    {"exp(x)", "1", "0", "unable"},
    {"log(x)", "1", "0", "0"},
    {"log(x)", "0", "0", "outside"},
    {"log(x)", "2", "0", "unable"},
    {"Gamma(x)", "5", "0", "24"},
    {"Gamma(x)", "0", "0", "outside"},
    {"Gamma(x)", "-1/2", "0", "unable"},
    {"Gamma(x)", "1e9", "0", "unable"},
    {"pi*x", "0", "0", "unable"},
    {"abs(x) + min(x, y, 0) + 10*max(x, y)", "-3", "2", "20"},
    {"min(x, y) - max(x, y)", "3", "2", "-1"},
    {"weighted(x, y/y)", "0", "0", "0"},
    {"weighted(x, y/y)", "1", "0", "pole"},
    {"weighted(x, y)", "2", "3", "6"},
    {"weighted(1/x, y)", "0", "0", "pole"},
    {"weighted(0, 1/0) + weighted(2, x)", "3", "0", "6"},
    {"partial(x^3*y, x)", "2", "5", "60"},
    {"partial(partial(x^2*y^2, x), y)", "2", "5", "40"},
    {"partial(x^1 + x^0, x)", "0", "0", "1"},
    {"partial(y, x)", "0", "0", "0"},
    {"partial(log(x), x)", "-1", "0", "outside"},
    {"partial(x + 1/y, x)", "1", "0", "pole"},
    {"partial(x*abs(x), x)", "0", "0", "unable"},
    {"partial(sqrt(x), x)", "0", "0", "unable"},
    {"partial(x^1.5, x)", "0", "0", "0"},
    {"partial(weighted(x, y), x)", "0", "3", "3"},
    {"partial(weighted(y, x/y), x)", "1", "0", "0"},
    {"partial(weighted(x*y, log(y)), x)", "1", "0", "0"},
    {"partial(weighted(x*y, x/y), x)", "1", "0", "0"},
    {"partial(weighted(x*y, x/y), x)", "3", "2", "6"},
    {"partial(weighted(x*y + 2, 1/x), x)", "2", "0", "-1/2"},
    {"partial(partial(weighted(x*y, x/y), x), x)", "1", "0", "0"},
    {"partial(weighted(x, 1/(x + y)), x)", "0", "2", "1/2"},
    {"partial(weighted(x^2, x^-1), x)", "0", "0", "unable"},
    {"partial(weighted(x^2 + 1, 1/(x + y)), x)", "0", "1", "-1"},
    {"partial(weighted(max(x, 0), log(x)), x)", "-1", "0", "unable"},
    {"partial(partial(sqrt(x), x), x)", "4", "0", "-1/32"},
    {"partial(limit(y*x/(x + y), x, 0), y)", "0", "0", "unable"},
    {"limit((x^2 - 1)/(x - 1), x, 1)", "7", "0", "2"},
    {"limit(x/(x + y), x, 0)", "0", "1", "0"},
    {"limit(x/(x + y), x, 0)", "0", "0", "1"},
    {"limit((y*x + 1)/(2*x - 3), x, inf)", "0", "5", "5/2"},
    {"limit(y*x, x, -inf)", "0", "0", "0"},
    {"limit(y*x, x, inf)", "0", "1", "outside"},
    {"limit((3*(x + 1)^100 + y)/(2*(x - 1)^100 + x^99), x, inf)", "0", "1", "3/2"},
    {"limit((y*x^2 + 3*x)/(y*x^2 + x), x, inf)", "0", "0", "3"},
    {"limit(x^-60, x, inf)", "0", "0", "0"},
    {"limit((x + sqrt(y))/x, x, inf)", "0", "-1", "outside"},
    {"limit(x/(x + 1/y), x, inf)", "0", "0", "pole"},
    {"limit(1/(x*y), x, inf)", "0", "0", "pole"},
    {"limit(weighted(y, x/(x + 1/y)), x, inf)", "0", "0", "0"},
    {"limit(y/x^2, x, 0)", "0", "1", "outside"},
    {"limit(x/(x*y), x, 0)", "0", "0", "pole"},
    {"limit(1/(x/y), x, 1)", "0", "0", "pole"},
    {"limit(1/(1/(x*y)), x, 1)", "0", "0", "pole"},
    {"limit(x*sqrt(y), x, 0)", "0", "-1", "outside"},
    {"limit(((y + x)^3 - y^3)/x, x, 0)", "0", "2", "12"},
    {"limit(-x^-2*x^2 + x^0, x, 0)", "0", "0", "0"},
    {"limit(x, x, x + y)", "1", "2", "3"},
    {"limit(weighted(y, x/(x*y)), x, 0)", "0", "0", "0"},
    {"limit(weighted(x - 1, 1/(x + 2)), x, 0)", "0", "0", "-1/2"},
    {"limit(weighted(x, y/x), x, 0)", "0", "3", "3"},
    {"limit(weighted(x*y, 1/(x*y)), x, 0)", "0", "0", "0"},
    {"limit(y, x, 0)", "0", "4", "4"},
    {"limit(limit(x/(x + y), x, 0), y, 0)", "0", "0", "0"},
    {"limit(limit(x/(x + y), y, 0), x, 0)", "0", "0", "1"},
    {"limit(x*(x*y)^-1, x, 0)", "0", "2", "1/2"},
    {"limit(x*(x*y)^-1, x, 0)", "0", "0", "outside"},
    {"limit(x*(x*y/y)^-1, x, 0)", "0", "0", "pole"},
    {"limit(limit(1/(x - y), x, y), y, 1)", "0", "0", "outside"},
    {"partial(weighted(x, x*Gamma(x)), x)", "0", "0", "unable"},
    {"partial(weighted(x, x*x^-1), x)", "0", "0", "unable"},
    {"partial(weighted(x, x*x^-1), x)", "3", "0", "1"},
    {"partial(weighted(x, y^-1), x)", "0", "0", "outside"},
    {"partial(weighted(x, x^2 + y^-1), x)", "0", "2", "1/2"},
    {"partial(weighted(x, (x + 2)^-1), x)", "0", "0", "1/2"},
    {"partial(weighted(x, x*log(x^2)), x)", "0", "0", "unable"},
    {"partial(weighted(x, x*log(abs(x))), x)", "0", "0", "unable"},
    {"partial(weighted(x, x*(x^2)^(-1/4)), x)", "0", "0", "unable"},
    {"partial(weighted(x, x*(x/y)^-1), x)", "0", "1", "unable"},
    {"of_sum(x, y^-1)", "0", "0", "outside"},
    {"of_weight(x, y, y^-1)", "1", "0", "0"},
    {"vanishing(x, y^-1)", "0", "0", "outside"},
    {"shadow(y, x)", "5", "2", "-3"},
    {"slope(x^2*y)", "3", "2", "12"},
    {"at_zero(x + y)", "3", "2", "2"},
    {"own_slope(2*x, x)", "3", "0", "36"},
    {"slope(slope(mixed(x)*x))", "3", "2", "72"},
    {"mixed(y)", "3", "2", "24"},
    {"mixed(x)", "3", "2", "36"},
    {"both(x, x^3)", "2", "0", "48"},
    {"both(y, both(x, x^3))", "2", "5", "720"},
    {"twice(x^3)", "2", "0", "144"},
    {"slope_at_one(x^3)", "2", "0", "24"},
};

TEST_EACH(gives_exact_values_and_outcomes, exact_values) {
    g_autoptr(pav_formulas) formulas = test_formulas(test_format(
        TEST_XY
        "let shadow(x, y) = x - y let slope(e) = partial(e, x) let at_zero(e) = limit(e, x, 0)\n"
        "let own_slope(t, u) = partial(t^2*u, t) let mixed(t) = partial(partial(t^2*x^2, x), t)\n"
        "let both(t, e) = partial(t^2*slope(e), t) let twice(e) = both(1, both(x, e))\n"
        "let limited(t, e) = limit((t + 1)*slope(e), t, 1) let slope_at_one(e) = limited(x, e)\n"
        "let of_sum(t, u) = partial(t + u, t) let vanishing(t, u) = limit(t*u, t, 0)\n"
        "let of_weight(t, w, u) = partial(weighted(w*t, u), t)\n"
        "let f = %s",
        exact_values[_i].formula));
    g_autoptr(pav_evaluator) evaluator =
        test_evaluator(pav_arith_rational(), formulas, pav_formulas_find(formulas, "f"));
    set_inputs(evaluator, exact_values[_i].x, exact_values[_i].y);
    pav_outcome outcome = pav_evaluator_run(evaluator);
    const pav_result *result = pav_evaluator_root(evaluator, 0);
    ck_assert_str_eq(outcome ? outcome_names[outcome] : test_keep(pav_rational_text(result->value)),
                     exact_values[_i].result);
    ck_assert_int_eq(result->culprit != NULL, outcome != PAV_DEFINED);
}

static const struct {
    const char *condition;
    pav_truth truth;
} truths[] = {
    {"0 < x <= 1 = x", PAV_TRUE},
    {"0 < x < 1", PAV_FALSE},
    {"x != y and x >= y and x > y", PAV_TRUE},
    {"not x = 1 or y = 0", PAV_TRUE},
    {"x = 1 or x = 2 and y = 2", PAV_TRUE},
    {"not (x = 1 or y = 0)", PAV_FALSE},
    {"x = 0 implies x = 0 implies x = 0", PAV_TRUE},
    {"x = 1 implies y = 1", PAV_FALSE},
    {"x = 0 iff y = 1", PAV_TRUE},
    {"x = 0 iff y = 1 or x = 1", PAV_FALSE},
    {"x/y = 1 iff x = 1", PAV_UNKNOWN},
    {"x = 1 iff x/y = 1", PAV_UNKNOWN},
    {"y > 0 implies log(y) < 0", PAV_TRUE},
    {"y > 0 and 1/y > 0", PAV_FALSE},
    {"x + 0.05 ~ 1.0", PAV_TRUE},
    {"x - 0.05 ~ 1.0", PAV_TRUE},
    {"x + 0.05 ~ 1.00", PAV_FALSE},
    {"x - 0.0501 ~ 1.0", PAV_FALSE},
    {"-x ~ -1", PAV_TRUE},
    {"x + 1249 ~ 1.2e3", PAV_TRUE},
    {"y < x ~ 2", PAV_FALSE},
    {"\u2212x \u00d7 2 \u2264 \u22122 \u2260 y", PAV_TRUE},
};

TEST_EACH(judges_conditions_at_one_and_zero, truths) {
    g_autoptr(pav_formulas) formulas =
        test_formulas(test_format(TEST_XY "claim c show %s", truths[_i].condition));
    g_autoptr(pav_evaluator) evaluator =
        test_evaluator(pav_arith_rational(), formulas, pav_formulas_conclusion(formulas, "c"));
    set_inputs(evaluator, "1", "0");
    pav_evaluator_run(evaluator);
    ck_assert_int_eq(pav_evaluator_root(evaluator, 0)->truth, truths[_i].truth);
}

static void random_rational(mpq_ptr x, pav_random *random) {
    mpq_set_si(x, (long)pav_random_below(random, 13) - 6, 1 + pav_random_below(random, 3));
    mpq_canonicalize(x);
}

/* Sets an input to a point, and to an interval around it that often ends at it or at zero. */
static void choose_input(pav_evaluator *const points[], size_t count, pav_evaluator *box,
                         size_t input, pav_random *random) {
    mpq_t ends[3];
    for (int i = 0; i < 3; i++) {
        mpq_init(ends[i]);
        random_rational(ends[i], random);
    }
    for (int i = 0; i < 3; i++)
        if (mpq_cmp(ends[i % 2], ends[i % 2 + 1]) > 0)
            mpq_swap(ends[i % 2], ends[i % 2 + 1]);
    for (size_t i = 0; i < count; i++)
        pav_evaluator_set_rational(points[i], input, ends[1]);
    mpq_srcptr lows[] = {NULL, ends[0], ends[0], ends[1]},
               highs[] = {NULL, ends[2], ends[2], ends[1]};
    mpq_srcptr low = lows[pav_random_below(random, 4)];
    pav_interval_set_ends(pav_evaluator_input(box, input), low, highs[pav_random_below(random, 4)]);
    mpq_clears(ends[0], ends[1], ends[2], NULL);
}

TEST(intervals_hold_every_point_and_the_systems_agree) {
    pav_random random = test_random(0);
    int enclosed = 0, certain_failures = 0, trials = test_count(1500);
    for (int trial = 0; trial < trials; trial++) {
        const char *text = test_random_formula(&random, 1 + trial % 3, false);
        g_autoptr(pav_formulas) formulas = test_formulas(test_format(TEST_XY "let f = %s", text));
        const pav_expr *f = pav_formulas_find(formulas, "f");
        g_autoptr(pav_evaluator) exact = test_evaluator(pav_arith_rational(), formulas, f);
        g_autoptr(pav_evaluator) narrow = test_evaluator(pav_arith_interval(150), formulas, f);
        g_autoptr(pav_evaluator) rounded = test_evaluator(pav_arith_float(150), formulas, f);
        g_autoptr(pav_evaluator) box = test_evaluator(pav_arith_interval(24), formulas, f);
        for (size_t input = 0; input < 2; input++)
            choose_input((pav_evaluator *[]){exact, narrow, rounded}, 3, box, input, &random);
        pav_outcome truth = pav_evaluator_run(exact), near = pav_evaluator_run(narrow),
                    wide = pav_evaluator_run(box);
        pav_outcome floating = pav_evaluator_run(rounded);
        mpfi_srcptr tight = pav_evaluator_root(narrow, 0)->value,
                    loose = pav_evaluator_root(box, 0)->value;
        if (truth == PAV_DEFINED && near == PAV_DEFINED)
            require(mpfi_is_inside_q(pav_evaluator_root(exact, 0)->value, tight), "%s", text);
        if (near == PAV_DEFINED && floating == PAV_DEFINED)
            require(mpfi_is_inside_fr(pav_evaluator_root(rounded, 0)->value, tight), "%s", text);
        if (near == PAV_DEFINED && wide == PAV_DEFINED)
            require(mpfi_is_inside(tight, loose), "%s", text);
        pav_outcome at_point = truth == PAV_UNABLE ? near : truth;
        if (wide != PAV_UNABLE && at_point != PAV_UNABLE)
            require((wide == PAV_DEFINED) == (at_point == PAV_DEFINED), "%s", text);
        if (near == PAV_POLE || near == PAV_OUTSIDE)
            require(floating != PAV_DEFINED && truth != PAV_DEFINED, "%s", text);
        enclosed += wide == PAV_DEFINED;
        certain_failures += wide == PAV_POLE || wide == PAV_OUTSIDE;
    }
    ck_assert_int_gt(enclosed, trials / 3);
    ck_assert_int_gt(certain_failures, trials / 50);
}

static const struct {
    const char *formula, *low, *high, *enclosure;
} enclosures[] = {
    {"x^2", "-2", "1", "[0, 4]"},
    {"x^3", "-2", "1", "[-8, 1]"},
    {"x^-2", "-2", "-1", "[0.25, 1]"},
    {"1/x", "-2", "0", "unable"},
    {"x^-1", "-2", "0", "unable"},
    {"1/(x - 1)", "-1", "0", "[-1, -0.5]"},
    {"x^x", "0", "1", "[0, 1]"},
    {"(-2)^x", "0.25", "0.5", "outside"},
    {"(-2)^x", "0.5", "1.5", "unable"},
    {"0^x", "-2", "-1", "outside"},
    {"Gamma(x)", "3", "4", "[2, 6]"},
    {"Gamma(x)", "-1.5", "-0.5", "unable"},
    {"Gamma(x)", "1", "2", "[0.5615, 1]"},
    {"weighted(x, 2)", "0", "1", "[0, 2]"},
    {"weighted(x, 1/x)", "0", "1", "unable"},
};

TEST_EACH(encloses_tightly, enclosures) {
    g_autoptr(pav_formulas) formulas =
        test_formulas(test_format(TEST_XY "let f = %s", enclosures[_i].formula));
    g_autoptr(pav_evaluator) box =
        test_evaluator(pav_arith_interval(53), formulas, pav_formulas_find(formulas, "f"));
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(low, high, NULL);
    pav_rational_parse(low, enclosures[_i].low, NULL);
    pav_rational_parse(high, enclosures[_i].high, NULL);
    pav_interval_set_ends(pav_evaluator_input(box, 0), low, high);
    pav_outcome outcome = pav_evaluator_run(box);
    mpfi_srcptr f = pav_evaluator_root(box, 0)->value;
    ck_assert_str_eq(outcome ? outcome_names[outcome]
                             : test_format("[%.4g, %.4g]", mpfr_get_d(&f->left, MPFR_RNDD),
                                           mpfr_get_d(&f->right, MPFR_RNDU)),
                     enclosures[_i].enclosure);
}

/* With +0 as its upper end, MPFI inverts [-2, 0] to the empty [+inf, -0.5]. */
TEST(a_zero_upper_end_is_negative_zero) {
    mpfi_t x;
    mpfi_init2(x, 53);
    pav_scoped(mpq) low;
    pav_scoped(mpq) zero;
    mpq_inits(low, zero, NULL);
    mpq_set_si(low, -2, 1);
    pav_interval_set_ends(x, low, zero);
    ck_assert_uint_eq(pav_interval_signs(x), PAV_NEGATIVE | PAV_ZERO);
    mpfi_inv(x, x);
    ck_assert(mpfi_is_inside_si(-1000, x));
    mpfi_clear(x);
}

static const char *as_rational_function(const char *formula, int64_t work) {
    g_autoptr(pav_formulas) formulas = test_formulas(test_format(TEST_XY "let f = %s", formula));
    pav_ratfun_ring ring;
    pav_ratfun_ring_init(&ring, 2, work);
    pav_evaluator *evaluator =
        test_evaluator(pav_arith_ratfun(&ring), formulas, pav_formulas_find(formulas, "f"));
    for (size_t i = 0; i < 2; i++)
        pav_ratfun_set_variable(pav_evaluator_input(evaluator, i), i, &ring);
    pav_outcome outcome = pav_evaluator_run(evaluator);
    const pav_ratfun *f = pav_evaluator_root(evaluator, 0)->value;
    const char *names[] = {"x", "y"};
    char *num = fmpz_mpoly_get_str_pretty(f->num, names, ring.ctx),
         *den = fmpz_mpoly_get_str_pretty(f->den, names, ring.ctx);
    const char *text = outcome ? outcome_names[outcome] : test_format("(%s)/(%s)", num, den);
    flint_free(num);
    flint_free(den);
    pav_evaluator_free(evaluator);
    pav_ratfun_ring_clear(&ring);
    return text;
}

static const struct {
    const char *formula, *reduced;
} reductions[] = {
    {"(x^2 - y^2)/(2*y - 2*x)", "(-x-y)/(2)"},
    {"1/(x*(x + 1)) + 1/(x*(x - 1))", "(2)/(x^2-1)"},
    {"x/y - x/y", "(0)/(1)"},
    {"1/(x - x)", "pole"},
    {"(x - x)^-1", "outside"},
    {"(-x/y)^-3", "(-y^3)/(x^3)"},
    {"x^(2*y/y)", "(x^2)/(1)"},
    {"(4*x/x)^(y/(2*y))", "(2)/(1)"},
    {"x^y", "unable"},
    {"sqrt(x)", "unable"},
    {"sqrt(x - x - 1)", "outside"},
    {"exp(x - x) + log(x/x) + abs(-x/x) + Gamma(4*x/x)", "(8)/(1)"},
    {"min(x/x, 2) + max(x/x, 2)", "(3)/(1)"},
    {"max(x/x, y)", "unable"},
    {"weighted(x - x, 1/(y - y))", "(0)/(1)"},
    {"weighted(x, y)", "unable"},
    {"x^2001", "unable"},
    {"(x + y + 1)^1000", "unable"},
    {"partial(Gamma(x), x)", "unable"},
};

TEST_EACH(reduces_rational_functions, reductions) {
    ck_assert_str_eq(as_rational_function(reductions[_i].formula, 1000000), reductions[_i].reduced);
}

TEST(a_reduced_function_has_the_formulas_values_within_any_budget) {
    pav_random random = test_random(1);
    int compared = 0, trials = test_count(400);
    for (int trial = 0; trial < trials; trial++) {
        const char *text = test_random_formula(&random, 4, true);
        const char *reduced = as_rational_function(text, trial % 2 ? 100000 : trial / 2 % 200);
        if (*reduced != '(')
            continue;
        g_autoptr(pav_formulas) formulas =
            test_formulas(test_format(TEST_XY "let f = %s - %s", text, reduced));
        g_autoptr(pav_evaluator) evaluator =
            test_evaluator(pav_arith_rational(), formulas, pav_formulas_find(formulas, "f"));
        set_inputs(evaluator, "1009/97", "-503/89");
        require(pav_evaluator_run(evaluator) == PAV_DEFINED, "%s", text);
        assert_rational(pav_evaluator_root(evaluator, 0)->value, "0");
        compared++;
    }
    ck_assert_int_gt(compared, trials / 2);
}

TEST(derivatives_match_difference_quotients) {
    pav_random random = test_random(2);
    int compared = 0, trials = test_count(500);
    for (int trial = 0; trial < trials; trial++) {
        const char *text = test_random_formula(&random, 1 + trial % 2, false);
        g_autoptr(pav_formulas) formulas =
            test_formulas(test_format(TEST_XY "let f(x) = %s let slope = partial(f(x), x)\n"
                                              "claim c show abs((f(x + 1e-15) - f(x - "
                                              "1e-15))/2e-15 - slope) < 1e-20*(1 + abs(slope))",
                                      text));
        g_autoptr(pav_evaluator) evaluator =
            test_evaluator(pav_arith_float(200), formulas, pav_formulas_conclusion(formulas, "c"));
        set_inputs(evaluator, trial % 3 ? "1.37" : "-0.61", "0.83");
        if (pav_evaluator_run(evaluator) != PAV_DEFINED)
            continue;
        require(pav_evaluator_root(evaluator, 0)->truth == PAV_TRUE, "%s", text);
        compared++;
    }
    ck_assert_int_gt(compared, trials / 2);
}
