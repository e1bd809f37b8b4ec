/* The options that say how to read an edge list, and the account of what was read. */
#ifndef PAV_CLI_EDGE_OPTIONS_H
#define PAV_CLI_EDGE_OPTIONS_H

#include "cli/cli.h"
#include "networks/graph/edge_list.h"

/* Start from {0}. */
typedef struct {
    pav_edge_format format;
    GHashTable *told; /* notes that an earlier file has had */
} pav_edge_options;

void pav_edge_options_clear(pav_edge_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_edge_options, pav_edge_options_clear)

/* pav_cli_parse, with the options of edge lists after the command's `own`. */
pav_status pav_edge_options_parse(pav_edge_options *options, pav_cli *cli, const GOptionEntry *own,
                                  pav_error *error);

/* Whether any of them was given. */
bool pav_edge_options_given(const pav_edge_options *options);

/* Reads a file, and puts its warnings and its new notes on standard error. */
pav_status pav_edge_options_read(pav_edge_list **list, pav_edge_options *options,
                                 const pav_cli *cli, const char *path, pav_error *error);

#endif
