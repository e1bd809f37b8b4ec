/* One fixed point of F in double precision. proofs-notes/double-kernels.md derives the bound. */
#include "networks/dmpa/kernel.h"

#include "base/doubles.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

/* What the kernel's own error can put into a residual. The floor lets an iteration that tends to 0
 * end long before it underflows. */
#define RELATIVE_NOISE (24 * DBL_EPSILON)
#define NOISE_FLOOR 0x1p-200
#define EDGE_WIDTH 0x1p-20

enum { NEWTON_PATIENCE = 40 };

typedef struct {
    double theta[2], mapped[2], newton[2]; /* here, after a step of F, and after one of Newton's */
    double rate[2][2], leading_eigenvalue;
    double error[2];
    double residual; /* the larger component of |F - theta| */
    bool quiet;      /* rounding alone could explain the residual */
    /* An unstable zero of F - theta that is within the error of an edge may lie beyond it. */
    bool suspect;
} iterate;

void pav_dmpa_newton_matrix(double inverse[2][2], const pav_dmpa_values_d *at) {
    const double(*j)[2] = at->jacobian;
    double determinant = (1 - j[0][0]) * (1 - j[1][1]) - j[0][1] * j[1][0];
    for (int d = 0; d < 2; d++) {
        inverse[d][d] = (1 - j[1 - d][1 - d]) / determinant;
        inverse[d][1 - d] = j[d][1 - d] / determinant;
    }
}

/* The two entries off the diagonal share their sign, so the eigenvalues are real. */
static double leading_eigenvalue(const pav_dmpa_values_d *at) {
    const double(*j)[2] = at->jacobian;
    double half_gap = (j[0][0] - j[1][1]) / 2;
    return (j[0][0] + j[1][1]) / 2 + sqrt(half_gap * half_gap + j[0][1] * j[1][0]);
}

static pav_status visit(iterate *it, const pav_dmpa_params_d *params, const double theta[2],
                        pav_error *error) {
    pav_dmpa_values_d at;
    PAV_TRY(pav_dmpa_evaluate_d(&at, params, theta, error));
    iterate here = {.leading_eigenvalue = leading_eigenvalue(&at), .quiet = true};
    double residual[2], doubt[2], inverse[2][2];
    for (int d = 0; d < 2; d++) {
        double spacing = fabs(at.jacobian[d][0]) * theta[0] + fabs(at.jacobian[d][1]) * theta[1];
        double noise = RELATIVE_NOISE * at.map[d] + DBL_EPSILON * spacing + NOISE_FLOOR;
        residual[d] = at.map[d] - theta[d];
        doubt[d] = fabs(residual[d]) + noise;
        here.residual = MAX(here.residual, fabs(residual[d]));
        here.quiet &= fabs(residual[d]) <= noise;
    }
    pav_dmpa_newton_matrix(inverse, &at);
    for (int d = 0; d < 2; d++) {
        double target = theta[d] + (inverse[d][0] * residual[0] + inverse[d][1] * residual[1]);
        double bound = fabs(inverse[d][0]) * doubt[0] + fabs(inverse[d][1]) * doubt[1];
        here.theta[d] = theta[d];
        here.mapped[d] = MIN(at.map[d], 1);
        here.newton[d] = CLAMP(target, 0, 1);
        here.error[d] = bound < 1 ? bound : 1;
        here.rate[PAV_RED][d] = at.rate[PAV_RED][d];
        here.rate[PAV_BLUE][d] = at.rate[PAV_BLUE][d];
        bool one_colour = theta[d] == params->r && params->r * (1 - params->r) == 0;
        here.suspect |= here.leading_eigenvalue > 1 && !one_colour &&
                        MIN(theta[d], 1 - theta[d]) <= MIN(bound, EDGE_WIDTH);
    }
    *it = here;
    return PAV_OK;
}

static bool has_converged(const iterate *it) {
    return it->quiet && !it->suspect;
}

/* Newton's method must halve the least residual so far, so it can never undo the steps of F that
 * carry the iterate past a place where F - theta is small but has no zero. Next to a bifurcation
 * the residual rises on the way, so it gets several steps to do that. */
static bool try_newton(iterate *it, const pav_dmpa_params_d *params, double least) {
    iterate next = *it;
    for (int k = 0; k < NEWTON_PATIENCE; k++) {
        if (visit(&next, params, next.newton, NULL) != PAV_OK || next.suspect)
            break;
        if (next.residual <= least / 2 || next.quiet) {
            *it = next;
            return true;
        }
    }
    return false;
}

pav_status pav_dmpa_solve_d(pav_dmpa_solution_d *solution, const pav_dmpa_params_d *params,
                            const double start[2], pav_dmpa_method method, uint64_t max_steps,
                            pav_error *error) {
    if (params->p + params->q == 0)
        return pav_refuse_double("p + q", 0, "must be positive, or no node is ever born", error);
    iterate it;
    PAV_TRY(visit(&it, params, start ? start : (const double[]){params->r, params->r}, error));
    double least = it.residual, previous = INFINITY;
    uint64_t steps = 0;
    /* Once converged, go on for as long as each step still halves the residual. */
    for (; steps < max_steps && !(has_converged(&it) && 2 * it.residual >= previous); steps++) {
        previous = it.residual;
        if (method == PAV_SOLVE_ITERATION || !try_newton(&it, params, least))
            PAV_TRY(visit(&it, params, it.mapped, error));
        least = MIN(least, it.residual);
    }
    *solution = (pav_dmpa_solution_d){.leading_eigenvalue = it.leading_eigenvalue, .steps = steps};
    memcpy(solution->limit.theta, it.theta, sizeof it.theta);
    memcpy(solution->limit.rate, it.rate, sizeof it.rate);
    memcpy(solution->error, it.error, sizeof it.error);
    if (!has_converged(&it))
        return pav_fail(error, PAV_LIMIT, "no convergence in %" PRIu64 " steps: F - theta is %.2g",
                        max_steps, it.residual);
    return PAV_OK;
}
