/* A normal form for terms with elementary and special functions. See proofs-notes/identities.md. */
#ifndef PAV_CLAIMS_CALCULUS_NORMAL_NORMAL_H
#define PAV_CLAIMS_CALCULUS_NORMAL_NORMAL_H

#include "claims/calculus/context.h"

/* A product of powers of expanded factors, or `e` itself where that cannot be had. It equals `e` at
 * each point of the context where `e` is defined, and may be defined at more. Equal rational
 * functions of the same parts give the same pointer. */
const pav_expr *pav_normal_form(pav_context *context, const pav_expr *e);

/* Whether the two are shown to be equal at each point of the context where both are defined. */
bool pav_normal_equal(pav_context *context, const pav_expr *a, const pav_expr *b);

/* Whether `e` is shown to have a value at each point of the context. */
bool pav_normal_is_defined(pav_context *context, const pav_expr *e);

/* As pav_context_proves and pav_context_concludes, for what the solver alone cannot show. */
bool pav_normal_proves(pav_context *context, const pav_expr *condition);
bool pav_normal_concludes(pav_context *context, const pav_expr *condition);

/* The tactic. */
bool pav_by_normal_form(pav_context *context, const pav_statement *statement);

#endif
