/* What `check` and `explain` share: which claims are judged, and how hard. */
#ifndef PAV_CLI_JUDGING_H
#define PAV_CLI_JUDGING_H

#include "claims/ledger/ledger.h"
#include "cli/cli.h"

/* pav_cli_parse with the command's own `entries`, --level and the options for z3. */
pav_status pav_cli_parse_judging(pav_check_options *options, pav_cli *cli,
                                 const GOptionEntry *entries, pav_error *error);

/* Loads `files`, or the built-in ledger where there are none, and runs it. */
pav_status pav_cli_judge(pav_ledger *ledger, pav_cli *cli, char *const *files,
                         const pav_check_options *options, pav_error *error);

/* The exit status for the worst standing. */
pav_exit pav_cli_exit_of(const pav_ledger *ledger);

#endif
