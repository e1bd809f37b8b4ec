/* Named parts of a built-in model's domain, and random inputs from them. */
#ifndef PAV_NUMERICS_ACCURACY_REGIONS_H
#define PAV_NUMERICS_ACCURACY_REGIONS_H

#include "base/random.h"
#include "numerics/accuracy/domain.h"

typedef enum {
    PAV_REGION_ORDINARY,
    PAV_REGION_NEAR_ZERO,
    PAV_REGION_NEAR_ONE,
    PAV_REGION_SMALL_DELTA,
    PAV_REGION_LARGE_DELTA,
    PAV_REGION_SUM_NEAR_ONE,
    PAV_REGION_CORNERS,
    PAV_REGION_RHO_SUM_NEAR_ONE,
    PAV_REGION_BIFURCATION,
    PAV_REGION_EDGES, /* the only one with inputs at the very end of their domain */
    PAV_REGION_COUNT
} pav_region;

const char *pav_region_name(pav_region region);

/* Some regions exist only for a model with DMPA's inputs. */
bool pav_region_applies(pav_region region, const pav_model *model);

/* Rounding can leave the point just outside a domain. */
void pav_region_draw(double *point, pav_region region, const pav_model *model, pav_domain *domain,
                     pav_random *random);

/* Moves one input: by a relative amount between 2^-53 and 2^-3, or to a fresh draw. */
void pav_region_step(double *point, pav_region region, const pav_model *model, pav_domain *domain,
                     pav_random *random);

#endif
