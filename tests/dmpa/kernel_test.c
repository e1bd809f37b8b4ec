#include <paverify/formulas_d.h>
#include <paverify/solve.h>

#include "networks/dmpa/params.h"
#include "support/test.h"

#include <math.h>

/* Multiples of 2^-20 inside (0, 1), whose complements are exact. */
static double chance(pav_random *random) {
    return (double)(1 + pav_random_below(random, (1 << 20) - 1)) * 0x1p-20;
}

static pav_dmpa_params_d draw(pav_random *random) {
    pav_dmpa_params_d params = {.r = chance(random)};
    params.p = chance(random) / 2;
    params.q = chance(random) / 2;
    for (int e = 0; e < 3; e++) {
        params.rho_red[e] = chance(random);
        params.rho_blue[e] = chance(random);
    }
    params.delta_in = 0.25 + 4 * chance(random);
    params.delta_out = 0.25 + 4 * chance(random);
    return params;
}

static pav_dmpa_params_d simple(double r, double p, double q, double red, double blue,
                                double delta) {
    return (pav_dmpa_params_d){r, p, q, {red, red, red}, {blue, blue, blue}, delta, delta};
}

static pav_dmpa_values_d evaluate(const pav_dmpa_params_d *params, double in, double out) {
    pav_dmpa_values_d values;
    require(pav_dmpa_evaluate_d(&values, params, (double[]){in, out}, NULL) == PAV_OK, "refused");
    return values;
}

static void require_near(double a, double b, double tolerance) {
    require(fabs(a - b) <= tolerance * fmax(1, fabs(b)), "%.17g is not %.17g", a, b);
}

TEST(the_jacobian_matches_central_differences) {
    pav_random random = test_random(0);
    const double h = 0x1p-22;
    for (int trial = 0; trial < test_count(2000); trial++) {
        pav_dmpa_params_d params = draw(&random);
        double in = 0.05 + 0.9 * chance(&random), out = 0.05 + 0.9 * chance(&random);
        pav_dmpa_values_d at = evaluate(&params, in, out);
        for (int column = 0; column < 2; column++) {
            pav_dmpa_values_d above = evaluate(&params, in + h * !column, out + h * column);
            pav_dmpa_values_d below = evaluate(&params, in - h * !column, out - h * column);
            for (int row = 0; row < 2; row++)
                require_near((above.map[row] - below.map[row]) / (2 * h), at.jacobian[row][column],
                             1e-8);
        }
    }
}
END_TEST

TEST(exchanging_the_colours_mirrors_everything) {
    pav_random random = test_random(1);
    for (int trial = 0; trial < test_count(2000); trial++) {
        pav_dmpa_params_d params = draw(&random), swapped = params;
        swapped.r = 1 - params.r;
        for (int e = 0; e < 3; e++) {
            swapped.rho_red[e] = params.rho_blue[e];
            swapped.rho_blue[e] = params.rho_red[e];
        }
        double in = chance(&random), out = chance(&random);
        pav_dmpa_values_d a = evaluate(&params, in, out), b = evaluate(&swapped, 1 - in, 1 - out);
        for (int d = 0; d < 2; d++) {
            require_near(a.map[d], 1 - b.map[d], 1e-14);
            for (int k = 0; k < 2; k++) {
                require_near(a.rate[k][d], b.rate[1 - k][d], 1e-14);
                require_near(a.jacobian[k][d], b.jacobian[k][d], 2e-14);
            }
        }
    }
}
END_TEST

TEST(each_step_adds_one_edge) {
    pav_random random = test_random(2);
    for (int trial = 0; trial < test_count(2000); trial++) {
        pav_dmpa_params_d params = draw(&random);
        /* A vast delta takes the path that scales the weights. */
        params.delta_in *= trial % 4 == 1 ? 1e300 : 1;
        params.delta_out *= trial % 2 == 1 ? 1e200 : 1;
        const double theta[] = {chance(&random), 0.25}, newcomer[] = {params.q, params.p};
        pav_dmpa_values_d at = evaluate(&params, theta[0], theta[1]);
        for (int d = 0; d < 2; d++) {
            double offset = (params.p + params.q) * (d ? params.delta_out : params.delta_in);
            double red = (theta[d] + params.r * offset) * at.rate[PAV_RED][d];
            double blue = (1 - theta[d] + (1 - params.r) * offset) * at.rate[PAV_BLUE][d];
            require_near(newcomer[d] + red + blue, 1, 1e-14);
            require_near(newcomer[d] * params.r + red, at.map[d], 1e-14);
        }
    }
}
END_TEST

