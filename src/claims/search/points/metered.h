/* Exact rationals that count their work, and are PAV_UNABLE once that passes a fixed limit. */
#ifndef PAV_CLAIMS_SEARCH_POINTS_METERED_H
#define PAV_CLAIMS_SEARCH_POINTS_METERED_H

#include "base/arith/arith.h"

typedef struct {
    pav_methods methods;
    int64_t spent;
} pav_meter;

/* `meter` must outlive the arithmetic. */
pav_arith pav_arith_metered(pav_meter *meter);

#endif
