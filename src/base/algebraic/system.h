/* Every real solution of polynomial equations in two unknowns. See proofs-notes/fixed-points.md.
 *
 * The cost is polynomial in the degrees and in the coefficients' size, which the caller must bound:
 * a product of total degrees up to 100 or so is quick. */
#ifndef PAV_BASE_ALGEBRAIC_SYSTEM_H
#define PAV_BASE_ALGEBRAIC_SYSTEM_H

#include "base/algebraic/plane.h"

/* The exact sign of a polynomial at a point. */
int pav_algebraic_point_sign(const fmpz_mpoly_t poly, const pav_plane *plane,
                             pav_algebraic_point *point);

/* The common zeros of `count` polynomials in the box, as a GArray of pav_algebraic_point that owns
 * them, each once, in order, and each with the divisor 1.
 * NULL where they are infinitely many: the polynomials then share a curve that crosses the box.
 * NULL too where pav_mpoly_factor gives up on what they share, past degree 16, or FLINT does. */
GArray *pav_system_solve(const fmpz_mpoly_struct *const *polys, size_t count,
                         const pav_plane *plane, const pav_rectangle *box);

/* The same with any divisors, which is much quicker where enclosures are all that is needed. */
GArray *pav_system_locate(const fmpz_mpoly_struct *const *polys, size_t count,
                          const pav_plane *plane, const pav_rectangle *box);

#endif
