/* Verdicts that rest on runs of a process. `wary` says that one of its duties is not proved. */
#ifndef PAV_CLAIMS_VERDICT_SIMULATED_H
#define PAV_CLAIMS_VERDICT_SIMULATED_H

#include "claims/lower/lower.h"
#include "claims/search/trial/trial.h"

#define PAV_METHOD_SIMULATION "simulation"

/* For a `tends` at an effort of 1, in the units of pav_runner_work: some tenths of a second. */
#define PAV_TENDS_WORK 2e9

/* tends.c: for a statement whose conclusion is a `tends`. The effort multiplies `work`. */
void pav_decide_tends(pav_finding *finding, const pav_statement *statement,
                      const pav_prove_options *options, bool wary, double work);

/* long_runs.c: holds a supported statement's `after`s against runs too long for exact laws. */
void pav_check_long_runs(pav_finding *finding, const pav_statement *statement,
                         const pav_prove_options *options, bool wary);

/* A point at which to simulate. */
typedef struct {
    char *text;             /* " at a = 1, b = 2", or "" without variables */
    pav_lowering *lowering; /* in which the statement's variables are those numbers */
} pav_site;

/* sites.c: a GArray of up to `most` distinct pav_site that meet the hypotheses, and at which each
 * of the `lengths` lies in [least, 2*least]. They do not depend on the seed. An irrational
 * coordinate is rounded, far below the precision of doubles. */
GArray *pav_find_sites(const pav_statement *statement, const pav_prove_options *options,
                       size_t most, const GPtrArray *lengths, long least);

#endif
