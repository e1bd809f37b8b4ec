/* A stored record of claims and verdicts, against which a later run may not weaken. See docs/ci.md.
 * `path` is where the baseline is stored, and `only` is the run's selection. */
#ifndef PAV_REPORT_CLAIMS_BASELINE_H
#define PAV_REPORT_CLAIMS_BASELINE_H

#include "report/claims/baseline_file.h"
#include "report/claims/claims.h"

/* An empty list of pav_regression. */
GArray *pav_regressions_new(void);

/* Appends the run's stored claims that have weakened, changed or gone. A claim without `expect`
 * that is supported, as it was when it was stored, then stands as expected. */
void pav_baseline_compare(GArray *regressions, pav_ledger *ledger, const char *const *only,
                          const pav_baseline *baseline, const char *path);

/* Lets the claims stand as they will once they are stored. */
void pav_baseline_accept(pav_ledger *ledger);

/* This run's claims, with those of the `earlier` ones that it was not to judge. */
pav_baseline *pav_baseline_updated(const pav_ledger *ledger, const char *const *only,
                                   const pav_baseline *earlier, const char *path);

#endif
