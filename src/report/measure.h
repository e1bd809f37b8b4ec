/* The statistics of an edge list's runs. */
#ifndef PAV_REPORT_MEASURE_H
#define PAV_REPORT_MEASURE_H

#include "report/record.h"

#include <paverify/edge_list.h>
#include <paverify/measure.h>

/* The table that text and CSV show. JSON always has everything. */
typedef enum { PAV_SHOW_SUMMARY, PAV_SHOW_DEGREES, PAV_SHOW_CEILING } pav_measure_view;

typedef struct {
    const pav_edge_list *list;
    pav_format format;
    pav_measure_view view;
    bool has_header; /* written already */
} pav_measure_report;

/* Appends one run. */
void pav_report_measures(GString *out, pav_measure_report *report, size_t run,
                         const pav_measures *measures);

/* A record that starts with the name of its run, unless that is NULL. */
json_t *pav_run_record(const char *run);

/* Adds the list's notes and warnings to a record. */
void pav_record_remarks(json_t *record, const pav_edge_list *list);

#endif
