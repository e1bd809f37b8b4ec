/* The likelihood of one delta. A step picks a node of degree d, among nodes of mean degree x, with
 * a chance proportional to (d + delta)/(x + delta). proofs-notes/fit.md has the details. */
#ifndef PAV_NETWORKS_FIT_LIKELIHOOD_H
#define PAV_NETWORKS_FIT_LIKELIHOOD_H

#include <paverify/fit.h>

#include "base/lanes.h"

/* A bin holds values that agree in their exponent and first bits, from 1/2 to 2^31; or 0. */
enum { PAV_BIN_BITS = 8, PAV_BINS = (32 << PAV_BIN_BITS) + 1 };

/* The sums are of distances from the bin's lower edge. */
typedef struct {
    double count, sum, squares;
} pav_bin;

/* Start from all zeros. */
typedef struct {
    pav_bin degrees[PAV_BINS], means[PAV_BINS];
} pav_likelihood;

static inline double pav_bin_edge(size_t bin) {
    uint64_t bits = pav_bits_of(0.5) + ((uint64_t)(bin - 1) << (52 - PAV_BIN_BITS));
    return bin ? pav_real_of(bits) : 0;
}

static inline void pav_bins_add(pav_bin *bins, double value) {
    const uint64_t low_bits = (UINT64_C(1) << (52 - PAV_BIN_BITS)) - 1, bits = pav_bits_of(value);
    pav_bin *bin = &bins[bits ? 1 + ((bits - pav_bits_of(0.5)) >> (52 - PAV_BIN_BITS)) : 0];
    double distance = value - pav_real_of(bits & ~low_bits);
    bin->count++;
    bin->sum += distance;
    bin->squares += distance * distance;
}

static inline void pav_likelihood_add(pav_likelihood *likelihood, uint32_t degree, double mean) {
    pav_bins_add(likelihood->degrees, degree);
    pav_bins_add(likelihood->means, mean);
}

/* The delta in [0, infinity] that maximises it, and the likelihood-ratio interval. */
pav_estimate pav_likelihood_estimate(const pav_likelihood *likelihood);

/* The 97.5% point of the normal law. */
#define PAV_FIT_Z 1.959963984540054

#endif
