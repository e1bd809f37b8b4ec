#include "report/measure.h"

#include "base/rational.h"

#include <inttypes.h>

static const char *const theta_names[] = {[PAV_IN] = "theta_in", [PAV_OUT] = "theta_out"};

static const char *const meanings[PAV_CONVENTIONS] = {"(3.1): duplicates and loops count",
                                                      "duplicates removed; networkx",
                                                      "loops removed; igraph",
                                                      "duplicates and loops removed",
                                                      "a loop reciprocates itself",
                                                      "the same, duplicates removed; KONECT",
                                                      "mutual pairs over joined pairs"};

static void set_count(json_t *record, const char *name, uint64_t count) {
    json_object_set_new_nocheck(record, name, pav_json_count(count));
}

static double value_of(pav_ratio ratio) {
    return (double)ratio.numerator / (double)ratio.denominator;
}

static void set_ratio(json_t *record, const char *name, pav_ratio ratio, bool exact_too) {
    json_object_set_new(record, name, ratio.denominator ? json_real(value_of(ratio)) : json_null());
    if (!exact_too)
        return;
    pav_scoped(mpq) exact;
    mpq_init(exact);
    mpq_set_ui(exact, ratio.numerator, MAX(ratio.denominator, 1));
    mpq_canonicalize(exact);
    g_autofree char *exact_name = g_strconcat(name, "_exact", NULL);
    json_object_set_new(record, exact_name,
                        ratio.denominator ? pav_json_rational(exact) : json_null());
}

/* The name is a number where it can be. */
json_t *pav_run_record(const char *run) {
    guint64 number = 0;
    if (!run)
        return json_object();
    bool whole = g_ascii_string_to_unsigned(run, 10, 0, UINT32_MAX, &number, NULL) &&
                 (run[0] != '0' || !run[1]);
    return json_pack("{so}", "run", whole ? pav_json_count(number) : pav_json_text(run));
}

static json_t *summary_record(const char *run, const pav_measures *measures, bool whole) {
    json_t *record = pav_run_record(run);
    set_count(record, "nodes", measures->nodes);
    set_count(record, "edges", measures->edges);
    set_count(record, "loops", measures->loops);
    set_count(record, "distinct_edges", measures->distinct_edges);
    for (pav_convention i = 0; i < (whole ? PAV_CONVENTIONS : PAV_RECIPROCITY_COLLAPSED + 1); i++)
        set_ratio(record, pav_convention_name(i), measures->reciprocity[i], whole);
    if (measures->has_groups) {
        set_count(record, "red_nodes", measures->group_nodes[PAV_RED]);
        set_count(record, "blue_nodes", measures->group_nodes[PAV_BLUE]);
        for (int direction = 0; direction < 2; direction++)
            set_ratio(record, theta_names[direction], measures->theta[direction], whole);
    }
    return record;
}

static json_t *degree_records(const char *run, const pav_measures *measures) {
    static const char *const names[2][3] = {{"in_red", "in_blue", "in"},
                                            {"out_red", "out_blue", "out"}};
    json_t *records = json_array();
    for (size_t i = 0; i < measures->degrees.count; i++) {
        const pav_degree_count *row = &measures->degrees.items[i];
        json_t *record = pav_run_record(run);
        set_count(record, "degree", row->degree);
        for (int side = 0; side < 2; side++)
            set_count(record, names[side][2], row->nodes[side][0] + row->nodes[side][1]);
        for (int cell = 0; measures->has_groups && cell < 4; cell++)
            set_count(record, names[cell / 2][cell % 2], row->nodes[cell / 2][cell % 2]);
        json_array_append_new(records, record);
    }
    return records;
}

static json_t *ceiling_records(const char *run, const pav_measures *measures) {
    static const char *const names[] = {"top_in_red", "top_in_blue", "top_out_red", "top_out_blue"};
    json_t *records = json_array();
    for (size_t i = 0; i < measures->ceiling_count; i++) {
        const pav_ceiling_ratio *row = &measures->ceiling[i];
        json_t *record = pav_run_record(run);
        set_count(record, "k", row->k);
        json_object_set_new(record, "ratio", json_real(row->ratio));
        for (int cell = 0; cell < 4; cell++)
            set_count(record, names[cell], row->top[cell / 2][cell % 2]);
        json_array_append_new(records, record);
    }
    return records;
}

