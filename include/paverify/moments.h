/* Expectations in the directed preferential attachment model (arXiv:2103.07424) after a finite
 * number of steps, without simulation. proofs-notes/moments.md derives the recursion and its error.
 *
 * As in the paper, the graph starts from a loop at node 1, and nodes count from 1 by birth. */
#ifndef PAVERIFY_MOMENTS_H
#define PAVERIFY_MOMENTS_H

#include <paverify/pa.h>

#define PAV_MOMENTS_MAX_STEPS 10000000
#define PAV_MOMENTS_MAX_EXACT_STEPS 200
#define PAV_MOMENTS_MAX_ORDER 4
#define PAV_MOMENTS_MAX_COUNT 256

/* Each quantity is 0 until its nodes exist. */
typedef enum {
    PAV_PA_IN_DEGREE,  /* D^in_i */
    PAV_PA_OUT_DEGREE, /* D^out_j */
    PAV_PA_ATTACHMENT, /* A_ij of (1.1): the chance that a beta step runs from j to i */
    PAV_PA_EDGES,      /* L_(i,j): the edges from i to j */
    /* (D^in_i + delta_in)^(p) (D^out_j + delta_out)^(q), where x^(p) = x (x + 1) ... (x + p - 1).
     * The node of a factor of order 0 is ignored. */
    PAV_PA_RISING
} pav_pa_quantity;

typedef struct {
    pav_pa_quantity quantity;
    uint64_t steps;
    uint64_t i, j; /* which may be equal */
    unsigned p, q; /* for PAV_PA_RISING alone */
} pav_pa_moment;

/* The expectation is within `error` of `value`, rounding and truncation both counted. */
typedef struct {
    double value, error;
} pav_pa_expectation;

/* The expectations of `count` quantities, in one pass on one thread. For n steps, the time is of
 * order n^1.5 and the memory n^0.5, for each different choice of nodes and orders. Gives PAV_LIMIT
 * unless every parameter is 0 or between 1e-30 and 1e30. */
PAV_API pav_status pav_pa_moments(pav_pa_expectation *results, const pav_pa_moment *moments,
                                  size_t count, const pav_pa_params *params,
                                  const pav_control *control, pav_error *error);

/* The same exactly, into initialised rationals: n^2 operations on numbers that grow with n. Gives
 * PAV_LIMIT once a fixed budget of work is spent, which parameters of many digits do sooner. */
PAV_API pav_status pav_pa_moments_exact(mpq_t *results, const pav_pa_moment *moments, size_t count,
                                        const pav_pa_params *params, const pav_control *control,
                                        pav_error *error);

#endif
