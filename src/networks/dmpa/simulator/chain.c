/* DMPA's count chain, a run in each lane. */
#include "networks/dmpa/simulator/walker.h"

#include <stdlib.h>

G_STATIC_ASSERT(PAV_CHAIN_LANES <= PAV_MAX_LANES);

/* From here on, and for this many steps, tables beat computing every step in vector code. */
enum { TABLE_INERTIA = 4096, TABLE_STEPS = 2 * PAV_BLOCK };

struct pav_chain {
    _Alignas(PAV_CACHE_LINE) pav_random_lanes draws;
    pav_chain_lanes state;
    const pav_process *process;
    size_t lanes;
    uint64_t steps;
};

pav_status pav_chain_new(pav_chain **chain, const pav_process *process, pav_error *error) {
    if (!process->rules->has_groups)
        return pav_fail(error, PAV_INVALID, "only dmpa has a count chain; pa needs its graph");
    pav_chain *made = aligned_alloc(PAV_CACHE_LINE, sizeof(pav_chain));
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

PAV_LANE pav_dmpa_state state_of_lane(const pav_chain_lanes *state, double edges, size_t lane) {
    return (pav_dmpa_state){edges, state->nodes[PAV_RED][lane], state->nodes[PAV_BLUE][lane],
                            state->red_degree[PAV_IN][lane], state->red_degree[PAV_OUT][lane]};
}

PAV_LANE void set_lane(pav_chain_lanes *state, size_t lane, pav_dmpa_state now) {
    state->nodes[PAV_RED][lane] = now.red_nodes;
    state->nodes[PAV_BLUE][lane] = now.blue_nodes;
    state->red_degree[PAV_IN][lane] = now.red_in;
    state->red_degree[PAV_OUT][lane] = now.red_out;
}

PAV_LANE void step_lane(pav_chain *chain, const pav_dmpa_law *law, double edges, size_t lane) {
    pav_dmpa_state now = state_of_lane(&chain->state, edges, lane);
    pav_dmpa_outcome outcome = pav_dmpa_step(law, now, pav_lane_unit(&chain->draws, lane));
    now.red_nodes += pav_one_if(outcome.red_birth);
    now.blue_nodes += pav_one_if(outcome.blue_birth);
    now.red_in += pav_one_if(outcome.red_target);
    now.red_out += pav_one_if(outcome.red_source);
    set_lane(&chain->state, lane, now);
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

/* A few lanes at a time, whose tables and draws then stay in the nearest cache. */
static void walk_lanes(pav_chain *chain, size_t first, uint64_t steps) {
    size_t count = MIN(chain->lanes - first, PAV_DRAW_LANES);
    _Alignas(PAV_CACHE_LINE) uint64_t draws[PAV_BLOCK * PAV_DRAW_LANES];
    pav_walker walkers[PAV_DRAW_LANES];
    for (size_t k = 0; k < count; k++)
        pav_walker_start(&walkers[k], pav_dmpa_law_of(chain->process),
                         state_of_lane(&chain->state, chain->state.edges, first + k));
    for (uint64_t done = 0; done < steps; done += PAV_BLOCK) {
        size_t length = MIN(steps - done, PAV_BLOCK);
        pav_lanes_fill(draws, NULL, &chain->draws, first, count, length);
        for (size_t k = 0; k < count; k++)
            pav_walker_count(&walkers[k], draws + k, length);
    }
    for (size_t k = 0; k < count; k++)
        set_lane(&chain->state, first + k, walkers[k].state);
}

/* Either way gives the same counts, so the first lane may decide for all. */
static bool tables_pay(const pav_chain *chain) {
    pav_dmpa_state first = state_of_lane(&chain->state, chain->state.edges, 0);
    return pav_dmpa_inertia(pav_dmpa_law_of(chain->process), &first) >= TABLE_INERTIA;
}

void pav_chain_advance_to(pav_chain *chain, uint64_t steps) {
    uint64_t left = CLAMP(steps, chain->steps, PAV_CHAIN_MAX_STEPS) - chain->steps;
    chain->steps += left;
    for (; left >= TABLE_STEPS && !tables_pay(chain); left -= TABLE_STEPS)
        step_lanes(chain, TABLE_STEPS);
    if (left < TABLE_STEPS) {
        step_lanes(chain, left);
        return;
    }
    for (size_t first = 0; first < chain->lanes; first += PAV_DRAW_LANES)
        walk_lanes(chain, first, left);
    chain->state.edges += (double)left;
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
