/* Both directions of the default rule, and the enclosures behind it, on random formulas. */
#include "base/arith/arb_arith.h"
#include "base/arith/interval.h"
#include "numerics/accuracy/exclude.h"
#include "numerics/accuracy/tally.h"
#include "support/formulas.h"

enum { ROWS = 8 };

static const char *random_formula(pav_random *random) {
    static const char *const outer[] = {"%s + %s",
                                        "(%s)/(%s)",
                                        "sin(%s)*(%s)",
                                        "logGamma(%s) - (%s)",
                                        "floor(%s) + %s",
                                        "erfc(%s) + atan(%s)",
                                        "if(%s < 1, x, %s)",
                                        "tanh(%s) + cos(%s)",
                                        "abs(%s)^(%s)",
                                        "Gamma(%s) + pi*(%s)",
                                        "min(%s, 1) - max(%s, 0)",
                                        "(%s)^-3 + sqrt(%s)",
                                        "log(exp(40*(%s)) + Gamma(9 + %s)^3)",
                                        "acos((%s)/9) + digamma(%s)",
                                        "upperGamma((%s)/9, abs(%s))"};
    g_auto(GStrv) parts = g_strsplit(outer[pav_random_below(random, G_N_ELEMENTS(outer))], "%s", 3);
    const char *first = test_random_formula(random, 2, false);
    return test_format("%s%s%s%s%s", parts[0], first, parts[1],
                       test_random_formula(random, 2, false), parts[2]);
}

static double random_input(pav_random *random) {
    return ldexp(pav_random_unit(random) - 0.3, (int)pav_random_below(random, 7) - 3);
}

static arb_srcptr value_at(pav_evaluator *exact, const double *point, const double *offsets) {
    for (size_t i = 0; i < 2; i++)
        pav_arf_set_sum(arb_midref((arb_ptr)pav_evaluator_input(exact, i)), point[i], offsets[i]);
    return pav_evaluator_run(exact) == PAV_DEFINED ? pav_evaluator_root(exact, 0)->value : NULL;
}

typedef struct {
    const char *format;
    double relative, absolute; /* twice what it can lose */
    double rounded_to;         /* the inverse of a place that is rounded to first, or 0 */
} style;

/* A short table that was rounded to five places may look like one of five digits. */
static const style styles[] = {
    {"%.17g", 3e-16, 0, 0}, {"%.15g", 2e-14, 0, 0},     {"%.9e", 2e-9, 0, 0},
    {"%.6g", 2e-5, 0, 0},   {"%.4g", 2e-3, 0, 0},       {"%.6f", 0, 1e-6, 0},
    {"%.3f", 0, 1e-3, 0},   {"%.15g", 1e-4, 1e-5, 1e5}, {"%a", 3e-16, 0, 0}};

static void print_row(GString *table, const style *how, const double numbers[3]) {
    for (int k = 0; k < 3; k++) {
        char text[400];
        double x = how->rounded_to > 0 ? round(numbers[k] * how->rounded_to) / how->rounded_to
                                       : numbers[k];
        g_string_append_printf(table, "%s%c", g_ascii_formatd(text, sizeof text, how->format, x),
                               k < 2 ? ',' : '\n');
    }
}

/* A value just beyond all that MPFI's intervals allow within twice the rounding, or NaN. */
static double wrong_value(pav_evaluator *intervals, const double *point, const style *how,
                          bool above) {
    for (size_t i = 0; i < 2; i++) {
        double radius = 1.5 * (how->relative * fabs(point[i]) + how->absolute);
        mpfi_interv_d(pav_evaluator_input(intervals, i), point[i] - radius, point[i] + radius);
    }
    if (pav_evaluator_run(intervals) != PAV_DEFINED)
        return NAN;
    mpfi_srcptr range = pav_evaluator_root(intervals, 0)->value;
    double end = above ? mpfr_get_d(&range->right, MPFR_RNDU) : mpfr_get_d(&range->left, MPFR_RNDD);
    double margin = (2 * how->relative + 2e-8) * fabs(end) + 2 * how->absolute + 1e-300;
    return fabs(end) < 1e6 ? end + (above ? margin : -margin) : NAN;
}

static pav_accuracy_quantity judge(const char *model, const GString *table) {
    g_autoptr(pav_accuracy_report) report = NULL;
    pav_error error;
    assert_ok(pav_accuracy_check(&report, test_write("m.claims", model),
                                 test_write("t.csv", table->str), NULL,
                                 &(pav_control){.threads = 1}, &error),
              &error);
    return *report->quantities;
}

