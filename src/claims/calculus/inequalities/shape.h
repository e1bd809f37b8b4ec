/* The signs of an analytic function on an open interval, from those of its derivatives or its
 * steps, and from its limits at the ends. */
#ifndef PAV_CLAIMS_CALCULUS_INEQUALITIES_SHAPE_H
#define PAV_CLAIMS_CALCULUS_INEQUALITIES_SHAPE_H

#include "claims/calculus/context.h"

typedef struct pav_interval_study pav_interval_study;
struct pav_interval_study {
    pav_context *context;
    const pav_expr *t; /* a real variable that is new to the context, with the ends as bounds */
    /* Whether a term without `t` is shown not to be negative. */
    bool (*is_nonnegative)(const pav_interval_study *study, const pav_expr *e);
    bool strict; /* zeros are to be ruled out too */
    int depth;   /* for the use of that function */
};

/* Is all three where `e` may be undefined. */
pav_signs pav_signs_on_interval(const pav_interval_study *study, const pav_expr *e);

/* Appends points at which the derivative of `e` may be zero. Nothing is known of them. */
void pav_guess_turning_points(GPtrArray *points, const pav_interval_study *study,
                              const pav_expr *e);

/* A point inside the interval, unless that is empty. */
const pav_expr *pav_inner_point(pav_pool *pool, const pav_expr *t);

/* A new variable on the part of the interval that lies to one side of `cut`. */
const pav_expr *pav_part_of_range(pav_pool *pool, const pav_expr *t, const pav_expr *cut,
                                  bool above);

#endif
