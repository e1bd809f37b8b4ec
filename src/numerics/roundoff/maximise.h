/* The greatest error over a tape's domain, bounded by splitting the region whose bound is worst. */
#ifndef PAV_NUMERICS_ROUNDOFF_MAXIMISE_H
#define PAV_NUMERICS_ROUNDOFF_MAXIMISE_H

#include "numerics/roundoff/analysis.h"

typedef enum {
    PAV_MEASURE_ABSOLUTE,
    PAV_MEASURE_LOG, /* the log error */
    PAV_MEASURE_ULP
} pav_error_measure;

typedef struct {
    pav_error_measure measure;
    double tolerance; /* a bound within this factor of the bound at some one point is left alone */
    double enough;    /* and so is one that is no greater than this */
    double limit;     /* the tolerance gives way while the bound may yet get below this */
    uint64_t work_to_find, work_to_lower; /* in steps: until there is a bound, and after that */
} pav_error_goal;

typedef struct {
    double bound; /* infinite where there is none */
    bool sharp;   /* more work would not have lowered it by more than the tolerance */
    /* Of the region that has that bound, or of a point that has none. */
    pav_roundoff_cause cause;
    const pav_step *culprit;
    double centre[PAV_TAPE_MAX_INPUTS];
} pav_error_bound;

pav_error_bound pav_bound_error(pav_analysis *analysis, pav_error_goal goal);

#endif
