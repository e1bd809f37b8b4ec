/* Rational arithmetic gives the value itself, so ties need no special care. Where it cannot (an
 * irrational step, or numbers too long), intervals narrow until both ends round alike. */
#include "prove/round.h"

#include "arith/interval.h"

enum { GUARD_BITS = 64, MOST_EXTRA_BITS = 1 << 22 };

typedef struct {
    const pav_expr *formula;
    const pav_model *model;
    const mpq_srcptr *point;
} task;

static pav_evaluator *evaluate(const task *job, pav_arith arith) {
    pav_evaluator *evaluator =
        pav_evaluator_new(arith, &job->formula, 1, job->model->inputs, job->model->input_count);
    pav_model_run(evaluator, job->model, job->point);
    return evaluator;
}

/* Rounding is monotone, so where both ends go to one number from one side, all between do. */
static bool ends_round_alike(mpfi_srcptr value, mpfr_prec_t precision, mpfr_rnd_t rounding) {
    mpfr_t low, high;
    mpfr_inits2(precision, low, high, (mpfr_ptr)NULL);
    pav_signs low_side = pav_sign_of(mpfr_set(low, &value->left, rounding));
    pav_signs high_side = pav_sign_of(mpfr_set(high, &value->right, rounding));
    bool alike = low_side == high_side && mpfr_equal_p(low, high);
    mpfr_clears(low, high, (mpfr_ptr)NULL);
    return alike;
}

/* The evaluator that settled the matter, in which case `exact` says which kind it is; or NULL. */
static pav_evaluator *settle(bool *exact, const task *job, mpfr_prec_t precision,
                             mpfr_rnd_t rounding) {
    pav_evaluator *evaluator = evaluate(job, pav_arith_rational());
    *exact = pav_evaluator_root(evaluator, 0)->outcome != PAV_UNABLE;
    if (*exact)
        return evaluator;
    for (mpfr_prec_t extra = GUARD_BITS; extra <= MOST_EXTRA_BITS; extra *= 4) {
        pav_evaluator_free(evaluator);
        evaluator = evaluate(job, pav_arith_interval(precision + extra));
        const pav_result *result = pav_evaluator_root(evaluator, 0);
        if (result->outcome == PAV_DEFINED ? ends_round_alike(result->value, precision, rounding)
                                           : result->outcome != PAV_UNABLE)
            return evaluator;
    }
    pav_evaluator_free(evaluator);
    return NULL;
}

int pav_round_formula(mpfr_ptr out, const pav_expr *formula, const pav_model *model,
                      const mpq_srcptr *point, mpfr_rnd_t rounding) {
    /* The caller's exponent range and flags concern the result alone, not the work. */
    mpfr_flags_t flags = mpfr_flags_save();
    mpfr_exp_t least = mpfr_get_emin(), most = mpfr_get_emax();
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
    rounding = rounding == MPFR_RNDF ? MPFR_RNDN : rounding;
    bool exact = false;
    g_autoptr(pav_evaluator) evaluator =
        settle(&exact, &(task){formula, model, point}, mpfr_get_prec(out), rounding);
    const pav_result *result = evaluator ? pav_evaluator_root(evaluator, 0) : NULL;
    bool defined = result && result->outcome == PAV_DEFINED;
    int ternary = 0;
    if (defined)
        ternary = exact ? mpfr_set_q(out, result->value, rounding)
                        : mpfr_set(out, &((mpfi_srcptr)result->value)->left, rounding);
    mpfr_set_emin(least);
    mpfr_set_emax(most);
    mpfr_flags_restore(flags, MPFR_FLAGS_ALL);
    return defined ? mpfr_check_range(out, ternary, rounding) : pav_round_undefined(out);
}

int pav_round_undefined(mpfr_ptr out) {
    mpfr_set_nan(out);
    return 0;
}
