#ifndef PAV_NETWORKS_DMPA_THRESHOLD_GUESS_H
#define PAV_NETWORKS_DMPA_THRESHOLD_GUESS_H

#include <paverify/threshold.h>

/* delta*, and where on the square the norm of J is then 1. In double precision and not certified:
 * a bad guess costs time, never correctness. It is finite and not negative. */
double pav_threshold_guess(double theta[2], const pav_dmpa_params *params, pav_norm norm);

#endif
