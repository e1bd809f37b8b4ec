/* What the tests of the certified solver share. */
#ifndef PAV_TESTS_SOLVING_H
#define PAV_TESTS_SOLVING_H

#include "support/test.h"

#include "base/rational.h"
#include "networks/dmpa/solve/solver.h"

static inline pav_status try_solving(pav_dmpa_solver *solver, const char *text, pav_error *error) {
    g_auto(pav_dmpa_params) params;
    pav_dmpa_params_init(&params);
    assert_ok(pav_dmpa_params_parse(&params, text, error), error);
    return pav_dmpa_solve(solver, &params, error);
}

static inline pav_dmpa_solver *solved(const char *text) {
    pav_dmpa_solver *solver = pav_dmpa_solver_new();
    pav_error error;
    assert_ok(try_solving(solver, text, &error), &error);
    return solver;
}

#endif