TEST_EACH(no_right_value_fails_and_no_wrong_one_passes, styles) {
    pav_random random = test_random((uint64_t)_i);
    uint64_t values = 0, undecided = 0;
    for (int trial = 0; trial < test_count(25); trial++) {
        const char *model = test_format(TEST_XY "let f = x/7 + (%s)", random_formula(&random));
        g_autoptr(pav_formulas) formulas = test_formulas(model);
        const pav_expr *f = pav_formulas_find(formulas, "f");
        g_autoptr(pav_evaluator) exact = test_evaluator(pav_arith_arb(256), formulas, f);
        g_autoptr(pav_evaluator) intervals = test_evaluator(pav_arith_interval(128), formulas, f);
        g_autoptr(GString) right = g_string_new("x,y,f\n");
        g_autoptr(GString) wrong = g_string_new("x,y,f\n");
        int rows = 0;
        for (int attempt = 0; attempt < 4 * ROWS && rows < ROWS; attempt++) {
            double row[3] = {random_input(&random), random_input(&random)};
            arb_srcptr value = value_at(exact, row, (double[2]){0});
            row[2] = wrong_value(intervals, row, &styles[_i], attempt % 2);
            if (!value || arb_rel_accuracy_bits(value) < 60 || isnan(row[2]))
                continue;
            print_row(wrong, &styles[_i], row);
            row[2] = arf_get_d(arb_midref(value), ARF_RND_NEAR);
            print_row(right, &styles[_i], row);
            rows++;
        }
        if (rows < ROWS)
            continue;
        pav_accuracy_quantity of_right = judge(model, right), of_wrong = judge(model, wrong);
        require(of_right.failures == 0, "%s\n%s", model, right->str);
        require(of_wrong.failures + of_wrong.undecided == ROWS, "%s\n%s", model, wrong->str);
        values += ROWS;
        undecided += of_right.undecided + of_wrong.undecided;
    }
    ck_assert_uint_gt(values, (uint64_t)test_count(60));
    ck_assert_uint_le(undecided, values / 20);
}
END_TEST

static bool holds(const pav_extent *extent, arb_srcptr value) {
    double near = arf_get_d(arb_midref(value), ARF_RND_NEAR);
    bool sharp = arb_rel_accuracy_bits(value) > 100;
    double tolerance = fabs(near) / 8;
    bool inside = near >= extent->low && near <= extent->high && fabs(near) >= extent->least;
    for (int side = -1; side <= 1 && fabs(near) < 1e300; side += 2)
        inside &= !pav_extent_excludes(
            extent, &(pav_target){near + side * 0.99 * tolerance, tolerance, DBL_MAX});
    return !sharp || inside;
}

/* Each method alone, on boxes that are wide enough to meet poles, kinks and ends of domains. */
TEST_CASES(every_method_encloses_the_values_in_a_box, PAV_BY_TAYLOR + 3) {
    pav_random random = test_random(20 + (uint64_t)_i);
    int bounded = 0, trials = test_count(400);
    for (int trial = 0; trial < trials; trial++) {
        const char *text = test_format(TEST_XY "let f = %s", random_formula(&random));
        g_autoptr(pav_formulas) formulas = test_formulas(text);
        const pav_expr *f = pav_formulas_find(formulas, "f");
        const pav_expr *inputs[] = {pav_formulas_find(formulas, "x"),
                                    pav_formulas_find(formulas, "y")};
        const pav_model model = {
            .inputs = inputs, .input_count = 2, .outputs = &f, .output_count = 1};
        double centre[2], radii[2];
        for (size_t i = 0; i < 2; i++) {
            centre[i] = trial % 3 ? random_input(&random) : (double)pav_random_below(&random, 3);
            radii[i] =
                ldexp((double)pav_random_below(&random, 4), -(int)pav_random_below(&random, 16));
        }
        pav_input_box box;
        pav_input_box_set(&box, &model, centre, radii);
        pav_extent extent = {-INFINITY, INFINITY, 0, false, false};
        g_autoptr(pav_spread) spread = pav_spread_new(&model);
        pav_spread_narrow(&extent, spread, &box, _i, 0);
        bounded += isfinite(extent.high - extent.low);
        g_autoptr(pav_evaluator) exact = test_evaluator(pav_arith_arb(256), formulas, f);
        for (int k = 0; k < 25; k++) {
            arb_srcptr value = value_at(
                exact, centre,
                (double[]){radii[0] * (k % 5 - 2) / 2, radii[1] * ((k - k % 5) / 5.0 - 2) / 2});
            bool unknown = pav_evaluator_root(exact, 0)->outcome == PAV_UNABLE;
            require(value ? holds(&extent, value) : unknown || !extent.total,
                    "%s at %a +- %a, %a +- %a", text, centre[0], radii[0], centre[1], radii[1]);
        }
    }
    ck_assert_int_gt(bounded, trials / 10);
}
END_TEST
