/* Terms as elements of a field, with no choice, corner or power left in them. Logarithms of
 * products and exponentials of sums are taken apart, and logGamma and its derivatives at arguments
 * that differ by whole numbers share one atom. */
#ifndef PAV_CLAIMS_CALCULUS_INEQUALITIES_SMOOTH_H
#define PAV_CLAIMS_CALCULUS_INEQUALITIES_SMOOTH_H

#include "claims/calculus/limits/field.h"

/* NULL unless the term is shown to be defined throughout the case. It may ask for a split. */
pav_element pav_smooth_element(pav_field *f, const pav_expr *e);

/* Which derivative of logGamma the term is, or -1. `argument` gets where. */
long pav_log_gamma_order(const pav_expr *e, const pav_expr **argument);

#endif
