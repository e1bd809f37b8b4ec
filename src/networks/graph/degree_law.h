/* The limiting law of a degree that is born as 0 or 1, and then grows at the rate (k + delta) a.
 * proofs-notes/fixed-points.md derives it. */
#ifndef PAV_NETWORKS_GRAPH_DEGREE_LAW_H
#define PAV_NETWORKS_GRAPH_DEGREE_LAW_H

#include <paverify/degrees.h>

#include "base/algebraic/field.h"
#include "base/arith/enclosed.h"

/* The rate a. The law owns `data`. */
typedef struct {
    const pav_enclosed *number;
    /* Its exact value, in the field of *generator. Both last as long as `data`. */
    void (*get_exact)(fmpq_poly_t out, pav_real **generator, void *data);
    void (*free)(void *data);
    void *data;
} pav_degree_rate;

/* For each edge, `born_0` nodes are born with degree 0 and `born_1` with degree 1. */
pav_degree_law *pav_degree_law_new(pav_degree_rate rate, mpq_srcptr born_0, mpq_srcptr born_1,
                                   mpq_srcptr delta);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_degree_law, pav_degree_law_free)

#endif
