#include "experiments/dmpa/study.h"

#include "base/random.h"
#include "base/rational.h"
#include "networks/graph/growth/cleanup.h"

#include <math.h>

enum { MOST_RUNS = 100000000, MOST_START = 1000000000 };

/* Adds `by` to the simulated parameter, or family of them, that `plant` names. */
static pav_status plant_fault(pav_study *study, pav_error *error) {
    static const char choices[] = "nothing r p q rho_red rho_blue delta";
    int choice = 0;
    pav_scoped(mpq) amount;
    mpq_init(amount);
    PAV_TRY(pav_call_choice(&choice, study->call, "plant", choices, error));
    PAV_TRY(pav_call_rational(amount, study->call, "by", error));
    if ((choice == 0) != (mpq_sgn(amount) == 0))
        return pav_fail(error, PAV_INVALID, "a fault needs both plant = NAME and by = AMOUNT");
    g_auto(GStrv) names = g_strsplit(choices, " ", -1);
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, &study->simulated);
    for (pav_param_slot *slot = slots; slot < slots + PAV_DMPA_PARAM_COUNT; slot++)
        if (g_strcmp0(slot->family ? slot->family : slot->name, names[choice]) == 0)
            mpq_add(slot->value, slot->value, amount);
    return pav_dmpa_params_check(&study->simulated, error);
}

pav_status pav_study_read(pav_study *study, const pav_call *call, uint64_t most_steps,
                          pav_error *error) {
    *study = (pav_study){.call = call,
                         .runs = 1024,
                         .steps = MIN(most_steps, 8192),
                         .start = {.edges = 2, .nodes = {1, 1}, .red_degree = {1, 1}}};
    pav_dmpa_params_init(&study->params);
    pav_dmpa_params_init(&study->simulated);
    PAV_TRY(pav_call_dmpa(&study->params, call, error));
    PAV_TRY(pav_call_dmpa(&study->simulated, call, error));
    PAV_TRY(plant_fault(study, error));
    pav_dmpa_params_get_d(&study->rounded, &study->params);
    PAV_TRY(pav_call_count(&study->runs, call, "runs", PAV_STUDY_LEAST_RUNS, MOST_RUNS, error));
    return pav_call_count(&study->steps, call, "steps", 1, most_steps, error);
}

void pav_study_clear(pav_study *study) {
    pav_dmpa_params_clear(&study->params);
    pav_dmpa_params_clear(&study->simulated);
    g_clear_pointer(&study->solver, pav_dmpa_solver_free);
}

pav_status pav_study_solve(pav_study *study, bool unique, pav_error *error) {
    study->solver = pav_dmpa_solver_new();
    PAV_TRY((unique ? pav_solve_unique : pav_dmpa_solve)(study->solver, &study->params, error));
    /* Brouwer's theorem promises none where F is undefined at a corner. */
    return pav_fixed_point_count(study->solver) > 0
               ? PAV_OK
               : pav_fail(error, PAV_INVALID, "these parameters have no fixed point");
}

pav_status pav_study_read_start(pav_study *study, const double theta[2], pav_error *error) {
    uint64_t edges = study->start.edges;
    PAV_TRY(pav_call_count(&edges, study->call, "start", edges, MOST_START, error));
    if (edges == study->start.edges)
        return PAV_OK;
    const pav_dmpa_params_d *params = &study->rounded;
    double births = (params->p + params->q) * (double)edges, shares[] = {params->r, 1 - params->r};
    study->start.edges = edges;
    for (int i = 0; i < 2; i++) {
        study->start.nodes[i] = (uint64_t)fmax(1, round(births * shares[i]));
        study->start.red_degree[i] = (uint64_t)round(theta[i] * (double)edges);
    }
    return PAV_OK;
}

double pav_study_time(const pav_study *study) {
    return (double)(study->start.edges + study->steps);
}

double pav_study_transient(const pav_study *study, size_t point) {
    return pow(pav_study_time(study) / (double)study->start.edges,
               pav_fixed_point_d(study->solver, point, PAV_FIXED_LEADING_EIGENVALUE) - 1);
}

pav_status pav_study_simulate_process(const pav_study *study, const pav_process *process,
                                      const char *name, pav_simulation plan, pav_error *error) {
    plan.seed = pav_random_subseed(study->call->seed, name);
    plan.runs = study->runs;
    if (!plan.checkpoints) {
        plan.checkpoints = &study->steps;
        plan.checkpoint_count = 1;
    }
    return pav_simulate(process, &plan, &study->call->control, error);
}

pav_status pav_study_simulate(const pav_study *study, pav_simulation plan, pav_error *error) {
    g_autoptr(pav_process) process = NULL;
    PAV_TRY(plan.counts_only
                ? pav_dmpa_process_from_counts(&process, &study->simulated, &study->start, error)
                : pav_dmpa_process_new(&process, &study->simulated, NULL, error));
    return pav_study_simulate_process(study, process, "dmpa", plan, error);
}
