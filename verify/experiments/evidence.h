/* From statistics to verdicts, in the same words for every experiment. */
#ifndef PAV_EXPERIMENTS_EVIDENCE_H
#define PAV_EXPERIMENTS_EVIDENCE_H

#include "base/finding.h"
#include "base/stats/stats.h"

/* For a test that is valid at its sample size: `rejected` where the p-value is at most `level`, and
 * otherwise `supported`. `subject` names what was tested, in the unit of the test: "the chance of
 * a step". Records samples, p_value, error_level, observed and smallest_fault. */
void pav_conclude_test(pav_finding *finding, const pav_test *test, double level, const char *method,
                       const char *subject);

/* An estimate at a finite size, beside the limit that a theorem gives it. */
typedef struct {
    const char *subject; /* "t Var(theta_in)" */
    uint64_t samples;
    double estimate, limit;
    double bias;  /* the most by which the finite size is allowed to move it */
    double noise; /* sampling moves it farther with a chance within the error level */
} pav_comparison;

/* `supported` where every estimate is within bias + noise of its limit, and otherwise `undecided`:
 * no finite run contradicts a limit. Records each one, and the worst smallest_fault. */
void pav_conclude_limits(pav_finding *finding, const pav_comparison *comparisons, size_t count,
                         double level, const char *method);

#endif
