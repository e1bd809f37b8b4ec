#include "claims/search/boxes/sign.h"

typedef struct {
    pav_signs goal;
    const pav_sign_condition *given;
    size_t given_count;
} implication;

/* The goal's signs come last. */
static pav_truth implication_truth(const pav_signs *signs, const void *data) {
    const implication *claim = data;
    bool all_given = true;
    for (size_t i = 0; i < claim->given_count; i++) {
        if (!(signs[i] & claim->given[i].signs))
            return PAV_TRUE;
        all_given = all_given && !(signs[i] & ~claim->given[i].signs);
    }
    pav_signs own = signs[claim->given_count];
    if (!(own & ~claim->goal))
        return PAV_TRUE;
    return all_given && !(own & claim->goal) ? PAV_FALSE : PAV_UNKNOWN;
}

pav_box_answer pav_box_sign(mpq_t *witness, pav_sign_condition goal,
                            const pav_sign_condition *given, size_t given_count,
                            const pav_range *box, const fmpz_mpoly_ctx_t ctx, int64_t *work) {
    g_autofree const fmpz_mpoly_struct **polys = g_new(const fmpz_mpoly_struct *, given_count + 1);
    for (size_t i = 0; i < given_count; i++)
        polys[i] = given[i].poly;
    polys[given_count] = goal.poly;
    implication claim = {goal.signs, given, given_count};
    pav_sign_formula formula = {
        .polys = polys, .count = given_count + 1, .truth = implication_truth, .data = &claim};
    return pav_box_decide(witness, &formula, box, ctx, work);
}

pav_box_answer pav_box_sign_unfactored(mpq_t *witness, pav_sign_condition goal,
                                       const pav_range *box, const fmpz_mpoly_ctx_t ctx,
                                       int64_t *work) {
    pav_sign_formula formula = {.polys = &goal.poly,
                                .count = 1,
                                .truth = implication_truth,
                                .data = &(implication){.goal = goal.signs},
                                .unfactored = true};
    return pav_box_decide(witness, &formula, box, ctx, work);
}
