/* Rates of growth, for all x from some start on. A scale is the function
 *
 *     exp(a x^2 + b x log x + c x) base^x x^p (log x)^m.
 *
 * Its numbers are germs of level 0, and so exact where they can be. */
#ifndef PAV_CLAIMS_AUDIT_SCALE_H
#define PAV_CLAIMS_AUDIT_SCALE_H

#include "claims/audit/germ.h"

/* The range x >= start, and all that was computed on it. Once `failed`, results mean nothing. */
typedef struct {
    pav_germs *germs;
    arb_t start;
    mag_t step;      /* at least 1/start */
    bool whole;      /* x takes whole values only */
    bool both_sides; /* x <= -start belongs to it too; then all scales of terms are 1 */
    slong order;     /* how many powers of 1/x are kept */
    slong precision;
    bool failed;
    const pav_germ *zero, *one;
    GPtrArray *made;
    GHashTable *forms;
} pav_reach;

void pav_reach_init(pav_reach *r, pav_germs *germs, const arb_t start, slong order);
void pav_reach_clear(pav_reach *r);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_reach, pav_reach_clear)

/* Fails the reach unless the condition holds. Returns whether it has not failed. */
static inline bool pav_reach_needs(pav_reach *r, bool condition) {
    r->failed |= !condition;
    return !r->failed;
}

/* `x` if that is a number; else the reach fails. */
const pav_germ *pav_reach_number(pav_reach *r, const pav_germ *x);
const pav_germ *pav_reach_of(pav_reach *r, const pav_germ *a, char op, const pav_germ *b);
int pav_reach_sign(pav_reach *r, const pav_germ *x);

enum { PAV_SQUARE, PAV_X_LOG_X, PAV_LINEAR, PAV_POWER, PAV_LOGS, PAV_RATES };

typedef struct {
    const pav_germ *rates[PAV_RATES], *base;
} pav_scale;

/* x^power (log x)^logs. */
pav_scale pav_scale_plain(pav_reach *r, slong power, slong logs);

/* `op` is * or /. */
pav_scale pav_scale_of(pav_reach *r, pav_scale a, char op, pav_scale b);
pav_scale pav_scale_power(pav_reach *r, pav_scale a, const pav_germ *exponent);

/* Times x^power. */
pav_scale pav_scale_shift(pav_reach *r, pav_scale a, slong power);

/* c + log(base). */
const pav_germ *pav_scale_linear_rate(pav_reach *r, pav_scale a);

/* The first of its rates that is not zero, or PAV_RATES. */
int pav_scale_kind(pav_reach *r, pav_scale a);

/* 1 if it grows without bound, -1 if it tends to zero, and 0 if it is 1. */
int pav_scale_trend(pav_reach *r, pav_scale a);
int pav_scale_compare(pav_reach *r, pav_scale a, pav_scale b);

/* Whether it is x^power (log x)^logs for a small whole power, and if so which. */
bool pav_scale_is_plain(pav_reach *r, pav_scale a, slong *power, slong logs);

void pav_scale_value(arb_t out, pav_reach *r, pav_scale a, const arb_t x, slong precision);

/* A bound on it on the whole reach. */
void pav_scale_bound(mag_t out, pav_reach *r, pav_scale a);

/* An s such that it falls at least as fast as x^-s on the whole reach. False if there is none. */
bool pav_scale_decay(arb_t s, pav_reach *r, pav_scale a);

#endif
