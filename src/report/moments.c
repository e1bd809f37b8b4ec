#include "report/moments.h"

#include "base/rational.h"

#include <inttypes.h>
#include <math.h>
#include <mpfr.h>

static json_t *record_of(const pav_moments_report *report) {
    const pav_pa_moment *first = report->moments;
    json_t *record = json_pack("{sIsIsI}", "steps", (json_int_t)first->steps, "i",
                               (json_int_t)first->i, "j", (json_int_t)first->j);
    for (size_t m = 0; m < report->count; m++) {
        const char *name = report->names[m];
        if (report->exact) {
            json_object_set_new(record, name, pav_json_rational(report->exact[m]));
            continue;
        }
        g_autofree char *error_name = g_strconcat(name, "_error", NULL);
        json_object_set_new(record, name, pav_json_number(report->results[m].value));
        json_object_set_new(record, error_name, pav_json_number(report->results[m].error));
    }
    json_object_set_new(record, "adjusted", pav_json_text(report->params->adjusted));
    return record;
}

/* Shows the digits down to the error's first, and widens the error by what showing them costs. */
static void append_estimate(GString *out, pav_pa_expectation result) {
    if (result.value == 0) {
        g_string_append_c(out, '0');
    } else {
        int lead = (int)floor(log10(result.value));
        int digits = MAX(lead - (int)floor(log10(result.error)) + 1, 1);
        g_string_append_printf(out, "%.*g", digits, result.value);
        result.error += 0.5 * pow(10, lead - digits + 1);
    }
    char bound[32];
    MPFR_DECL_INIT(error, 53);
    mpfr_set_d(error, result.error, MPFR_RNDU);
    mpfr_snprintf(bound, sizeof bound, "%.2RUg", error);
    g_string_append_printf(out, " +- %s", bound);
}

static void append_line(GString *out, const pav_moments_report *report, size_t m) {
    const pav_pa_moment *moment = &report->moments[m];
    uint64_t i = moment->i, j = moment->j;
    size_t start = out->len;
    if (moment->quantity == PAV_PA_IN_DEGREE)
        g_string_append_printf(out, "E D_in(%" PRIu64 ")", i);
    else if (moment->quantity == PAV_PA_OUT_DEGREE)
        g_string_append_printf(out, "E D_out(%" PRIu64 ")", j);
    else if (moment->quantity == PAV_PA_RISING)
        g_string_append_printf(
            out, "E (D_in(%" PRIu64 ") + delta_in)^(%u) (D_out(%" PRIu64 ") + delta_out)^(%u)", i,
            moment->p, j, moment->q);
    else
        g_string_append_printf(out, "E %c(%" PRIu64 ",%" PRIu64 ")",
                               moment->quantity == PAV_PA_EDGES ? 'L' : 'A', i, j);
    g_string_append_printf(out, "%*s = ", MAX(10 - (int)(out->len - start), 0), "");
    if (report->exact) {
        g_autofree char *text = pav_rational_text(report->exact[m]);
        g_string_append(out, text);
    } else {
        append_estimate(out, report->results[m]);
    }
    g_string_append_c(out, '\n');
}

void pav_report_moments(GString *out, const pav_moments_report *report, pav_format format) {
    if (format != PAV_FORMAT_TEXT) {
        g_autoptr(json_t) record = record_of(report);
        pav_record_header(out, record, format);
        pav_record_row(out, record, format);
        return;
    }
    if (report->params->adjusted)
        g_string_append_printf(out, "%s was adjusted so that alpha + beta + gamma = 1.\n",
                               report->params->adjusted);
    g_string_append_printf(out, "After n = %" PRIu64 " steps:\n", report->moments->steps);
    for (size_t m = 0; m < report->count; m++)
        append_line(out, report, m);
}
