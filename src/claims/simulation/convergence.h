/* Whether runs tend to a value, from where each was at three times. docs/probability.md has the
 * tests in words. */
#ifndef PAV_CLAIMS_SIMULATION_CONVERGENCE_H
#define PAV_CLAIMS_SIMULATION_CONVERGENCE_H

#include <stddef.h>

enum { PAV_EARLY, PAV_MIDDLE, PAV_LATE, PAV_TIMES };

/* Each time is about this many times the one before. */
enum { PAV_TIME_RATIO = 16 };

typedef struct {
    size_t runs;
    const double *values[PAV_TIMES]; /* for each run; NaN where it is undefined */
    double level;                    /* the chance of error that the tests share */
} pav_paths;

typedef enum {
    PAV_CLOSING_IN,
    PAV_NOT_NEARER, /* most runs were not shown to come nearer */
    PAV_STOPPING,   /* they come to rest before they reach the value */
    PAV_STRAYING    /* a minority stays far away */
} pav_course;

pav_course pav_course_towards(const pav_paths *paths, double value);

/* For paths that are closing in: every greater change to the value, up or down, is rejected. */
double pav_least_rejected_shift(const pav_paths *paths, double value);

/* A share of straying runs above this is all but surely seen. */
double pav_least_rejected_share(const pav_paths *paths);

/* The value at that time below which that share of the runs lie. NaN counts as greatest. */
double pav_paths_quantile(const pav_paths *paths, size_t time, double share);

#endif
