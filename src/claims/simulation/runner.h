/* Runs of a process side by side, one in each lane. Run k of a seed takes one draw of stream k for
 * each step, so it does not depend on its lane or its neighbours. */
#ifndef PAV_CLAIMS_SIMULATION_RUNNER_H
#define PAV_CLAIMS_SIMULATION_RUNNER_H

#include "base/lanes.h"
#include "claims/simulation/program.h"

/* Belongs to one thread. */
typedef struct pav_runner pav_runner;

pav_runner *pav_runner_new(const pav_program *program);
void pav_runner_free(pav_runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_runner, pav_runner_free)

/* For 1 to PAV_MAX_LANES runs. */
void pav_runner_restart(pav_runner *runner, uint64_t seed, uint64_t first_run, size_t runs);
void pav_runner_advance(pav_runner *runner, uint64_t steps);

/* Variable i of that run's state is at i*PAV_MAX_LANES. */
const double *pav_runner_state(const pav_runner *runner, size_t lane);

/* NULL, or why that run could not go on. Its state then means nothing. */
const char *pav_runner_failure(const pav_runner *runner, size_t lane);

/* Of all runs so far. The unit is an addition in one lane. */
uint64_t pav_runner_work(const pav_runner *runner);

#endif
