/* Real algebraic numbers: a minimal polynomial, and an interval that holds just one of its roots.
 *
 * Asking about a number may narrow its interval, so a number belongs to one thread at a time. The
 * cost is polynomial in the degree and in the coefficients' size, which the caller must bound. */
#ifndef PAV_BASE_ALGEBRAIC_REAL_H
#define PAV_BASE_ALGEBRAIC_REAL_H

#include "base/arith/arb.h"
#include "base/arith/interval.h"

typedef struct {
    fmpz_poly_t minimal; /* irreducible and primitive, with a positive leading coefficient */
    fmpq_t low, high;    /* equal for a rational; otherwise the root lies strictly between */
} pav_real;

/* Starts as 0. */
void pav_real_init(pav_real *x);
void pav_real_clear(pav_real *x);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_real, pav_real_clear)

void pav_real_set(pav_real *x, const pav_real *from);
void pav_real_set_rational(pav_real *x, mpq_srcptr value);

/* Whether `x` is rational, and if so which. `value` may be NULL. */
bool pav_real_get_rational(mpq_ptr value, const pav_real *x);

/* Narrows the interval to a width of at most 2^-bits. Convergence is quadratic. */
void pav_real_refine(pav_real *x, long bits);

/* Encloses `x` to within a few units in the last place of `out`. */
void pav_real_enclose(mpfi_ptr out, pav_real *x);

/* Encloses the values on `x` of the polynomial with these coefficients, lowest first. */
void pav_poly_enclose(mpfi_ptr out, const fmpz *coefficients, slong length, mpfi_srcptr x);

/* These three are exact, and return -1, 0 or 1. The last is the sign of poly(x). */
int pav_real_compare(pav_real *a, pav_real *b);
int pav_real_compare_rational(const pav_real *x, mpq_srcptr value);
int pav_real_sign_of(const fmpz_poly_t poly, pav_real *x);

/* A rational strictly between a < b. */
void pav_real_between(mpq_ptr out, pav_real *a, pav_real *b);

/* The distinct real roots of a nonzero polynomial in [low, high], in rising order, as a GArray of
 * pav_real that owns them. NULL stands for an infinite end. */
GArray *pav_real_roots(const fmpz_poly_t poly, mpq_srcptr low, mpq_srcptr high);

/* The same for a polynomial that could be the `minimal` of a pav_real. */
GArray *pav_real_roots_of_irreducible(const fmpz_poly_t minimal, mpq_srcptr low, mpq_srcptr high);

#endif
