/* The statistics of a graph that the two papers use. */
#ifndef PAVERIFY_MEASURE_H
#define PAVERIFY_MEASURE_H

#include <paverify/graph.h>

/* Two counts, not reduced. A statistic that does not exist has denominator 0. */
typedef struct {
    uint64_t numerator, denominator;
} pav_ratio;

/* "Collapsed" is after removing duplicate edges. */
typedef enum {
    PAV_RECIPROCITY,                         /* (3.1) of arXiv:2103.07424 */
    PAV_RECIPROCITY_COLLAPSED,               /* networkx's, on a DiGraph */
    PAV_RECIPROCITY_WITHOUT_LOOPS,           /* igraph's default */
    PAV_RECIPROCITY_COLLAPSED_WITHOUT_LOOPS, /* of the simple graph */
    PAV_RECIPROCITY_MUTUAL_LOOPS,            /* a loop reciprocates itself */
    PAV_RECIPROCITY_COLLAPSED_MUTUAL_LOOPS,  /* KONECT's */
    PAV_RECIPROCITY_OF_PAIRS,                /* mutual pairs of nodes over joined ones */
    PAV_CONVENTIONS
} pav_convention;

/* "reciprocity_collapsed", and so on. */
PAV_API const char *pav_convention_name(pav_convention convention);

/* The quotient in (15) of arXiv:2103.12149v1. It tends to 0 where red faces a glass ceiling. */
typedef struct {
    uint64_t k;
    uint64_t top[2][2]; /* nodes of degree at least k, by pav_direction, then by pav_group */
    double ratio;
} pav_ceiling_ratio;

typedef struct {
    uint64_t nodes, edges, loops, distinct_edges;
    pav_ratio reciprocity[PAV_CONVENTIONS];
    pav_degree_counts degrees;
    bool has_groups; /* without which the rest is zero */
    uint64_t group_nodes[2];
    pav_ratio theta[2]; /* (3) of arXiv:2103.12149v1, by pav_direction */
    /* For as long as the ratio exists: each k up to 100, then each k that is some node's degree. */
    pav_ceiling_ratio *ceiling;
    size_t ceiling_count;
} pav_measures;

/* Linear time; beside the graph, 4 bytes an edge and 12 a node. Clear whatever the status. */
PAV_API pav_status pav_graph_measure(pav_measures *measures, const pav_graph *graph,
                                     pav_error *error);
PAV_API void pav_measures_clear(pav_measures *measures);

#endif
