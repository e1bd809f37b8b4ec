/* A sign formula as a condition on its polynomials' distinct factors. Factors are smaller, and a
 * square such as (x^2 - 2)^2 has a sign that no subdivision would find. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_FACTORS_H
#define PAV_CLAIMS_SEARCH_BOXES_FACTORS_H

#include "claims/search/boxes/sign.h"

typedef struct {
    const pav_sign_formula *formula;
    const fmpz_mpoly_ctx_struct *ctx;
    const pav_signs *known; /* for each polynomial, a set that holds on the whole box */
    pav_signs *units;       /* for each polynomial, the sign of its constant factor */
    pav_signs *bounds;      /* for each factor, a set that holds on the whole box */
    pav_signs *scratch;
    GArray *factors; /* of fmpz_mpoly_struct */
    GArray *powers;  /* which polynomial has which factor */
    GArray *shared;  /* of size_t: factors of several polynomials */
} pav_factors;

/* A polynomial whose `known` set is a single sign is left out. */
void pav_factors_init(pav_factors *factors, const pav_sign_formula *formula, const pav_signs *known,
                      const pav_range *box, const fmpz_mpoly_ctx_t ctx, int64_t *work);
void pav_factors_clear(pav_factors *factors);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_factors, pav_factors_clear)

static inline const fmpz_mpoly_struct *pav_factor(const pav_factors *factors, size_t index) {
    return &g_array_index(factors->factors, fmpz_mpoly_struct, index);
}

/* The formula's truth, given a set of signs for each factor. `signs` is restored on return. */
pav_truth pav_factors_truth(pav_factors *factors, pav_signs *signs, int64_t *work);

#endif
