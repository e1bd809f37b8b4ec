/* Judges a statement. proofs-notes/methods.md says why each verdict can be trusted. */
#ifndef PAV_CLAIMS_VERDICT_VERDICT_H
#define PAV_CLAIMS_VERDICT_VERDICT_H

#include "claims/search/trial/trial.h"

/* The method of a finding whose reason is an error: a law or a process of the claim is none. */
#define PAV_METHOD_ILL_FORMED "ill-formed"

/* The statement is only read, so statements may be judged in parallel. */
void pav_decide(pav_finding *finding, const pav_statement *statement,
                const pav_prove_options *options);

#endif
