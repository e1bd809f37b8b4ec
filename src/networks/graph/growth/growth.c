#include "networks/graph/growth/growth.h"

#include "base/memory.h"
#include "networks/graph/reciprocity.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Below this, a graph is not worth asking the system about. */
enum { SMALL_BYTES = 32 << 20 };

static size_t whole_rounds(size_t steps) {
    return (steps + PAV_DRAW_LANES - 1) / PAV_DRAW_LANES * PAV_DRAW_LANES;
}

uint64_t pav_likely_nodes(const pav_process *process, uint64_t steps) {
    /* By Hoeffding's inequality, more births than this have a chance below exp(-50). */
    double births = process->birth_chance * (double)steps + 5 * sqrt((double)steps);
    return process->initial.node_count + MIN(steps, (uint64_t)births);
}

/* A graph that is not measured needs scratch space for its start alone. */
static size_t scratch_bytes(const pav_graph *initial, size_t edges, size_t nodes, bool measured) {
    return sizeof(uint32_t) *
           (measured ? pav_reciprocity_scratch(edges, nodes)
                     : pav_reciprocity_scratch(initial->edge_count, initial->node_count));
}

uint64_t pav_growth_bytes(const pav_process *process, uint64_t steps, bool measured) {
    size_t nodes = pav_likely_nodes(process, steps);
    size_t edges = process->initial.edge_count + steps;
    return sizeof(pav_growth) + edges * sizeof(pav_edge) +
           scratch_bytes(&process->initial, edges, nodes, measured) +
           (process->rules->has_groups ? edges + nodes : 0);
}

static pav_status check_size(const pav_process *process, uint64_t steps, bool measured,
                             pav_error *error) {
    if (!process->initial.edges)
        return pav_fail(error, PAV_INVALID, "a graph cannot grow from counts alone");
    if (steps > PAV_GROWTH_MAX_EDGES - MAX(process->start.edges, process->initial.node_count))
        return pav_fail(error, PAV_LIMIT, "%" PRIu64 " steps pass the limit of %d edges in a graph",
                        steps, PAV_GROWTH_MAX_EDGES);
    uint64_t needed = pav_growth_bytes(process, steps, measured);
    uint64_t available = needed < SMALL_BYTES ? needed : pav_memory_available("");
    if (needed <= available)
        return PAV_OK;
    return pav_fail(error, PAV_LIMIT,
                    "a graph of %" PRIu64 " steps needs %.0f MB of memory, and %.0f MB is free",
                    steps, (double)needed / 1e6, (double)available / 1e6);
}

/* Room for a birth at every step costs only addresses: pages that stay untouched use no memory. */
static bool allocate(pav_growth *growth, bool measured) {
    const pav_process *process = growth->process;
    size_t steps = whole_rounds(growth->max_steps);
    size_t edges = process->initial.edge_count + steps, nodes = process->initial.node_count + steps;
    growth->capacity = edges;
    growth->edges = pav_memory_try_array((edges + PAV_BLOCK) * sizeof(pav_edge));
    growth->scratch =
        pav_memory_try_array(scratch_bytes(&process->initial, edges, nodes, measured));
    if (process->rules->has_groups) {
        growth->outcomes = pav_memory_try_array(edges + nodes + 1);
        if (!growth->outcomes)
            return false;
        growth->groups = growth->outcomes + edges;
    }
    return growth->edges && growth->scratch;
}

static void set_seed(pav_growth *growth, uint64_t seed) {
    growth->seed = seed;
    for (size_t lane = 0; lane < PAV_DRAW_LANES; lane++)
        growth->node_seeds[lane] = seed = pav_random_subseed(seed, "n");
}

pav_status pav_growth_reserve(pav_growth **growth, const pav_process *process, uint64_t max_steps,
                              bool measured, pav_error *error) {
    PAV_TRY(check_size(process, max_steps, measured, error));
    g_autoptr(pav_growth) made = g_new0(pav_growth, 1);
    made->process = process;
    made->max_steps = max_steps;
    made->own = g_malloc(process->rules->own_bytes);
    if (!allocate(made, measured))
        return pav_fail(error, PAV_LIMIT,
                        "the system refuses the memory for a graph of %" PRIu64
                        " steps; see ulimit -v",
                        max_steps);
    set_seed(made, PAV_DEFAULT_SEED);
    pav_growth_restart(made, PAV_DEFAULT_SEED, 0);
    *growth = g_steal_pointer(&made);
    return PAV_OK;
}

pav_status pav_growth_new(pav_growth **growth, const pav_process *process, uint64_t max_steps,
                          pav_error *error) {
    return pav_growth_reserve(growth, process, max_steps, true, error);
}

void pav_growth_free(pav_growth *growth) {
    if (!growth)
        return;
    g_free(growth->edges);
    g_free(growth->scratch);
    g_free(growth->outcomes);
    g_free(growth->own);
    g_free(growth);
}

void pav_growth_restart(pav_growth *growth, uint64_t seed, uint64_t run) {
    const pav_graph *initial = &growth->process->initial;
    memcpy(growth->edges, initial->edges, initial->edge_count * sizeof(pav_edge));
    if (growth->groups)
        memcpy(growth->groups, initial->groups, initial->node_count);
    growth->in_order = true;
    growth->shown = initial->edge_count;
    growth->block_start = growth->grown = growth->process->start;
    if (seed != growth->seed)
        set_seed(growth, seed);
    growth->count_draws = pav_random_stream(seed, run);
    for (size_t lane = 0; lane < PAV_DRAW_LANES; lane++)
        pav_lane_store(&growth->node_draws, lane, pav_random_stream(growth->node_seeds[lane], run));
}

static pav_counts counts_within_block(const pav_growth *growth, size_t steps) {
    pav_counts counts = growth->block_start;
    pav_gain gain = growth->gained[steps];
    counts.edges += steps;
    counts.nodes[PAV_RED] += (uint64_t)pav_gain_of(gain, PAV_GAIN_RED_NODES);
    counts.nodes[PAV_BLUE] += (uint64_t)pav_gain_of(gain, PAV_GAIN_BLUE_NODES);
    counts.red_degree[PAV_IN] += (uint64_t)pav_gain_of(gain, PAV_GAIN_RED_IN);
    counts.red_degree[PAV_OUT] += (uint64_t)pav_gain_of(gain, PAV_GAIN_RED_OUT);
    return counts;
}

void pav_growth_advance_to(pav_growth *growth, uint64_t steps) {
    size_t wanted = growth->process->start.edges + MIN(steps, growth->max_steps);
    growth->shown = MAX(growth->shown, wanted);
    while (growth->grown.edges < wanted) {
        size_t length = MIN(whole_rounds(wanted - growth->grown.edges), PAV_BLOCK);
        growth->block_start = growth->grown;
        growth->process->rules->add_block(growth, length);
        growth->grown = counts_within_block(growth, length);
    }
}

pav_counts pav_growth_counts(const pav_growth *growth) {
    return counts_within_block(growth, growth->shown - growth->block_start.edges);
}

pav_graph pav_growth_graph(pav_growth *growth) {
    if (!growth->in_order)
        growth->process->rules->order_edges(growth);
    pav_counts counts = pav_growth_counts(growth);
    return (pav_graph){.edges = growth->edges,
                       .edge_count = counts.edges,
                       .node_count = counts.nodes[PAV_RED] + counts.nodes[PAV_BLUE],
                       .groups = growth->groups};
}

uint64_t pav_growth_reciprocated(pav_growth *growth) {
    pav_graph graph = pav_growth_graph(growth);
    return pav_reciprocated(&graph, growth->scratch);
}
