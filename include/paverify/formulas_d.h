/* The formulas of paverify/formulas.h in double precision, at some tens of nanoseconds a call.
 *
 * The error bounds are against the exact value at the doubles given, barring underflow and
 * overflow. They are proved to first order, but for that of F; see proofs-notes/double-kernels.md.
 * Two probabilities whose sum is above 1 but rounds to 1, as the doubles 0.1 and 0.9 do, are
 * accepted: the larger is read as 1 minus the smaller.
 *
 * Input outside the domain, NaN included, is PAV_INVALID. With PAV_UNDEFINED, the values that do
 * not exist are NaN and the others are good. */
#ifndef PAVERIFY_FORMULAS_D_H
#define PAVERIFY_FORMULAS_D_H

#include <paverify/formulas.h>

typedef struct {
    double map[2];         /* F by direction, within 24 ULP in every search; 27 is proved */
    double jacobian[2][2]; /* by row and column, each within 40 ULP */
    double rate[2][2];     /* alpha by group and direction, within 24 ULP */
} pav_dmpa_values_d;

/* F, its Jacobian and the four rates at `theta`, which is indexed by direction. */
PAV_API pav_status pav_dmpa_evaluate_d(pav_dmpa_values_d *values, const pav_dmpa_params_d *params,
                                       const double theta[2], pav_error *error);

typedef struct {
    double theta[2];   /* by direction */
    double rate[2][2]; /* by group and direction */
} pav_dmpa_limit_d;

/* A special case's fixed point and rates, within 24 ULP. `q` is not read where the case fixes it.
 */
PAV_API pav_status pav_dmpa_case_d(pav_dmpa_limit_d *limit, pav_dmpa_case special, double r,
                                   double p, double q, double delta, pav_error *error);

typedef enum {
    PAV_SOLVE_NEWTON,   /* Newton's method, with steps of F wherever it would stray */
    PAV_SOLVE_ITERATION /* theta <- F(theta), as in Section 3 of the paper */
} pav_dmpa_method;

typedef struct {
    pav_dmpa_limit_d limit;
    double leading_eigenvalue; /* of the Jacobian; the point is stable where it is below 1 */
    double error[2];           /* a first-order bound on the absolute error of each theta */
    uint64_t steps;
} pav_dmpa_solution_d;

/* Seeks one fixed point of F from `start`, or from (r, r) if that is NULL. There may be others:
 * the certified solver finds them all. PAV_LIMIT means no convergence within `max_steps`, and
 * leaves the last iterate in `solution`. */
PAV_API pav_status pav_dmpa_solve_d(pav_dmpa_solution_d *solution, const pav_dmpa_params_d *params,
                                    const double start[2], pav_dmpa_method method,
                                    uint64_t max_steps, pav_error *error);

/* gamma is 1 - alpha - beta. */
typedef struct {
    double alpha, beta, delta_in, delta_out;
} pav_pa_params_d;

/* c1 and c2, within 6 ULP. */
PAV_API pav_status pav_pa_rates_d(double *c1, double *c2, const pav_pa_params_d *params,
                                  pav_error *error);

/* The regimes of every parameter set that rounds to these doubles. PAV_LIMIT where c1 + c2 is too
 * near 1 or 5/3 for doubles to tell; pav_pa_classify always can. */
PAV_API pav_status pav_pa_classify_d(pav_pa_regime *regime, const pav_pa_params_d *params,
                                     pav_error *error);

#endif
