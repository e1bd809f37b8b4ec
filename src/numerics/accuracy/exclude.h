/* Proves that no input in a box gives a value. */
#ifndef PAV_NUMERICS_ACCURACY_EXCLUDE_H
#define PAV_NUMERICS_ACCURACY_EXCLUDE_H

#include "numerics/accuracy/spread.h"

/* What a value stands for: the numbers within `tolerance` of it. Infinity stands for all from
 * `greatest`, less the tolerance, onwards. It and NaN also stand for no value at all. */
typedef struct {
    double value, tolerance, greatest;
} pav_target;

/* Whether the extent leaves no room for the target. */
bool pav_extent_excludes(const pav_extent *extent, const pav_target *target);

typedef struct {
    pav_spread *spread;
    const pav_model *model; /* the spread's. Only points at which its other outputs are 0 count. */
    int bits;
    const double *weights; /* how much the output changes along each side of the box, roughly */
    double budget;         /* in the units of pav_spread_narrow */
} pav_exclusion;

/* Whether the first output is shown to miss the target all over the box. */
bool pav_exclude(const pav_exclusion *how, const pav_input_box *box, const pav_target *target);

#endif
