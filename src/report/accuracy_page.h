/* A self-contained page with a report of `accuracy`, and plots of error against input. */
#ifndef PAV_REPORT_ACCURACY_PAGE_H
#define PAV_REPORT_ACCURACY_PAGE_H

#include <paverify/accuracy.h>

#include <glib.h>

/* `seed` is as for pav_report_judged. */
void pav_report_accuracy_page(GString *out, const pav_accuracy_report *report, const uint64_t *seed,
                              const char *command_line);

#endif
