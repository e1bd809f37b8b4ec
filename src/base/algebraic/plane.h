/* Where a system of two unknowns lives. */
#ifndef PAV_BASE_ALGEBRAIC_PLANE_H
#define PAV_BASE_ALGEBRAIC_PLANE_H

#include "base/algebraic/point.h"

#include <flint/fmpz_mpoly.h>

/* Two variables of a ring. The polynomials given with a plane use no others. */
typedef struct {
    const fmpz_mpoly_ctx_struct *ctx;
    slong variable[2];
} pav_plane;

/* A closed box with low < high. NULL stands for an infinite end. */
typedef struct {
    mpq_srcptr low[2], high[2];
} pav_rectangle;

#endif
