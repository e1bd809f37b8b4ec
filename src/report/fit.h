/* A fitted model, and whether it explains its network. docs/fit.md lists the keys. */
#ifndef PAV_REPORT_FIT_H
#define PAV_REPORT_FIT_H

#include "report/record.h"

#include <paverify/fit.h>

typedef struct {
    const pav_edge_list *list;
    size_t run;
    uint64_t seed;
    pav_pa_fit fit;
    double reciprocity;            /* NaN where only the estimates were asked for */
    pav_fit_comparison comparison; /* of 0 runs, where none was made */
} pav_fit_report;

/* Appends one run's result, after the header of CSV if it is the first. */
void pav_report_fit(GString *out, const pav_fit_report *report, pav_format format);

/* The parts of the text, which the page shares: a table of records, and sentences on lines. */
json_t *pav_fit_table(const pav_fit_report *report);
void pav_fit_describe_data(GString *out, const pav_fit_report *report);
void pav_fit_describe_findings(GString *out, const pav_fit_report *report);
void pav_fit_conclude(GString *out, const pav_fit_report *report);

#endif
