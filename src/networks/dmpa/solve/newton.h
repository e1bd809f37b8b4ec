#ifndef PAV_NETWORKS_DMPA_SOLVE_NEWTON_H
#define PAV_NETWORKS_DMPA_SOLVE_NEWTON_H

#include <mpfr.h>

#include <flint/fmpz_mpoly.h>

/* One step of Newton's method towards a simple zero of two polynomials in two variables. It takes
 * `theta` to `precision`, which should be under twice its own. Nothing about it is rigorous. */
void pav_fixed_newton_step(mpfr_t theta[2], const fmpz_mpoly_struct *const polys[2],
                           const fmpz_mpoly_ctx_t ctx, mpfr_prec_t precision);

#endif
