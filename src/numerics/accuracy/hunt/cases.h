/* Hard inputs for users to run through their own code. */
#ifndef PAV_NUMERICS_ACCURACY_HUNT_CASES_H
#define PAV_NUMERICS_ACCURACY_HUNT_CASES_H

#include "numerics/accuracy/subject.h"

/* As pav_accuracy_hard_cases_of, for a model that is open already. */
pav_status pav_subject_cases(const pav_subject *subject, pav_accuracy_type type, uint64_t count,
                             uint64_t seed, pav_accuracy_sink *sink, void *data, pav_error *error);

#endif
