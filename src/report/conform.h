/* Whether edge lists follow a model. */
#ifndef PAV_REPORT_CONFORM_H
#define PAV_REPORT_CONFORM_H

#include "report/record.h"

#include <paverify/conform.h>

/* `adjusted`, unless NULL, is the parameter that was moved to make a sum 1. */
void pav_report_conformance(GString *out, const pav_conformance *result, const char *adjusted,
                            pav_format format);

/* Parts of that: a list of records, a line for each, and a line on tied times if there are any. */
json_t *pav_deviation_records(const pav_deviation *deviations, size_t count);
void pav_report_deviations(GString *out, const pav_deviation *deviations, size_t count);
void pav_report_ties(GString *out, uint64_t ties);

#endif
