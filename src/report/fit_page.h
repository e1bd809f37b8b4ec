#ifndef PAV_REPORT_FIT_PAGE_H
#define PAV_REPORT_FIT_PAGE_H

#include "report/fit.h"

/* One page that needs no network and no script. Its figures need a comparison with curves. */
void pav_report_fit_page(GString *out, const pav_fit_report *report, const char *command_line);

#endif
