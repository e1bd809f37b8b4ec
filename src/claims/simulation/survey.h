/* The values of a formula over many runs of a process, within a budget of work. */
#ifndef PAV_CLAIMS_SIMULATION_SURVEY_H
#define PAV_CLAIMS_SIMULATION_SURVEY_H

#include "claims/simulation/program.h"

typedef struct {
    const pav_program *program;
    const pav_expr *formula; /* in the state */
    uint64_t seed;
    size_t runs; /* a multiple of PAV_MAX_LANES */
    const uint64_t *times;
    size_t time_count;
    /* Each batch of runs is looked at one step later than the last, so that no period hides. */
    bool staggered;
} pav_run_survey;

/* Fills `values` time after time, with NaN where the formula is undefined. Fails if a run does. */
pav_status pav_survey_take(double *values, const pav_run_survey *survey, pav_error *error);

/* The work of a step in one run, as a few short runs show it: see pav_runner_work. It does not
 * depend on any seed. */
double pav_step_price(const pav_program *program);

#endif
