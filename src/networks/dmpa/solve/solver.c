/* Finds the fixed points: by a proof in doubles where that succeeds, and otherwise exactly. */
#include "networks/dmpa/solve/solver.h"

#include "base/rational.h"

pav_dmpa_solver *pav_dmpa_solver_new(void) {
    PAV_WIDEN_MPFR;
    pav_dmpa_solver *solver = g_new0(pav_dmpa_solver, 1);
    pav_fixed_model_init(&solver->model);
    pav_dmpa_params_init(&solver->params);
    solver->rough = pav_fixed_model_evaluator(&solver->model, pav_arith_rough(), PAV_FOR_RESIDUAL);
    for (int axis = 0; axis < 2; axis++)
        pav_rough_set_variable(pav_evaluator_input(solver->rough, (size_t)axis), axis);
    pav_ratfun_ring_init(&solver->ring, 2, INT64_MAX);
    pav_algebraic_point_init(&solver->guess);
    solver->stages = pav_fixed_stages_new();
    mpfi_init2(solver->enclosure, MPFR_PREC_MIN);
    mpfi_init2(solver->half_gap, MPFR_PREC_MIN);
    return solver;
}

void pav_dmpa_solver_free(pav_dmpa_solver *solver) {
    if (!solver)
        return;
    pav_fixed_forget_exact(solver);
    pav_algebraic_point_clear(&solver->guess);
    pav_ratfun_ring_clear(&solver->ring);
    mpfi_clear(solver->half_gap);
    mpfi_clear(solver->enclosure);
    g_array_unref(solver->stages);
    pav_evaluator_free(solver->rough);
    pav_dmpa_params_clear(&solver->params);
    pav_fixed_model_clear(&solver->model);
    g_free(solver);
}

static void take_params(pav_dmpa_solver *solver, const pav_dmpa_params *params) {
    pav_param_slot given[PAV_DMPA_PARAM_COUNT], kept[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(given, params);
    pav_dmpa_slots(kept, &solver->params);
    solver->param_bits = 0;
    for (size_t i = 0; i < PAV_DMPA_PARAM_COUNT; i++) {
        solver->param_bits = MAX(solver->param_bits, pav_dmpa_param_bits(given[i].value));
        mpq_set(kept[i].value, given[i].value);
        pav_evaluator_set_rational(solver->model.constants, i, given[i].value);
    }
    pav_evaluator_run(solver->model.constants);
}

/* A model that is nowhere defined has no zeros either. It is left to exact algebra to say so. */
static bool find_in_doubles(pav_dmpa_solver *solver) {
    pav_fixed_model_load(solver->rough, &solver->model);
    return pav_evaluator_run(solver->rough) == PAV_DEFINED &&
           pav_simple_zeros(solver->zeros, &solver->count,
                            pav_evaluator_root(solver->rough, 0)->value,
                            pav_evaluator_root(solver->rough, 1)->value) &&
           solver->count > 0;
}

pav_status pav_dmpa_solve(pav_dmpa_solver *solver, const pav_dmpa_params *params,
                          pav_error *error) {
    PAV_WIDEN_MPFR;
    pav_fixed_forget_exact(solver);
    solver->solves++;
    solver->latest = NULL;
    solver->count = 0;
    PAV_TRY(pav_dmpa_check_for_algebra(params, false, error));
    take_params(solver, params);
    solver->simple = find_in_doubles(solver);
    if (solver->simple)
        return PAV_OK;
    solver->count = 0;
    PAV_TRY(pav_fixed_find_exactly(solver, error));
    solver->count = solver->points->len;
    return PAV_OK;
}

size_t pav_fixed_point_count(const pav_dmpa_solver *solver) {
    return solver->count;
}
