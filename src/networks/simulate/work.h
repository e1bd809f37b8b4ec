/* A simulation in progress, cut into batches of consecutive runs. */
#ifndef PAV_NETWORKS_SIMULATE_WORK_H
#define PAV_NETWORKS_SIMULATE_WORK_H

#include <paverify/simulate.h>

#include "base/status.h"

#include <stdatomic.h>

typedef struct {
    const pav_process *process;
    const pav_simulation *plan;
    const pav_control *control;
    GPtrArray *simulators; /* of pav_chain or of pav_growth */
    uint64_t batch_size;
    uint64_t first_batch; /* of the present wave */
    GMutex callbacks;     /* held around each of the caller's, and over the next three */
    uint64_t next_first;  /* the first run of the batch whose turn it is to be handed over */
    size_t handed;        /* how many of that batch's snapshots have been */
    bool refused;         /* by `take` */
    atomic_uint_fast64_t steps_done;
    atomic_bool stopped;
    pav_status status; /* of the first failure, whose message goes to `error` */
    pav_error *error;
} pav_work;

/* Adds steps to those done, and reports them. False once the work is to stop. */
bool pav_work_report(pav_work *work, uint64_t steps);

/* Hands over the new snapshots of the batch whose turn it is, up to the first that is not made.
 * Once the batch has `ended`, those that a stop left unmade are skipped. Hold `callbacks`. */
void pav_work_hand_over(pav_work *work, const GArray *batch, bool ended);

/* Takes the runs from `first` on, counted within the plan. Gives their snapshots by run and then by
 * checkpoint; those that a stop kept it from making have no edges. */
GArray *pav_run_batch(pav_work *work, void *simulator, uint64_t first, size_t runs);

/* Adds to `counts` the edges of `graph` from index `from` on. */
void pav_count_pairs(pav_pair_count *counts, const pav_simulation *plan, const pav_graph *graph,
                     size_t from, size_t initial_edges);

#endif
