/* What an experiment needs to read its arguments. */
#ifndef PAV_EXPERIMENTS_EXPERIMENT_H
#define PAV_EXPERIMENTS_EXPERIMENT_H

#include "claims/ledger/experiment.h"
#include "networks/dmpa/params.h"
#include "networks/pa/params.h"

/* Each folder lists its experiments in its index.c, ended by a null name. */
extern const pav_experiment pav_dmpa_experiments[], pav_pa_experiments[], pav_kernel_experiments[];

/* The model's parameters: every argument that is not among the experiment's keys. */
pav_status pav_call_dmpa(pav_dmpa_params *params, const pav_call *call, pav_error *error);
pav_status pav_call_pa(pav_pa_params *params, const pav_call *call, pav_error *error);

/* For an experiment without a model: refuses every argument that is not among its keys. */
pav_status pav_call_no_params(const pav_call *call, pav_error *error);

/* Readers of one key. Each leaves *value as it is, the default, where the key is absent. At the
 * full level, `full_KEY` takes the place of `KEY`. */
pav_status pav_call_rational(mpq_ptr value, const pav_call *call, const char *key,
                             pav_error *error);
pav_status pav_call_double(double *value, const pav_call *call, const char *key, pav_error *error);

/* A whole number in [least, most]. */
pav_status pav_call_count(uint64_t *value, const pav_call *call, const char *key, uint64_t least,
                          uint64_t most, pav_error *error);

/* The index of the key's word among `choices`, which spaces part. */
pav_status pav_call_choice(int *value, const pav_call *call, const char *key, const char *choices,
                           pav_error *error);

/* Where *text is NULL, the key is required. */
pav_status pav_call_text(const char **text, const pav_call *call, const char *key,
                         pav_error *error);

#endif
