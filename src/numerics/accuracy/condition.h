/* Condition numbers: the sum of |x df/dx / f| over the real inputs x. */
#ifndef PAV_NUMERICS_ACCURACY_CONDITION_H
#define PAV_NUMERICS_ACCURACY_CONDITION_H

#include "numerics/accuracy/oracle.h"

/* Serves one thread. The model must outlive it, and its pool must not grow meanwhile. */
typedef struct pav_condition pav_condition;

pav_condition *pav_condition_new(const pav_model *model);
void pav_condition_free(pav_condition *condition);

/* Infinite at a zero of the output, and NaN where it cannot be had, as at a kink. */
double pav_condition_at(pav_condition *condition, size_t output, const pav_ball *point);

#endif
