/* A model's values at a point, far beyond double precision, and errors measured against them. */
#ifndef PAV_NUMERICS_ACCURACY_ORACLE_H
#define PAV_NUMERICS_ACCURACY_ORACLE_H

#include "base/arith/ball.h"
#include "claims/document/model.h"
#include "numerics/accuracy/floats.h"

/* Where defined, `high` is the nearest double. The value is `rest` ULP above it (or above the last
 * finite double), give or take `doubt` ULP, which is below 1/256. */
typedef struct {
    double high, rest, doubt;
    pav_outcome outcome;
    int bits; /* the precision that settled it */
} pav_exact;

static inline bool pav_exact_is_undefined(const pav_exact *exact) {
    return exact->outcome == PAV_POLE || exact->outcome == PAV_OUTSIDE;
}

/* The exact value less a finite `value`, in units of `unit`, give or take *doubt. */
double pav_exact_minus(double *doubt, const pav_exact *exact, double value, double unit);

/* The size of a ULP at the exact value. */
double pav_exact_spacing(const pav_exact *exact, const pav_floats *floats);

/* Inputs that are the chances of disjoint events. Where two sum to more than 1, or three to
 * anything but 1, the largest is read as 1 minus the rest. */
typedef struct {
    size_t count, input[3];
} pav_shares;

/* Doubles as a point for the oracle. `shares` may be NULL. */
void pav_oracle_point(pav_ball *point, const double *inputs, size_t count,
                      const pav_shares *shares);

/* Serves one thread. The model must outlive it. */
typedef struct pav_oracle pav_oracle;

pav_oracle *pav_oracle_new(const pav_model *model);
void pav_oracle_free(pav_oracle *oracle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_oracle, pav_oracle_free)

/* Every output, each in the cheapest arithmetic that settles it. */
void pav_oracle_run(pav_exact *values, pav_oracle *oracle, const pav_ball *point);

/* Whether an output is within `count` times `unit` of `value`, however close the call. */
pav_truth pav_oracle_is_within(pav_oracle *oracle, const pav_ball *point, size_t output,
                               double value, double count, double unit);

typedef struct {
    double absolute, relative, ulp;
} pav_miss;

/* NaN and infinity are right where the value is undefined, and infinity also where it overflows.
 * In the last binade, infinity counts as the power of two above. Otherwise they miss by infinity.
 */
pav_miss pav_miss_of(double value, const pav_exact *exact, pav_accuracy_type type);

#endif
