/* From the formula under a binder to its envelope. */
#ifndef PAV_CLAIMS_AUDIT_EXPAND_H
#define PAV_CLAIMS_AUDIT_EXPAND_H

#include "claims/audit/tail.h"

/* A formula under `binder`, whose scope is the innermost, with `variable` for its variable. Unless
 * the reach fails, it is defined on all of that. */
const pav_envelope *pav_expand(pav_evaluation *e, pav_reach *r, const pav_node *binder,
                               const pav_node *formula, const pav_envelope *variable);

/* Likewise, whether a condition holds on all of the reach, or fails on all of it. Otherwise it is
 * not known. */
pav_sense pav_expand_condition(pav_evaluation *e, pav_reach *r, const pav_node *binder,
                               const pav_node *condition, const pav_envelope *variable);

#endif
