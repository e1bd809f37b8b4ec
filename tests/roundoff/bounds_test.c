#include "roundoff/trial.h"

#include "claims/functions/function.h"
#include "numerics/roundoff/translate.h"

#include <fenv.h>

#define U 0x1p-53
#define NONE INFINITY
#define ROUNDED                                                                                    \
    { .round_inputs = true }
#define SINGLE                                                                                     \
    { .type = PAV_ACCURACY_FLOAT32 }
#define BARRING                                                                                    \
    { .barring_exceptions = true }

static void assert_near(double bound, double expected, double slack) {
    if (!isnan(expected))
        ck_assert_msg(bound >= expected && bound <= expected * slack, "%.9g for %.9g", bound,
                      expected);
}

/* Each figure is worked out by hand; NaN leaves one out. */
static const struct {
    const char *text;
    pav_roundoff_options options;
    double absolute, relative, ulp;
} known[] = {
    {"var x, y in [1, 2] let f = x + y", {0}, 2 * U, U, 0.5},
    {"var x, y in [1, 2] let f = x + y", SINGLE, 0x1p-23, 0x1p-24, 0.5},
    {"var x, y in [1, 2] let f = x + y", ROUNDED, 4 * U, 2 * U, NAN},
    {"var x, y in [1, 2] let f = x - y", {0}, 0, 0, 0},
    {"var x, y in [1, 2] let f = x - y", ROUNDED, 2 * U, NONE, NONE},
    {"var x in [1, 9] let f = -abs(x + x)/4*2^-3", {0}, 0, 0, 0},
    {"var x in [1, 2] let f = x + 1e-30", {0}, 1e-30, NAN, NAN},
    {"var x in [1, 2] let f = x^0 + x^1 - 1 - x", {0}, 2 * U, NAN, NAN},
    {"var x in [1, 2] let f = x^5", {0}, 128 * U, 4 * U, 4},
    {"let f(x) = x/4", {0}, DBL_TRUE_MIN, NONE, 0.5},
    {"let f = 0.1 + 0.2", {0}, 4.4408920985e-17, NAN, 0.8},
    {"let f = pi", SINGLE, 8.742278e-8, NAN, NAN},
    {"let f = euler_gamma", {0}, 4.942915e-18, NAN, NAN},
    {"int n in [0, 1000] let f = n^3 + n*(n + 1)/2", ROUNDED, 0, 0, 0},
    {"int n in [0, 2^25] let f = n", {PAV_ACCURACY_FLOAT32, .round_inputs = true}, 1, NAN, 0.5},
    {"int n in (0, 4) let f = 1/n", ROUNDED, U / 4, NAN, NAN},
    /* Underflow costs the relative bound, and no other. */
    {"var x, y in [0, 1] let f = x*y", {0}, U / 2, NONE, 0.5},
    {"var x, y in [0, 1] let f = x*y", BARRING, U / 2, U, 0.5},
    {"var x in [0, 1e-44] let f = x*0.75", SINGLE, 0x1p-150, NONE, 0.5},
    {"var x in [0, 1] let f = 1 + x*x", {0}, 1.5 * U, NAN, NAN},
    {"var x in [0.5, 2] let f = (x - 1)^2", {0}, U / 2, U, 0.5},
    /* An error that reaches the result twice can cancel. */
    {"var x, y, z in (0, inf) let t = x*y let f = t/(t + z)", BARRING, NAN, 3 * U, NAN},
    {"var x, y in [1e-100, 1e100] let f = sqrt(x^2 + y^2)", {0}, NAN, 2 * U, 2},
    {"var x in (0, inf) let f = 1/(1 + x)", {0}, 1.5 * U, NAN, 2},
    {"var x in [0, 1] var y in [x, 1] let f = sqrt(y - x)", {0}, NAN, 1.5 * U, NAN},
    {"var x in [0, 1] var y in [0, x] let f = sqrt(-(y - x))", {0}, NAN, 1.5 * U, NAN},
    /* Branches that rounding cannot switch, or that meet. */
    {"var x in [0, 2] let f = if(x < 0.1, x, x*x)", {0}, 2 * U, U, 0.5},
    {"var x in [0, 2] let f = if(0.3 < x, x*x, x)", {0}, 2 * U, U, 0.5},
    {"var x, y in [0, 1] let f = if(x > y, sqrt(x - y), sqrt(y - x))", {0}, NAN, 1.5 * U, NAN},
    {"var x in [-1, 1] let f = if(x = 0, 1, x/x)", {0}, NAN, U, NAN},
    {"var x in [1, 2] let f = weighted(x - 1, 1/(x - 1))", {0}, NAN, 2 * U, NAN},
    {"var x in [1, 2] let f = max(x*x, 3)", {0}, 2 * U, 2 * U / 3, NAN},
    {"int n in [0, 3] let f = if(n > 0 and not n > 2, 1/(n*(3 - n)), 0)", {0}, 0, 0, 0},
    {"int n in [0, 2] let f = if(n = 0 or n = 2, 0, 1/(n*(2 - n)))", {0}, 0, 0, 0},
    {"int n in [0, 2] let f = if(n > 0 implies n > 1, 0, 1/(n*(2 - n)))", {0}, 0, 0, 0},
    {"int n in [0, 2] let f = if(n > 0 iff n > 1, 0, 1/(n*(2 - n)))", {0}, 0, 0, 0},
    {"var x in [1, 2] var y in [0, 1] let f = if(1 > 2, y, x/3)", {0}, U / 2, U, 0.5},
    /* The library's functions. */
    {"var x in [0, 1] let f = exp(x)", {0}, 4 * U, 2 * U, 1},
    {"var x in [1, 2] let f = sin(x)", {0}, U, NAN, 1},
    {"var x in [2, 3] let f = x^1.5", {0}, 8 * U, 2 * U, 1},
    {"var x in [1e-300, 1] let f = log1p(x)", {0}, 3 * U, 6 * U, 3},
    {"var x in [-1e300, -1] let f = asinh(x/3)", {0}, 3 * 0x1p-43, NAN, NAN},
    {"var x in [0, 1] let f = expm1(x)", {0}, 2 * U, NONE, 1},
    {"var x in [0, 1] let f = sign(x - 0.5)", ROUNDED, 1, NAN, NAN},
    {"var x in [0, 9] let f = floor(x)", {0}, 0, 0, 0},
};

