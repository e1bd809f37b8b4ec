/* Hard inputs from a model's domain, and steps from one input to another. */
#ifndef PAV_NUMERICS_ACCURACY_HUNT_DRAWS_H
#define PAV_NUMERICS_ACCURACY_HUNT_DRAWS_H

#include "claims/document/model.h"
#include "numerics/accuracy/floats.h"

/* Serves one thread. The model must outlive it. */
typedef struct pav_draws pav_draws;

/* The model's outputs, of which it may have none, show where to look. With `by_region`, the inputs
 * come from the named regions of regions.h instead. */
pav_draws *pav_draws_new(const pav_model *model, const pav_floats *floats, bool by_region);
void pav_draws_free(pav_draws *draws);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_draws, pav_draws_free)

/* Each of these returns whether the point that it made is in the domain. */

/* The first few of a run, by `index`, are the same special values for every seed. */
bool pav_draw_fresh(double *point, pav_draws *draws, uint64_t index, pav_random *random);

bool pav_draw_step(double *point, pav_draws *draws, pav_random *random);

/* Keeps the inputs that are not NaN, and draws the others. */
bool pav_draw_rest(double *point, pav_draws *draws, pav_random *random);

#endif
