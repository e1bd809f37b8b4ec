/* Judges a statement. proofs-notes/methods.md says why each verdict can be trusted. */
#ifndef PAV_CLAIMS_SEARCH_TRIAL_PROVE_H
#define PAV_CLAIMS_SEARCH_TRIAL_PROVE_H

#include "base/finding.h"
#include "claims/search/cases/solver.h"

typedef struct {
    uint64_t seed;   /* for sampling; proofs and the search for simple witnesses do not use it */
    unsigned effort; /* multiplies the work budgets: at least 1, as at the quick level */
    bool use_z3;     /* where it is installed, and our own methods leave the statement open */
    bool trust_z3;   /* its `unsat` gives `proved`, and not just `supported` */
} pav_prove_options;

/* `pool` holds the statement's nodes and is only read, so statements may be judged in parallel. */
pav_work_sums pav_prove(pav_finding *finding, const pav_statement *statement, const pav_pool *pool,
                        const pav_prove_options *options);

#endif
