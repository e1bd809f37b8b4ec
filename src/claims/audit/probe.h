/* Where the audit looks for itself: at ends, at small integers, at random, and at the zeros of
 * denominators, of comparisons and of functions' arguments. */
#ifndef PAV_CLAIMS_AUDIT_PROBE_H
#define PAV_CLAIMS_AUDIT_PROBE_H

#include "claims/audit/audit.h"

/* Is given a rational point and the audit's opinion of it. True ends the probing. */
typedef bool pav_probe_visitor(const pav_audit_point *point, pav_opinion opinion, void *data);

/* Visits distinct points until `work` is spent, or some hundreds have been tried. They are the same
 * in every run. Returns whether the visitor ended it. */
bool pav_audit_probe(pav_auditor *auditor, int64_t work, pav_probe_visitor *visit, void *data);

#endif
