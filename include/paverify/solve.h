/* Every fixed point of the DMPA model's map F (arXiv:2103.12149v1, (55)) in the closed unit square.
 * Each answer is proved, and each number correctly rounded; docs/solve.md is the manual. */
#ifndef PAVERIFY_SOLVE_H
#define PAVERIFY_SOLVE_H

#include <paverify/dmpa.h>

#include <mpfr.h>

/* The most bits in a parameter's numerator or denominator. Every double fits. */
#define PAV_SOLVE_MAX_PARAM_BITS 4096

/* What is known at a fixed point. J_IN_OUT is the derivative of F_in by theta_out. Both eigenvalues
 * of J are real. An exponent is 1 + 1/alpha, and +inf where the rate alpha is 0. */
typedef enum {
    PAV_FIXED_THETA_IN,
    PAV_FIXED_THETA_OUT,
    PAV_FIXED_J_IN_IN,
    PAV_FIXED_J_IN_OUT,
    PAV_FIXED_J_OUT_IN,
    PAV_FIXED_J_OUT_OUT,
    PAV_FIXED_LEADING_EIGENVALUE,
    PAV_FIXED_SECOND_EIGENVALUE,
    PAV_FIXED_ALPHA_IN_RED,
    PAV_FIXED_ALPHA_OUT_RED,
    PAV_FIXED_ALPHA_IN_BLUE,
    PAV_FIXED_ALPHA_OUT_BLUE,
    PAV_FIXED_EXPONENT_IN_RED,
    PAV_FIXED_EXPONENT_OUT_RED,
    PAV_FIXED_EXPONENT_IN_BLUE,
    PAV_FIXED_EXPONENT_OUT_BLUE,
    PAV_FIXED_QUANTITY_COUNT
} pav_fixed_quantity;

/* Stable: the leading eigenvalue is below 1. Marginal: it is 1. Saddle: it is above 1 and the other
 * is below. Unstable: it is above 1 and the other is not below. */
typedef enum { PAV_STABLE, PAV_SADDLE, PAV_UNSTABLE, PAV_MARGINAL } pav_stability;

/* The group that faces a glass ceiling by (17). Undefined where a rate is 0. */
typedef enum {
    PAV_CEILING_RED,
    PAV_CEILING_BLUE,
    PAV_CEILING_NONE,
    PAV_CEILING_UNDEFINED
} pav_ceiling;

/* "theta_in", "stable", "red", and so on. */
PAV_API const char *pav_fixed_quantity_name(pav_fixed_quantity quantity);
PAV_API const char *pav_stability_name(pav_stability stability);
PAV_API const char *pav_ceiling_name(pav_ceiling ceiling);

/* Holds the model, prepared once, and the fixed points of the last solve. Reuse one for many
 * parameter sets. Reading a fixed point refines it, so a solver serves one thread at a time. */
typedef struct pav_dmpa_solver pav_dmpa_solver;

PAV_API pav_dmpa_solver *pav_dmpa_solver_new(void);
PAV_API void pav_dmpa_solver_free(pav_dmpa_solver *solver);

/* Finds every point of the square where F is defined and F(theta) = theta. PAV_UNDEFINED where the
 * model cannot run (p + q = 0, or a newcomer whom nobody accepts) or the fixed points fill a curve.
 * Costs microseconds, or milliseconds where a tie calls for exact algebra. */
PAV_API pav_status pav_dmpa_solve(pav_dmpa_solver *solver, const pav_dmpa_params *params,
                                  pav_error *error);

/* Fixed points are numbered from 0, in order of theta_in and then of theta_out. */
PAV_API size_t pav_fixed_point_count(const pav_dmpa_solver *solver);

/* Rounds a quantity correctly to the precision of `value`, and returns MPFR's ternary value. */
PAV_API int pav_fixed_point_get(mpfr_ptr value, pav_dmpa_solver *solver, size_t point,
                                pav_fixed_quantity quantity, mpfr_rnd_t rounding);

/* A quantity to `digits` (at least 1) significant digits, ties to even. Free with free(). */
PAV_API char *pav_fixed_point_text(pav_dmpa_solver *solver, size_t point,
                                   pav_fixed_quantity quantity, size_t digits);

/* The exact sign of quantity - value: -1, 0 or 1. */
PAV_API int pav_fixed_point_compare(pav_dmpa_solver *solver, size_t point,
                                    pav_fixed_quantity quantity, mpq_srcptr value);

PAV_API pav_stability pav_fixed_point_stability(pav_dmpa_solver *solver, size_t point);
PAV_API pav_ceiling pav_fixed_point_ceiling(pav_dmpa_solver *solver, size_t point);

/* The right side of (17) minus the left, like pav_fixed_point_text: positive where red faces the
 * ceiling, and negative where blue does. NULL where that is undefined. */
PAV_API char *pav_fixed_point_ceiling_margin(pav_dmpa_solver *solver, size_t point, size_t digits);

#endif
