/* The result of `moments`. */
#ifndef PAV_REPORT_MOMENTS_H
#define PAV_REPORT_MOMENTS_H

#include <paverify/moments.h>

#include "report/record.h"

typedef struct {
    const pav_pa_params *params;
    const pav_pa_moment *moments; /* the first is about the pair (i, j) */
    const char *const *names;
    size_t count;
    const pav_pa_expectation *results;
    mpq_t *exact; /* in place of `results`, unless NULL */
} pav_moments_report;

void pav_report_moments(GString *out, const pav_moments_report *report, pav_format format);

#endif
