/* DMPA's count chain, a run in each lane. */
#include "dmpa/simulator/step.h"

#include <stdlib.h>

G_STATIC_ASSERT(PAV_CHAIN_LANES <= PAV_MAX_LANES);

enum { CACHE_LINE = 64 };

struct pav_chain {
    _Alignas(CACHE_LINE) pav_random_lanes draws;
    pav_chain_lanes state;
    const pav_process *process;
    size_t lanes;
    uint64_t steps;
};

pav_status pav_chain_new(pav_chain **chain, const pav_process *process, pav_error *error) {
    if (!process->rules->has_groups)
        return pav_fail(error, PAV_INVALID, "only dmpa has a count chain; pa needs its graph");
    pav_chain *made = aligned_alloc(CACHE_LINE, sizeof(pav_chain));
    g_assert(made);
    made->process = process;
    pav_chain_restart(made, PAV_DEFAULT_SEED, 0, PAV_CHAIN_LANES);
    *chain = made;
    return PAV_OK;
}

void pav_chain_free(pav_chain *chain) {
    free(chain);
}

void pav_chain_restart(pav_chain *chain, uint64_t seed, uint64_t first_run, size_t runs) {
    const pav_counts *start = &chain->process->start;
    chain->lanes = MIN(runs, PAV_CHAIN_LANES);
    chain->steps = 0;
    chain->state.edges = (double)start->edges;
    for (size_t lane = 0; lane < chain->lanes; lane++) {
        pav_lane_store(&chain->draws, lane, pav_random_stream(seed, first_run + lane));
        for (int i = 0; i < 2; i++) {
            chain->state.nodes[i][lane] = (double)start->nodes[i];
            chain->state.red_degree[i][lane] = (double)start->red_degree[i];
        }
    }
}

PAV_LANE void step_lane(pav_chain *chain, const pav_dmpa_law *law, double edges, size_t lane) {
    pav_chain_lanes *state = &chain->state;
    pav_dmpa_state now = {edges, state->nodes[PAV_RED][lane], state->nodes[PAV_BLUE][lane],
                          state->red_degree[PAV_IN][lane], state->red_degree[PAV_OUT][lane]};
    pav_dmpa_outcome outcome = pav_dmpa_step(law, now, pav_lane_unit(&chain->draws, lane));
    state->nodes[PAV_RED][lane] = now.red_nodes + pav_one_if(outcome.red_birth);
    state->nodes[PAV_BLUE][lane] = now.blue_nodes + pav_one_if(outcome.blue_birth);
    state->red_degree[PAV_IN][lane] = now.red_in + pav_one_if(outcome.red_target);
    state->red_degree[PAV_OUT][lane] = now.red_out + pav_one_if(outcome.red_source);
}

PAV_VECTOR_CLONES static void step_lanes(pav_chain *chain, uint64_t steps) {
    const pav_dmpa_law law = *pav_dmpa_law_of(chain->process);
    size_t lanes = chain->lanes;
    for (uint64_t step = 0; step < steps; step++) {
        double edges = chain->state.edges++;
#pragma omp simd
        for (size_t lane = 0; lane < lanes; lane++)
            step_lane(chain, &law, edges, lane);
    }
}

void pav_chain_advance_to(pav_chain *chain, uint64_t steps) {
    steps = CLAMP(steps, chain->steps, PAV_CHAIN_MAX_STEPS);
    step_lanes(chain, steps - chain->steps);
    chain->steps = steps;
}

const pav_chain_lanes *pav_chain_state(const pav_chain *chain) {
    return &chain->state;
}

pav_counts pav_chain_counts(const pav_chain *chain, size_t lane) {
    pav_counts counts = {.edges = (uint64_t)chain->state.edges};
    for (int i = 0; i < 2; i++) {
        counts.nodes[i] = (uint64_t)chain->state.nodes[i][lane];
        counts.red_degree[i] = (uint64_t)chain->state.red_degree[i][lane];
    }
    return counts;
}
