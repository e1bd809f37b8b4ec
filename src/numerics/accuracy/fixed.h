/* Outputs that are claimed of a fixed point of DMPA's map. */
#ifndef PAV_NUMERICS_ACCURACY_FIXED_H
#define PAV_NUMERICS_ACCURACY_FIXED_H

#include "numerics/accuracy/results.h"
#include "numerics/accuracy/spread.h"
#include "numerics/accuracy/subject.h"

typedef struct pav_fixed_judge pav_fixed_judge;

pav_fixed_judge *pav_fixed_judge_new(const pav_binding *binding);
void pav_fixed_judge_free(pav_fixed_judge *judge);

/* F - theta, in and out. */
const pav_expr *const *pav_fixed_residuals(const pav_fixed_judge *judge);

/* Sets `exact` to the outputs at the true fixed point nearest to the row's values, puts its theta
 * after the row's parameters, and marks the row. Where there is none, no output is defined. */
pav_status pav_fixed_nearest(pav_exact *exact, pav_fixed_judge *judge, const pav_result_row *row,
                             pav_error *error);

/* The rest is about the row that was last taken. */
void pav_fixed_take_row(pav_fixed_judge *judge, const pav_result_row *row);

/* An output at the nearest fixed point of other parameters. */
pav_exact pav_fixed_at(pav_fixed_judge *judge, size_t output, const pav_ball *parameters);

/* Sets theta in `centre`, which is the row's inputs, and in `radii`, so that it covers the fixed
 * point while the parameters move within their radii. False if there is none at the claimed theta,
 * and it could not be placed. */
bool pav_fixed_locate(double *centre, double *radii, pav_fixed_judge *judge,
                      const double *tolerances);

#endif