TEST(a_sum_just_above_one_leaves_no_third_event) {
    pav_dmpa_params_d params = simple(0.3, 0.1, 0.9, 0.7, 0.9, 3);
    ck_assert_double_eq(evaluate(&params, 0.5, 0.5).jacobian[PAV_IN][PAV_OUT], 0);
    params = simple(0.3, 0.3, 0.7, 0.7, 0.9, 3);
    ck_assert_double_gt(evaluate(&params, 0.5, 0.5).jacobian[PAV_IN][PAV_OUT], 0);
}
END_TEST

TEST(an_endless_event_is_undefined_unless_it_never_happens) {
    pav_dmpa_params_d params = simple(0.5, 0.3, 0.3, 1, 0, 1);
    pav_dmpa_values_d values;
    pav_dmpa_solution_d solution;
    ck_assert_int_eq(pav_dmpa_evaluate_d(&values, &params, (double[]){0.5, 0.5}, NULL),
                     PAV_UNDEFINED);
    ck_assert(isnan(values.map[PAV_IN]) && isnan(values.jacobian[PAV_IN][PAV_OUT]));
    ck_assert_double_eq_tol(values.map[PAV_OUT], 0.85, 1e-15);
    ck_assert_int_eq(pav_dmpa_solve_d(&solution, &params, NULL, PAV_SOLVE_NEWTON, 9, NULL),
                     PAV_UNDEFINED);
    params.p = 0;
    ck_assert_double_eq_tol(evaluate(&params, 0.5, 0.5).map[PAV_IN], 0.5, 1e-15);
}
END_TEST

static const char *const input_names[] = {
    "r", "p", "q", "rho_red2", "rho_blue3", "delta_in", "delta_out", "theta_in", "theta_out"};

TEST_EACH(a_bad_input_is_named, input_names) {
    const double bad[] = {-0.5, NAN, INFINITY};
    for (size_t k = 0; k < G_N_ELEMENTS(bad); k++) {
        pav_dmpa_params_d p = simple(0.5, 0.3, 0.3, 0.5, 0.5, 1);
        double theta[] = {0.5, 0.5};
        double *places[] = {&p.r,        &p.p,         &p.q,      &p.rho_red[1], &p.rho_blue[2],
                            &p.delta_in, &p.delta_out, &theta[0], &theta[1]};
        *places[_i] = bad[k];
        pav_dmpa_values_d values;
        pav_dmpa_limit_d limit;
        pav_error error;
        ck_assert_int_eq(pav_dmpa_evaluate_d(&values, &p, theta, &error), PAV_INVALID);
        assert_contains(error.message, test_format("%s = %g must be", input_names[_i], bad[k]));
        ck_assert_int_eq(pav_dmpa_case_d(&limit, PAV_CASE_MIXED, p.r, p.p, p.q, p.delta_in, NULL),
                         _i < 3 || _i == 5 ? PAV_INVALID : PAV_OK);
    }
}
END_TEST

TEST(births_must_be_a_positive_probability) {
    pav_dmpa_params_d none = simple(0.5, 0, 0, 0.5, 0.5, 1),
                      excess = simple(0.5, 0.5, 0.5 + 0x1p-52, 0.5, 0.5, 1);
    pav_dmpa_solution_d solution;
    pav_error error;
    ck_assert_int_eq(pav_dmpa_solve_d(&solution, &none, NULL, PAV_SOLVE_NEWTON, 9, NULL),
                     PAV_INVALID);
    ck_assert_int_eq(pav_dmpa_solve_d(&solution, &excess, NULL, PAV_SOLVE_NEWTON, 9, &error),
                     PAV_INVALID);
    assert_contains(error.message, "p + q = 1.0000000000000002");
    ck_assert_int_eq(pav_dmpa_case_d(&solution.limit, PAV_CASE_MIXED, 0.5, 0, 0, 1, NULL),
                     PAV_UNDEFINED);
    ck_assert_int_eq(pav_dmpa_case_d(&solution.limit, PAV_CASE_UNBIASED, 0.5, 0.6, 0.6, 1, NULL),
                     PAV_INVALID);
}
END_TEST

