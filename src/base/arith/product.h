/* Polynomial arithmetic that is right even where the fault of flint_fault.h could not be mended.
 * Each does what FLINT's function of that name does, and `out` may be an operand. */
#ifndef PAV_BASE_ARITH_PRODUCT_H
#define PAV_BASE_ARITH_PRODUCT_H

#include <gmp.h>
#include <mpfr.h>

#include <flint/fmpq_poly.h>
#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_poly.h>
#include <stdbool.h>

/* Whether the fault is there, and these coefficients are long enough for it. */
bool pav_fault_can_reach(const fmpz *coefficients, slong count);

void pav_poly_mul(fmpz_poly_t out, const fmpz_poly_t a, const fmpz_poly_t b);
void pav_mpoly_mul(fmpz_mpoly_t out, const fmpz_mpoly_t a, const fmpz_mpoly_t b,
                   const fmpz_mpoly_ctx_t ctx);
void pav_poly_pow(fmpz_poly_t out, const fmpz_poly_t base, ulong exponent);
void pav_poly_div(fmpz_poly_t out, const fmpz_poly_t a, const fmpz_poly_t b);
void pav_qpoly_mul(fmpq_poly_t out, const fmpq_poly_t a, const fmpq_poly_t b);

/* Replaces `a` by its remainder. */
void pav_qpoly_rem(fmpq_poly_t a, const fmpz_poly_t modulus);

void pav_poly_gcd(fmpz_poly_t gcd, const fmpz_poly_t a, const fmpz_poly_t b);

/* The rest are false where they give up. */
bool pav_mpoly_gcd(fmpz_mpoly_t gcd, const fmpz_mpoly_t a, const fmpz_mpoly_t b,
                   const fmpz_mpoly_ctx_t ctx);

/* `a_rest` may be `a` and `b_rest` may be `b`; `gcd` is no operand. */
bool pav_mpoly_gcd_cofactors(fmpz_mpoly_t gcd, fmpz_mpoly_t a_rest, fmpz_mpoly_t b_rest,
                             const fmpz_mpoly_t a, const fmpz_mpoly_t b,
                             const fmpz_mpoly_ctx_t ctx);

/* The discriminant of `a` where `b` is NULL. `out` is no operand. */
bool pav_mpoly_resultant(fmpz_mpoly_t out, const fmpz_mpoly_t a, const fmpz_mpoly_t b, slong x,
                         const fmpz_mpoly_ctx_t ctx);

#endif
