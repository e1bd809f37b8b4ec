/* Values that a model's outputs certainly take over a small box of inputs. This shows most
 * passes at the cost of one evaluation. */
#ifndef PAV_NUMERICS_ACCURACY_REACH_H
#define PAV_NUMERICS_ACCURACY_REACH_H

#include "claims/document/model.h"

typedef struct {
    pav_outcome outcome;
    double low, high;
} pav_reached;

/* Serves one thread. The model must outlive it. */
typedef struct pav_reacher pav_reacher;

pav_reacher *pav_reach_new(const pav_model *model);
void pav_reach_free(pav_reacher *reach);

/* Where an extent is PAV_DEFINED, its output takes every value from one that is at most `low` to
 * one that is at least `high`, within the box and the constant ends of the domains. Only formulas
 * of arithmetic, powers, exp, log and logGamma have such an extent. */
void pav_reach_run(pav_reached *extents, pav_reacher *reach, const double *centre,
                   const double *radii);

#endif
