#include "report/accuracy.h"

#include "base/doubles.h"

#include <float.h>
#include <inttypes.h>

static json_t *number_or_null(double value) {
    return isnan(value) ? json_null() : pav_json_number(value);
}

/* A figure for the eye: one decimal, or two digits where it is large. */
static json_t *rough(double value) {
    return isnan(value) ? json_null() : json_sprintf(value < 1e5 ? "%.1f" : "%.1e", value);
}

static json_t *decimal(double value) {
    pav_double_text shown = pav_double_shortest(value);
    return json_string(shown.text);
}

static json_t *hex(double value) {
    return json_sprintf("%a", value);
}

static const char *outcome(uint64_t failures, uint64_t undecided) {
    return failures ? "failed" : undecided ? "undecided" : "passed";
}

static json_t *case_record(const pav_accuracy_case *entry, char **input_names) {
    json_t *inputs = json_object();
    for (size_t i = 0; input_names[i]; i++)
        json_object_set_new(inputs, input_names[i], hex(entry->inputs[i]));
    return json_pack("{so so so so so so}", entry->region ? "region" : "line",
                     entry->region ? json_string(entry->region) : pav_json_count(entry->line),
                     "ulp", pav_json_number(entry->ulp), "digits", pav_json_number(entry->digits),
                     "value", hex(entry->value), "reference", hex(entry->reference), "inputs",
                     inputs);
}

static json_t *case_records(const pav_accuracy_cases *kept, char **input_names) {
    json_t *records = json_array();
    for (size_t k = 0; k < kept->count; k++)
        json_array_append_new(records, case_record(&kept->cases[k], input_names));
    return records;
}

static json_t *quantity_record(const pav_accuracy_quantity *quantity) {
    return json_pack(
        "{ss ss so so so so so so?}", "name", quantity->name, "result",
        outcome(quantity->failures, quantity->undecided), "values", pav_json_count(quantity->count),
        "failures", pav_json_count(quantity->failures), "max_ulp",
        pav_json_number(quantity->max_ulp), "rms_ulp", number_or_null(quantity->rms_ulp),
        "min_digits", pav_json_number(quantity->min_digits), "worst",
        quantity->worst.count ? case_record(quantity->worst.cases, quantity->input_names) : NULL);
}

static json_t *swept_record(const pav_accuracy_quantity *quantity) {
    json_t *regions = json_array();
    for (size_t k = 0; k < quantity->region_count; k++) {
        const pav_accuracy_region *region = &quantity->regions[k];
        json_array_append_new(regions, json_pack("{ss so so so}", "name", region->name, "max_ulp",
                                                 pav_json_number(region->max_ulp), "rms_ulp",
                                                 number_or_null(region->rms_ulp), "printed_max_ulp",
                                                 number_or_null(region->printed_max_ulp)));
    }
    json_t *record = quantity_record(quantity);
    json_object_update_new(record,
                           json_pack("{so so so}", "budget", pav_json_number(quantity->budget),
                                     "printed_max_ulp", number_or_null(quantity->printed_max_ulp),
                                     "regions", regions));
    return record;
}

static json_t *bad_region_records(const pav_accuracy_quantity *quantity) {
    json_t *records = json_array();
    for (size_t k = 0; k < quantity->bad_region_count; k++) {
        const pav_accuracy_bad_region *region = &quantity->bad_regions[k];
        json_t *inputs = json_object();
        for (size_t i = 0; quantity->input_names[i]; i++)
            if (!isnan(region->low[i]))
                json_object_set_new(inputs, quantity->input_names[i],
                                    json_pack("[ff]", region->low[i], region->high[i]));
        json_array_append_new(records,
                              json_pack("{so sf}", "inputs", inputs, "share", region->share));
    }
    return records;
}

static json_t *checked_record(const pav_accuracy_quantity *quantity) {
    json_t *record = quantity_record(quantity);
    json_object_update_new(
        record,
        json_pack("{so? so so so so}", "digits_required",
                  quantity->digits_required ? json_integer(quantity->digits_required) : NULL,
                  "excused", pav_json_count(quantity->excused), "undecided",
                  pav_json_count(quantity->undecided), "worst_lines",
                  case_records(&quantity->worst, quantity->input_names), "failed_lines",
                  case_records(&quantity->failed, quantity->input_names)));
    json_object_update_new(record, json_pack("{so so so}", "undecided_lines",
                                             case_records(&quantity->open, quantity->input_names),
                                             "max_abs", pav_json_number(quantity->max_abs),
                                             "bad_regions", bad_region_records(quantity)));
    return record;
}

/* JSON gets `whole` with the quantities added; CSV gets the quantities alone. */
static void append_records(GString *out, json_t *whole, const pav_accuracy_report *report,
                           json_t *(*describe)(const pav_accuracy_quantity *), pav_format format) {
    json_t *quantities = json_array();
    json_object_update_new(whole, json_pack("{ss ss so}", "result",
                                            outcome(report->failures, report->undecided), "rule",
                                            report->rule, "quantities", quantities));
    for (size_t k = 0; k < report->count; k++)
        json_array_append_new(quantities, describe(&report->quantities[k]));
    if (format == PAV_FORMAT_JSON) {
        pav_record_json(out, whole);
        return;
    }
    pav_record_header(out, json_array_get(quantities, 0), format);
    for (size_t k = 0; k < report->count; k++)
        pav_record_row(out, json_array_get(quantities, k), format);
}

