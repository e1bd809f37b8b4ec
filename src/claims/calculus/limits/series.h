/* Truncated sums of powers of a quantity b that tends to infinity. The powers are constants, which
 * may hold parameters, so the terms are in no order. The coefficients grow and shrink more slowly
 * than any power of b.
 *
 * A function returns NULL where it fails or an operand is NULL. */
#ifndef PAV_CLAIMS_CALCULUS_LIMITS_SERIES_H
#define PAV_CLAIMS_CALCULUS_LIMITS_SERIES_H

#include "claims/calculus/limits/field.h"

typedef struct {
    pav_element power;
    pav_element coefficient; /* NULL where it is not known: the term stands for what is cut off */
} pav_powers_term;

typedef struct {
    size_t count;
    pav_powers_term terms[];
} pav_powers;

/* With room for `capacity` terms. */
pav_powers *pav_powers_empty(pav_field *f, size_t capacity);
const pav_powers *pav_powers_single(pav_field *f, pav_element power, pav_element coefficient);

const pav_powers *pav_powers_add(pav_field *f, const pav_powers *a, const pav_powers *b);
const pav_powers *pav_powers_multiply(pav_field *f, const pav_powers *a, const pav_powers *b);

/* The sum of taylor[k] small^k over k < count, and what that cuts off. `small` has only negative
 * powers. */
const pav_powers *pav_powers_compose(pav_field *f, const pav_element *taylor, size_t count,
                                     const pav_powers *small);

/* Takes the terms whose power is `power` out of the series, and adds up their coefficients. */
const pav_powers *pav_powers_take(pav_field *f, pav_element *coefficient, const pav_powers *s,
                                  pav_element power);

/* Leaves the terms whose power, less `mark`, has one of the signs. */
const pav_powers *pav_powers_select(pav_field *f, const pav_powers *s, pav_signs signs,
                                    pav_element mark);

/* Of a series that is not empty. */
pav_element pav_powers_greatest_power(pav_field *f, const pav_powers *s);

#endif
