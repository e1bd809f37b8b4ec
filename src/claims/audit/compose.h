/* Functions of envelopes. Each fails the reach where it cannot show that the function is defined
 * on all of it. */
#ifndef PAV_CLAIMS_AUDIT_COMPOSE_H
#define PAV_CLAIMS_AUDIT_COMPOSE_H

#include "claims/audit/envelope.h"

/* A function that is analytic on the range of `f`, which is its last argument. The others are the
 * numbers in `arguments`. */
const pav_envelope *pav_compose(pav_reach *r, const pav_function *function,
                                const pav_germ *const *arguments, const pav_envelope *f);

const pav_envelope *pav_compose_quotient(pav_reach *r, const pav_envelope *a,
                                         const pav_envelope *b);
const pav_envelope *pav_compose_power(pav_reach *r, const pav_envelope *base,
                                      const pav_envelope *exponent);

const pav_envelope *pav_compose_exp(pav_reach *r, const pav_envelope *f);
const pav_envelope *pav_compose_log(pav_reach *r, const pav_envelope *f);
const pav_envelope *pav_compose_sin(pav_reach *r, const pav_envelope *f);
const pav_envelope *pav_compose_cos(pav_reach *r, const pav_envelope *f);
const pav_envelope *pav_compose_floor(pav_reach *r, const pav_envelope *f);

/* The sum over j >= 1 of B_2j (2j + m - 1)!/(2j)! f^-2j in Stirling's series for the m-th
 * derivative of digamma, with its remainder. Here m >= -1, and f is positive. */
const pav_envelope *pav_compose_stirling(pav_reach *r, slong m, const pav_envelope *f);

#endif