static json_t *sentences(const char *const *texts) {
    json_t *list = json_array();
    for (; *texts; texts++)
        json_array_append_new(list, pav_json_text(*texts));
    return list;
}

void pav_record_remarks(json_t *record, const pav_edge_list *list) {
    json_object_set_new(record, "notes", sentences(pav_edge_list_notes(list)));
    json_object_set_new(record, "warnings", sentences(pav_edge_list_warnings(list)));
}

static void append_json(GString *out, const pav_edge_list *list, const char *run,
                        const pav_measures *measures) {
    g_autoptr(json_t) record = summary_record(run, measures, true);
    json_object_set_new(record, "degrees", degree_records(NULL, measures));
    if (measures->has_groups)
        json_object_set_new(record, "glass_ceiling_ratio", ceiling_records(NULL, measures));
    pav_record_remarks(record, list);
    pav_record_json(out, record);
}

static void append_ratio(GString *out, const char *name, pav_ratio ratio, const char *meaning) {
    g_autofree char *counts =
        g_strdup_printf("%" PRIu64 "/%" PRIu64, ratio.numerator, ratio.denominator);
    char value[G_ASCII_DTOSTR_BUF_SIZE] = "-";
    if (ratio.denominator)
        g_ascii_formatd(value, sizeof value, "%.6f", value_of(ratio));
    g_string_append_printf(out, "%-36s %-8s  %-13s  %s\n", name, value, counts, meaning);
}

static void append_first_rows(GString *out, json_t *records, const char *title) {
    enum { SHOWN = 8 };
    while (json_array_size(records) > SHOWN)
        json_array_remove(records, json_array_size(records) - 1);
    if (json_array_size(records))
        g_string_append_printf(out, "\n%s\n", title);
    pav_record_table(out, records);
    json_decref(records);
}

static void append_text(GString *out, const pav_measures *measures) {
    g_string_append_printf(out, "nodes %" PRIu64, measures->nodes);
    if (measures->has_groups)
        g_string_append_printf(out, " (red %" PRIu64 ", blue %" PRIu64 ")",
                               measures->group_nodes[PAV_RED], measures->group_nodes[PAV_BLUE]);
    g_string_append_printf(out, ", edges %" PRIu64 " (distinct %" PRIu64 "), loops %" PRIu64 "\n\n",
                           measures->edges, measures->distinct_edges, measures->loops);
    for (pav_convention i = 0; i < PAV_CONVENTIONS; i++)
        append_ratio(out, pav_convention_name(i), measures->reciprocity[i], meanings[i]);
    for (int direction = 0; measures->has_groups && direction < 2; direction++)
        append_ratio(out, theta_names[direction], measures->theta[direction],
                     direction == PAV_IN ? "red's share of in-degree"
                                         : "red's share of out-degree");
    append_first_rows(out, degree_records(NULL, measures),
                      "Nodes by degree, the first rows (--degrees gives all):");
    append_first_rows(out, ceiling_records(NULL, measures),
                      "Glass-ceiling ratio (15), the first rows (--ceiling gives all):");
}

void pav_report_measures(GString *out, pav_measure_report *report, size_t run,
                         const pav_measures *measures) {
    const char *name = pav_edge_list_run_name(report->list, run);
    bool text = report->format == PAV_FORMAT_TEXT;
    if (report->format == PAV_FORMAT_JSON) {
        append_json(out, report->list, name, measures);
        return;
    }
    if (text && !name && report->view == PAV_SHOW_SUMMARY) {
        append_text(out, measures);
        return;
    }
    g_autoptr(json_t) records = report->view == PAV_SHOW_DEGREES ? degree_records(name, measures)
                                : report->view == PAV_SHOW_CEILING
                                    ? ceiling_records(name, measures)
                                    : json_pack("[o]", summary_record(name, measures, !text));
    size_t index = 0;
    json_t *record = NULL;
    json_array_foreach (records, index, record) {
        if (!report->has_header)
            pav_record_header(out, record, report->format);
        report->has_header = true;
        pav_record_row(out, record, report->format);
    }
}
