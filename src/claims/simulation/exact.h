/* The value of a term at one state of a process, without rounding on the way. It is slow. */
#ifndef PAV_CLAIMS_SIMULATION_EXACT_H
#define PAV_CLAIMS_SIMULATION_EXACT_H

#include "claims/terms/expr.h"

/* Belongs to one thread. */
typedef struct pav_exact_run pav_exact_run;

pav_exact_run *pav_exact_new(const pav_expr *term, const pav_expr *const *state, size_t count);
void pav_exact_free(pav_exact_run *exact);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_exact_run, pav_exact_free)

/* The nearest double, or else its neighbour. NaN where the term is undefined, or where it is
 * irrational and intervals cannot settle it. Variable i is finite, and is state[i*stride]. */
double pav_exact_at(pav_exact_run *exact, const double *state, size_t stride);

/* The work of all calls so far, in the units of pav_runner_work. */
uint64_t pav_exact_work(const pav_exact_run *exact);

#endif
