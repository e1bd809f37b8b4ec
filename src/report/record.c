#include "report/record.h"

#include "base/rational.h"

#include <csv.h>
#include <math.h>
#include <string.h>

/* Rows of text are streamed, so their columns cannot be fitted to what comes later. */
enum { STREAMED_WIDTH = 10, TEXT_DIGITS = 6 };

json_t *pav_json_text(const char *text) {
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

json_t *pav_json_number(double value) {
    if (isfinite(value))
        return json_real(value);
    return json_string(isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
}

json_t *pav_json_count(uint64_t count) {
    return json_integer((json_int_t)count);
}

json_t *pav_json_rational(mpq_srcptr value) {
    g_autofree char *text = pav_rational_text(value);
    return json_string_nocheck(text);
}

static int append_bytes(const char *bytes, size_t size, void *out) {
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

static void append_json(GString *out, const json_t *value, size_t flags) {
    json_dump_callback(value, append_bytes, out, JSON_ENCODE_ANY | flags);
}

void pav_record_json(GString *out, const json_t *record) {
    append_json(out, record, 0);
    g_string_append_c(out, '\n');
}

static void append_value(GString *out, const json_t *value, pav_format format) {
    if (json_is_string(value))
        g_string_append(out, json_string_value(value));
    else if (json_is_null(value))
        g_string_append(out, format == PAV_FORMAT_TEXT ? "-" : "");
    else
        append_json(out, value, format == PAV_FORMAT_TEXT ? JSON_REAL_PRECISION(TEXT_DIGITS) : 0);
}

static bool looks_like_formula(const char *text) {
    if (*text == '-') {
        const char *rest = text + 1 + pav_decimal_length(text + 1);
        rest += *rest == '/' ? 1 + pav_decimal_length(rest + 1) : 0;
        return *rest && strcmp(text, "-inf") != 0;
    }
    return *text && strchr("=+@\t\r", *text);
}

/* Makes a CSV cell of what was appended from `start` on. */
static void protect_cell(GString *out, size_t start) {
    if (looks_like_formula(out->str + start))
        g_string_insert_c(out, (gssize)start, '\'');
    if (!strpbrk(out->str + start, ",\"\r\n"))
        return;
    g_autofree char *cell = g_strdup(out->str + start);
    size_t size = csv_write(NULL, 0, cell, strlen(cell));
    g_string_set_size(out, start + size);
    csv_write(out->str + start, size, cell, strlen(cell));
}

void pav_blank_controls(GString *out, size_t start) {
    for (char *at = out->str + start; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
}

static void pad_cell(GString *out, size_t start, size_t width) {
    for (size_t used = (size_t)g_utf8_strlen(out->str + start, -1); used < width; used++)
        g_string_append_c(out, ' ');
}

static void append_line(GString *out, const json_t *record, pav_format format, bool names,
                        const size_t *widths) {
    const char *name = NULL;
    json_t *value = NULL;
    size_t column = 0;
    json_object_foreach ((json_t *)record, name, value) {
        if (column)
            g_string_append(out, format == PAV_FORMAT_CSV ? "," : "  ");
        size_t start = out->len;
        if (names)
            g_string_append(out, name);
        else
            append_value(out, value, format);
        if (format == PAV_FORMAT_CSV)
            protect_cell(out, start);
        else
            pav_blank_controls(out, start);
        if (format != PAV_FORMAT_CSV && column + 1 < json_object_size(record))
            pad_cell(out, start, widths ? widths[column] : MAX(strlen(name), STREAMED_WIDTH));
        column++;
    }
    g_string_append_c(out, '\n');
}

void pav_record_header(GString *out, const json_t *record, pav_format format) {
    if (format != PAV_FORMAT_JSON)
        append_line(out, record, format, true, NULL);
}

void pav_record_row(GString *out, const json_t *record, pav_format format) {
    if (format == PAV_FORMAT_JSON)
        pav_record_json(out, record);
    else
        append_line(out, record, format, false, NULL);
}

void pav_record_alone(GString *out, const json_t *record, pav_format format) {
    pav_record_header(out, record, format);
    pav_record_row(out, record, format);
}

void pav_record_table(GString *out, const json_t *records) {
    const json_t *first = json_array_get(records, 0);
    if (!first)
        return;
    g_autofree size_t *widths = g_new0(size_t, json_object_size(first));
    g_autoptr(GString) cell = g_string_new(NULL);
    size_t row = 0;
    json_t *record = NULL, *value = NULL;
    json_array_foreach (records, row, record) {
        size_t *width = widths;
        const char *name = NULL;
        json_object_foreach (record, name, value) {
            append_value(g_string_truncate(cell, 0), value, PAV_FORMAT_TEXT);
            size_t needed = MAX(strlen(name), (size_t)g_utf8_strlen(cell->str, -1));
            *width = MAX(*width, needed);
            width++;
        }
    }
    append_line(out, first, PAV_FORMAT_TEXT, true, widths);
    json_array_foreach (records, row, record)
        append_line(out, record, PAV_FORMAT_TEXT, false, widths);
}
