/* The double kernel and its solver where they take a path of their own. */
#include "networks/dmpa/kernel.h"
#include "support/test.h"

#include <float.h>
#include <math.h>

static const pav_dmpa_params_d GENERAL = {0.3, 0.2, 0.35, {0.9, 0.25, 0.7}, {0.4, 0.8, 0.1},
                                          0.5, 2};
static const double THETA[] = {0.45, 0.6};

static pav_dmpa_values_d evaluate(pav_dmpa_params_d params, const double *theta) {
    pav_dmpa_values_d values;
    ck_assert_int_eq(pav_dmpa_evaluate_d(&values, &params, theta, NULL), PAV_OK);
    return values;
}

static void assert_same(pav_dmpa_values_d a, pav_dmpa_values_d b) {
    for (int d = 0; d < 2; d++) {
        ck_assert_double_eq_tol(a.map[d], b.map[d], 1e-12);
        for (int k = 0; k < 2; k++) {
            ck_assert_double_eq_tol(a.rate[k][d], b.rate[k][d], 1e-12);
            ck_assert_double_eq_tol(a.jacobian[k][d], b.jacobian[k][d], 1e-12);
        }
    }
}

TEST(a_point_lists_the_parameters_and_then_theta) {
    const double point[] = {0.3, 0.2, 0.35, 0.9, 0.25, 0.7, 0.4, 0.8, 0.1, 0.5, 2, 0.45, 0.6};
    pav_dmpa_values_d values;
    ck_assert_int_eq(pav_dmpa_evaluate_at(&values, point), PAV_OK);
    assert_same(values, evaluate(GENERAL, THETA));
}
END_TEST

TEST(an_event_that_never_happens_adds_nothing_even_if_it_would_be_endless) {
    pav_dmpa_params_d rare = GENERAL, never = GENERAL;
    rare.p = 1e-20;
    never.p = 0;
    never.rho_red[0] = 1;
    never.rho_blue[0] = 0;
    assert_same(evaluate(never, THETA), evaluate(rare, THETA));
}
END_TEST

TEST(scaled_weights_leave_a_slope_in_inverse_proportion_to_its_delta) {
    pav_dmpa_params_d unscaled = GENERAL, scaled = GENERAL;
    unscaled.delta_out = 0x1p100;
    scaled.delta_out = 0x1p300;
    for (int row = 0; row < 2; row++)
        ck_assert_double_eq_tol(evaluate(scaled, THETA).jacobian[row][PAV_OUT] * 0x1p200 /
                                    evaluate(unscaled, THETA).jacobian[row][PAV_OUT],
                                1, 1e-14);
}
END_TEST

TEST_CASES(with_one_colour_the_corner_is_a_fixed_point_although_it_repels, 2) {
    const pav_dmpa_params_d params = {_i, 0.1, 0.1, {0.1, 0.1, 0.1}, {0.1, 0.1, 0.1}, 0.1, 0.1};
    pav_dmpa_solution_d solution;
    ck_assert_int_eq(pav_dmpa_solve_d(&solution, &params, NULL, PAV_SOLVE_NEWTON, 3, NULL), PAV_OK);
    ck_assert_double_eq_tol(solution.limit.theta[PAV_IN], _i, 1e-14);
    ck_assert_double_gt(solution.leading_eigenvalue, 1);
}
END_TEST

/* "The solver" in proofs-notes/double-kernels.md. */
TEST(the_solvers_error_is_the_residual_and_the_noise_through_the_inverse) {
    pav_dmpa_solution_d solution;
    ck_assert(!pav_dmpa_solve_d(&solution, &GENERAL, NULL, PAV_SOLVE_NEWTON, 99, NULL));
    const double *theta = solution.limit.theta;
    pav_dmpa_values_d at = evaluate(GENERAL, theta);
    double inverse[2][2], doubt[2];
    pav_dmpa_newton_matrix(inverse, &at);
    for (int d = 0; d < 2; d++)
        doubt[d] = fabs(at.map[d] - theta[d]) +
                   DBL_EPSILON * (24 * at.map[d] + fabs(at.jacobian[d][0]) * theta[0] +
                                  fabs(at.jacobian[d][1]) * theta[1]);
    for (int d = 0; d < 2; d++)
        ck_assert_double_eq_tol(solution.error[d],
                                fabs(inverse[d][0]) * doubt[0] + fabs(inverse[d][1]) * doubt[1],
                                1e-25);
}
END_TEST

TEST(the_solver_says_why_it_needs_newcomers) {
    pav_dmpa_params_d params = GENERAL;
    params.p = params.q = 0;
    pav_dmpa_solution_d solution;
    pav_error error;
    ck_assert(pav_dmpa_solve_d(&solution, &params, NULL, PAV_SOLVE_NEWTON, 9, &error));
    assert_contains(error.message, "p + q = 0 must be positive");
}
END_TEST

