/* A model's values at a point, far beyond double precision, and errors measured against them. */
#ifndef PAV_NUMERICS_ACCURACY_ORACLE_H
#define PAV_NUMERICS_ACCURACY_ORACLE_H

#include "base/arith/ball.h"
#include "claims/terms/model.h"

/* Where defined, high + low is proved to be within 1/256 ULP of the value. */
typedef struct {
    pav_outcome outcome;
    double high, low;
} pav_exact;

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

typedef struct {
    double absolute, relative, ulp;
} pav_miss;

/* NaN and infinity are right where the value is undefined, infinity also where it overflows, and
 * otherwise they miss by infinity. */
pav_miss pav_miss_of(double value, const pav_exact *exact);

#endif
