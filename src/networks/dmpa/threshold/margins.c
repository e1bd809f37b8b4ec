#include "networks/dmpa/threshold/margins.h"

#include "base/arith/product.h"
#include "base/rational.h"
#include "networks/dmpa/reference.h"

enum { ENTRIES = 4 };

void pav_margins_init(pav_margins *margins) {
    pav_ratfun_ring_init(&margins->ring, PAV_MARGIN_VARIABLES, INT64_MAX);
    for (int i = 0; i < 2; i++)
        fmpz_mpoly_init(margins->polys[i], margins->ring.ctx);
    mpq_inits(margins->zero, margins->one, NULL);
    mpq_set_ui(margins->one, 1, 1);
    margins->count = 0;
}

void pav_margins_clear(pav_margins *margins) {
    for (int i = 0; i < 2; i++)
        fmpz_mpoly_clear(margins->polys[i], margins->ring.ctx);
    mpq_clears(margins->zero, margins->one, NULL);
    pav_ratfun_ring_clear(&margins->ring);
}

/* With J = entries/common: common^2 (1 - |tau J|^2) for the Frobenius norm. For the spectral norm,
 * 1 - |tau J|^2 + det(tau J)^2 times a square, and common^2 (2 - |tau J|^2). False where FLINT
 * gives up on a gcd. */
static bool build(pav_margins *margins, const pav_ratfun *const jacobian[ENTRIES], pav_norm norm) {
    const fmpz_mpoly_ctx_struct *ctx = margins->ring.ctx;
    fmpz_mpoly_struct polys[ENTRIES + 4], *entries = polys + 4;
    fmpz_mpoly_struct *common = polys, *square = polys + 1, *a = polys + 2, *b = polys + 3;
    for (size_t i = 0; i < G_N_ELEMENTS(polys); i++)
        fmpz_mpoly_init(polys + i, ctx);
    fmpz_mpoly_one(common, ctx);
    bool able = true;
    for (int i = 0; i < ENTRIES; i++) {
        able = able && pav_mpoly_gcd_cofactors(square, a, b, common, jacobian[i]->den, ctx);
        pav_mpoly_mul(common, common, b, ctx);
    }
    fmpz_mpoly_struct *first = margins->polys[0];
    pav_mpoly_mul(square, common, common, ctx);
    fmpz_mpoly_set(first, square, ctx);
    for (int i = 0; i < ENTRIES; i++) {
        fmpz_mpoly_divides(a, common, jacobian[i]->den, ctx);
        fmpz_mpoly_gen(b, PAV_MARGIN_TAU, ctx);
        pav_mpoly_mul(a, a, b, ctx);
        pav_mpoly_mul(entries + i, a, jacobian[i]->num, ctx);
        pav_mpoly_mul(a, entries + i, entries + i, ctx);
        fmpz_mpoly_sub(first, first, a, ctx);
    }
    margins->count = norm == PAV_SPECTRAL ? 2 : 1;
    if (norm == PAV_SPECTRAL) {
        fmpz_mpoly_add(margins->polys[1], first, square, ctx);
        pav_mpoly_mul(a, entries, entries + 3, ctx);
        pav_mpoly_mul(b, entries + 1, entries + 2, ctx);
        fmpz_mpoly_sub(entries, a, b, ctx);
        /* det = a/(common b) */
        able = able && pav_mpoly_gcd_cofactors(square, a, b, entries, common, ctx);
        pav_mpoly_mul(a, a, a, ctx);
        pav_mpoly_mul(b, b, b, ctx);
        pav_mpoly_mul(first, first, b, ctx);
        fmpz_mpoly_add(first, first, a, ctx);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(polys); i++)
        fmpz_mpoly_clear(polys + i, ctx);
    return able;
}

pav_status pav_margins_set(pav_margins *margins, const pav_dmpa_params *params, pav_norm norm,
                           bool without_delta, pav_error *error) {
    if (norm != PAV_FROBENIUS && norm != PAV_SPECTRAL)
        return pav_fail(error, PAV_INVALID, "unknown norm %d", (int)norm);
    PAV_TRY(pav_dmpa_check_for_algebra(params, without_delta, error));
    const pav_model *model = pav_dmpa_reference();
    g_autoptr(pav_evaluator) evaluator =
        pav_evaluator_new(pav_arith_ratfun(&margins->ring), model->outputs, PAV_DMPA_ALPHA,
                          model->inputs, model->input_count);
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, params);
    for (size_t i = 0; i < PAV_DMPA_INPUT_COUNT; i++) {
        if (i >= PAV_DMPA_THETA)
            pav_ratfun_set_variable(pav_evaluator_input(evaluator, i), i - PAV_DMPA_THETA,
                                    &margins->ring);
        else
            pav_evaluator_set_rational(evaluator, i,
                                       without_delta && i >= PAV_DMPA_DELTA ? margins->zero
                                                                            : slots[i].value);
    }
    const pav_ratfun *jacobian[ENTRIES];
    for (size_t i = 0; i < ENTRIES; i++)
        jacobian[i] = pav_evaluator_root(evaluator, PAV_DMPA_J + i)->value;
    if (pav_evaluator_run(evaluator) != PAV_DEFINED || !build(margins, jacobian, norm))
        return pav_dmpa_refuse_endless(params, error);
    return PAV_OK;
}

pav_signs pav_margins_signs_at(const pav_margins *margins, mpq_t *point) {
    int64_t work = INT64_MAX;
    pav_signs signs = 0;
    for (size_t i = 0; i < margins->count; i++)
        signs |= pav_box_sign_at(margins->polys[i], point, margins->ring.ctx, &work);
    return signs;
}

pav_box_answer pav_margins_decide(mpq_t *witness, const pav_margins *margins, mpq_srcptr tau,
                                  pav_range side, pav_signs signs, int64_t *work) {
    const fmpz_mpoly_ctx_struct *ctx = margins->ring.ctx;
    const pav_range box[PAV_MARGIN_VARIABLES] = {side, side};
    fmpz_mpoly_t slice;
    fmpz_mpoly_init(slice, ctx);
    pav_box_answer answer = PAV_BOX_HOLDS;
    /* The last margin is the shorter, and has no double zero where the singular values meet. */
    for (size_t i = margins->count; i-- > 0 && answer == PAV_BOX_HOLDS;) {
        pav_box_substitute(slice, margins->polys[i], PAV_MARGIN_TAU, tau, ctx);
        answer =
            pav_box_sign_unfactored(witness, (pav_sign_condition){slice, signs}, box, ctx, work);
    }
    fmpz_mpoly_clear(slice, ctx);
    return answer;
}
