#ifndef PAV_REPORT_THRESHOLD_H
#define PAV_REPORT_THRESHOLD_H

#include <paverify/threshold.h>

#include "report/record.h"

/* By pav_norm, and ended by NULL. */
extern const char *const pav_norm_names[];

/* `low` and `high` are decimals of at most `digits` digits, or NULL where there is no threshold. */
void pav_report_threshold(GString *out, mpq_srcptr low, mpq_srcptr high, pav_norm norm, int digits,
                          pav_format format);

#endif
