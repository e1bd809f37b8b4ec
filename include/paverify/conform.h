/* Do ordered edge lists follow a model? Each step is held against its exact law given the steps
 * before it. proofs-notes/conform.md has the tests and why their error level holds. */
#ifndef PAVERIFY_CONFORM_H
#define PAVERIFY_CONFORM_H

#include <paverify/edge_list.h>
#include <paverify/pa.h>

/* Independent runs of the model are rejected with at most this chance, whatever their number and
 * lengths, and however often the result is asked for along the way. They are never refuted. */
#define PAV_CONFORM_LEVEL 1e-6

/* How many impossible steps are listed. All are counted. */
#define PAV_CONFORM_LISTED 1000

typedef enum {
    PAV_PART_EVENT_MIX,
    PAV_PART_SOURCE,
    PAV_PART_TARGET,
    PAV_PART_DEPENDENCE, /* between the source and the target; duplicate edges too */
    PAV_PART_LOOPS,
    PAV_PART_GROUP_MIX, /* of new nodes; this and the next are DMPA's alone */
    PAV_PART_HOMOPHILY,
    PAV_PARTS
} pav_part;

/* "event_mix", and so on. */
PAV_API const char *pav_part_name(pav_part part);

typedef struct {
    const char *file; /* NULL for a run given as a graph */
    uint64_t line;    /* for such a run, the entry's number from 1 */
    uint64_t run;     /* from 0, over all that were added */
    const char *reason;
} pav_impossible_step;

/* Something that happens more or less often than the model says. */
typedef struct {
    pav_part part;
    char what[200]; /* "the target has in-degree 4 or more" */
    bool too_often;
    uint64_t steps;
    double observed, expected; /* for a correlation, its sum over the steps, and 0 */
    double p_value;            /* allows for all the other tests */
} pav_deviation;

typedef struct {
    uint64_t steps; /* 0 where nothing tested this part */
    double p_value;
    /* Had the chance of one of the tested outcomes been off by this much on average over those
     * steps, that would all but surely have shown. */
    double detectable;
} pav_part_summary;

typedef struct {
    /* PAV_REFUTED by an impossible step; else PAV_REJECTED by a deviation; else PAV_SUPPORTED, or
     * PAV_UNDECIDED if the steps are so few that no part has a `detectable` below 1. */
    pav_verdict verdict;
    uint64_t runs, steps, impossible_steps;
    const pav_impossible_step *impossible;
    size_t impossible_count;
    const pav_deviation *deviations; /* the strongest first, and at most three of a part */
    size_t deviation_count;
    pav_part_summary parts[PAV_PARTS];
    uint64_t tied_times; /* the sum of pav_edge_list_ties */
} pav_conformance;

/* Pools the evidence of any number of runs. */
typedef struct pav_conform pav_conform;

/* A run's first `initial_edges` edges are its initial graph; 0 means 1 for pa and 2 for DMPA.
 * PAV_LIMIT for a delta or a chance that is positive but outside [1e-100, 1e100]. */
PAV_API pav_status pav_pa_conform_new(pav_conform **conform, const pav_pa_params *params,
                                      size_t initial_edges, pav_error *error);
PAV_API pav_status pav_dmpa_conform_new(pav_conform **conform, const pav_dmpa_params *params,
                                        size_t initial_edges, pav_error *error);
PAV_API void pav_conform_free(pav_conform *conform);

/* Adds one run, with its edges in order of creation and its nodes numbered in any way. An edge of
 * multiplicity k is k steps in a row. DMPA needs groups. Linear time; 16 bytes a node, and a copy
 * of the edges if they have multiplicities, or their nodes are not numbered as they appear. */
PAV_API pav_status pav_conform_add_graph(pav_conform *conform, const pav_graph *graph,
                                         pav_error *error);

/* Adds every run of a file. After a failure, the runs before it stay added. */
PAV_API pav_status pav_conform_add_list(pav_conform *conform, const pav_edge_list *list,
                                        const pav_control *control, pav_error *error);

/* The result so far. It lasts until the next call with this object. */
PAV_API const pav_conformance *pav_conform_result(pav_conform *conform);

#endif
