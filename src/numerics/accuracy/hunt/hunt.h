/* The hunt for the inputs at which some code is least accurate. */
#ifndef PAV_NUMERICS_ACCURACY_HUNT_HUNT_H
#define PAV_NUMERICS_ACCURACY_HUNT_HUNT_H

#include "numerics/accuracy/subject.h"
#include "numerics/accuracy/tally.h"

/* As pav_accuracy_hunt, for code that has the model's inputs and outputs in their order. The
 * options' `outputs` are not used. The model's pool must not grow meanwhile. */
pav_status pav_hunt_model(pav_accuracy_report **report, const pav_model *model,
                          const pav_hunt_options *options, const pav_control *control,
                          pav_error *error);

/* As pav_accuracy_hunt, for a model that is open already. */
pav_status pav_hunt_subject(pav_accuracy_report **report, pav_subject *subject,
                            const pav_hunt_options *options, const pav_control *control,
                            pav_error *error);

#endif
