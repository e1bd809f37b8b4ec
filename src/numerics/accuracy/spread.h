/* Rigorous bounds on a model's outputs over a small box of inputs. */
#ifndef PAV_NUMERICS_ACCURACY_SPREAD_H
#define PAV_NUMERICS_ACCURACY_SPREAD_H

#include "claims/terms/model.h"

/* PAV_UNABLE where the output may be defined on part of the box only. */
typedef struct {
    pav_outcome outcome;
    double low, high;
} pav_extent;

/* Serves one thread. The model must outlive it, and its pool must not grow meanwhile. */
typedef struct pav_spread pav_spread;

pav_spread *pav_spread_new(const pav_model *model);
void pav_spread_free(pav_spread *spread);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_spread, pav_spread_free)

/* The bounds hold for all inputs within `radii` of `centre` that are in their domains. */
void pav_spread_run(pav_extent *extents, pav_spread *spread, const double *centre,
                    const double *radii);

#endif
