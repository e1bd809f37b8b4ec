/* Decides which values of a table's rows fail. */
#ifndef PAV_NUMERICS_ACCURACY_GATE_H
#define PAV_NUMERICS_ACCURACY_GATE_H

#include "numerics/accuracy/precision.h"
#include "numerics/accuracy/subject.h"

typedef struct {
    uint64_t line;
    double inputs[PAV_ACCURACY_MAX_INPUTS], values[PAV_ACCURACY_MAX_OUTPUTS];
    pav_exact exact[PAV_ACCURACY_MAX_OUTPUTS];
} pav_result_row;

typedef struct {
    pav_precision inputs[PAV_ACCURACY_MAX_INPUTS], outputs[PAV_ACCURACY_MAX_OUTPUTS];
} pav_precisions;

/* How far each input that the user's code had can be from the row's. */
void pav_row_radii(double *radii, const pav_result_row *row, const pav_binding *binding,
                   const pav_precisions *precisions);

typedef struct pav_judge pav_judge;

pav_judge *pav_judge_new(const pav_binding *binding, const pav_accuracy_gate *gate);
void pav_judge_free(pav_judge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_judge, pav_judge_free)

/* Fills in the row's exact values and counts its errors. `doubtful` says that its verdict depends
 * on the columns' precisions, and so awaits pav_judge_settle. */
pav_status pav_judge_measure(bool *doubtful, pav_judge *judge, pav_result_row *row,
                             pav_error *error);

/* Applies the default rule, if that is the gate. */
void pav_judge_settle(pav_judge *judge, const pav_result_row *row,
                      const pav_precisions *precisions);

/* Hands over the report, which takes over the notes. */
pav_accuracy_report *pav_judge_report(pav_judge *judge, const pav_precisions *precisions,
                                      GPtrArray *notes);

#endif
