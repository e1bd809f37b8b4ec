/* Outputs that are claimed of a fixed point of DMPA's map. */
#ifndef PAV_NUMERICS_ACCURACY_FIXED_H
#define PAV_NUMERICS_ACCURACY_FIXED_H

#include "numerics/accuracy/subject.h"

typedef struct pav_fixed_judge pav_fixed_judge;

pav_fixed_judge *pav_fixed_judge_new(const pav_binding *binding);
void pav_fixed_judge_free(pav_fixed_judge *judge);

/* Sets `exact` to the outputs at the true fixed point nearest to `values`, and puts its theta after
 * the parameters in `inputs`. Where there is none, every output is undefined. */
pav_status pav_fixed_nearest(pav_exact *exact, double *inputs, pav_fixed_judge *judge,
                             const double *values, uint64_t line, pav_error *error);

/* Where the fixed point can be when the parameters move within their radii. */
typedef enum {
    PAV_FIXED_IN_BOX,      /* theta, in `centre` and `radii`, now covers it */
    PAV_FIXED_NOT_CLAIMED, /* not at the claimed theta; no more is known */
    PAV_FIXED_ANYWHERE
} pav_fixed_place;

/* `centre` comes from pav_fixed_nearest. `tolerances` are those of `values`. */
pav_fixed_place pav_fixed_locate(double *centre, double *radii, pav_fixed_judge *judge,
                                 const double *values, const double *tolerances);

/* Says which lines had several fixed points or none, and which claimed one that is not stable. */
void pav_fixed_notes(GPtrArray *notes, const pav_fixed_judge *judge);

#endif
