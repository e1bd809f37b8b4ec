#include "report/threshold.h"

#include <mpfr.h>

const char *const pav_norm_names[] = {
    [PAV_FROBENIUS] = "frobenius", [PAV_SPECTRAL] = "spectral", NULL};

static char *decimal_text(mpq_srcptr value, int digits) {
    if (!value || mpq_sgn(value) == 0)
        return value ? g_strdup("0") : NULL;
    MPFR_DECL_INIT(near, 4L * PAV_THRESHOLD_MAX_DIGITS);
    mpfr_set_q(near, value, MPFR_RNDN);
    char text[PAV_THRESHOLD_MAX_DIGITS + 32];
    /* Trailing zeros show how many digits were certified. */
    mpfr_snprintf(text, sizeof text, "%#.*Rg", digits, near);
    GString *tidy = g_string_new(text);
    g_string_replace(tidy, ".e", "e", 1);
    if (g_str_has_suffix(tidy->str, "."))
        g_string_truncate(tidy, tidy->len - 1);
    return g_string_free(tidy, FALSE);
}

static void append_text(GString *out, const char *low, const char *high, pav_norm norm) {
    const char *name = norm == PAV_FROBENIUS ? "Frobenius" : "spectral";
    if (!low) {
        g_string_append_printf(out,
                               "No threshold: however large delta is, the %s norm of J is not "
                               "below 1 on the whole unit square.\n",
                               name);
        return;
    }
    if (g_str_equal(low, high))
        g_string_append_printf(out, "delta* = %s\n", low);
    else
        g_string_append_printf(out, "%s <= delta* <= %s\n", low, high);
    g_string_append_printf(
        out, "For every delta > %s, the %s norm of J is below 1 on the whole unit square.\n", high,
        name);
}

void pav_report_threshold(GString *out, mpq_srcptr low, mpq_srcptr high, pav_norm norm, int digits,
                          pav_format format) {
    g_autofree char *low_text = decimal_text(low, digits);
    g_autofree char *high_text = decimal_text(high, digits);
    if (format == PAV_FORMAT_TEXT) {
        append_text(out, low_text, high_text, norm);
        return;
    }
    g_autoptr(json_t) record = json_pack("{s:s, s:s?, s:s?}", "norm", pav_norm_names[norm],
                                         "delta_star_low", low_text, "delta_star_high", high_text);
    pav_record_header(out, record, format);
    pav_record_row(out, record, format);
}
