/* Hides a polynomial from the fault of flint_fault.h, which needs a run of coefficients that are
 * equal in size to 60 bits. With c*x in place of each variable x, for random c, no divisor of it
 * has such a run, however it was chosen. Factors and gcds carry over, so no answer depends on c. */
#ifndef PAV_BASE_ARITH_STRETCH_H
#define PAV_BASE_ARITH_STRETCH_H

#include <gmp.h>

#include <flint/fmpz_mpoly.h>

/* The c of each variable. Free with g_free. */
ulong *pav_stretch_new(const fmpz_mpoly_ctx_t ctx);

/* `out` may be `poly`. */
void pav_mpoly_stretch(fmpz_mpoly_t out, const fmpz_mpoly_t poly, const ulong *by,
                       const fmpz_mpoly_ctx_t ctx);

/* Undoes it up to a positive constant, and leaves `poly` primitive. */
void pav_unstretch(fmpz_mpoly_t poly, const ulong *by, const fmpz_mpoly_ctx_t ctx);

#endif
