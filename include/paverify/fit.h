/* Fits the pa model to the order of a network's edges, by maximum likelihood (Wan, Wang, Davis and
 * Resnick, 2017), and asks whether it explains the network. proofs-notes/fit.md has the method. */
#ifndef PAVERIFY_FIT_H
#define PAVERIFY_FIT_H

#include <paverify/conform.h>

/* With its 95% interval. `value` is NaN where the data say nothing of it. */
typedef struct {
    double value, low, high;
} pav_estimate;

/* Where an interval lies against a number. */
typedef enum { PAV_SIDE_OPEN, PAV_SIDE_BELOW, PAV_SIDE_ABOVE } pav_side;

typedef struct {
    uint64_t nodes, edges, initial_edges;
    /* Of the later edges. One between two new nodes, or from a new node to itself, is no step of
     * the model: it joins the graph, but not the likelihood. */
    uint64_t steps, both_new;
    /* Each source's edges stand together, or each target's, as in a list that was sorted. */
    bool looks_sorted;
    pav_estimate alpha, beta, gamma;
    pav_estimate delta_in, delta_out; /* from 0 to infinity, both included */
    pav_estimate c1, c2, c_sum;
    pav_side against_one, against_five_thirds; /* of c1 + c2: see pav_pa_regime */
} pav_pa_fit;

/* The edges are in order of creation, with nodes numbered in any way; one of multiplicity k is k
 * edges in a row. The first `initial_edges` are the initial graph, where 0 means 1. Linear time; 8
 * bytes a node, and a copy of the edges if they have multiplicities or another numbering. */
PAV_API pav_status pav_pa_fit_graph(pav_pa_fit *fit, const pav_graph *graph, size_t initial_edges,
                                    pav_error *error);

/* The nearest parameters that can be simulated: a delta of infinity becomes 1e30, one of NaN 1, and
 * a beta of 1 falls short by 1e-30. PAV_UNDEFINED for a fit without steps. */
PAV_API pav_status pav_pa_fit_params(pav_pa_params *params, const pav_pa_fit *fit,
                                     pav_error *error);

#define PAV_FIT_MAX_RUNS 1000000
#define PAV_FIT_MAX_SIZES 64
#define PAV_FIT_SHOWN_RUNS 5

typedef struct {
    uint64_t seed;
    uint64_t runs; /* 0 means 199, or for large graphs fewer, down to 39 */
    bool curves;   /* also compare smaller sizes, and degrees */
} pav_fit_options;

/* The reciprocity (3.1) of the first edges: the network's, and the mean and range of the runs. */
typedef struct {
    uint64_t edges;
    double observed;
    pav_estimate simulated;
} pav_fit_reciprocity;

typedef struct {
    uint64_t runs;
    pav_fit_reciprocity reciprocity;
    pav_side side; /* of the network against the runs' range; open if within it */
    /* What `conform` finds under the fitted parameters, but for the edges that are no steps. */
    pav_verdict verdict;
    pav_deviation deviations[3 * PAV_PARTS];
    size_t deviation_count;
    /* With `curves`: rising sizes up to the whole; the network's degrees, and those of some runs.
     */
    pav_fit_reciprocity sizes[PAV_FIT_MAX_SIZES];
    size_t size_count;
    pav_degree_counts degrees, run_degrees[PAV_FIT_SHOWN_RUNS];
} pav_fit_comparison;

/* Grows the fitted model from the graph's initial edges to its size, as pav_simulate does. Clear
 * the comparison whatever the status. */
PAV_API pav_status pav_pa_fit_compare(pav_fit_comparison *comparison, const pav_pa_fit *fit,
                                      const pav_graph *graph, const pav_fit_options *options,
                                      const pav_control *control, pav_error *error);
PAV_API void pav_fit_comparison_clear(pav_fit_comparison *comparison);

#endif
