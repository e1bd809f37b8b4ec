/* Inequalities between transcendental terms, by monotonicity and convexity in one variable at a
 * time. proofs-notes/inequalities.md has the method. */
#ifndef PAV_CLAIMS_CALCULUS_INEQUALITIES_INEQUALITY_H
#define PAV_CLAIMS_CALCULUS_INEQUALITIES_INEQUALITY_H

#include "claims/calculus/context.h"

/* Whether the condition, made of inequalities, is shown to be defined and true in the context. */
bool pav_proves_inequality(pav_context *context, const pav_expr *condition);

/* The tactic. */
bool pav_by_monotonicity(pav_context *context, const pav_statement *statement);

#endif
