/* An integrand as a sum of products of powers. The rewriting is formal: it takes x and most bases
 * to be positive, and drops what exceeds its limits. So it only guides the search for a closed
 * form, and whatever is found is checked against the integrand itself. */
#ifndef PAV_CLAIMS_CALCULUS_INTEGRALS_EXPANSION_H
#define PAV_CLAIMS_CALCULUS_INTEGRALS_EXPANSION_H

#include "claims/calculus/integrals/workshop.h"

enum { PAV_MAX_FACTORS = 6, PAV_MAX_SUMMANDS = 64 };

/* A base is x, the exponential of a product, another function, or a sum. */
typedef struct {
    const pav_expr *base, *exponent;
} pav_raised;

/* Only the bases have x in them. They are in order of id. */
typedef struct {
    const pav_expr *coefficient;
    size_t count;
    pav_raised factors[PAV_MAX_FACTORS];
    int failures; /* how many methods have been tried on it */
} pav_summand;

/* An expansion is a GArray of pav_summand that the workshop owns, in the order of writing. */
GArray *pav_expansion_of(pav_workshop *w, const pav_expr *e);

static inline pav_summand *pav_summand_at(const GArray *expansion, guint index) {
    return &g_array_index(expansion, pav_summand, index);
}

/* Adds `e` to the expansion. */
void pav_expansion_add(pav_workshop *w, GArray *expansion, const pav_expr *e);

/* Sorts it, so that equal sums give the same term. */
const pav_expr *pav_expansion_term(pav_workshop *w, GArray *sum);

/* The summand with the same factors, or NULL. */
pav_summand *pav_expansion_find(const GArray *expansion, const pav_summand *like);

const pav_expr *pav_summand_term(pav_workshop *w, const pav_summand *s);

/* Takes a factor out, and returns it. */
const pav_expr *pav_summand_take(pav_workshop *w, pav_summand *s, size_t index,
                                 const pav_expr *exponent);

/* The exponent of that base, which is 0 if it is absent. */
const pav_expr *pav_summand_exponent(const pav_workshop *w, const pav_summand *s,
                                     const pav_expr *base);

#endif
