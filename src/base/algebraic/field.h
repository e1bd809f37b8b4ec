/* Exact arithmetic in Q(t), for a real algebraic t. An element is an fmpq_poly in t of degree below
 * t's own. That form is unique, so an element is zero, or rational, just where it looks so. */
#ifndef PAV_BASE_ALGEBRAIC_FIELD_H
#define PAV_BASE_ALGEBRAIC_FIELD_H

#include "base/algebraic/real.h"

/* Values are fmpq_poly_t, and every sign is exact. It has + - * /, integer powers, abs, min and
 * max; the rest is PAV_UNABLE. So is a coefficient of more bits than the arithmetic's `precision`,
 * which starts as PAV_MAX_RATIONAL_BITS, and an operation that costs more than its `work`, which
 * starts without limit. `generator` must outlive the arithmetic. */
pav_arith pav_arith_field(pav_real *generator);

/* Whether `element` is rational, and if so which. */
bool pav_field_get_rational(mpq_ptr value, const fmpq_poly_t element);

int pav_field_sign(const fmpq_poly_t element, pav_real *generator);

/* Encloses `element` to within a few units in the last place of `out`. */
void pav_field_enclose(mpfi_ptr out, const fmpq_poly_t element, pav_real *generator);

/* `element` with a minimal polynomial of its own. */
void pav_field_get_real(pav_real *out, const fmpq_poly_t element, pav_real *generator);

/* The product and the quotient. `out` may be an operand, and a divisor must not be zero. */
void pav_field_mul(fmpq_poly_t out, const fmpq_poly_t a, const fmpq_poly_t b,
                   const pav_real *generator);
void pav_field_div(fmpq_poly_t out, const fmpq_poly_t a, const fmpq_poly_t b,
                   const pav_real *generator);

#endif
