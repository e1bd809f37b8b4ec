/* The answers of `solve` as records, whose keys docs/solve.md lists. */
#ifndef PAV_REPORT_SOLUTION_H
#define PAV_REPORT_SOLUTION_H

#include <paverify/degrees.h>
#include <paverify/threshold.h>

#include "base/sweep.h"
#include "report/record.h"

/* What is asked for, and how it is shown. */
typedef struct {
    size_t digits;
    bool degrees, contraction;
    unsigned long last_degree;
    pav_format format;
    bool sweep;
    char **other_keys; /* for the table's other columns; ended by NULL */
} pav_solution_options;

/* Starts a record with the table's other columns, and the parameters as they were given. */
json_t *pav_solution_new(const pav_sweep_point *point, const pav_solution_options *options);

/* These add a model's answers, or with NULL leave each of them empty. */
void pav_solution_add_dmpa(json_t *record, pav_dmpa_solver *solver,
                           const pav_solution_options *options);
void pav_solution_add_pa(json_t *record, const pav_pa_params *params,
                         const pav_solution_options *options);

void pav_solution_add_contraction(json_t *record, pav_norm norm, pav_contracts answer);

/* Keys for a sweep's other columns, apart from each other and from those of `record`, a whole one
 * without answers. Free with g_strfreev. */
char **pav_solution_other_keys(const pav_sweep *sweep, json_t *record);

/* Appends a record, after the header if it is the first. As CSV, and as the text of a sweep, it has
 * a row for each fixed point and degree. */
void pav_solution_write(GString *out, json_t *record, bool first,
                        const pav_solution_options *options);

#endif
