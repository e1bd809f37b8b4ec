/* With increments of size at most 1, exp(b excess - (e^b - 1 - b) variance) is a supermartingale
 * for every stake b > 0, and so is the same with -excess. The test bets equally on a ladder of
 * stakes in both directions; by Ville's inequality, 1/wealth is a p-value at any stopping time. */
#include "base/stats/stats.h"

#include <math.h>

/* From 4 down to 2e-8, which suits every variance up to 1e17. */
enum { STAKES = 56, BETS = 2 * STAKES };

void pav_martingale_merge(pav_martingale *sums, const pav_martingale *run) {
    sums->excess += run->excess;
    sums->variance += run->variance;
    sums->steps += run->steps;
}

static double stake(int rung) {
    return exp2(2 - rung / 2.0);
}

static double cost(double bet, double variance) {
    return (expm1(bet) - bet) * variance;
}

double pav_martingale_boundary(double variance, double level) {
    double least = INFINITY;
    for (int rung = 0; rung < STAKES; rung++)
        least = fmin(least, (log(BETS / level) + cost(stake(rung), variance)) / stake(rung));
    return least;
}

pav_test pav_martingale_test(const pav_martingale *sums, double level) {
    if (sums->steps == 0)
        return (pav_test){.p_value = 1, .detectable = INFINITY};
    if (isnan(sums->excess + sums->variance))
        return (pav_test){.samples = sums->steps, .p_value = 0, .observed = NAN};
    /* The best bet alone bounds the wealth from below, and agrees with the boundary. */
    double best = 0, steps = (double)sums->steps;
    for (int rung = 0; rung < STAKES; rung++)
        best = fmax(best, stake(rung) * fabs(sums->excess) - cost(stake(rung), sums->variance));
    return (pav_test){.samples = sums->steps,
                      .p_value = fmin(1, BETS * exp(-best)),
                      .observed = sums->excess / steps,
                      .detectable = 2 * pav_martingale_boundary(sums->variance, level) / steps};
}
