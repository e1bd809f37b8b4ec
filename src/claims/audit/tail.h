/* What envelopes do as x grows: their limits, and their sums and integrals from x on. */
#ifndef PAV_CLAIMS_AUDIT_TAIL_H
#define PAV_CLAIMS_AUDIT_TAIL_H

#include "claims/audit/envelope.h"
#include "claims/audit/evaluation.h"

/* Its limit, or that it diverges, or neither. */
pav_sense pav_tail_limit(pav_reach *r, const pav_envelope *f);

/* Whether it is shown to be of its top scale, and no smaller, again and again. */
bool pav_tail_reaches_top(pav_reach *r, const pav_envelope *f);

/* A function G with G(x) - G(x + 1) = f(x) if the reach is whole, and otherwise with G' = -f. */
const pav_envelope *pav_tail_primitive(pav_reach *r, const pav_envelope *f);

/* Whether the sum or integral of f up to infinity converges: then the sense holds, and `primitive`
 * is what it comes to from x on. */
pav_sense pav_tail_converges(pav_reach *r, const pav_envelope *f, const pav_envelope **primitive);

/* Looks for a short x within a few times the reach's start, at which the error of `f` is at most
 * `tolerance`. False if it finds none; x is then the last that it tried. */
bool pav_tail_find_start(arb_t x, pav_reach *r, const pav_envelope *f, const mag_t tolerance);

/* Whether its error falls far more slowly than the order would let it. */
bool pav_tail_is_slow(pav_reach *r, const pav_envelope *f);

/* The error that may be left in a sum or integral of about that size. */
void pav_tail_tolerance(mag_t out, const pav_numbers *numbers, const arb_t size);

/* The order of the envelopes that can meet it; 0 if that is too high. */
slong pav_tail_order(const pav_numbers *numbers);

#endif