static pav_dmpa_solution_d solve(const pav_dmpa_params_d *params, const double *start) {
    pav_dmpa_solution_d solution;
    pav_error error;
    require(pav_dmpa_solve_d(&solution, params, start, PAV_SOLVE_NEWTON, 1000000, &error) == PAV_OK,
            "%s", error.message);
    return solution;
}

/* How far so many steps from `start` leave theta from the fixed point. */
static double distance_after(const pav_dmpa_params_d *params, const double *start,
                             pav_dmpa_method method, uint64_t steps, const double *fixed) {
    pav_dmpa_solution_d last;
    pav_dmpa_solve_d(&last, params, start, method, steps, NULL);
    return hypot(last.limit.theta[0] - fixed[0], last.limit.theta[1] - fixed[1]);
}

TEST(the_iteration_converges_at_the_leading_eigenvalue) {
    pav_random random = test_random(3);
    int ordinary = 0, trials = test_count(500);
    for (int trial = 0; trial < trials; trial++) {
        pav_dmpa_params_d params = draw(&random);
        pav_dmpa_solution_d fixed = solve(&params, NULL);
        const double *theta = fixed.limit.theta, rate = fixed.leading_eigenvalue;
        pav_dmpa_values_d at = evaluate(&params, theta[0], theta[1]);
        double second = at.jacobian[0][0] + at.jacobian[1][1] - rate;
        /* The rate shows once the other mode has died and before rounding takes over. */
        if (rate > 0.95)
            continue;
        uint64_t steps = (uint64_t)(log(1e-7) / log(rate));
        if (pow(second / rate, (double)steps) > 1e-4)
            continue;
        const double start[] = {theta[0] * 0.999, theta[1] * (at.jacobian[0][1] > 0 ? 0.999 : 1)};
        double before = distance_after(&params, start, PAV_SOLVE_ITERATION, steps - 1, theta);
        double after = distance_after(&params, start, PAV_SOLVE_ITERATION, steps, theta);
        if (at.jacobian[0][1] < 0 && at.jacobian[0][0] < at.jacobian[1][1])
            continue; /* the start may then lack the leading mode */
        ordinary++;
        require(fabs(after / before / rate - 1) < 0.01, "the rate is %g, not %g", after / before,
                rate);
    }
    ck_assert_int_gt(ordinary, trials / 5);
}
END_TEST

TEST(newton_squares_the_error) {
    pav_random random = test_random(4);
    int ordinary = 0, trials = test_count(500);
    for (int trial = 0; trial < trials; trial++) {
        pav_dmpa_params_d params = draw(&random);
        pav_dmpa_solution_d fixed = solve(&params, NULL);
        const double *theta = fixed.limit.theta;
        const double far[] = {theta[0] * (1 - 1e-4), theta[1] * (1 - 1e-4)};
        const double near[] = {theta[0] * (1 - 1e-5), theta[1] * (1 - 1e-5)};
        double from_far = distance_after(&params, far, PAV_SOLVE_NEWTON, 1, theta);
        double from_near = distance_after(&params, near, PAV_SOLVE_NEWTON, 1, theta);
        require(from_far < 1e-6, "a step of Newton's leaves %g", from_far);
        if (from_near < 1e-13)
            continue;
        ordinary++;
        require(fabs(log10(from_far / from_near) - 2) < 0.05, "the order is %g",
                log10(from_far / from_near));
    }
    ck_assert_int_gt(ordinary, trials / 2);
}
END_TEST

TEST(running_out_of_steps_is_reported) {
    pav_dmpa_params_d params = simple(0.5, 0.1, 0.2, 1, 1, 4.0 / 3);
    pav_dmpa_solution_d solution;
    pav_error error;
    ck_assert_int_eq(pav_dmpa_solve_d(&solution, &params, (double[]){0.1, 0.1}, PAV_SOLVE_ITERATION,
                                      5000, &error),
                     PAV_LIMIT);
    assert_contains(error.message, "no convergence in 5000 steps");
    ck_assert_uint_eq(solution.steps, 5000);
    ck_assert_double_lt(solution.limit.theta[PAV_IN], 0.499);
}
END_TEST