TEST_EACH(bounds_are_those_worked_out_by_hand, known) {
    g_autoptr(pav_roundoff_report) report = test_roundoff(known[_i].text, known[_i].options);
    ck_assert_msg(!report->cause, "%s", report->reason);
    ck_assert_int_eq(report->outcome, PAV_ROUNDOFF_PASSED);
    assert_near(report->absolute, known[_i].absolute, 1.01);
    assert_near(report->relative, known[_i].relative, 1.01);
    assert_near(report->ulp, known[_i].ulp, 1.01);
}
END_TEST

static const struct {
    const char *text;
    pav_roundoff_options options;
    pav_roundoff_cause cause;
    const char *reason;
} unbounded[] = {
    {"var x in [0, 1] let f = 1/x", {0}, PAV_ROUNDOFF_DIVISION, "in 1/x, near x = 0"},
    {"var x in (0, 1] let f = 1/x", {0}, PAV_ROUNDOFF_OVERFLOW, "overflow"},
    {"var x in (0, 1] let f = log(x)", ROUNDED, PAV_ROUNDOFF_DOMAIN, "log(x)"},
    {"var x in [1, 2] let f = x/(0.1*3 - 0.3)", {0}, PAV_ROUNDOFF_DIVISION, "0.1*3 - 0.3"},
    {"let f = 1/(1e20 + 1 - 1e20)", {0}, PAV_ROUNDOFF_DIVISION, "division by zero"},
    {"var x, y in [0, 1e20] let f = 1 + x*x", SINGLE, PAV_ROUNDOFF_OVERFLOW, "in x*x, near x ="},
    {"var x in [0, 1] let f = x*1e39", SINGLE, PAV_ROUNDOFF_OVERFLOW, "1e39"},
    {"var x in [0, inf) let f = x", ROUNDED, PAV_ROUNDOFF_OVERFLOW, "overflow"},
    {"var x in [-3, -2] let f = log1p(x)", {0}, PAV_ROUNDOFF_DOMAIN, "log1p(x)"},
    {"var x in [0, 1] let f = atanh(x)", {0}, PAV_ROUNDOFF_OVERFLOW, "atanh(x)"},
    {"var x in [0, 1000] let f = exp(x)", {0}, PAV_ROUNDOFF_OVERFLOW, "exp(x)"},
    {"var x in [0, 1] var y in [0, 1 - x] let f = sqrt(1 - x - y)", ROUNDED, PAV_ROUNDOFF_DOMAIN,
     "sqrt(1 - x - y)"},
    {"var x in [0, 2] let f = if(x <= 0.1, 0, 1)", {0}, PAV_ROUNDOFF_BRANCH, "x <= 0.1"},
    {"var x in [0, 2] let f = if(x < 1, 0, 1)", ROUNDED, PAV_ROUNDOFF_BRANCH, "switch the branch"},
    {"var x in [0, 1] let f = weighted(x*x, 1e300)", {0}, PAV_ROUNDOFF_BRANCH, "weighted"},
    {"var x in [1, 2] let f = digamma(x)", {0}, PAV_ROUNDOFF_UNSTATED, "digamma(x)"},
    {"var x in [1, 2] let f = x/0", BARRING, PAV_ROUNDOFF_EMPTY, "no input"},
    {"var x in (1, 1 + 1e-9) let f = x", SINGLE, PAV_ROUNDOFF_EMPTY, "no input"},
};

