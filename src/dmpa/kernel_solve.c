/* One fixed point of F in double precision. proofs-notes/double-kernels.md derives the error bound.
 */
#include "dmpa/kernel.h"

#include "base/doubles.h"

#include <float.h>
#include <inttypes.h>

/* What the kernel's own error can put into a residual. The floor lets an iteration that tends to 0
 * end long before it underflows. */
#define RELATIVE_NOISE (24 * DBL_EPSILON)
#define NOISE_FLOOR 0x1p-200

typedef struct {
    double theta[2];
    pav_dmpa_values_d at;
    double residual[2], noise[2]; /* F - theta */
    double size;                  /* the larger residual */
} iterate;

static pav_status visit(iterate *it, const pav_dmpa_params_d *params, const double theta[2],
                        pav_error *error) {
    PAV_TRY(pav_dmpa_evaluate_d(&it->at, params, theta, error));
    for (int d = 0; d < 2; d++) {
        it->theta[d] = theta[d];
        it->residual[d] = it->at.map[d] - theta[d];
        it->noise[d] = RELATIVE_NOISE * it->at.map[d] + NOISE_FLOOR;
    }
    it->size = MAX(fabs(it->residual[0]), fabs(it->residual[1]));
    return PAV_OK;
}

static bool within_noise(const iterate *it) {
    return fabs(it->residual[0]) <= it->noise[0] && fabs(it->residual[1]) <= it->noise[1];
}

void pav_dmpa_newton_matrix(double inverse[2][2], const pav_dmpa_values_d *at) {
    const double(*j)[2] = at->jacobian;
    double determinant = (1 - j[0][0]) * (1 - j[1][1]) - j[0][1] * j[1][0];
    for (int d = 0; d < 2; d++) {
        inverse[d][d] = (1 - j[1 - d][1 - d]) / determinant;
        inverse[d][1 - d] = j[d][1 - d] / determinant;
    }
}

/* A Newton step must halve the least residual so far, so it can never undo the steps of F that
 * carry the iterate past a place where F - theta is small but has no zero. */
static bool try_newton(iterate *it, const pav_dmpa_params_d *params, double least) {
    double inverse[2][2], theta[2];
    pav_dmpa_newton_matrix(inverse, &it->at);
    for (int d = 0; d < 2; d++) {
        double step = inverse[d][0] * it->residual[0] + inverse[d][1] * it->residual[1];
        theta[d] = CLAMP(it->theta[d] + step, 0, 1);
    }
    iterate next;
    if (visit(&next, params, theta, NULL) != PAV_OK ||
        !(next.size <= least / 2 || within_noise(&next)))
        return false;
    *it = next;
    return true;
}

static void describe(pav_dmpa_solution_d *solution, const iterate *it) {
    const double(*j)[2] = it->at.jacobian;
    double inverse[2][2];
    pav_dmpa_newton_matrix(inverse, &it->at);
    for (int d = 0; d < 2; d++) {
        double bound = fabs(inverse[d][0]) * (fabs(it->residual[0]) + it->noise[0]) +
                       fabs(inverse[d][1]) * (fabs(it->residual[1]) + it->noise[1]);
        solution->error[d] = bound < 1 ? bound : 1;
        solution->limit.theta[d] = it->theta[d];
        solution->limit.rate[PAV_RED][d] = it->at.rate[PAV_RED][d];
        solution->limit.rate[PAV_BLUE][d] = it->at.rate[PAV_BLUE][d];
    }
    /* The two entries off the diagonal share their sign, so the eigenvalues are real. */
    double half_gap = (j[0][0] - j[1][1]) / 2;
    solution->leading_eigenvalue =
        (j[0][0] + j[1][1]) / 2 + sqrt(half_gap * half_gap + j[0][1] * j[1][0]);
}

pav_status pav_dmpa_solve_d(pav_dmpa_solution_d *solution, const pav_dmpa_params_d *params,
                            const double start[2], pav_dmpa_method method, uint64_t max_steps,
                            pav_error *error) {
    if (params->p + params->q == 0)
        return pav_refuse_double("p + q", 0, "must be positive, or no node is ever born", error);
    iterate it;
    PAV_TRY(visit(&it, params, start ? start : (const double[]){params->r, params->r}, error));
    double least = it.size, previous = INFINITY;
    /* Within the noise, go on for as long as each step still halves the residual. */
    for (solution->steps = 0;
         solution->steps < max_steps && !(within_noise(&it) && 2 * it.size >= previous);
         solution->steps++) {
        previous = it.size;
        const double mapped[] = {MIN(it.at.map[0], 1), MIN(it.at.map[1], 1)};
        if (method == PAV_SOLVE_ITERATION || !try_newton(&it, params, least))
            PAV_TRY(visit(&it, params, mapped, error));
        least = MIN(least, it.size);
    }
    describe(solution, &it);
    if (!within_noise(&it))
        return pav_fail(error, PAV_LIMIT,
                        "no convergence in %" PRIu64 " steps: F - theta is still %.2g", max_steps,
                        it.size);
    return PAV_OK;
}
