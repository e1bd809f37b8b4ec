#include "report/roundoff.h"

#include "base/doubles.h"
#include "report/accuracy_baseline.h"

#include <mpfr.h>

static const char *const cause_names[] = {
    [PAV_ROUNDOFF_OVERFLOW] = "overflow", [PAV_ROUNDOFF_DIVISION] = "division by zero",
    [PAV_ROUNDOFF_DOMAIN] = "domain",     [PAV_ROUNDOFF_BRANCH] = "branch",
    [PAV_ROUNDOFF_UNSTATED] = "unstated", [PAV_ROUNDOFF_EMPTY] = "empty",
    [PAV_ROUNDOFF_WITHHELD] = "withheld"};

static const char *const outcome_names[] = {[PAV_ROUNDOFF_PASSED] = "passed",
                                            [PAV_ROUNDOFF_FAILED] = "failed",
                                            [PAV_ROUNDOFF_UNDECIDED] = "undecided"};

typedef struct {
    char text[32];
} figure;

/* A bound is rounded up and a found error down, so that each stays true. */
static figure figure_of(double value, mpfr_rnd_t direction) {
    figure f;
    MPFR_DECL_INIT(exact, 53);
    mpfr_set_d(exact, value, MPFR_RNDN);
    mpfr_snprintf(f.text, sizeof f.text, "%.7R*g", direction, exact);
    return f;
}

static json_t *bound_json(double bound) {
    return pav_json_text(bound < INFINITY ? figure_of(bound, MPFR_RNDU).text : NULL);
}

static json_t *error_json(const pav_roundoff_worst *worst) {
    return pav_json_text(isnan(worst->error) ? NULL : figure_of(worst->error, MPFR_RNDD).text);
}

static json_t *inputs_json(const pav_roundoff_worst *worst, char *const *names) {
    json_t *inputs = isnan(worst->error) ? json_null() : json_object();
    for (size_t i = 0; !isnan(worst->error) && names[i]; i++)
        json_object_set_new(inputs, names[i], pav_json_number(worst->inputs[i]));
    return inputs;
}

static json_t *record_of(const pav_roundoff_report *report, const char *name,
                         const pav_roundoff_options *options) {
    json_t *record = json_pack(
        "{s:o, s:s, s:b, s:b, s:o, s:o, s:o, s:b, s:s?, s:o, s:o, s:o, s:o, s:o, s:{}, s:s}",
        "name", pav_json_text(name), "type", pav_accuracy_type_names[options->type], "round_inputs",
        options->round_inputs, "barring_exceptions", options->barring_exceptions, "absolute",
        bound_json(report->absolute), "relative", bound_json(report->relative), "ulp",
        bound_json(report->ulp), "sharp", report->sharp, "cause", cause_names[report->cause],
        "reason", pav_json_text(report->reason), "worst_error", error_json(&report->worst_absolute),
        "worst_input", inputs_json(&report->worst_absolute, report->input_names), "worst_ulp",
        error_json(&report->worst_ulp), "worst_ulp_input",
        inputs_json(&report->worst_ulp, report->input_names), "function_ulp", "outcome",
        outcome_names[report->outcome]);
    for (size_t i = 0; i < report->function_error_count; i++) {
        const pav_function_error *stated = &report->function_errors[i];
        json_object_set_new(json_object_get(record, "function_ulp"), stated->name,
                            isnan(stated->ulp) ? json_null() : pav_json_number(stated->ulp));
    }
    return record;
}

static void append_heading(GString *out, const pav_roundoff_report *report, const char *name,
                           const pav_roundoff_options *options) {
    g_string_append_printf(
        out, "%s in %s, with %s inputs%s\n", name, pav_accuracy_type_names[options->type],
        options->round_inputs ? "rounded" : "exact",
        options->barring_exceptions ? ", barring underflow, overflow and division by zero" : "");
    for (size_t i = 0; i < report->function_error_count; i++) {
        const pav_function_error *stated = &report->function_errors[i];
        if (stated->ulp > 0)
            g_string_append_printf(out, "Assumed: %s is within %g ULP.\n", stated->name,
                                   stated->ulp);
    }
}

static void append_row(GString *out, const char *label, double bound,
                       const pav_roundoff_worst *worst, char *const *names) {
    const char *proved = "none";
    figure f = figure_of(bound, MPFR_RNDU);
    proved = bound < INFINITY ? f.text : proved;
    if (!worst || isnan(worst->error)) {
        g_string_append_printf(out, "%-9s %s\n", label, proved);
        return;
    }
    g_string_append_printf(out, "%-9s %-14s %s", label, proved,
                           figure_of(worst->error, MPFR_RNDD).text);
    for (size_t i = 0; names[i]; i++)
        g_string_append_printf(out, "%s%s = %s", i ? ", " : " at ", names[i],
                               pav_double_shortest(worst->inputs[i]).text);
    g_string_append_c(out, '\n');
}

static void append_gate(GString *out, const char *option, const double *limit, double bound,
                        const pav_roundoff_worst *worst) {
    if (!limit)
        return;
    const char *verdict = bound == INFINITY ? "Undecided: there is no bound to hold against"
                          : bound <= *limit ? "Passed: the bound is within"
                          : worst->error > *limit
                              ? "Failed: the error found is above"
                              : "Failed: the bound, but no error found, is above";
    g_string_append_printf(out, "%s %s %.7g.\n", verdict, option, *limit);
}

void pav_report_roundoff(GString *out, const pav_roundoff_report *report, const char *name,
                         const pav_roundoff_options *options, pav_format format) {
    if (format != PAV_FORMAT_TEXT) {
        g_autoptr(json_t) record = record_of(report, name, options);
        pav_record_alone(out, record, format);
        return;
    }
    append_heading(out, report, name, options);
    g_string_append_printf(out, "\n%-9s proved bound%s\n", "error",
                           isnan(report->worst_absolute.error) ? "" : "   worst found");
    append_row(out, "absolute", report->absolute, &report->worst_absolute, report->input_names);
    append_row(out, "relative", report->relative, NULL, NULL);
    append_row(out, "in ULP", report->ulp, &report->worst_ulp, report->input_names);
    if (report->reason)
        g_string_append_printf(out, "\nNo %sbound: %s.\n", report->cause ? "" : "absolute ",
                               report->reason);
    else if (!report->sharp)
        g_string_append(out, "\nThe limit on work was reached. A narrower domain may get a much "
                             "smaller bound.\n");
    if (options->max_abs || options->max_ulp)
        g_string_append_c(out, '\n');
    append_gate(out, "--max-abs", options->max_abs, report->absolute, &report->worst_absolute);
    append_gate(out, "--max-ulp", options->max_ulp, report->ulp, &report->worst_ulp);
}
