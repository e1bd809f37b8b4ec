/* The meaning of each kind of binder. One that diverges is as pav_sense_divergent says. */
#ifndef PAV_CLAIMS_AUDIT_BINDERS_H
#define PAV_CLAIMS_AUDIT_BINDERS_H

#include "claims/audit/evaluation.h"

typedef pav_sense pav_binder_meaning(pav_evaluation *e, const pav_node *node);

/* In approach.c. */
pav_binder_meaning pav_audit_derivative, pav_audit_limit, pav_audit_big_o, pav_audit_eventually;

/* In series.c, for sums and products; and in integral.c and exists.c. */
pav_binder_meaning pav_audit_series, pav_audit_integral, pav_audit_exists;

/* In recursion.c. */
pav_binder_meaning pav_audit_recursion, pav_audit_self;

#endif
