/* A record of `solve` as rows of a table, or as a block of text. */
#include "report/solution.h"

#include <string.h>

enum { LABEL_WIDTH = 24, LEAST_COLUMN = 6, NUMBER_MARGIN = 4, LONGEST_WORD = 11 };

static bool is_by_degree(const char *key, const json_t *value) {
    return json_is_array(value) && strcmp(key, "jacobian") != 0;
}

/* Copies the members of `record`: of its fixed points just `point`, and of each law degree k. */
static void flatten(json_t *row, json_t *record, size_t point, size_t k) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (record, key, value) {
        if (strcmp(key, "fixed_points") == 0) {
            flatten(row, json_array_get(value, point), 0, k);
        } else if (is_by_degree(key, value)) {
            json_t *entry = json_array_get(value, k);
            json_object_set_new(row, "k", entry ? json_integer((json_int_t)k) : json_null());
            json_object_set(row, key, entry ? entry : json_null());
        } else {
            json_object_set_nocheck(row, key, value);
        }
    }
}

char **pav_solution_other_keys(const pav_sweep *sweep, json_t *record) {
    const GArray *columns = pav_sweep_other_columns(sweep);
    g_autoptr(json_t) taken = json_pack("{sn sn sn}", "line", "fixed_points", "k");
    flatten(taken, record, 0, 0);
    char **keys = g_new0(char *, columns->len + 1);
    for (guint i = 0; i < columns->len; i++) {
        pav_sweep_column column = g_array_index(columns, pav_sweep_column, i);
        g_autofree char *name = g_utf8_make_valid(column.name, -1);
        GString *key = g_string_new(name);
        if (json_object_get(taken, name))
            g_string_prepend(key, "table_");
        if (!*name || json_object_get(taken, key->str))
            g_string_printf(key, "column_%zu", column.index + 1);
        while (json_object_get(taken, key->str))
            g_string_append_c(key, '_');
        json_object_set_new(taken, key->str, json_null());
        keys[i] = g_string_free(key, FALSE);
    }
    return keys;
}

/* A value as one cell of text. */
static void append_plain(GString *out, json_t *value) {
    if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            append_plain(g_string_append(out, i ? ", " : "["), json_array_get(value, i));
        g_string_append_c(out, ']');
    } else if (json_is_integer(value)) {
        g_string_append_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(out, json_is_true(value) ? "yes" : "no");
    } else {
        g_string_append(out, json_is_string(value) ? json_string_value(value) : "-");
    }
}

/* Rows are streamed, so a column's width comes from its name alone. */
static size_t column_width(const char *key, size_t digits) {
    static const char *const numbers[] = {"theta_", "_eigenvalue", "alpha_", "exponent_", "mass_",
                                          "tail_",  "c1",          "c2",     "_margin"};
    size_t width = strstr(key, "stability") || strstr(key, "regime") ? LONGEST_WORD : LEAST_COLUMN;
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        width = strstr(key, numbers[i]) ? digits + NUMBER_MARGIN : width;
    return MAX(width, strlen(key));
}

static void append_text_line(GString *out, json_t *row, bool names, size_t digits) {
    const char *key = NULL;
    json_t *value = NULL;
    size_t next_column = out->len;
    json_object_foreach (row, key, value) {
        if (strcmp(key, "jacobian") == 0)
            continue;
        while (out->len < next_column)
            g_string_append_c(out, ' ');
        next_column += column_width(key, digits) + 2;
        size_t start = out->len;
        if (names)
            g_string_append(out, key);
        else
            append_plain(out, value);
        pav_blank_controls(out, start);
        next_column = MAX(next_column, out->len + 1);
    }
    g_string_append_c(out, '\n');
}

static void write_rows(GString *out, json_t *record, bool first,
                       const pav_solution_options *options) {
    size_t points = MAX(json_array_size(json_object_get(record, "fixed_points")), 1);
    for (size_t point = 0; point < points; point++)
        for (size_t k = 0; k <= options->last_degree; k++) {
            g_autoptr(json_t) row = json_object();
            flatten(row, record, point, k);
            if (options->format == PAV_FORMAT_CSV) {
                if (first)
                    pav_record_header(out, row, PAV_FORMAT_CSV);
                pav_record_row(out, row, PAV_FORMAT_CSV);
            } else {
                if (first)
                    append_text_line(out, row, true, options->digits);
                append_text_line(out, row, false, options->digits);
            }
            first = false;
            if (json_is_null(json_object_get(row, "k")))
                break;
        }
}

static void write_laws(GString *out, json_t *record, const pav_solution_options *options) {
    g_autoptr(json_t) laws = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (record, key, value)
        if (g_str_has_prefix(key, "mass_") ||
            (g_str_has_prefix(key, "tail_") && json_is_array(value)))
            json_object_set(laws, key, value);
    if (json_object_size(laws))
        write_rows(g_string_append_c(out, '\n'), laws, true, options);
}

static void write_block(GString *out, json_t *record, const pav_solution_options *options) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (record, key, value) {
        if (is_by_degree(key, value) || (json_is_null(value) && strcmp(key, "adjusted") == 0))
            continue;
        g_string_append_printf(out, "%-*s", LABEL_WIDTH, key);
        append_plain(out, value);
        g_string_append(
            out, strcmp(key, "count") == 0 ? " (proved: there is no other fixed point)\n" : "\n");
    }
    write_laws(out, record, options);
    size_t count = (size_t)json_integer_value(json_object_get(record, "count"));
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(out, "\nFixed point %zu of %zu\n", i + 1, count);
        write_block(out, json_array_get(json_object_get(record, "fixed_points"), i), options);
    }
}

void pav_solution_write(GString *out, json_t *record, bool first,
                        const pav_solution_options *options) {
    if (options->format == PAV_FORMAT_JSON) {
        pav_record_json(out, record);
    } else if (options->format == PAV_FORMAT_CSV || options->sweep) {
        write_rows(out, record, first, options);
    } else {
        write_block(out, record, options);
    }
}
