/* Checks written in C, for the claims that say `experiment name(key = value, ...)`. */
#ifndef PAV_CLAIMS_LEDGER_EXPERIMENT_H
#define PAV_CLAIMS_LEDGER_EXPERIMENT_H

#include "base/finding.h"
#include "claims/document/document.h"

/* A claim's call of an experiment. */
typedef struct {
    const pav_claim *claim;
    bool full;           /* --level full */
    uint64_t seed;       /* the claim's own, whichever others are selected */
    double error_level;  /* its share of the chance of an unexpected verdict */
    pav_control control; /* for its simulations */
} pav_call;

typedef struct {
    const char *name;
    /* The keys that it reads besides the model's parameters, parted by spaces. Any other
     * key is refused, so that a misspelt one is never ignored. */
    const char *keys;
    bool random; /* whether it spends error_level */
    /* A status other than PAV_OK means bad arguments, and is an error in the claims file. */
    pav_status (*run)(pav_finding *finding, const pav_call *call, pav_error *error);
} pav_experiment;

/* The experiments are in verify/experiments/. */
const pav_experiment *pav_experiment_find(const char *name, pav_error *error);

#endif
