#ifndef PAV_REPORT_ROUNDOFF_H
#define PAV_REPORT_ROUNDOFF_H

#include <paverify/roundoff.h>

#include "report/record.h"

/* `name` is that of the definition, and `options` are those that gave the report. */
void pav_report_roundoff(GString *out, const pav_roundoff_report *report, const char *name,
                         const pav_roundoff_options *options, pav_format format);

#endif
