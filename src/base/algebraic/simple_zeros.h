/* A proof in doubles of where two formulas both vanish in the unit square. It succeeds, in
 * microseconds, where the zeros are simple and clear of the edges and of each other. */
#ifndef PAV_BASE_ALGEBRAIC_SIMPLE_ZEROS_H
#define PAV_BASE_ALGEBRAIC_SIMPLE_ZEROS_H

#include "base/arith/rough.h"

/* Bezout's bound for two polynomials of PAV_ROUGH_DEGREE in each variable. */
enum { PAV_MAX_SIMPLE_ZEROS = 2 * PAV_ROUGH_DEGREE * PAV_ROUGH_DEGREE };

typedef struct {
    double low[2], high[2]; /* a box that holds this zero and no other */
    double point[2], error; /* each coordinate of the zero is within `error` of the point's */
    /* A point of the box at which neither formula exceeds e in size is within sensitivity*e. */
    double sensitivity;
    double inverse[2][2]; /* near the inverse of the formulas' Jacobian there; not rigorous */
} pav_simple_zero;

/* Lists, in order of x, every point of the closed square at which both formulas are defined and
 * zero. False where it cannot prove such a list. */
bool pav_simple_zeros(pav_simple_zero zeros[PAV_MAX_SIMPLE_ZEROS], size_t *count,
                      const pav_rough *f, const pav_rough *g);

#endif
