/* No evaluation may exceed a bound. */
#include "roundoff/trial.h"

#include "numerics/roundoff/maximise.h"
#include "numerics/roundoff/worst.h"

static pav_roundoff_options options_of(int kind) {
    return (pav_roundoff_options){.type = kind & 1 ? PAV_ACCURACY_FLOAT32 : PAV_ACCURACY_FLOAT64,
                                  .round_inputs = kind & 2,
                                  .barring_exceptions = kind & 4};
}

/* With little work, since a bound must hold wherever its search is cut short. */
static pav_roundoff_report quick_bounds(const pav_tape *tape, const pav_roundoff_options *options,
                                        pav_random *random) {
    g_auto(pav_analysis) analysis;
    pav_analysis_init(&analysis, tape, options->round_inputs, options->barring_exceptions);
    double bounds[3];
    uint64_t work = 1 << pav_random_below(random, 13);
    for (pav_error_measure measure = 0; measure < 3; measure++)
        bounds[measure] =
            pav_bound_error(&analysis, (pav_error_goal){measure, 1.001, 0, 0, 4000, work}).bound;
    return (pav_roundoff_report){.absolute = bounds[PAV_MEASURE_ABSOLUTE],
                                 .relative = pav_expm1_up(bounds[PAV_MEASURE_LOG]),
                                 .ulp = bounds[PAV_MEASURE_ULP]};
}

static pav_tape *tape_of(const pav_formulas *formulas, const pav_roundoff_options *options) {
    pav_tape *tape = NULL;
    pav_error error;
    assert_ok(pav_tape_translate(&tape, formulas, "f", options, &error), &error);
    return tape;
}

static void require_bounds(const test_errors *found, const pav_roundoff_report *bounds, int kind,
                           const char *text) {
    require(found->absolute <= bounds->absolute && found->relative <= bounds->relative &&
                found->ulp <= bounds->ulp,
            "options %d: absolute %g of %g, relative %g of %g, ULP %g of %g for\n%s", kind,
            found->absolute, bounds->absolute, found->relative, bounds->relative, found->ulp,
            bounds->ulp, text);
}

TEST_CASES(the_processor_keeps_within_the_bounds_of_random_formulas, 8) {
    pav_random random = test_random((uint64_t)_i);
    pav_roundoff_options options = options_of(_i);
    int count = test_count(150), near = 0;
    for (int k = 0; k < count; k++) {
        const char *text = test_random_definition(&random, _i & 1);
        g_autoptr(pav_formulas) formulas = test_formulas(text);
        g_autoptr(pav_tape) tape = tape_of(formulas, &options);
        pav_roundoff_report bounds = quick_bounds(tape, &options, &random);
        if (MIN(bounds.absolute, bounds.relative) == INFINITY)
            continue;
        test_errors found = test_sample_errors(formulas, &options, 60, &random);
        require_bounds(&found, &bounds, _i, text);
        near += found.absolute > bounds.absolute / 2;
    }
    /* Or the test could not see a bound that is too small. */
    ck_assert_int_gt(near, count / 10);
}
END_TEST

TEST_CASES(the_hunt_finds_nothing_above_the_bounds_of_random_formulas, 2) {
    pav_random random = test_random(100 + (uint64_t)_i);
    pav_roundoff_options options = options_of(_i);
    int count = test_count(120), near = 0;
    for (int k = 0; k < count; k++) {
        const char *text = test_random_definition(&random, _i & 1);
        g_autoptr(pav_formulas) formulas = test_formulas(text);
        g_autoptr(pav_tape) tape = tape_of(formulas, &options);
        pav_roundoff_report report = quick_bounds(tape, &options, &random);
        if (report.absolute == INFINITY)
            continue;
        options.max_ulp = k % 2 ? &report.ulp : NULL;
        pav_error error;
        assert_ok(pav_roundoff_hunt(&report, tape, formulas, "f", &options,
                                    &(pav_control){.threads = 1}, &error),
                  &error);
        require(!report.cause, "found %g, or %g ULP, for\n%s", report.worst_absolute.error,
                report.worst_ulp.error, text);
        near += report.worst_absolute.error > report.absolute / 2;
    }
    ck_assert_int_gt(near, count / 10);
}
END_TEST

static const pav_roundoff_report too_small[] = {{.absolute = 1e-17, .ulp = INFINITY},
                                                {.absolute = 1, .ulp = 0.4}};

TEST_EACH(a_bound_that_the_hunt_exceeds_is_withheld, too_small) {
    pav_roundoff_options options = {0};
    g_autoptr(pav_formulas) formulas = test_formulas("var x in [1, 2] let f = x*0.1");
    g_autoptr(pav_tape) tape = tape_of(formulas, &options);
    pav_roundoff_report report = too_small[_i];
    ck_assert_int_eq(pav_roundoff_hunt(&report, tape, formulas, "f", &options, NULL, NULL), PAV_OK);
    ck_assert_int_eq(report.cause, PAV_ROUNDOFF_WITHHELD);
    ck_assert(report.absolute == INFINITY && report.ulp == INFINITY);
    g_free(report.reason);
}
END_TEST
