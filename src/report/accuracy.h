/* Reports of `accuracy`. */
#ifndef PAV_REPORT_ACCURACY_H
#define PAV_REPORT_ACCURACY_H

#include <paverify/accuracy.h>

#include "report/record.h"

void pav_report_sweep(GString *out, const pav_accuracy_report *report, uint64_t seed,
                      pav_format format);

/* Of a table, for which `seed` is NULL, or of a hunt. */
void pav_report_judged(GString *out, const pav_accuracy_report *report, const uint64_t *seed,
                       pav_format format);

/* The worst input of each quantity, as in verify/accuracy/worst_cases.txt. */
void pav_report_worst_cases(GString *out, const pav_accuracy_report *report,
                            const char *command_line);

/* One hard case: a JSON object, or a CSV row with a header if it is the first. */
void pav_report_hard_case(GString *out, const char *const *names, const double *inputs, bool first,
                          pav_format format);

#endif
