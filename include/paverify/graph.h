/* Directed multigraphs as ordered lists of edges, and their statistics. */
#ifndef PAVERIFY_GRAPH_H
#define PAVERIFY_GRAPH_H

#include <paverify/dmpa.h>

/* The most rows, and the most nodes, of one graph. */
#define PAV_GRAPH_MAX 2147483647

typedef struct {
    uint32_t source, target;
} pav_edge;

/* A view: whoever fills it owns the arrays. */
typedef struct {
    const pav_edge *edges;
    size_t edge_count;
    size_t node_count;      /* every end of an edge is below it */
    const uint8_t *groups;  /* a pav_group for each node, or NULL */
    const uint32_t *counts; /* a positive multiplicity for each entry of `edges`, or NULL for 1 */
} pav_graph;

/* Twice the sum over i < j of min(L_ij, L_ji), where L_ij edges run from i to j. Divided by the
 * number of edges, this is the reciprocity (3.1) of arXiv:2103.07424: loops count as edges and are
 * never reciprocated. Linear time; 4 bytes an edge, and 8 a node or 2 MiB. */
PAV_API pav_status pav_graph_reciprocated(uint64_t *reciprocated, const pav_graph *graph,
                                          pav_error *error);

/* How many nodes of each group have a degree. Without groups, every node counts as PAV_RED. */
typedef struct {
    uint64_t degree;
    uint64_t nodes[2][2]; /* by pav_direction, then by pav_group */
} pav_degree_count;

/* The degrees that some node has, rising. */
typedef struct {
    pav_degree_count *items;
    size_t count;
} pav_degree_counts;

/* Linear time; 8 bytes a node. A loop adds 1 to each degree of its node. */
PAV_API pav_status pav_graph_degree_counts(pav_degree_counts *counts, const pav_graph *graph,
                                           pav_error *error);
PAV_API void pav_degree_counts_clear(pav_degree_counts *counts);

#endif