static void append_section(GString *out, const char *title, const json_t *rows) {
    if (json_array_size(rows) == 0)
        return;
    g_string_append(out, title);
    pav_record_table(out, rows);
    g_string_append_c(out, '\n');
}

static void append_result(GString *out, const pav_accuracy_report *report) {
    g_string_append_printf(out, "Rule: %s.\n", report->rule);
    if (report->failures)
        g_string_append_printf(out, "Failed: %" PRIu64 " of the values.\n", report->failures);
    if (report->undecided)
        g_string_append_printf(
            out, "Undecided: %" PRIu64 " of the values were shown neither to pass nor to fail.\n",
            report->undecided);
    if (!report->failures && !report->undecided)
        g_string_append(out, "Passed.\n");
}

static void append_worst_input(GString *out, const pav_accuracy_quantity *quantity) {
    const pav_accuracy_case *worst = quantity->worst.cases;
    g_string_append_printf(out, "%s is %a and should be %a at\n ", quantity->name, worst->value,
                           worst->reference);
    for (size_t i = 0; quantity->input_names[i]; i++)
        g_string_append_printf(out, "%s %s=%a", i && i % 3 == 0 ? "\n " : "",
                               quantity->input_names[i], worst->inputs[i]);
    g_string_append_c(out, '\n');
}

static void append_sweep_text(GString *out, const pav_accuracy_report *report, uint64_t seed) {
    g_autoptr(json_t) by_region = json_array();
    g_autoptr(json_t) summary = json_array();
    g_autoptr(GString) worst = g_string_new("The worst inputs:\n");
    for (const pav_accuracy_quantity *q = report->quantities;
         q < report->quantities + report->count; q++) {
        for (const pav_accuracy_region *r = q->regions; r < q->regions + q->region_count; r++)
            json_array_append_new(by_region, json_pack("{ss ss so so so}", "quantity", q->name,
                                                       "region", r->name, "max", rough(r->max_ulp),
                                                       "rms", rough(r->rms_ulp), "as_printed",
                                                       rough(r->printed_max_ulp)));
        json_array_append_new(
            summary, json_pack("{ss so so so ss so ss}", "quantity", q->name, "max",
                               rough(q->max_ulp), "rms", rough(q->rms_ulp), "budget",
                               decimal(q->budget), "worst_in", q->worst.cases->region, "as_printed",
                               rough(q->printed_max_ulp), "result", outcome(q->failures, 0)));
        append_worst_input(worst, q);
    }
    append_section(out, "Error of the double kernels in ULP, by region:\n", by_region);
    g_string_append_printf(out, "%s\n", worst->str);
    append_section(out, "Error in ULP over all regions:\n", summary);
    g_string_append_printf(
        out,
        "as_printed is the maximum for (7), (8) and (55) typed in as the paper has them.\n"
        "Seed: %" PRIu64 ".\n",
        seed);
    append_result(out, report);
}

void pav_report_sweep(GString *out, const pav_accuracy_report *report, uint64_t seed,
                      pav_format format) {
    g_autoptr(json_t) whole = json_pack("{so}", "seed", pav_json_count(seed));
    if (format == PAV_FORMAT_TEXT)
        append_sweep_text(out, report, seed);
    else
        append_records(out, whole, report, swept_record, format);
}

static json_t *inputs_in_words(const pav_accuracy_case *entry, char **names) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; names[i]; i++) {
        pav_double_text shown = pav_double_shortest(entry->inputs[i]);
        g_string_append_printf(text, "%s%s=%s", i ? " " : "", names[i], shown.text);
    }
    return json_string(text->str);
}

/* A table's values are known by their lines, and a hunt's by their inputs. */
static void add_lines(json_t *rows, const pav_accuracy_quantity *quantity,
                      const pav_accuracy_cases *kept, bool hunted) {
    for (const pav_accuracy_case *c = kept->cases; c < kept->cases + kept->count; c++)
        json_array_append_new(
            rows, json_pack("{ss so* so so so so so*}", "column", quantity->name, "line",
                            hunted ? NULL : pav_json_count(c->line), "value", decimal(c->value),
                            "reference", decimal(c->reference), "ulp", rough(c->ulp), "digits",
                            rough(isnan(c->ulp) ? NAN : c->digits), "inputs",
                            hunted ? inputs_in_words(c, quantity->input_names) : NULL));
}

/* With as few digits as tell the two ends apart, from three up. */
static void append_range(GString *out, const char *name, double low, double high) {
    int digits = 3;
    while (digits < DBL_DECIMAL_DIG && high - low < MAX(-low, high) * pow(10, 2 - digits) &&
           low < high)
        digits++;
    pav_double_text only = pav_double_shortest(low);
    if (low == high)
        g_string_append_printf(out, "%s is %s", name, only.text);
    else
        g_string_append_printf(out, "%s is from %.*g to %.*g", name, digits, low, digits, high);
}

