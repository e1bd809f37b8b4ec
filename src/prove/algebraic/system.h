/* Every real solution of polynomial equations in two unknowns. See proofs-notes/fixed-points.md.
 *
 * The cost is polynomial in the degrees and in the coefficients' size, which the caller must bound:
 * a product of total degrees up to 100 or so is quick. */
#ifndef PAV_PROVE_ALGEBRAIC_SYSTEM_H
#define PAV_PROVE_ALGEBRAIC_SYSTEM_H

#include "prove/algebraic/field.h"

#include <flint/fmpz_mpoly.h>

/* Two variables of a ring. The polynomials given with a plane use no others. */
typedef struct {
    const fmpz_mpoly_ctx_struct *ctx;
    slong variable[2];
} pav_plane;

/* Both coordinates lie in one field. So a formula is evaluated exactly at the point by running it
 * in pav_arith_field(&generator), with each input set to a coordinate by fmpq_poly_set; and
 * pav_field_enclose, pav_field_get_rational and pav_field_get_real tell what a coordinate is. */
typedef struct {
    pav_real generator;
    fmpq_poly_t coordinate[2];
} pav_algebraic_point;

/* The exact sign of a polynomial at a point. */
int pav_algebraic_point_sign(const fmpz_mpoly_t poly, const pav_plane *plane,
                             pav_algebraic_point *point);

/* A closed box with low < high. NULL stands for an infinite end. */
typedef struct {
    mpq_srcptr low[2], high[2];
} pav_rectangle;

/* The common zeros of `count` polynomials in the box, as a GArray of pav_algebraic_point that owns
 * them, each once, in order of the first coordinate and then of the second.
 * NULL where they are infinitely many: the polynomials then share a curve that crosses the box. */
GArray *pav_system_solve(const fmpz_mpoly_struct *const *polys, size_t count,
                         const pav_plane *plane, const pav_rectangle *box);

#endif
