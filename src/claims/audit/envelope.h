/* A function on a whole reach: a sum of terms, and a bound on the rest. A term is a scale, times a
 * sine or cosine of a multiple of x, times a polynomial in 1/x with constant coefficients.
 *
 * With x the inverse of the distance from a point, this is a Taylor model there that may hold
 * roots, poles and logarithms. Envelopes are immutable, and last as long as their reach. */
#ifndef PAV_CLAIMS_AUDIT_ENVELOPE_H
#define PAV_CLAIMS_AUDIT_ENVELOPE_H

#include "claims/audit/scale.h"

typedef struct {
    pav_scale scale;
    const pav_germ *frequency; /* positive; or NULL for no wave */
    bool sine;
    arb_poly_t polynomial;
    /* Its first coefficients as a series of level 1, so that they can cancel exactly; or NULL. */
    const pav_germ *head;
} pav_term;

typedef struct {
    GArray *terms; /* no two of which could be merged */
    mag_t error;   /* the rest is at most this, times the following */
    pav_scale error_scale;
} pav_envelope;

static inline pav_term *pav_term_at(const pav_envelope *f, guint index) {
    return &g_array_index(f->terms, pav_term, index);
}

/* Zero. The next three add to it, and pav_envelope_finish makes it ready for the others. */
pav_envelope *pav_envelope_new(pav_reach *r);
void pav_envelope_add_term(pav_reach *r, pav_envelope *f, pav_term term);
void pav_envelope_add_error(pav_reach *r, pav_envelope *f, const mag_t size, pav_scale scale);

/* Adds `size` times a bound on `other` times `scale` to the error. */
void pav_envelope_add_bound(pav_reach *r, pav_envelope *f, const mag_t size,
                            const pav_envelope *other, pav_scale scale);
const pav_envelope *pav_envelope_finish(pav_reach *r, pav_envelope *f);

/* One term with a constant polynomial. `frequency` may have any sign, or be NULL. */
const pav_envelope *pav_envelope_wave(pav_reach *r, const pav_germ *coefficient, pav_scale scale,
                                      const pav_germ *frequency, bool sine);
const pav_envelope *pav_envelope_monomial(pav_reach *r, const pav_germ *coefficient,
                                          pav_scale scale);
const pav_envelope *pav_envelope_constant(pav_reach *r, const pav_germ *value);

/* at + side/x; or where `at` is NULL, side*x. */
const pav_envelope *pav_envelope_variable(pav_reach *r, const pav_germ *at, int side);

/* Any function that is no larger than `size` times the scale. */
const pav_envelope *pav_envelope_slack(pav_reach *r, const mag_t size, pav_scale scale);

/* `op` is one of + - *. */
const pav_envelope *pav_envelope_of(pav_reach *r, const pav_envelope *a, char op,
                                    const pav_envelope *b);
const pav_envelope *pav_envelope_scaled(pav_reach *r, const pav_envelope *f, pav_scale scale);

/* The largest scale of a term or the error; 1 if it has neither. */
pav_scale pav_envelope_top(pav_reach *r, const pav_envelope *f);

/* Its term of that scale without a wave, or NULL. */
const pav_term *pav_envelope_term(pav_reach *r, const pav_envelope *f, pav_scale scale);

/* The coefficient of x^-power: exact, if the head has it. */
const pav_germ *pav_term_coefficient(pav_reach *r, const pav_term *term, slong power);

/* A ball around its constant term that holds all of its values. */
void pav_envelope_range(arb_t out, pav_reach *r, const pav_envelope *f);

/* Whether it is slope*x + offset, and if so which. */
bool pav_envelope_is_linear(pav_reach *r, const pav_envelope *f, const pav_germ **slope,
                            const pav_germ **offset);

/* The signs that it may have on the reach; or if `in_the_end`, for all x that are large enough. */
pav_signs pav_envelope_signs(pav_reach *r, const pav_envelope *f, bool in_the_end);

/* Where x lies within the reach. */
void pav_envelope_value(arb_t out, pav_reach *r, const pav_envelope *f, const arb_t x);

/* A bound on the sum of the sizes of the coefficients from `first` on, each times a power of `t`.
 */
void pav_polynomial_bound(mag_t out, const arb_poly_t polynomial, slong first, const mag_t t);

#endif
