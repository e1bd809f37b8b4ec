#include "base/doubles.h"

pav_double_text pav_double_shortest(double value) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    pav_double_text out;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(out.text, sizeof out.text, formats[i], value), NULL) ==
            value)
            break;
    return out;
}

pav_status pav_refuse_double(const char *name, double value, const char *cause, pav_error *error) {
    pav_double_text shown = pav_double_shortest(value);
    return pav_fail(error, PAV_INVALID, "%s = %s %s", name, shown.text, cause);
}
