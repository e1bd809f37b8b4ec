/* Bernstein subdivision. Breadth first, so that a point where nothing can be decided does not hide
 * a failure elsewhere. */
#include "claims/search/boxes/factors.h"
#include "claims/search/boxes/steer.h"

enum { MAX_WAITING_WORDS = 1 << 24 };

typedef struct {
    pav_box_cell *cell;
    pav_signs *signs;    /* of each factor */
    pav_patch **patches; /* NULL once a factor's sign is known, or where it is too large */
    double words;
} piece;

typedef struct {
    pav_factors *factors;
    size_t count; /* of factors */
    GQueue waiting;
    double words; /* of memory in the pieces that wait */
    unsigned max_cuts;
    mpq_t *point;
    pav_signs *point_signs;
    bool abandoned; /* some piece, so that nothing can be proved any more */
    int64_t *work;
} subdivision;

static void piece_free(piece *part, size_t count) {
    for (size_t i = 0; i < count; i++)
        pav_patch_free(part->patches[i]);
    pav_box_cell_free(part->cell);
    g_free(part->patches);
    g_free(part->signs);
    g_free(part);
}

/* Takes over `cell`, and queues it unless the formula holds there. `parent` may be NULL. */
static void add_piece(subdivision *state, pav_box_cell *cell, const piece *parent) {
    piece *part = g_new(piece, 1);
    *part = (piece){cell, g_new(pav_signs, state->count), g_new0(pav_patch *, state->count),
                    30 * (double)(cell->count + 1)};
    pav_box_spend(state->work, 20 * part->words);
    for (size_t i = 0; i < state->count; i++) {
        const fmpz_mpoly_struct *factor = pav_factor(state->factors, i);
        const fmpz_mpoly_ctx_struct *ctx = state->factors->ctx;
        pav_patch *patch = NULL;
        if (!parent)
            patch = pav_patch_new(factor, cell->ranges, ctx, state->work);
        else if (parent->patches[i])
            patch = pav_patch_restrict(parent->patches[i], cell->ranges, state->work);
        if (patch)
            part->signs[i] = pav_patch_signs(patch, cell->ranges);
        else if (parent)
            part->signs[i] = parent->signs[i];
        else
            part->signs[i] = pav_box_coefficient_signs(factor, cell->ranges, ctx, state->work);
        if (!patch || pav_is_one_sign(part->signs[i])) {
            pav_patch_free(patch);
            continue;
        }
        part->patches[i] = patch;
        part->words += (double)patch->size * (patch->bits < 62 ? 1 : 6 + (double)patch->bits / 64);
    }
    if (pav_factors_truth(state->factors, part->signs, state->work) == PAV_TRUE) {
        piece_free(part, state->count);
        return;
    }
    state->words += part->words;
    g_queue_push_tail(&state->waiting, part);
}

static bool fails_at_point(subdivision *state, const piece *part) {
    for (size_t i = 0; i < state->count; i++)
        state->point_signs[i] = pav_is_one_sign(part->signs[i])
                                    ? part->signs[i]
                                    : pav_box_sign_at(pav_factor(state->factors, i), state->point,
                                                      state->factors->ctx, state->work);
    return pav_factors_truth(state->factors, state->point_signs, state->work) == PAV_FALSE;
}

static bool fails_near(subdivision *state, const piece *part, size_t factor, slong index) {
    pav_patch_locate(state->point, part->patches[factor], index, part->cell->ranges);
    return fails_at_point(state, part);
}

static bool fails_at_simplest_point(subdivision *state, const piece *part) {
    for (size_t i = 0; i < part->cell->count; i++)
        pav_range_simplest(state->point[i], &part->cell->ranges[i]);
    return fails_at_point(state, part);
}

/* The factors of mixed sign take turns to choose the cut. */
static bool choose_mixed_factor(size_t *chosen, const subdivision *state, const piece *part) {
    size_t mixed = 0;
    for (size_t i = 0; i < state->count; i++)
        mixed += part->patches[i] && part->signs[i] == PAV_ANY_SIGN;
    if (mixed == 0)
        return false;
    size_t turn = part->cell->depth % mixed;
    for (*chosen = 0;; ++*chosen)
        if (part->patches[*chosen] && part->signs[*chosen] == PAV_ANY_SIGN && turn-- == 0)
            return true;
}

static void halve(subdivision *state, const piece *part, size_t side) {
    if (part->cell->cuts[side] > state->max_cuts) {
        state->abandoned = true;
        return;
    }
    add_piece(state, pav_box_cell_half(part->cell, side, false), part);
    add_piece(state, pav_box_cell_half(part->cell, side, true), part);
}

