/* Inputs at which some part of a formula changes its nature: where it is 0 or 1, where its terms
 * cancel, where it overflows or underflows, and where its domain ends. */
#ifndef PAV_NUMERICS_ACCURACY_HUNT_LANDMARKS_H
#define PAV_NUMERICS_ACCURACY_HUNT_LANDMARKS_H

#include "claims/document/model.h"
#include "numerics/accuracy/hunt/numbers.h"

/* Serves one thread. The model must outlive it. */
typedef struct pav_landmarks pav_landmarks;

pav_landmarks *pav_landmarks_new(const pav_model *model);
void pav_landmarks_free(pav_landmarks *landmarks);

/* The constants in the formulas, as doubles. */
const GArray *pav_landmarks_constants(const pav_landmarks *landmarks);

/* Moves that input of `point` to a landmark, or close to one, if it finds any. */
bool pav_landmarks_seek(double *point, size_t input, const pav_number_range *range,
                        pav_landmarks *landmarks, pav_random *random);

#endif
