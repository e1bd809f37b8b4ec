/* The degree counts of a graph that grows. */
#ifndef PAV_NETWORKS_GRAPH_DEGREES_H
#define PAV_NETWORKS_GRAPH_DEGREES_H

#include <paverify/graph.h>

#include <glib.h>

typedef struct {
    uint32_t (*degrees)[2]; /* by node, then by pav_direction */
    GArray *table;          /* of pav_degree_count, for each of the low degrees */
    GArray *hubs;           /* twice a node plus a direction, for each of the others */
    size_t edges, nodes;    /* that have been counted */
} pav_degree_tally;

/* Clear the tally whatever the status. All zeros may be cleared too. */
pav_status pav_degree_tally_init(pav_degree_tally *tally, size_t most_nodes, pav_error *error);
void pav_degree_tally_clear(pav_degree_tally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_degree_tally, pav_degree_tally_clear)

/* pav_graph_degree_counts, for a valid graph without `counts` that extends the one before. It costs
 * only the new edges and the rows. */
pav_degree_counts pav_degree_tally_counts(pav_degree_tally *tally, const pav_graph *graph);

#endif
