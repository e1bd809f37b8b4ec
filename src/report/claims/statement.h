#ifndef PAV_REPORT_CLAIMS_STATEMENT_H
#define PAV_REPORT_CLAIMS_STATEMENT_H

#include "claims/ledger/ledger.h"

/* All that a claim's verdict depends on, in one line: the domains, the hypotheses, the conclusion
 * and the definitions used, or else the experiment's call. Layout, comments, titles, other claims
 * and the order of declarations do not change it. Baselines store it, so nor may a release. Free
 * with g_free. */
char *pav_statement_text(const pav_entry *entry);

#endif
