#include "claims/simulation/exact.h"

#include "base/arith/interval.h"
#include "base/rational.h"
#include "claims/terms/evaluate.h"

enum { PRECISION = 192, SHARP_BITS = 60, RATIONAL_PRICE = 1500, INTERVAL_PRICE = 15000 };

struct pav_exact_run {
    pav_evaluator *rational, *interval;
    size_t count;
    uint64_t work;
};

pav_exact_run *pav_exact_new(const pav_expr *term, const pav_expr *const *state, size_t count) {
    pav_exact_run *exact = g_new(pav_exact_run, 1);
    *exact = (pav_exact_run){
        pav_evaluator_new(pav_arith_rational(), &term, 1, state, count),
        pav_evaluator_new(pav_arith_interval(PRECISION), &term, 1, state, count), count, 0};
    return exact;
}

void pav_exact_free(pav_exact_run *exact) {
    if (!exact)
        return;
    pav_evaluator_free(exact->rational);
    pav_evaluator_free(exact->interval);
    g_free(exact);
}

static double by_intervals(pav_exact_run *exact) {
    for (size_t i = 0; i < exact->count; i++)
        pav_evaluator_set_rational(exact->interval, i, pav_evaluator_input(exact->rational, i));
    exact->work += INTERVAL_PRICE * pav_evaluator_size(exact->interval);
    if (pav_evaluator_run(exact->interval) != PAV_DEFINED)
        return NAN;
    mpfi_srcptr value = pav_evaluator_root(exact->interval, 0)->value;
    return mpfi_is_zero(value) || pav_interval_is_sharp(value, SHARP_BITS) ? mpfi_get_d(value)
                                                                           : NAN;
}

double pav_exact_at(pav_exact_run *exact, const double *state, size_t stride) {
    for (size_t i = 0; i < exact->count; i++)
        mpq_set_d(pav_evaluator_input(exact->rational, i), state[i * stride]);
    exact->work += RATIONAL_PRICE * (pav_evaluator_size(exact->rational) + exact->count);
    pav_outcome outcome = pav_evaluator_run(exact->rational);
    if (outcome == PAV_DEFINED)
        return pav_rational_nearest_double(pav_evaluator_root(exact->rational, 0)->value);
    return outcome == PAV_UNABLE ? by_intervals(exact) : NAN;
}

uint64_t pav_exact_work(const pav_exact_run *exact) {
    return exact->work;
}