/* So near the corner, the residual is lost in the noise. */
TEST(only_the_corner_itself_is_accepted_where_it_repels) {
    const pav_dmpa_params_d params = {0, 0.1, 0.1, {0.1, 0.1, 0.1}, {0.1, 0.1, 0.1}, 0.1, 0.1};
    for (int d = 0; d < 2; d++) {
        const double start[] = {d * 1e-70, !d * 1e-70};
        pav_dmpa_solution_d solution;
        ck_assert_int_eq(pav_dmpa_solve_d(&solution, &params, start, PAV_SOLVE_NEWTON, 0, NULL),
                         PAV_LIMIT);
    }
}
END_TEST

TEST(a_step_is_one_of_f_or_one_of_newtons) {
    pav_dmpa_values_d at = evaluate(GENERAL, THETA);
    pav_dmpa_solution_d none, plain, newton;
    ck_assert_int_eq(pav_dmpa_solve_d(&none, &GENERAL, THETA, PAV_SOLVE_NEWTON, 0, NULL),
                     PAV_LIMIT);
    pav_dmpa_solve_d(&plain, &GENERAL, THETA, PAV_SOLVE_ITERATION, 1, NULL);
    pav_dmpa_solve_d(&newton, &GENERAL, THETA, PAV_SOLVE_NEWTON, 1, NULL);
    ck_assert_mem_eq(none.limit.theta, THETA, sizeof THETA);
    ck_assert_mem_eq(none.limit.rate, at.rate, sizeof at.rate);
    ck_assert_mem_eq(plain.limit.theta, at.map, sizeof at.map);
    const double *to = newton.limit.theta, value = none.leading_eigenvalue;
    for (int d = 0; d < 2; d++)
        ck_assert_double_eq_tol(at.map[d] + at.jacobian[d][0] * (to[0] - THETA[0]) +
                                    at.jacobian[d][1] * (to[1] - THETA[1]),
                                to[d], 1e-15);
    ck_assert_double_eq_tol((at.jacobian[0][0] - value) * (at.jacobian[1][1] - value),
                            at.jacobian[0][1] * at.jacobian[1][0], 1e-15);
    ck_assert_double_gt(value, at.jacobian[0][0]);

    pav_dmpa_solve_d(&none, &GENERAL, NULL, PAV_SOLVE_NEWTON, 0, NULL);
    ck_assert(none.limit.theta[0] == GENERAL.r && none.limit.theta[1] == GENERAL.r);
}
END_TEST

TEST(at_a_bifurcation_the_error_is_the_whole_square) {
    const pav_dmpa_params_d params = {0.5, 0.1, 0.2, {1, 1, 1}, {1, 1, 1}, 4.0 / 3, 4.0 / 3};
    pav_dmpa_solution_d solution;
    ck_assert(!pav_dmpa_solve_d(&solution, &params, NULL, PAV_SOLVE_ITERATION, 9, NULL));
    ck_assert(solution.error[PAV_IN] == 1 && solution.error[PAV_OUT] == 1);
}
END_TEST

/* Without homophily F is linear, here with the eigenvalue 1/4 or 3/4 from every side. */
TEST(a_converged_solver_goes_on_only_while_the_residual_halves) {
    for (int slow = 0; slow < 2; slow++) {
        pav_dmpa_params_d params = {0.5, 0.25, 0.25, {0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}, 4, 4};
        params.delta_in = params.delta_out = slow ? 1e-30 : 4;
        const double start[] = {0.5 + 0x1p-47, 0.5};
        pav_dmpa_solution_d solution;
        ck_assert(!pav_dmpa_solve_d(&solution, &params, start, PAV_SOLVE_ITERATION, 99, NULL));
        ck_assert(slow ? solution.steps == 1 : solution.limit.theta[PAV_IN] == 0.5);
        ck_assert_uint_lt(solution.steps, 6);
    }
}
END_TEST

TEST(each_rho_is_checked_under_its_own_name) {
    for (int i = 0; i < 6; i++) {
        pav_dmpa_params_d params = GENERAL;
        (i < 3 ? params.rho_red : params.rho_blue)[i % 3] = 2;
        pav_dmpa_values_d values;
        pav_error error;
        ck_assert_int_eq(pav_dmpa_evaluate_d(&values, &params, THETA, &error), PAV_INVALID);
        assert_contains(error.message, test_format("%s%d = 2", i < 3 ? "red" : "blue", i % 3 + 1));
    }
}
END_TEST
