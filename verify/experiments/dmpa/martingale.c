/* Long runs of the count chain, each step against the reference's conditional mean. */
#include "base/parallel.h"
#include "experiments/dmpa/block.h"
#include "experiments/dmpa/step_law.h"
#include "experiments/dmpa/study.h"
#include "experiments/evidence.h"
#include "networks/graph/growth/cleanup.h"

/* A block holds the states of a few successive steps of every lane. */
enum { LANES = PAV_CHAIN_LANES, STRIDE = PAV_BLOCK_SIZE / LANES };

typedef struct {
    const pav_study *study;
    const pav_process *process;
    pav_martingale sums[PAV_STEP_COUNTS];
} martingales;

static const double *lanes_of(const pav_chain_lanes *state, int count) {
    return count < 2 ? state->red_degree[count] : state->nodes[count - 2];
}

/* Takes STRIDE steps, and leaves the states before them in the inputs of `law`. */
static void record_steps(double rises[PAV_STEP_COUNTS][PAV_BLOCK_SIZE], pav_evaluator *law,
                         pav_chain *chain, uint64_t done) {
    const pav_chain_lanes *state = pav_chain_state(chain);
    for (size_t step = 0; step < STRIDE; step++) {
        double *before[PAV_STEP_INPUTS];
        for (int c = 0; c < PAV_STEP_INPUTS; c++) {
            before[c] = (double *)pav_evaluator_input(law, (size_t)c) + step * LANES;
            for (size_t lane = 0; lane < LANES; lane++)
                before[c][lane] = c == PAV_STEP_EDGES ? state->edges : lanes_of(state, c)[lane];
        }
        pav_chain_advance_to(chain, done + step + 1);
        for (int c = 0; c < PAV_STEP_COUNTS; c++)
            for (size_t lane = 0; lane < LANES; lane++)
                rises[c][step * LANES + lane] = lanes_of(state, c)[lane] - before[c][lane];
    }
}

static void *run_lanes(void *data, uint64_t job, G_GNUC_UNUSED int worker) {
    const martingales *all = data;
    g_auto(pav_step_evaluator) law =
        pav_step_evaluator_make(&all->study->params, PAV_STEP_COUNTS, pav_arith_block());
    g_autoptr(pav_chain) chain = NULL;
    pav_chain_new(&chain, all->process, NULL); /* it refuses only the other model */
    pav_chain_restart(chain, all->study->call->seed, job * LANES, LANES);
    pav_martingale sums[PAV_STEP_COUNTS] = {0};
    for (uint64_t done = 0; done < all->study->steps; done += STRIDE) {
        double rises[PAV_STEP_COUNTS][PAV_BLOCK_SIZE];
        const double *chances[PAV_STEP_COUNTS];
        record_steps(rises, law.evaluator, chain, done);
        pav_evaluator_run(law.evaluator);
        for (size_t c = 0; c < PAV_STEP_COUNTS; c++)
            chances[c] = pav_evaluator_root(law.evaluator, c)->value;
        for (size_t i = 0; i < PAV_BLOCK_SIZE; i++)
            for (size_t c = 0; c < PAV_STEP_COUNTS; c++)
                pav_martingale_add_event(&sums[c], rises[c][i], chances[c][i]);
    }
    return g_memdup2(sums, sizeof sums);
}

static bool merge_lanes(void *data, G_GNUC_UNUSED uint64_t job, void *result) {
    martingales *all = data;
    g_autofree pav_martingale *sums = result;
    for (int c = 0; c < PAV_STEP_COUNTS; c++)
        pav_martingale_merge(&all->sums[c], &sums[c]);
    return true;
}

pav_status pav_dmpa_check_martingale(pav_finding *finding, const pav_call *call, pav_error *error) {
    g_auto(pav_study) study;
    PAV_TRY(pav_study_read(&study, call, PAV_GROWTH_MAX_EDGES, error));
    g_autoptr(pav_process) process = NULL;
    PAV_TRY(pav_dmpa_process_new(&process, &study.simulated, NULL, error));
    martingales all = {.study = &study, .process = process};
    pav_jobs jobs = {(study.runs + LANES - 1) / LANES, &all, run_lanes, merge_lanes, g_free};
    PAV_TRY(pav_parallel_run(&jobs, &call->control));
    pav_test tests[PAV_STEP_COUNTS];
    for (int c = 0; c < PAV_STEP_COUNTS; c++)
        tests[c] = pav_martingale_test(&all.sums[c], call->error_level / PAV_STEP_COUNTS);
    pav_test test = pav_tests_combine(tests, PAV_STEP_COUNTS);
    pav_conclude_test(finding, &test, call->error_level, "martingale test",
                      "the chance that a step raises a count");
    return PAV_OK;
}
