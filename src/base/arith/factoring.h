#ifndef PAV_BASE_ARITH_FACTORING_H
#define PAV_BASE_ARITH_FACTORING_H

#include <stdbool.h>

#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_mpoly_factor.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

/* As fmpz_mpoly_factor, which cannot be interrupted, but clear of the small polynomials on which
 * that takes minutes. `out` is freshly initialised. False where it gives up. */
bool pav_mpoly_factor(fmpz_mpoly_factor_t out, const fmpz_mpoly_t poly, const fmpz_mpoly_ctx_t ctx);

/* As fmpz_poly_factor. Both are safe from the fault of flint_fault.h. */
void pav_poly_factor(fmpz_poly_factor_t out, const fmpz_poly_t poly);

/* Before 3.2, FLINT's factoring aborts on some small polynomials (its issue 1998). After this call
 * it gives up on them instead. That takes over FLINT's abort function, and loses the memory of the
 * attempt, so it is for worker processes. */
void pav_factoring_survive_aborts(void);

#endif
