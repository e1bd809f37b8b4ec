#include "report/accuracy_baseline.h"

#include "report/claims/baseline_file.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { FORMAT_VERSION = 1 };
#define FORMAT_KEY "paverify_accuracy_baseline"

const char *const pav_accuracy_type_names[] = {"float64", "float32", NULL};

struct pav_accuracy_baseline {
    json_t *root;
    GPtrArray *memory;
};

void pav_accuracy_baseline_free(pav_accuracy_baseline *baseline) {
    json_decref(baseline->root);
    g_ptr_array_unref(baseline->memory);
    g_free(baseline);
}

static void *allocate(pav_accuracy_baseline *baseline, size_t count, size_t size) {
    g_ptr_array_add(baseline->memory, g_malloc0_n(count, size));
    return baseline->memory->pdata[baseline->memory->len - 1];
}

/* A JSON number, or a string such as a hex float or "inf". NaN for anything else. */
static double number_in(const json_t *value) {
    const char *text = json_string_value(value);
    char *end = NULL;
    double number = text ? g_ascii_strtod(text, &end) : json_number_value(value);
    return json_is_number(value) || (text && *text && !*end) ? number : NAN;
}

static bool unpack(pav_accuracy_record *record, pav_accuracy_baseline *baseline, json_t *stored) {
    json_t *max_ulp = NULL, *cases = NULL, *value = NULL;
    if (json_unpack(stored, "{ss so so}", "name", &record->name, "max_ulp", &max_ulp, "inputs",
                    &cases) != 0)
        return false;
    record->max_ulp = number_in(max_ulp);
    record->case_count = json_array_size(cases);
    size_t width = json_object_size(json_array_get(cases, 0)), i = 0;
    const char **names = allocate(baseline, width + 1, sizeof *names), *name = NULL;
    double *inputs = allocate(baseline, width * record->case_count, sizeof *inputs);
    json_object_foreach (json_array_get(cases, 0), name, value)
        names[i++] = name;
    bool sound = record->max_ulp >= 0 && json_is_array(cases);
    for (size_t k = 0; k < width * record->case_count; k++) {
        inputs[k] = number_in(json_object_get(json_array_get(cases, k / width), names[k % width]));
        sound &= isfinite(inputs[k]);
    }
    record->input_names = names;
    record->inputs = inputs;
    return sound;
}

pav_status pav_accuracy_baseline_read(pav_accuracy_baseline **baseline, pav_accuracy_gate *gate,
                                      const char *path, bool update, pav_error *error) {
    struct stat file;
    if (update && (stat(path, &file) != 0 || file.st_size == 0))
        return PAV_OK;
    pav_accuracy_baseline *read = *baseline = g_new(pav_accuracy_baseline, 1);
    *read = (pav_accuracy_baseline){NULL, g_ptr_array_new_with_free_func(g_free)};
    PAV_TRY(pav_baseline_json(&read->root, path, error));
    json_int_t version = json_integer_value(json_object_get(read->root, FORMAT_KEY));
    if (version > FORMAT_VERSION)
        return pav_fail(error, PAV_INVALID, "%s has format %lld, and needs a newer paverify", path,
                        (long long)version);
    json_t *list = json_object_get(read->root, "quantities");
    size_t count = json_array_size(list);
    pav_accuracy_record *records = allocate(read, count, sizeof *records);
    bool sound = version >= 1 && count > 0;
    for (size_t k = 0; k < count; k++) {
        sound = sound && unpack(&records[k], read, json_array_get(list, k));
        records[k].max_ulp = update ? INFINITY : records[k].max_ulp;
    }
    if (!sound)
        return pav_fail(error, PAV_INVALID,
                        "%s is not a baseline of accuracy: it needs " FORMAT_KEY
                        ", and quantities that each have a name, max_ulp and inputs",
                        path);
    const char *type = json_string_value(json_object_get(read->root, "type"));
    if (g_strcmp0(type, pav_accuracy_type_names[gate->type]) != 0)
        return update ? PAV_OK
                      : pav_fail(error, PAV_INVALID, "%s is not a baseline for %s; see --type",
                                 path, pav_accuracy_type_names[gate->type]);
    gate->baseline = records;
    gate->baseline_count = count;
    return PAV_OK;
}

static void add_cases(json_t *list, const pav_accuracy_cases *kept, char **names) {
    for (size_t k = 0; k < kept->count; k++) {
        g_autoptr(json_t) inputs = json_object();
        for (size_t i = 0; names[i]; i++)
            json_object_set_new(inputs, names[i], json_sprintf("%a", kept->cases[k].inputs[i]));
        bool fresh = true;
        for (size_t j = 0; j < json_array_size(list); j++)
            fresh &= !json_equal(inputs, json_array_get(list, j));
        if (fresh)
            json_array_append(list, inputs);
    }
}

void pav_accuracy_baseline_write(GString *out, const pav_accuracy_report *report,
                                 pav_accuracy_type type) {
    g_string_append_printf(out, "{\"" FORMAT_KEY "\": %d, \"type\": \"%s\", \"quantities\": [",
                           FORMAT_VERSION, pav_accuracy_type_names[type]);
    for (size_t k = 0; k < report->count; k++) {
        const pav_accuracy_quantity *quantity = &report->quantities[k];
        json_t *cases = json_array();
        add_cases(cases, &quantity->worst, quantity->input_names);
        add_cases(cases, &quantity->failed, quantity->input_names);
        g_autoptr(json_t) record = json_pack("{ss so so}", "name", quantity->name, "max_ulp",
                                             pav_json_number(quantity->max_ulp), "inputs", cases);
        pav_record_json(g_string_append(out, k ? ",\n" : "\n"), record);
        g_string_truncate(out, strlen(g_strchomp(out->str)));
    }
    g_string_append(out, "\n]}\n");
}
