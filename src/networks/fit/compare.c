/* The network against its fitted model: simulated runs, and the tests of `conform`. */
#include <paverify/fit.h>
#include <paverify/simulate.h>

#include "networks/conform/conform.h"
#include "networks/graph/growth/cleanup.h"
#include "networks/graph/reciprocity.h"
#include "networks/graph/steps.h"
#include "networks/pa/params.h"

#include <math.h>

/* A further run falls within the range of 39 with a chance of 95%, and of 199 with 99%. */
enum { FEWEST_RUNS = 39, MOST_RUNS = 199, EDGES_OF_ALL_RUNS = 40000000 };
enum { SIZES_IN_A_DECADE = 6, SMALLEST_SIZE = 10 };

static pav_status test_steps(pav_fit_comparison *comparison, const pav_pa_params *params,
                             const pav_graph *graph, size_t initial, pav_error *error) {
    g_autoptr(pav_conform) conform = NULL;
    PAV_TRY(pav_pa_conform_new(&conform, params, initial, error));
    PAV_TRY(pav_conform_add_graph(conform, graph, error));
    const pav_conformance *result = pav_conform_result(conform);
    comparison->verdict = pav_verdict_of_tests(result);
    for (size_t i = 0; i < result->deviation_count; i++)
        comparison->deviations[comparison->deviation_count++] = result->deviations[i];
    return PAV_OK;
}

/* The last size is the whole graph; without `curves`, it is the only one. */
static pav_status observe(pav_fit_comparison *comparison, const pav_graph *graph, size_t initial,
                          bool curves, pav_error *error) {
    pav_counts sizes[PAV_FIT_MAX_SIZES];
    uint64_t reciprocated[PAV_FIT_MAX_SIZES];
    double whole = (double)graph->edge_count;
    double decades = curves ? log10(whole / (double)MAX(initial, SMALLEST_SIZE)) : 0;
    size_t count = 1 + (size_t)(fmax(decades, 0) * SIZES_IN_A_DECADE);
    for (size_t i = 0; i < count; i++)
        sizes[i].edges =
            (uint64_t)round(whole / pow(10, (double)(count - 1 - i) / SIZES_IN_A_DECADE));
    g_autofree uint32_t *scratch = pav_graph_zeros(
        pav_reciprocity_scratch(graph->edge_count, graph->node_count), sizeof *scratch);
    PAV_TRY(pav_graph_memory(scratch, error));
    pav_reciprocated_so_far(reciprocated, sizes, count, graph, scratch);
    for (size_t i = 0; i < count; i++)
        comparison->sizes[i] = (pav_fit_reciprocity){
            sizes[i].edges, (double)reciprocated[i] / (double)sizes[i].edges, {0, INFINITY, 0}};
    comparison->size_count = count;
    return curves ? pav_graph_degree_counts(&comparison->degrees, graph, error) : PAV_OK;
}

static bool take_snapshot(void *data, const pav_snapshot *snapshot) {
    pav_fit_comparison *comparison = data;
    pav_fit_reciprocity *size = comparison->sizes;
    while (size->edges < snapshot->counts.edges)
        size++;
    double reciprocity = (double)snapshot->reciprocated / (double)size->edges;
    pav_estimate *runs = &size->simulated;
    *runs = (pav_estimate){runs->value + (reciprocity - runs->value) / (double)(snapshot->run + 1),
                           fmin(runs->low, reciprocity), fmax(runs->high, reciprocity)};
    const pav_degree_counts *degrees = &snapshot->degrees;
    if (degrees->count && size + 1 == comparison->sizes + comparison->size_count)
        comparison->run_degrees[snapshot->run] = (pav_degree_counts){
            g_memdup2(degrees->items, degrees->count * sizeof *degrees->items), degrees->count};
    return true;
}

static pav_status simulate(pav_fit_comparison *comparison, const pav_pa_params *params,
                           const pav_graph *initial, const pav_fit_options *options,
                           const pav_control *control, pav_error *error) {
    g_autoptr(pav_process) process = NULL;
    PAV_TRY(pav_pa_process_new(&process, params, initial, error));
    uint64_t checkpoints[PAV_FIT_MAX_SIZES];
    for (size_t i = 0; i < comparison->size_count; i++)
        checkpoints[i] = comparison->sizes[i].edges - initial->edge_count;
    pav_simulation plan = {.seed = options->seed,
                           .checkpoints = checkpoints,
                           .checkpoint_count = comparison->size_count,
                           .reciprocity = true,
                           .take = take_snapshot,
                           .data = comparison};
    /* Only the first runs need their degrees. */
    for (plan.degrees = options->curves; plan.first_run < comparison->runs; plan.degrees = false) {
        plan.runs =
            MIN(comparison->runs - plan.first_run, plan.degrees ? PAV_FIT_SHOWN_RUNS : UINT64_MAX);
        PAV_TRY(pav_simulate(process, &plan, control, error));
        plan.first_run += plan.runs;
    }
    return PAV_OK;
}

pav_status pav_pa_fit_compare(pav_fit_comparison *comparison, const pav_pa_fit *fit,
                              const pav_graph *graph, const pav_fit_options *options,
                              const pav_control *control, pav_error *error) {
    *comparison = (pav_fit_comparison){0};
    static const pav_fit_options defaults = {.seed = PAV_DEFAULT_SEED};
    options = options ? options : &defaults;
    if (options->runs > PAV_FIT_MAX_RUNS)
        return pav_fail(error, PAV_LIMIT, "a fit is compared with at most %d runs",
                        PAV_FIT_MAX_RUNS);
    PAV_TRY(pav_graph_check(graph, error));
    g_auto(pav_steps) steps;
    PAV_TRY(pav_steps_init(&steps, graph, error));
    if (steps.graph.edge_count != fit->edges)
        return pav_fail(error, PAV_INVALID, "this is not the graph that was fitted");
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    PAV_TRY(pav_pa_fit_params(&params, fit, error));
    comparison->runs = options->runs
                           ? options->runs
                           : CLAMP(EDGES_OF_ALL_RUNS / fit->edges, FEWEST_RUNS, MOST_RUNS);
    pav_graph initial = {.edges = steps.graph.edges,
                         .edge_count = fit->initial_edges,
                         .node_count = pav_nodes_born(&steps.graph, fit->initial_edges)};
    PAV_TRY(test_steps(comparison, &params, &steps.graph, initial.edge_count, error));
    PAV_TRY(observe(comparison, &steps.graph, initial.edge_count, options->curves, error));
    PAV_TRY(simulate(comparison, &params, &initial, options, control, error));
    pav_fit_reciprocity whole = comparison->reciprocity =
        comparison->sizes[comparison->size_count - 1];
    comparison->side = whole.observed > whole.simulated.high  ? PAV_SIDE_ABOVE
                       : whole.observed < whole.simulated.low ? PAV_SIDE_BELOW
                                                              : PAV_SIDE_OPEN;
    return PAV_OK;
}

void pav_fit_comparison_clear(pav_fit_comparison *comparison) {
    pav_degree_counts_clear(&comparison->degrees);
    for (size_t i = 0; i < PAV_FIT_SHOWN_RUNS; i++)
        pav_degree_counts_clear(&comparison->run_degrees[i]);
}
