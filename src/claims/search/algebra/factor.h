/* Polynomials as products of shared factors. They live as long as their algebra. */
#ifndef PAV_CLAIMS_SEARCH_ALGEBRA_FACTOR_H
#define PAV_CLAIMS_SEARCH_ALGEBRA_FACTOR_H

#include "claims/search/algebra/algebra.h"

typedef struct {
    const pav_poly *base;
    unsigned long exponent;
} pav_power;

/* A polynomial up to a positive constant. Bases are irreducible unless that cost too much. */
struct pav_product {
    int sign;
    size_t count;
    pav_power powers[];
};

/* Whether `poly` is known to be irreducible; and `p`, which the caller knows to be. */
bool pav_poly_is_irreducible(const pav_poly *poly);
const pav_poly *pav_poly_irreducible(pav_algebra *algebra, const fmpz_mpoly_t p);

pav_product *pav_product_new(pav_algebra *algebra, int sign, size_t capacity);
const pav_product *pav_product_of(pav_algebra *algebra, const fmpz_mpoly_t p);

/* Leaves a large polynomial whole, as its sign is often plain without its factors. */
const pav_product *pav_product_lazily(pav_algebra *algebra, const fmpz_mpoly_t p);

/* Has the sign of a*b, but keeps only the parity of a shared exponent. */
const pav_product *pav_product_times(pav_algebra *algebra, const pav_product *a,
                                     const pav_product *b);

pav_slots pav_product_slots(const pav_product *product);

#endif
