/* Random growth of both models, a run at a time. proofs-notes/simulators.md shows that each step
 * has the papers' law, up to rounding in double precision, at a cost that depends on no parameter.
 *
 * A run is a function of the process, the seed and the run's number alone. It does not depend on
 * the processor, on the room reserved, or on how its steps are split between calls. */
#ifndef PAVERIFY_PROCESS_H
#define PAVERIFY_PROCESS_H

#include <paverify/graph.h>
#include <paverify/pa.h>

#define PAV_GROWTH_MAX_EDGES 2000000000
#define PAV_CHAIN_MAX_STEPS 1000000000000000
#define PAV_CHAIN_LANES 64

/* The state of DMPA's count chain. In a pa graph every node counts as PAV_RED. */
typedef struct {
    uint64_t edges;
    uint64_t nodes[2];      /* by pav_group */
    uint64_t red_degree[2]; /* by pav_direction; over `edges`, these are theta_in and theta_out */
} pav_counts;

/* A model with its parameters and its start. It never changes, so threads may share it. */
typedef struct pav_process pav_process;

/* Section 1.1 of arXiv:2103.07424. `initial` is copied; NULL is one node with a loop. */
PAV_API pav_status pav_pa_process_new(pav_process **process, const pav_pa_params *params,
                                      const pav_graph *initial, pav_error *error);

/* Section 2.1 of arXiv:2103.12149v1. `initial` needs groups; NULL is a red node 0 and a blue node
 * 1, each with a loop. PAV_UNDEFINED exactly where a rejection loop may never end. */
PAV_API pav_status pav_dmpa_process_new(pav_process **process, const pav_dmpa_params *params,
                                        const pav_graph *initial, pav_error *error);

/* The same from counts alone, which serve a pav_chain but no pav_growth. */
PAV_API pav_status pav_dmpa_process_from_counts(pav_process **process,
                                                const pav_dmpa_params *params,
                                                const pav_counts *start, pav_error *error);

PAV_API void pav_process_free(pav_process *process);

/* A graph that grows, and can be used for one run after another. It belongs to one thread. */
typedef struct pav_growth pav_growth;

/* Reserves room for `max_steps` steps, or gives PAV_LIMIT. Growing uses 8 bytes an edge for pa and
 * 9 for DMPA; measuring, up to 13 more. `process` must outlive the growth, which starts at
 * run 0 of PAV_DEFAULT_SEED. */
PAV_API pav_status pav_growth_new(pav_growth **growth, const pav_process *process,
                                  uint64_t max_steps, pav_error *error);
PAV_API void pav_growth_free(pav_growth *growth);

/* Goes back to the initial graph, at the start of that run. */
PAV_API void pav_growth_restart(pav_growth *growth, uint64_t seed, uint64_t run);

/* Adds edges until `steps` have been added since the start, or `max_steps`. It never goes back. */
PAV_API void pav_growth_advance_to(pav_growth *growth, uint64_t steps);

/* Constant time. */
PAV_API pav_counts pav_growth_counts(const pav_growth *growth);

/* The edges in order, initial ones first, with nodes numbered from 0 in order of birth. The view
 * lasts until the growth next advances or restarts. Constant time for pa; linear for DMPA. */
PAV_API pav_graph pav_growth_graph(pav_growth *growth);

/* pav_graph_reciprocated of that graph, in the room already reserved. Linear time. */
PAV_API uint64_t pav_growth_reciprocated(pav_growth *growth);

/* DMPA's counts without a graph, for up to PAV_CHAIN_LANES runs side by side, in constant memory.
 * They are the very counts of the pav_growth with the same seed and run. */
typedef struct pav_chain pav_chain;

/* Lane k is run first_run + k. The numbers are whole; they are doubles for vector code. */
typedef struct {
    double nodes[2][PAV_CHAIN_LANES];      /* by pav_group */
    double red_degree[2][PAV_CHAIN_LANES]; /* by pav_direction */
    double edges;
} pav_chain_lanes;

/* `process` must be of DMPA and outlive the chain, which starts with every lane in use, from run 0
 * of PAV_DEFAULT_SEED. */
PAV_API pav_status pav_chain_new(pav_chain **chain, const pav_process *process, pav_error *error);
PAV_API void pav_chain_free(pav_chain *chain);

/* Goes back to the start, with `runs` lanes in use, or PAV_CHAIN_LANES if that is less. */
PAV_API void pav_chain_restart(pav_chain *chain, uint64_t seed, uint64_t first_run, size_t runs);

/* Like pav_growth_advance_to, up to PAV_CHAIN_MAX_STEPS. Long stretches are the fastest. */
PAV_API void pav_chain_advance_to(pav_chain *chain, uint64_t steps);

/* The present state: of every lane, at an address that never changes; and of one lane. */
PAV_API const pav_chain_lanes *pav_chain_state(const pav_chain *chain);
PAV_API pav_counts pav_chain_counts(const pav_chain *chain, size_t lane);

#endif
