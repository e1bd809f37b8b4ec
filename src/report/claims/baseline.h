/* A stored record of verdicts, against which a later run may not weaken. See docs/ci.md. */
#ifndef PAV_REPORT_CLAIMS_BASELINE_H
#define PAV_REPORT_CLAIMS_BASELINE_H

#include "report/claims/claims.h"

/* Gives the baseline's list of claims. */
pav_status pav_baseline_read(json_t **claims, const char *path, pav_error *error);

/* An empty list of pav_regression. */
GArray *pav_regressions_new(void);

/* Appends the selected claims that have weakened or are gone. */
void pav_baseline_compare(GArray *regressions, const json_t *claims, const char *path,
                          const pav_check_report *report);

/* The baseline of this run, with those of the `earlier` claims (or NULL) that it did not select. */
void pav_baseline_write(GString *out, const json_t *earlier, const pav_check_report *report);

#endif
