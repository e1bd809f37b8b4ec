#ifndef PAV_NETWORKS_GRAPH_GAMMA_RATIO_H
#define PAV_NETWORKS_GRAPH_GAMMA_RATIO_H

#include "base/arith/interval.h"

/* Encloses Gamma(a)/Gamma(b) for a, b >= 1, also where neither Gamma would fit in MPFR's range. */
void pav_gamma_ratio(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b);

#endif