/* Where only zeros on the boundary are in doubt, parts a face that holds some from the rest. */
static bool peel(subdivision *state, const piece *part, const pav_patch *patch) {
    const pav_box_cell *cell = part->cell;
    slong face = pav_patch_zero_face(patch, cell->ranges);
    for (slong a = 0; a < patch->axis_count; a++) {
        size_t side = (size_t)patch->axes[a].variable;
        const pav_range *range = &cell->ranges[side];
        bool upper = pav_axis_index(&patch->axes[a], face) > 0;
        if (pav_range_is_line(range)) {
            halve(state, part, side);
            return true;
        }
        if (pav_range_has_end(range, upper) && !pav_range_is_point(range)) {
            mpq_srcptr end = upper ? range->high : range->low;
            pav_range rest = {
                .low = range->low, .high = range->high, .low_open = !upper, .high_open = upper};
            add_piece(state, pav_box_cell_part(cell, side, &(pav_range){.low = end, .high = end}),
                      part);
            add_piece(state, pav_box_cell_part(cell, side, &rest), part);
            return true;
        }
    }
    return false;
}

/* Whether the formula would hold but for the zeros of factors that do not change sign. */
static bool holds_inside(subdivision *state, const piece *part) {
    for (size_t i = 0; i < state->count; i++) {
        bool touches = part->patches[i] && part->signs[i] != PAV_ANY_SIGN;
        state->point_signs[i] = touches ? part->signs[i] ^ PAV_ZERO : part->signs[i];
    }
    return pav_factors_truth(state->factors, state->point_signs, state->work) == PAV_TRUE;
}

/* Cuts the piece, unless the formula is found to fail at state->point. */
static bool visit_finds_failure(subdivision *state, const piece *part) {
    if (fails_at_simplest_point(state, part))
        return true;
    size_t factor = 0;
    if (!holds_inside(state, part) && choose_mixed_factor(&factor, state, part)) {
        pav_box_spend(state->work, 12 * (double)part->patches[factor]->size);
        pav_advice advice = pav_patch_advise(part->patches[factor], part->cell->ranges);
        if (advice.corners_differ && (fails_near(state, part, factor, advice.least) ||
                                      fails_near(state, part, factor, advice.greatest)))
            return true;
        halve(state, part, (size_t)advice.variable);
        return false;
    }
    bool peeled = false;
    for (size_t i = 0; i < state->count && !peeled; i++)
        peeled = part->patches[i] && part->signs[i] != PAV_ANY_SIGN &&
                 peel(state, part, part->patches[i]);
    state->abandoned = state->abandoned || !peeled;
    return false;
}

/* Detail much finer than the coefficients' length suggests is taken for a tangency. */
static unsigned cut_limit(const subdivision *state) {
    const piece *whole = state->waiting.head ? state->waiting.head->data : NULL;
    slong bits = 0;
    for (size_t i = 0; whole && i < state->count; i++)
        bits = MAX(bits, whole->patches[i] ? whole->patches[i]->bits : 0);
    return 40 + 2 * (unsigned)bits;
}

static pav_box_answer subdivide(mpq_t *witness, pav_factors *factors, const pav_range *box,
                                size_t dimension, int64_t *work) {
    subdivision state = {.factors = factors,
                         .count = factors->factors->len,
                         .point = pav_rationals_new(dimension),
                         .point_signs = g_new(pav_signs, factors->factors->len)};
    state.work = work;
    add_piece(&state, pav_box_cell_new(box, dimension), NULL);
    state.max_cuts = cut_limit(&state);
    bool failed = false;
    for (piece *part; (part = g_queue_pop_head(&state.waiting));) {
        if (*work < 0 || state.words > MAX_WAITING_WORDS)
            state.abandoned = true;
        else if (!failed)
            failed = visit_finds_failure(&state, part);
        state.words -= part->words;
        piece_free(part, state.count);
    }
    for (size_t i = 0; failed && witness && i < dimension; i++)
        mpq_set(witness[i], state.point[i]);
    pav_rationals_free(state.point, dimension);
    g_free(state.point_signs);
    return failed ? PAV_BOX_FAILS : state.abandoned ? PAV_BOX_UNKNOWN : PAV_BOX_HOLDS;
}

pav_box_answer pav_box_decide(mpq_t *witness, const pav_sign_formula *formula, const pav_range *box,
                              const fmpz_mpoly_ctx_t ctx, int64_t *work) {
    size_t dimension = (size_t)fmpz_mpoly_ctx_nvars(ctx);
    if (pav_box_is_empty(box, dimension))
        return PAV_BOX_HOLDS;
    g_autofree pav_signs *known = g_new(pav_signs, formula->count);
    for (size_t i = 0; i < formula->count; i++)
        known[i] = formula->unfactored
                       ? PAV_ANY_SIGN
                       : pav_box_coefficient_signs(formula->polys[i], box, ctx, work);
    if (formula->truth(known, formula->data) == PAV_TRUE)
        return PAV_BOX_HOLDS;
    g_auto(pav_factors) factors;
    pav_factors_init(&factors, formula, known, box, ctx, work);
    return subdivide(witness, &factors, box, dimension, work);
}
