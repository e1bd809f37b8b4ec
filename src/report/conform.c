#include "report/conform.h"

#include <inttypes.h>

enum { IMPOSSIBLE_IN_TEXT = 10 };

static const char *direction_of(const pav_deviation *deviation) {
    return deviation->too_often ? "too often" : "too rarely";
}

static json_t *part_records(const pav_conformance *result) {
    json_t *records = json_array();
    for (pav_part part = 0; part < PAV_PARTS; part++) {
        const pav_part_summary *summary = &result->parts[part];
        if (summary->steps)
            json_array_append_new(records,
                                  json_pack("{ss sI sf sf}", "part", pav_part_name(part), "steps",
                                            (json_int_t)summary->steps, "p_value", summary->p_value,
                                            "detectable", summary->detectable));
    }
    return records;
}

json_t *pav_deviation_records(const pav_deviation *deviations, size_t count) {
    json_t *records = json_array();
    for (const pav_deviation *found = deviations; count-- > 0; found++)
        json_array_append_new(
            records, json_pack("{ss ss ss sI sf sf sf}", "part", pav_part_name(found->part), "what",
                               found->what, "direction", direction_of(found), "steps",
                               (json_int_t)found->steps, "observed", found->observed, "expected",
                               found->expected, "p_value", found->p_value));
    return records;
}

static json_t *whole_record(const pav_conformance *result, const char *adjusted) {
    json_t *impossible = json_array();
    json_t *deviations = pav_deviation_records(result->deviations, result->deviation_count);
    for (size_t i = 0; i < result->impossible_count; i++) {
        const pav_impossible_step *step = &result->impossible[i];
        json_array_append_new(impossible,
                              json_pack("{so sI ss}", "file", pav_json_text(step->file), "line",
                                        (json_int_t)step->line, "reason", step->reason));
    }
    return json_pack("{ss sI sI sf ss* sI so so so sI}", "verdict",
                     pav_verdict_name(result->verdict), "runs", (json_int_t)result->runs, "steps",
                     (json_int_t)result->steps, "level", PAV_CONFORM_LEVEL, "adjusted", adjusted,
                     "impossible_steps", (json_int_t)result->impossible_steps, "impossible",
                     impossible, "deviations", deviations, "parts", part_records(result),
                     "tied_times", (json_int_t)result->tied_times);
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static void append_impossible(GString *out, const pav_conformance *result) {
    uint64_t count = result->impossible_steps;
    g_string_append_printf(out, "%" PRIu64 " impossible step%s%s:\n", count, plural(count),
                           count > IMPOSSIBLE_IN_TEXT ? ", of which these are the first" : "");
    for (size_t i = 0; i < MIN(count, IMPOSSIBLE_IN_TEXT); i++)
        g_string_append_printf(out, "%s:%" PRIu64 ": %s\n", result->impossible[i].file,
                               result->impossible[i].line, result->impossible[i].reason);
}

void pav_report_deviations(GString *out, const pav_deviation *deviations, size_t count) {
    for (const pav_deviation *found = deviations; count-- > 0; found++)
        g_string_append_printf(out,
                               "%s: %s, %s: %.0f against %.1f expected, in %" PRIu64 " steps\n",
                               pav_part_name(found->part), direction_of(found), found->what,
                               found->observed, found->expected, found->steps);
}

void pav_report_ties(GString *out, uint64_t ties) {
    if (ties)
        g_string_append_printf(
            out, "Rows with the time of the one before, kept in the file's order: %" PRIu64 "\n",
            ties);
}

static void append_text(GString *out, const pav_conformance *result, const char *adjusted) {
    g_string_append_printf(out, "%s: %" PRIu64 " step%s in %" PRIu64 " run%s\n",
                           pav_verdict_name(result->verdict), result->steps, plural(result->steps),
                           result->runs, plural(result->runs));
    if (adjusted)
        g_string_append_printf(out, "%s was adjusted to make the sum 1.\n", adjusted);
    if (!result->steps)
        g_string_append(out, "No edge follows the initial graph.\n");
    else if (result->verdict == PAV_UNDECIDED)
        g_string_append(out,
                        "The steps are too few to show a fault: no `detectable` is below 1.\n");
    pav_report_ties(out, result->tied_times);
    if (result->impossible_steps)
        append_impossible(out, result);
    pav_report_deviations(out, result->deviations, result->deviation_count);
    if (result->impossible_steps || result->deviation_count)
        g_string_append(
            out, "This assumes that the edges are in order of creation (see --time), and that "
                 "--initial covers the initial graph.\n");
    g_autoptr(json_t) parts = part_records(result);
    if (!json_array_size(parts))
        return;
    pav_record_table(g_string_append_c(out, '\n'), parts);
    g_string_append_printf(out,
                           "A part fails at a p-value of %g or less. A chance that is off by "
                           "`detectable`, on average, would have shown.\n",
                           PAV_CONFORM_LEVEL);
}

void pav_report_conformance(GString *out, const pav_conformance *result, const char *adjusted,
                            pav_format format) {
    if (format == PAV_FORMAT_TEXT) {
        append_text(out, result, adjusted);
        return;
    }
    g_autoptr(json_t) record = whole_record(result, adjusted);
    pav_record_alone(out, record, format);
}
