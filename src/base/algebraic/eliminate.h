/* The common zeros of two coprime polynomials in a plane, by elimination. */
#ifndef PAV_BASE_ALGEBRAIC_ELIMINATE_H
#define PAV_BASE_ALGEBRAIC_ELIMINATE_H

#include "base/algebraic/plane.h"

/* Appends every real common zero that lies in the box, and perhaps some that do not. */
void pav_eliminate(GArray *points, const fmpz_mpoly_t f, const fmpz_mpoly_t g,
                   const pav_plane *plane, const pav_rectangle *box);

/* A polynomial in x and y, written in t = x + shear*y and y: a GArray of fmpz_poly_struct in t, one
 * for each power of y. */
GArray *pav_bivariate_new(const fmpz_mpoly_t poly, const pav_plane *plane, ulong shear);

static inline fmpz_poly_struct *pav_bivariate_coefficient(const GArray *poly, guint power) {
    return &g_array_index(poly, fmpz_poly_struct, power);
}

#endif
