/* Gathers judged rows into a report. */
#ifndef PAV_NUMERICS_ACCURACY_SCORE_H
#define PAV_NUMERICS_ACCURACY_SCORE_H

#include "numerics/accuracy/results.h"
#include "numerics/accuracy/subject.h"
#include "numerics/accuracy/tally.h"

typedef struct pav_score pav_score;

pav_score *pav_score_new(const pav_binding *binding);
void pav_score_free(pav_score *score);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_score, pav_score_free)

/* No value of the row may still wait. */
void pav_score_add(pav_score *score, const pav_result_row *row);

uint64_t pav_score_failures(const pav_score *score);

/* Hands over the report, which takes over the notes. The caller sets its rounding and the digits
 * that were required. */
pav_accuracy_report *pav_score_report(pav_score *score, const pav_accuracy_gate *gate,
                                      GPtrArray *notes);

#endif
