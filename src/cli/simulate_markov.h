/* `simulate FILE.claims NAME`: runs of a user's process. */
#ifndef PAV_CLI_SIMULATE_MARKOV_H
#define PAV_CLI_SIMULATE_MARKOV_H

#include "cli/simulate_plan.h"

/* Whether the first argument names a claims file, and not a model. */
bool pav_names_claims_file(const pav_cli *cli);

pav_status pav_simulate_markov(pav_cli *cli, const pav_simulate_options *options, pav_error *error);

#endif