TEST_EACH(what_has_no_bound_names_the_cause, unbounded) {
    g_autoptr(pav_roundoff_report) report =
        test_roundoff(unbounded[_i].text, unbounded[_i].options);
    ck_assert_int_eq(report->cause, unbounded[_i].cause);
    ck_assert_int_eq(report->outcome, PAV_ROUNDOFF_UNDECIDED);
    assert_contains(report->reason, unbounded[_i].reason);
    ck_assert(report->absolute == NONE && report->relative == NONE && report->ulp == NONE);
}
END_TEST

TEST(the_standard_benchmarks_are_within_1_percent_of_fptaylor_or_tighter) {
    const char *folder = test_source_path("tests/roundoff/benchmarks");
    g_auto(GStrv) lines = g_strsplit(test_read(test_format("%s/fptaylor.csv", folder)), "\n", -1);
    int count = 0;
    for (char **line = lines; **line; line++) {
        if (**line == '#')
            continue;
        g_auto(GStrv) cells = g_strsplit(*line, ",", 2);
        g_autoptr(pav_roundoff_report) report =
            test_roundoff(test_read(test_format("%s/%s.claims", folder, cells[0])),
                          (pav_roundoff_options)ROUNDED);
        double theirs = g_ascii_strtod(cells[1], NULL);
        require(report->sharp && report->absolute <= 1.01 * theirs &&
                    report->absolute > 0.7 * theirs,
                "%s: %g", *line, report->absolute);
        ck_assert(report->worst_absolute.error > report->absolute / 10);
        count++;
    }
    ck_assert_int_eq(count, 13);
}
END_TEST

TEST(terms_that_cancel_over_a_wide_range_get_a_relative_bound) {
    const double limit = 16;
    g_autoptr(pav_roundoff_report) report =
        test_roundoff("var x in [1, 1e6] let f = sqrt(x + 1) - sqrt(x)",
                      (pav_roundoff_options){.max_ulp = &limit});
    /* Two roundings of 2^-44 each, in a result of 5e-4; and at 2^19, that of x + 1. */
    assert_near(report->relative, 0x1p-43 / 5.01e-4, 2);
    assert_near(report->ulp, 0x1p20, 1.4);
    ck_assert_int_eq(report->outcome, PAV_ROUNDOFF_FAILED);
}
END_TEST

TEST(the_worst_input_gives_the_worst_error) {
    g_autoptr(pav_roundoff_report) report =
        test_roundoff("var y in [1, 2] var unused in [0, 1] var x in [y, 3] let f = x/3",
                      (pav_roundoff_options){0});
    ck_assert_str_eq(report->input_names[1], "x");
    ck_assert_ptr_null(report->input_names[2]);
    double x = report->worst_absolute.inputs[1];
    ck_assert(x >= report->worst_absolute.inputs[0]);
    ck_assert_double_eq_tol(fabs(fma(x / 3, 3, -x)) / 3, report->worst_absolute.error, U / 1000);
    ck_assert_double_eq_tol(report->worst_ulp.error, 1.0 / 3, 0.01);
}
END_TEST

TEST(a_hidden_variable_of_a_dead_branch_leaves_the_bound) {
    test_write("part.claims", "private var y in [0, 1] let g(x) = if(1 > 2, y, x/3)");
    g_autoptr(pav_roundoff_report) report = test_roundoff(
        "use \"part.claims\" var x in [1, 2] let f = g(x)", (pav_roundoff_options){0});
    assert_near(report->absolute, U / 2, 1);
}
END_TEST

TEST(the_callers_rounding_mode_changes_nothing) {
    const char *text = "var x in [1, 2] let f = x*x/3 + 0.1";
    g_autoptr(pav_roundoff_report) usual = test_roundoff(text, (pav_roundoff_options){0});
    fesetround(FE_DOWNWARD);
    g_autoptr(pav_roundoff_report) report = test_roundoff(text, (pav_roundoff_options){0});
    ck_assert_int_eq(fegetround(), FE_DOWNWARD);
    fesetround(FE_TONEAREST);
    ck_assert(report->absolute == usual->absolute && report->relative == usual->relative);
}
END_TEST

TEST(a_stated_error_replaces_the_usual_one) {
    const pav_function_error stated[] = {{"digamma", 4}, {"exp", 0.5}};
    g_autoptr(pav_roundoff_report) report =
        test_roundoff("var x in [3, 3.4] let f = digamma(x) + 0*exp(x)*exp(-x)",
                      (pav_roundoff_options){.function_errors = stated, .function_error_count = 2});
    assert_near(report->absolute, 8 * U, 1.01);
    ck_assert_uint_eq(report->function_error_count, 2);
    ck_assert_double_eq(report->function_errors[1].ulp, 0.5);
}
END_TEST

