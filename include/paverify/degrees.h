/* The limiting degree law of either model, from its closed form (arXiv:2103.12149v1, (78), with the
 * first two terms of proofs-notes/fixed-points.md). Each number is correctly rounded. */
#ifndef PAVERIFY_DEGREES_H
#define PAVERIFY_DEGREES_H

#include <paverify/pa.h>
#include <paverify/solve.h>

#define PAV_MAX_DEGREE_ASKED 100000000

/* Nodes are counted for each edge, so the masses sum to the group's birth rate and not to 1. */
typedef enum {
    PAV_DEGREE_MASS,    /* M_k: nodes of degree k */
    PAV_DEGREE_TAIL,    /* M_k + M_(k+1) + ... */
    PAV_DEGREE_CONSTANT /* the limit of M_k k^exponent; k is ignored */
} pav_degree_quantity;

typedef struct pav_degree_law pav_degree_law;

/* The law at a fixed point. It reads from `solver`, so free it before the next solve. */
PAV_API pav_degree_law *pav_dmpa_degree_law(pav_dmpa_solver *solver, size_t point, pav_group group,
                                            pav_direction direction);

/* NULL unless `params` pass pav_pa_params_check. */
PAV_API pav_degree_law *pav_pa_degree_law(const pav_pa_params *params, pav_direction direction);

PAV_API void pav_degree_law_free(pav_degree_law *law);

/* Rounds to the precision of `value`. Costs a few operations for each degree from the last k asked
 * for, or from 0 where k falls. PAV_UNDEFINED for the constant where the rate is 0 and there is no
 * tail; PAV_LIMIT past PAV_MAX_DEGREE_ASKED, and for a constant too large for MPFR's widest range.
 */
PAV_API pav_status pav_degree_law_get(mpfr_ptr value, pav_degree_law *law,
                                      pav_degree_quantity quantity, unsigned long k,
                                      mpfr_rnd_t rounding, pav_error *error);

/* The same to `digits` (at least 1) significant digits, ties to even. Free *text with free(). */
PAV_API pav_status pav_degree_law_text(char **text, pav_degree_law *law,
                                       pav_degree_quantity quantity, unsigned long k, size_t digits,
                                       pav_error *error);

#endif
