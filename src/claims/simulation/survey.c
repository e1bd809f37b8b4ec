#include "claims/simulation/survey.h"

#include "claims/simulation/exact.h"
#include "claims/simulation/runner.h"

enum { TRIAL_RUNS = 8, TRIAL_STEPS = 64 };

pav_status pav_survey_take(double *values, const pav_run_survey *survey, pav_error *error) {
    const pav_chain_instance *instance = &survey->program->instance;
    g_autoptr(pav_runner) runner = pav_runner_new(survey->program);
    g_autoptr(pav_exact_run) formula =
        pav_exact_new(survey->formula, instance->state, instance->state_count);
    for (size_t first = 0; first < survey->runs; first += PAV_MAX_LANES) {
        pav_runner_restart(runner, survey->seed, first, PAV_MAX_LANES);
        pav_runner_advance(runner, survey->staggered ? first / PAV_MAX_LANES : 0);
        for (size_t k = 0; k < survey->time_count; k++) {
            pav_runner_advance(runner, survey->times[k] - (k ? survey->times[k - 1] : 0));
            for (size_t lane = 0; lane < PAV_MAX_LANES; lane++) {
                const char *failure = pav_runner_failure(runner, lane);
                if (failure)
                    return pav_fail(error, PAV_LIMIT, "in a run of %s, %s", instance->name,
                                    failure);
                values[k * survey->runs + first + lane] =
                    pav_exact_at(formula, pav_runner_state(runner, lane), PAV_MAX_LANES);
            }
        }
    }
    return PAV_OK;
}

double pav_step_price(const pav_program *program) {
    g_autoptr(pav_runner) runner = pav_runner_new(program);
    pav_runner_restart(runner, 0, 0, TRIAL_RUNS);
    pav_runner_advance(runner, TRIAL_STEPS);
    return (double)pav_runner_work(runner) / (TRIAL_RUNS * TRIAL_STEPS);
}
