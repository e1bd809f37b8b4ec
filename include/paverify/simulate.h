/* Many runs of a process on several threads, measured along the way. */
#ifndef PAVERIFY_SIMULATE_H
#define PAVERIFY_SIMULATE_H

#include <paverify/process.h>

#define PAV_MAX_CHECKPOINTS 100000
#define PAV_MAX_PAIRS 100
#define PAV_NEVER UINT64_MAX

/* For a chosen pair (i, j) of nodes, in the terms of Section 3.1 of arXiv:2103.07424. */
typedef struct {
    uint64_t forward, backward; /* L_(i,j) and L_(j,i), initial edges included */
    uint64_t first_reciprocal;  /* the steps after which both were first positive, or PAV_NEVER */
} pav_pair_count;

/* One run at one checkpoint. What the plan does not ask for is zero. */
typedef struct {
    uint64_t run, steps;
    pav_counts counts;
    uint64_t reciprocated; /* over counts.edges, this is the reciprocity (3.1) */
    pav_degree_counts degrees;
    pav_pair_count *pairs;
    pav_graph graph; /* at the last checkpoint only */
} pav_snapshot;

typedef struct {
    uint64_t seed, first_run, runs;
    const uint64_t *checkpoints; /* rising numbers of steps; the last is the length of a run */
    size_t checkpoint_count;
    bool counts_only; /* DMPA's count chain, which allows none of the following */
    bool reciprocity, degrees, graph;
    const pav_edge *pairs; /* each of two different nodes, which need not be born yet */
    size_t pair_count;
    /* Gets each snapshot, in order of run and then of steps, in one thread at a time. The snapshot
     * lasts for the call. False stops the work. */
    bool (*take)(void *data, const pav_snapshot *snapshot);
    void *data;
} pav_simulation;

/* Uses fewer threads where memory is short, and gives PAV_LIMIT at once if one graph does not fit.
 * When the progress callback stops the work, every snapshot already made is still handed over.
 * Time is linear in the steps and the snapshots, however many checkpoints there are. */
PAV_API pav_status pav_simulate(const pav_process *process, const pav_simulation *plan,
                                const pav_control *control, pav_error *error);

#endif
