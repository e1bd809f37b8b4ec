/* Quotients of small polynomials in two variables, with doubles for coefficients and a rigorous
 * bound on their error. Nothing is cancelled: the denominator is the product of the divisors, so a
 * formula is defined just where it is not zero. See proofs-notes/fixed-points.md. */
#ifndef PAV_BASE_ARITH_ROUGH_H
#define PAV_BASE_ARITH_ROUGH_H

#include "base/arith/arith.h"

/* A higher degree in either variable is PAV_UNABLE, and so is dividing by a quotient. */
enum { PAV_ROUGH_DEGREE = 4 };

typedef struct {
    int degree[2];
    double c[PAV_ROUGH_DEGREE + 1][PAV_ROUGH_DEGREE + 1]; /* of x^i y^j; 0 past the degrees */
    double norm;                                          /* the sum of their sizes */
    /* At least the sum of their errors. Infinite or NaN after an overflow. */
    double error;
} pav_rough_poly;

typedef struct {
    pav_rough_poly num, den;
    bool whole; /* there is no divisor, and `den` is unused */
} pav_rough;

/* Values are pav_rough. Only a rational constant has a known sign. */
pav_arith pav_arith_rough(void);

void pav_rough_set_variable(pav_rough *out, int axis);

#endif
