#include "experiments/pa/runs.h"

#include "networks/graph/growth/cleanup.h"

/* Larger graphs are grown one at a time, since other claims may be running beside this one. */
enum { MOST_RUNS = 10000000, MOST_STEPS_IN_PARALLEL = 20000000 };

pav_status pav_pa_runs_read(pav_pa_runs *runs, const pav_call *call, pav_error *error) {
    pav_pa_params_init(&runs->params);
    runs->steps = 10000;
    runs->plan = (pav_simulation){
        .seed = call->seed, .runs = 200, .checkpoints = &runs->steps, .checkpoint_count = 1};
    PAV_TRY(pav_call_pa(&runs->params, call, error));
    PAV_TRY(pav_call_count(&runs->steps, call, "steps", 2, PAV_GROWTH_MAX_EDGES - 1, error));
    return pav_call_count(&runs->plan.runs, call, "runs", 2, MOST_RUNS, error);
}

void pav_pa_runs_clear(pav_pa_runs *runs) {
    pav_pa_params_clear(&runs->params);
}

pav_status pav_pa_runs_simulate(const pav_pa_runs *runs, const pav_call *call, pav_error *error) {
    g_autoptr(pav_process) process = NULL;
    PAV_TRY(pav_pa_process_new(&process, &runs->params, NULL, error));
    pav_control control = call->control;
    control.threads = runs->steps > MOST_STEPS_IN_PARALLEL ? 1 : control.threads;
    return pav_simulate(process, &runs->plan, &control, error);
}
