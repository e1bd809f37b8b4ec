/* Integrals in closed form, and whether they converge. Each term is right at each point of the
 * context, or is PAV_UNABLE there. */
#ifndef PAV_CLAIMS_CALCULUS_INTEGRALS_INTEGRAL_H
#define PAV_CLAIMS_CALCULUS_INTEGRALS_INTEGRAL_H

#include "claims/calculus/context.h"

/* The integral of `f` over x, of which the context must say nothing. A `low` of NULL is -inf, and a
 * `high` of NULL is inf. Where it diverges, the term fails by the context's `divergence`. */
const pav_expr *pav_integral(pav_context *context, const pav_expr *f, const pav_expr *x,
                             const pav_expr *low, const pav_expr *high);

/* For an integral; for `= inf`, `= -inf` and `< inf` of one; and for the derivative of one whose
 * ends alone depend on the variable. */
pav_rule pav_integral_rule, pav_integral_convergence_rule, pav_integral_derivative_rule;

#endif
