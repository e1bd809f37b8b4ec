/* The meaning of an unfolded formula or condition at one point, straight from its tree. */
#ifndef PAV_CLAIMS_AUDIT_MEANING_H
#define PAV_CLAIMS_AUDIT_MEANING_H

#include "claims/audit/evaluation.h"

/* In a hypothesis, what diverges is not known. */
pav_sense pav_evaluate(pav_evaluation *e, const pav_node *node, bool in_hypothesis);

#endif
