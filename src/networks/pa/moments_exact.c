/* The moment recursion in rationals. Only node counts that cannot occur are dropped. */
#include <paverify/moments.h>

#include <math.h>

typedef __mpq_struct number;

#define CELL_LOOP
#define WORK_BUDGET 1e8

static number zero(void) {
    number x;
    mpq_init(&x);
    return x;
}

static void release(number *x) {
    mpq_clear(x);
}

static void set_count(number *out, uint64_t count) {
    mpq_set_ui(out, count, 1);
}

#define set_rational mpq_set
#define add mpq_add
#define mul mpq_mul
#define invert mpq_inv
#define negligible(chance, cutoff) (mpq_sgn(chance) == 0)

/* Sums spend their time in greatest common divisors. */
static double cost(const number *x) {
    return pow((double)(mpz_size(mpq_numref(x)) + mpz_size(mpq_denref(x))) / 2, 1.5);
}

#include "networks/pa/moments_recursion.h"

pav_status pav_pa_moments_exact(mpq_t *results, const pav_pa_moment *moments, size_t count,
                                const pav_pa_params *params, const pav_control *control,
                                pav_error *error) {
    pav_moments_plan plan;
    PAV_TRY(
        pav_moments_plan_init(&plan, moments, count, params, PAV_MOMENTS_MAX_EXACT_STEPS, error));
    for (size_t m = 0; m < count; m++)
        mpq_set_ui(results[m], 0, 1);
    uint64_t dropped[PAV_MOMENTS_MAX_COUNT];
    const moment_sweep sweep = {.plan = &plan,
                                .capacity = plan.steps + 1,
                                .work_left = WORK_BUDGET,
                                .results = (number *)results,
                                .dropped = dropped};
    return run_sweep(&sweep, control, error);
}
