/* The rows of `simulate`, and its files of edges and of degrees. */
#ifndef PAV_REPORT_SIMULATION_H
#define PAV_REPORT_SIMULATION_H

#include <paverify/simulate.h>

#include "base/output.h"
#include "report/record.h"

typedef struct {
    const pav_simulation *plan;
    bool has_groups;
    const char *adjusted; /* as in pav_pa_params */
} pav_simulation_report;

/* Nodes are numbered from 1 here, as in the papers. */
json_t *pav_snapshot_record(const pav_simulation_report *report, const pav_snapshot *snapshot);

/* These two write CSV. */
pav_status pav_write_edges(pav_output *output, const pav_snapshot *snapshot, bool with_header,
                           pav_error *error);
void pav_append_degrees(GString *out, const pav_simulation_report *report,
                        const pav_snapshot *snapshot, bool with_header);

#endif
