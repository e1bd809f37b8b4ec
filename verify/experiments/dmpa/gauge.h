/* Means over runs, held against limits. Each value is clipped to a range fixed beforehand, so that
 * the noise of a mean has a bound that holds at any sample size. */
#ifndef PAV_EXPERIMENTS_DMPA_GAUGE_H
#define PAV_EXPERIMENTS_DMPA_GAUGE_H

#include "experiments/evidence.h"

typedef struct {
    char subject[64];
    double limit;
    double bias; /* the most that the mean of the clipped value may differ from the limit */
    double low, high;
    pav_sample sample;
} pav_gauge;

enum { PAV_MAX_GAUGES = 24 };

/* Start from {0}. */
typedef struct {
    pav_gauge items[PAV_MAX_GAUGES];
    size_t count;
} pav_gauges;

/* Adds a gauge for a value whose standard deviation is about `spread`. It is clipped at 5 spread +
 * 3 bias from the limit, which from 512 runs on is beyond the margin: no fault hides in the clip.
 */
pav_gauge *pav_gauges_add(pav_gauges *gauges, double limit, double bias, double spread,
                          const char *subject_format, ...) G_GNUC_PRINTF(5, 6);

void pav_gauge_take(pav_gauge *gauge, double value);

/* `supported` or `undecided`. The gauges share `level` equally. */
void pav_gauges_conclude(pav_finding *finding, const pav_gauges *gauges, double level);

#endif
