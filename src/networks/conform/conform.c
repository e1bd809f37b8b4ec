#include "networks/conform/conform.h"

#include "networks/conform/diagnosis.h"
#include "networks/graph/edge_list.h"
#include "networks/graph/steps.h"

#include <inttypes.h>

struct pav_conform {
    pav_replay replay;
    pav_conformance result;
    GArray *impossible, *deviations;
    GStringChunk *paths;
    const pav_edge_list *list; /* that holds the run being replayed, or NULL */
    size_t run_in_list;
    /* The run's multiplicities, or NULL; one of its entries, and the edges before that. */
    const uint32_t *counts;
    size_t entry, edges_before;
};

const char *pav_part_name(pav_part part) {
    static const char *const names[PAV_PARTS] = {"event_mix", "source",    "target",   "dependence",
                                                 "loops",     "group_mix", "homophily"};
    return names[part];
}

static void note_impossible(void *data, size_t edge, const char *reason) {
    pav_conform *conform = data;
    if (conform->result.impossible_steps++ >= PAV_CONFORM_LISTED)
        return;
    while (conform->counts && conform->edges_before + conform->counts[conform->entry] <= edge)
        conform->edges_before += conform->counts[conform->entry++];
    size_t entry = conform->counts ? conform->entry : edge;
    pav_impossible_step step = {.line = entry + 1, .run = conform->result.runs, .reason = reason};
    if (conform->list) {
        step.file = g_string_chunk_insert_const(conform->paths, pav_edge_list_path(conform->list));
        step.line = pav_edge_list_line(conform->list, conform->run_in_list, entry);
    }
    g_array_append_val(conform->impossible, step);
}

static pav_conform *conform_new(const pav_step_law *law, size_t initial_edges) {
    pav_conform *conform = g_new0(pav_conform, 1);
    conform->replay.law = *law;
    conform->replay.initial_edges = initial_edges ? initial_edges : law->grouped ? 2 : 1;
    conform->replay.impossible = note_impossible;
    conform->replay.data = conform;
    conform->impossible = g_array_new(FALSE, FALSE, sizeof(pav_impossible_step));
    conform->deviations = g_array_new(FALSE, FALSE, sizeof(pav_deviation));
    conform->paths = g_string_chunk_new(256);
    return conform;
}

pav_status pav_pa_conform_new(pav_conform **conform, const pav_pa_params *params,
                              size_t initial_edges, pav_error *error) {
    pav_step_law law;
    pav_status status = pav_step_law_of_pa(&law, params, error);
    *conform = status == PAV_OK ? conform_new(&law, initial_edges) : NULL;
    return status;
}

pav_status pav_dmpa_conform_new(pav_conform **conform, const pav_dmpa_params *params,
                                size_t initial_edges, pav_error *error) {
    pav_step_law law;
    pav_status status = pav_step_law_of_dmpa(&law, params, error);
    *conform = status == PAV_OK ? conform_new(&law, initial_edges) : NULL;
    return status;
}

void pav_conform_free(pav_conform *conform) {
    if (!conform)
        return;
    g_array_unref(conform->impossible);
    g_array_unref(conform->deviations);
    g_string_chunk_free(conform->paths);
    g_free(conform);
}

static pav_status add_run(pav_conform *conform, const pav_graph *given, pav_error *error) {
    size_t initial = conform->replay.initial_edges;
    g_auto(pav_steps) steps;
    PAV_TRY(pav_steps_init(&steps, given, error));
    const pav_graph *graph = &steps.graph;
    conform->counts = given->counts;
    conform->entry = conform->edges_before = 0;
    if (conform->replay.law.grouped && !graph->groups)
        return pav_fail(error, PAV_INVALID,
                        "dmpa needs the nodes' groups: columns source_group and target_group, or "
                        "--groups FILE");
    if (graph->edge_count < initial)
        return pav_fail(error, PAV_INVALID,
                        "this run ends within its initial graph, after %zu of %zu edges",
                        graph->edge_count, initial);
    PAV_TRY(pav_replay_run(&conform->replay, graph, error));
    conform->result.runs++;
    conform->result.steps += graph->edge_count - initial;
    return PAV_OK;
}

pav_status pav_conform_add_graph(pav_conform *conform, const pav_graph *graph, pav_error *error) {
    PAV_TRY(pav_graph_check(graph, error));
    conform->list = NULL;
    return add_run(conform, graph, error);
}

pav_status pav_conform_add_list(pav_conform *conform, const pav_edge_list *list,
                                const pav_control *control, pav_error *error) {
    const char *path = pav_edge_list_path(list);
    if (conform->replay.law.grouped && pav_edge_list_red_is_guessed(list))
        return pav_fail(error, PAV_INVALID, "%s: which group is red? Give --red LABEL", path);
    conform->list = list;
    size_t runs = pav_edge_list_runs(list);
    for (size_t run = 0; run < runs; run++) {
        pav_graph graph = pav_edge_list_graph(list, run);
        pav_error cause;
        conform->run_in_list = run;
        pav_status status = add_run(conform, &graph, &cause);
        if (status != PAV_OK)
            return pav_fail(error, status, "%s:%" PRIu64 ": %s", path,
                            pav_edge_list_line(list, run, 0), cause.message);
        conform->result.tied_times += pav_edge_list_ties(list, run);
        if (!pav_control_report(control, (double)(run + 1) / (double)runs))
            return pav_fail(error, PAV_STOPPED, "interrupted");
    }
    return PAV_OK;
}

/* No chance can be off by more than 1. */
pav_verdict pav_verdict_of_tests(const pav_conformance *result) {
    bool could_fail = false;
    for (pav_part part = 0; part < PAV_PARTS; part++)
        could_fail |= result->parts[part].steps && result->parts[part].detectable < 1;
    return result->deviation_count ? PAV_REJECTED : could_fail ? PAV_SUPPORTED : PAV_UNDECIDED;
}

const pav_conformance *pav_conform_result(pav_conform *conform) {
    pav_conformance *result = &conform->result;
    pav_judge_tallies(result->parts, conform->deviations, &conform->replay);
    result->impossible = (const void *)conform->impossible->data;
    result->impossible_count = conform->impossible->len;
    result->deviations = (const void *)conform->deviations->data;
    result->deviation_count = conform->deviations->len;
    result->verdict = result->impossible_steps ? PAV_REFUTED : pav_verdict_of_tests(result);
    return result;
}
