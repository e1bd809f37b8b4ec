#include "claims/calculus/inequalities/bisection.h"

#include "base/arith/interval.h"
#include "claims/terms/evaluate.h"

enum { BITS = 64, MAX_DEPTH = 14, MAX_PIECES = 600, WORK_PER_OPERATION = 150 };

typedef struct {
    pav_evaluator *evaluator;
    int pieces;
    pav_signs seen; /* at points */
} bisection;

static pav_signs signs_on(bisection *b, mpfi_srcptr piece) {
    if (piece)
        mpfi_set(pav_evaluator_input(b->evaluator, 0), piece);
    b->pieces++;
    return pav_evaluator_run(b->evaluator) == PAV_DEFINED
               ? pav_interval_signs(pav_evaluator_root(b->evaluator, 0)->value)
               : PAV_ANY_SIGN;
}

/* Next to an infinite end, a point as far again from 0 as the other end, and 1 more. */
static void set_inner_point(mpfr_ptr point, mpfi_srcptr piece) {
    bool low = mpfr_inf_p(&piece->left), high = mpfr_inf_p(&piece->right);
    if (low && high) {
        mpfr_set_zero(point, 1);
    } else if (low || high) {
        mpfr_srcptr end = low ? &piece->right : &piece->left;
        mpfr_abs(point, end, MPFR_RNDN);
        mpfr_add_ui(point, point, 1, MPFR_RNDN);
        (low ? mpfr_sub : mpfr_add)(point, end, point, MPFR_RNDN);
    } else {
        mpfi_mid(point, piece);
    }
}

static pav_signs bisect(bisection *b, mpfi_srcptr piece, int depth) {
    pav_signs signs = signs_on(b, piece);
    if (pav_is_one_sign(signs) || depth == MAX_DEPTH || b->pieces > MAX_PIECES)
        return signs;
    pav_scoped(mpfr) middle;
    pav_scoped(mpfi) part;
    mpfr_init2(middle, BITS);
    mpfi_init2(part, BITS);
    set_inner_point(middle, piece);
    mpfi_set_fr(part, middle);
    pav_interval_fix_zeros(part);
    signs = signs_on(b, part);
    b->seen |= pav_is_one_sign(signs) ? signs : 0;
    for (int high = 0; high < 2 && pav_is_one_sign(signs); high++) {
        mpfi_interv_fr(part, high ? middle : &piece->left, high ? &piece->right : middle);
        pav_interval_fix_zeros(part);
        signs |= bisect(b, part, depth + 1);
    }
    return signs;
}

static bool enclose_range(mpfi_ptr range, const pav_variable *variable) {
    pav_interval_set_ends(range, NULL, NULL);
    for (int high = 0; high < 2; high++) {
        const pav_expr *end = high ? variable->high.at : variable->low.at;
        if (!end)
            continue;
        g_autoptr(pav_evaluator) evaluator =
            pav_evaluator_new(pav_arith_interval(BITS), &end, 1, NULL, 0);
        if (pav_evaluator_run(evaluator) != PAV_DEFINED)
            return false;
        mpfi_srcptr value = pav_evaluator_root(evaluator, 0)->value;
        mpfr_set(high ? &range->right : &range->left, high ? &value->right : &value->left,
                 MPFR_RNDN);
    }
    pav_interval_fix_zeros(range);
    return true;
}

pav_signs pav_signs_by_bisection(pav_context *context, const pav_expr *e, const pav_expr *t) {
    g_autoptr(GPtrArray) variables = pav_expr_variables(&e, 1);
    pav_scoped(mpfi) range;
    mpfi_init2(range, BITS);
    bool moves = t && g_ptr_array_remove(variables, (void *)t);
    if (variables->len || (moves && !enclose_range(range, t->variable)))
        return 0;
    g_autoptr(pav_evaluator) evaluator =
        pav_evaluator_new(pav_arith_interval(BITS), &e, 1, &t, moves);
    bisection b = {evaluator, 0, 0};
    pav_signs signs = moves ? bisect(&b, range, 0) : signs_on(&b, NULL);
    pav_context_spend(context,
                      (int64_t)pav_evaluator_size(evaluator) * b.pieces * WORK_PER_OPERATION);
    return pav_is_one_sign(signs)                  ? signs
           : (b.seen & PAV_NONZERO) == PAV_NONZERO ? PAV_ANY_SIGN
                                                   : 0;
}