static void append_bad_regions(GString *out, const pav_accuracy_quantity *quantity) {
    for (size_t k = 0; k < quantity->bad_region_count; k++) {
        const pav_accuracy_bad_region *region = &quantity->bad_regions[k];
        const char *joint = " where ";
        g_string_append_printf(out, "%s fails", quantity->name);
        size_t bare = out->len;
        for (size_t i = 0; quantity->input_names[i]; i++)
            if (!isnan(region->low[i])) {
                append_range(g_string_append(out, joint), quantity->input_names[i], region->low[i],
                             region->high[i]);
                joint = " and ";
            }
        g_string_append_printf(out, "%s (%.3g%% of the values there).\n",
                               out->len == bare ? " throughout the domain" : "",
                               region->share < 0.1 ? 100 * region->share
                                                   : round(100 * region->share));
    }
}

static json_t *summary_row(const pav_accuracy_quantity *q) {
    return json_pack("{ss so so so so so? so ss}", "column", q->name, "values",
                     pav_json_count(q->count), "max_ulp", rough(q->max_ulp), "rms_ulp",
                     rough(q->rms_ulp), "min_digits", rough(q->min_digits), "digits_required",
                     q->digits_required ? json_integer(q->digits_required) : NULL, "failures",
                     pav_json_count(q->failures), "result", outcome(q->failures, q->undecided));
}

static void append_judged_text(GString *out, const pav_accuracy_report *report,
                               const uint64_t *seed) {
    g_autoptr(json_t) summary = json_array();
    g_autoptr(json_t) lines = json_array();
    g_autoptr(GString) regions = g_string_new(NULL);
    uint64_t excused = 0;
    for (const pav_accuracy_quantity *q = report->quantities;
         q < report->quantities + report->count; q++) {
        json_array_append_new(summary, summary_row(q));
        add_lines(lines, q,
                  report->failures    ? &q->failed
                  : report->undecided ? &q->open
                                      : &q->worst,
                  seed);
        append_bad_regions(regions, q);
        excused += q->excused;
    }
    g_autofree char *title = g_strdup_printf("The worst %s%s:\n", seed ? "inputs" : "lines",
                                             report->failures    ? " that fail"
                                             : report->undecided ? " that are undecided"
                                                                 : "");
    append_section(out, title, lines);
    append_section(out, "", summary);
    g_string_append(out, regions->str);
    for (char **note = report->notes; *note; note++)
        g_string_append_printf(out, "%s\n", *note);
    if (excused)
        g_string_append_printf(
            out,
            "%" PRIu64
            " of the values have no correct digit, but rounding explains each of them.\n",
            excused);
    if (seed)
        g_string_append_printf(out, "Seed: %" PRIu64 ".\n", *seed);
    g_string_append_printf(out, "Rounding allowed for: %s.\n", report->rounding);
    append_result(out, report);
}

void pav_report_judged(GString *out, const pav_accuracy_report *report, const uint64_t *seed,
                       pav_format format) {
    json_t *notes = json_array();
    for (char **note = report->notes; *note; note++)
        json_array_append_new(notes, pav_json_text(*note));
    g_autoptr(json_t) whole = json_pack("{ss so so*}", "rounding", report->rounding, "notes", notes,
                                        "seed", seed ? pav_json_count(*seed) : NULL);
    if (format == PAV_FORMAT_TEXT)
        append_judged_text(out, report, seed);
    else
        append_records(out, whole, report, checked_record, format);
}

void pav_report_worst_cases(GString *out, const pav_accuracy_report *report,
                            const char *command_line) {
    g_autofree char *one_line = g_strdelimit(g_strdup(command_line), "\r\n", ' ');
    g_string_append_printf(out,
                           "# The worst known inputs of each quantity, which every sweep replays.\n"
                           "# Written by: %s\n",
                           one_line);
    for (const pav_accuracy_quantity *q = report->quantities;
         q < report->quantities + report->count; q++) {
        g_autofree char *names = g_strjoinv(" ", q->input_names);
        g_string_append_printf(out, "\n# %s\n", names);
        for (const pav_accuracy_case *c = q->worst.cases;
             c < q->worst.cases + MIN(q->worst.count, 2); c++) {
            g_string_append(out, q->name);
            for (size_t i = 0; q->input_names[i]; i++)
                g_string_append_printf(out, " %a", c->inputs[i]);
            g_string_append_printf(out, " # %.1f ULP\n", c->ulp);
        }
    }
}

void pav_report_hard_case(GString *out, const char *const *names, const double *inputs, bool first,
                          pav_format format) {
    g_autoptr(json_t) record = json_object();
    for (size_t i = 0; names[i]; i++)
        json_object_set_new(record, names[i],
                            inputs[i] == floor(inputs[i]) && fabs(inputs[i]) <= 0x1p53
                                ? json_integer((json_int_t)inputs[i])
                                : json_real(inputs[i]));
    format = format == PAV_FORMAT_JSON ? format : PAV_FORMAT_CSV;
    if (first)
        pav_record_header(out, record, format);
    pav_record_row(out, record, format);
}
