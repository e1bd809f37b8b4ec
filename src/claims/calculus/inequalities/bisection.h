/* The signs of a term in one variable, by intervals. */
#ifndef PAV_CLAIMS_CALCULUS_INEQUALITIES_BISECTION_H
#define PAV_CLAIMS_CALCULUS_INEQUALITIES_BISECTION_H

#include "claims/calculus/context.h"

/* The one sign that `e` has for all values of `t` between its bounds; PAV_ANY_SIGN where it is seen
 * to change sign; and 0 where intervals do not tell, or there are other variables. `t` may be NULL.
 */
pav_signs pav_signs_by_bisection(pav_context *context, const pav_expr *e, const pav_expr *t);

#endif