TEST(every_function_of_the_language_can_be_bounded) {
    for (size_t k = 0; pav_function_at(k); k++) {
        const pav_function *entry = pav_function_at(k);
        if (entry->values.arity == 0)
            continue;
        pav_function_error stated = {entry->name, 2};
        pav_roundoff_options options = {.round_inputs = true,
                                        .function_errors = &stated,
                                        .function_error_count = pav_tape_is_call(entry->name),
                                        .samples = 8};
        const char *before = &"2, 2, 2, "[3 * (PAV_MAX_ARITY - entry->values.arity)];
        const char *whole =
            g_str_equal(entry->name, "binomial") || g_str_equal(entry->name, "rising") ? "int"
                                                                                       : "var";
        const char *ends = *whole == 'i'                       ? "1, 2"
                           : g_str_equal(entry->name, "acosh") ? "1.6, 1.6 + 1e-14"
                                                               : "0.6, 0.6 + 1e-14";
        g_autoptr(pav_roundoff_report) report = test_roundoff(
            test_format("%s x in [%s] let f = %s(%sx)", whole, ends, entry->name, before), options);
        require(report->absolute < 1e-12, "%s: %g %s", entry->name, report->absolute,
                report->reason);
    }
}
END_TEST

#define IN_C(name)                                                                                 \
    { #name, name, name##f }
static const struct {
    const char *name;
    double (*wide)(double);
    float (*narrow)(float);
} c_library[] = {IN_C(exp),
                 IN_C(expm1),
                 IN_C(log),
                 IN_C(log2),
                 IN_C(log10),
                 IN_C(log1p),
                 IN_C(sin),
                 IN_C(cos),
                 IN_C(tan),
                 IN_C(asin),
                 IN_C(acos),
                 IN_C(atan),
                 IN_C(sinh),
                 IN_C(cosh),
                 IN_C(tanh),
                 IN_C(asinh),
                 IN_C(acosh),
                 IN_C(atanh),
                 IN_C(erf),
                 IN_C(erfc),
                 IN_C(floor),
                 IN_C(ceil),
                 {"Gamma", tgamma, tgammaf},
                 {"logGamma", lgamma, lgammaf}};

TEST_EACH(this_c_library_keeps_within_the_usual_errors, c_library) {
    pav_random random = test_random((uint64_t)_i);
    pav_library_function *function =
        pav_library_function_new(pav_function_find(c_library[_i].name), NAN);
    double allowed = pav_library_ulp(function);
    int compared = 0;
    for (int k = test_count(600); k > 0; k--) {
        double x = (float)ldexp(pav_random_unit(&random) - 0.3, k % 10 - 3);
        double right = pav_library_value(function, &x), size = ldexp(1, ilogb(right));
        if (!(fabs(right) > FLT_MIN && fabs(right) < FLT_MAX))
            continue;
        compared++;
        require(fabs(c_library[_i].wide(x) - right) <= allowed * DBL_EPSILON * size &&
                    fabs(c_library[_i].narrow((float)x) - right) <= allowed * FLT_EPSILON * size,
                "%s(%a)", c_library[_i].name, x);
    }
    ck_assert_int_gt(compared, 100);
    pav_library_function_free(function);
}
END_TEST

TEST_EACH(slopes_hold_the_chords_of_the_c_library, c_library) {
    pav_library_function *function =
        pav_library_function_new(pav_function_find(c_library[_i].name), NAN);
    double x = g_str_equal(c_library[_i].name, "acosh") ? 1.625 : 0.625, step = 0x1p-12;
    pav_band range = {x, x + step}, value, slope;
    ck_assert(pav_library_enclose(&value, &slope, function, &range, 1));
    double chord = (c_library[_i].wide(x + step) - c_library[_i].wide(x)) / step;
    ck_assert(slope.low <= chord && chord <= slope.high && pav_band_width(slope) < 0.01);
    pav_library_function_free(function);
}
END_TEST

static bool stop(G_GNUC_UNUSED void *data, G_GNUC_UNUSED double done) {
    return false;
}

TEST(the_api_refuses_and_stops) {
    const char *path = test_write("f.claims", "var x in [1, 2] let f = x/3");
    pav_roundoff_report *report = NULL;
    pav_error error;
    const double negative = -1;
    ck_assert_int_eq(pav_roundoff(&report, path, "f", &(pav_roundoff_options){.max_ulp = &negative},
                                  NULL, &error),
                     PAV_INVALID);
    ck_assert_int_eq(pav_roundoff(&report, path, "f", NULL, &(pav_control){1, stop, NULL}, &error),
                     PAV_STOPPED);
    ck_assert_ptr_null(report);
    pav_roundoff_report_free(report);
}
END_TEST
