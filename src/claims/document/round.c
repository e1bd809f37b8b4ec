/* Rational arithmetic gives the value itself, so ties need no special care. Where it cannot (an
 * irrational step, or numbers too long), the value is rounded from intervals. */
#include "claims/document/round.h"

#include "base/arith/enclosed.h"

enum { MOST_EXTRA_BITS = 1 << 20 };

typedef struct {
    const pav_expr *formula;
    const pav_model *model;
    const mpq_srcptr *point;
    pav_evaluator *evaluator; /* of the last attempt */
    pav_outcome outcome;
} task;

static const void *evaluate(task *job, pav_arith arith) {
    pav_evaluator_free(job->evaluator);
    job->evaluator =
        pav_evaluator_new(arith, &job->formula, 1, job->model->inputs, job->model->input_count);
    job->outcome = pav_model_run(job->evaluator, job->model, job->point);
    return job->outcome == PAV_DEFINED ? pav_evaluator_root(job->evaluator, 0)->value : NULL;
}

static mpfi_srcptr enclose(void *data, mpfr_prec_t precision) {
    task *job = data;
    bool undefined = job->outcome == PAV_OUTSIDE || job->outcome == PAV_POLE;
    return undefined ? NULL : evaluate(job, pav_arith_interval(precision));
}

static bool never_known_equal(G_GNUC_UNUSED void *data, G_GNUC_UNUSED mpq_srcptr value) {
    return false;
}

int pav_round_formula(mpfr_ptr out, const pav_expr *formula, const pav_model *model,
                      const mpq_srcptr *point, mpfr_rnd_t rounding) {
    task job = {formula, model, point, NULL, PAV_UNABLE};
    const pav_enclosed number = {enclose, never_known_equal, &job, 0, MOST_EXTRA_BITS};
    mpfr_flags_t flags = mpfr_flags_save();
    mpq_srcptr exact = evaluate(&job, pav_arith_rational());
    int ternary = 0;
    if (exact) {
        ternary = mpfr_set_q(out, exact, rounding);
    } else if (!pav_enclosed_round(out, &ternary, &number, rounding)) {
        mpfr_flags_restore(flags, MPFR_FLAGS_ALL);
        ternary = pav_round_undefined(out);
    }
    pav_evaluator_free(job.evaluator);
    return ternary;
}

int pav_round_undefined(mpfr_ptr out) {
    mpfr_set_nan(out);
    return 0;
}
