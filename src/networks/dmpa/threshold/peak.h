/* Lower bounds on delta*, in terms of tau = 1/(1 + (p + q) delta). At one rational theta, the least
 * tau at which a margin fails is a real root: section 3 of proofs-notes/threshold.md. */
#ifndef PAV_NETWORKS_DMPA_THRESHOLD_PEAK_H
#define PAV_NETWORKS_DMPA_THRESHOLD_PEAK_H

#include "base/algebraic/real.h"
#include "networks/dmpa/threshold/margins.h"

/* The best bound so far. */
typedef struct {
    const pav_margins *margins;
    mpq_srcptr r;
    pav_real tau;
    mpq_t theta[2];
} pav_peak;

/* Starts at delta = 0. The margins are those without delta, and hold at tau = 0, theta = (r, r). */
void pav_peak_init(pav_peak *peak, const pav_margins *margins, mpq_srcptr r);
void pav_peak_clear(pav_peak *peak);

/* Takes the bound at this point of the square, if that is better. */
void pav_peak_try(pav_peak *peak, mpq_srcptr theta_in, mpq_srcptr theta_out);

/* The same at the simplest point within `tolerance` of theta + step, and inside the square. */
void pav_peak_try_near(pav_peak *peak, mpq_t theta[2], const double step[2], double tolerance);

/* Seeks the best point nearby, for about that many digits of delta, by Newton's method. */
void pav_peak_polish(pav_peak *peak, int digits);

#endif
