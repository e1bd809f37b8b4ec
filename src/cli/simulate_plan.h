/* The options of `simulate` that say what to run and what to measure. */
#ifndef PAV_CLI_SIMULATE_PLAN_H
#define PAV_CLI_SIMULATE_PLAN_H

#include <paverify/simulate.h>

#include "cli/edge_options.h"

/* Start from {0}. It owns the arrays of its plan. */
typedef struct {
    char *steps, *runs, *first_run, *every, *initial, *edges, *degrees;
    char **checkpoints, **pairs;
    gboolean counts_only, no_reciprocity;
    pav_edge_options reading;
    pav_simulation plan;
} pav_simulate_options;

void pav_simulate_options_clear(pav_simulate_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_simulate_options, pav_simulate_options_clear)

/* pav_cli_parse, and then all of the plan but its callback. */
pav_status pav_simulate_options_parse(pav_simulate_options *options, pav_cli *cli,
                                      pav_error *error);

#endif