static double distance_to_certified(const pav_dmpa_params_d *p, double theta_in) {
    g_auto(pav_dmpa_params) exact;
    pav_dmpa_params_init(&exact);
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, &exact);
    const double red = p->rho_red[0], blue = p->rho_blue[0];
    const double values[] = {p->r, p->p, p->q, red,         red,         red,
                             blue, blue, blue, p->delta_in, p->delta_out};
    for (int i = 0; i < PAV_DMPA_PARAM_COUNT; i++)
        mpq_set_d(slots[i].value, values[i]);
    pav_dmpa_solver *solver = pav_dmpa_solver_new();
    ck_assert_int_eq(pav_dmpa_solve(solver, &exact, NULL), PAV_OK);
    double least = INFINITY;
    for (size_t k = 0; k < pav_fixed_point_count(solver); k++) {
        MPFR_DECL_INIT(theta, 128);
        pav_fixed_point_get(theta, solver, k, PAV_FIXED_THETA_IN, MPFR_RNDN);
        mpfr_sub_d(theta, theta, theta_in, MPFR_RNDN);
        least = fmin(least, fabs(mpfr_get_d(theta, MPFR_RNDN)));
    }
    pav_dmpa_solver_free(solver);
    return least;
}

TEST_CASES(the_error_bound_follows_the_conditioning, 8) {
    int digits = 2 + _i / 2 * 2;
    double gap = pow(10, -digits);
    pav_dmpa_params_d params = simple(0.5, 0.1, 0.2, 1, 1, 4.0 / 3 + (_i % 2 ? gap : -gap));
    pav_dmpa_solution_d solution = solve(&params, (double[]){0.1, 0.2});
    double bound = solution.error[PAV_IN];
    ck_assert_double_le(distance_to_certified(&params, solution.limit.theta[PAV_IN]), bound);
    ck_assert_double_gt(bound * gap, 1e-15);
    ck_assert_double_lt(bound * gap, 1e-13);
}
END_TEST

/* Newton's method can cycle on a cubic, and then the slow steps of F have to break the cycle. */
TEST(newton_converges_beside_an_imperfect_pitchfork_and_mostly_fast) {
    pav_random random = test_random(5);
    int fast = 0, trials = test_count(300);
    for (int trial = 0; trial < trials; trial++) {
        pav_dmpa_params_d params =
            simple(0.5 - 1e-7 * chance(&random), 0.1, 0.2, 1 - 1e-5 * chance(&random), 1,
                   4.0 / 3 - 1e-4 * chance(&random));
        fast += solve(&params, NULL).steps < 50;
    }
    ck_assert_int_gt(fast, trials * 9 / 10);
}
END_TEST

TEST(a_zero_just_beyond_the_edge_is_not_a_fixed_point) {
    pav_dmpa_params_d params =
        simple(0.99999999999541533, 0.00028391206837723534, 8.1559455393541513e-07,
               0.56993013466939124, 1.2573869213385335e-12, 9.3202077132259911e-10);
    pav_dmpa_solution_d solution = solve(&params, NULL);
    ck_assert_double_eq_tol(solution.limit.theta[PAV_IN], 1.8964237493163027e-06,
                            solution.error[PAV_IN]);
}
END_TEST

TEST(each_start_finds_its_own_of_three_fixed_points) {
    pav_dmpa_params_d params = simple(0.5, 0.1, 0.2, 1, 1, 0.4);
    const double expected[] = {0.22, 0.5, 0.78}, starts[] = {0, 0.5, 1};
    for (int k = 0; k < 3; k++) {
        pav_dmpa_solution_d solution = solve(&params, (double[]){starts[k], starts[k]});
        ck_assert_double_eq_tol(solution.limit.theta[PAV_IN], expected[k], solution.error[PAV_IN]);
        ck_assert((solution.leading_eigenvalue > 1) == (k == 1));
    }
}
END_TEST

TEST_CASES(a_fixed_point_on_the_edge_is_reached, 2) {
    pav_dmpa_params_d params = simple(0, 0.3, 0.3, 0.5, 0.5, 1);
    pav_dmpa_solution_d solution;
    ck_assert_int_eq(
        pav_dmpa_solve_d(&solution, &params, (double[]){0.9, 0.9}, (pav_dmpa_method)_i, 500, NULL),
        PAV_OK);
    ck_assert_double_le(solution.limit.theta[PAV_IN], solution.error[PAV_IN]);
    ck_assert_double_lt(solution.error[PAV_IN], 1e-50);
}
END_TEST
