/* Each quantity's worst error and inputs, as they are stored between runs of `accuracy`. */
#ifndef PAV_REPORT_ACCURACY_BASELINE_H
#define PAV_REPORT_ACCURACY_BASELINE_H

#include <paverify/accuracy.h>

#include "base/status.h"

/* By pav_accuracy_type, and then NULL. */
extern const char *const pav_accuracy_type_names[];

typedef struct pav_accuracy_baseline pav_accuracy_baseline;

/* Gives the gate the file's records, which last as long as the baseline. For an update the file may
 * be absent or empty, and its records set no limit. */
pav_status pav_accuracy_baseline_read(pav_accuracy_baseline **baseline, pav_accuracy_gate *gate,
                                      const char *path, bool update, pav_error *error);
void pav_accuracy_baseline_free(pav_accuracy_baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_accuracy_baseline, pav_accuracy_baseline_free)

void pav_accuracy_baseline_write(GString *out, const pav_accuracy_report *report,
                                 pav_accuracy_type type);

#endif
