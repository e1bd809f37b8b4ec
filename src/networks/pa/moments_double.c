/* The moment recursion in double precision, with the error bound of proofs-notes/moments.md. */
#include "base/arith/enclosed.h"
#include "base/rational.h"
#include "base/vector.h"
#include "networks/pa/params.h"

typedef double number;

#define CELL_LOOP PAV_VECTOR_CLONES
#define zero() 0.0
#define set_rational(out, x) (*(out) = pav_rational_nearest_double(x))
#define set_count(out, count) (*(out) = (double)(count))
#define add(out, a, b) (*(out) = *(a) + *(b))
#define mul(out, a, b) (*(out) = *(a) * *(b))
#define invert(out, a) (*(out) = 1 / *(a))
#define negligible(chance, cutoff) (*(chance) < (cutoff))
#define cost(x) 0

static inline void release(const number *x) {
    (void)x;
}

#include "networks/pa/moments_recursion.h"

/* Within these, nothing overflows or underflows. */
#define LEAST_PARAMETER 1e-30
#define GREATEST_PARAMETER 1e30

enum { ROUNDINGS_PER_STEP = 19, OTHER_ROUNDINGS = 32 };

static pav_status check_range(const pav_pa_params *params, pav_error *error) {
    pav_param_slot slots[PAV_PA_PARAM_COUNT];
    pav_pa_slots(slots, params);
    for (size_t i = 0; i < PAV_PA_PARAM_COUNT; i++) {
        double value = pav_rational_nearest_double(slots[i].value);
        if (mpq_sgn(slots[i].value) && (value < LEAST_PARAMETER || value > GREATEST_PARAMETER))
            return pav_fail(error, PAV_LIMIT,
                            "%s is outside 1e-30 to 1e30, the range of moments in floating point; "
                            "exact moments have no such limit",
                            slots[i].name);
    }
    return PAV_OK;
}

/* Small enough that what is dropped matters less than rounding, unless a node is unlikely to have
 * been born. */
static double choose_cutoff(const pav_moments_plan *plan) {
    unsigned power = 2;
    for (size_t r = 0; r < plan->product_count; r++)
        power = MAX(power, plan->products[r].in.order + plan->products[r].out.order);
    double cutoff = 0x1p-60;
    for (unsigned i = 0; i <= power; i++)
        cutoff /= (double)plan->steps + 1;
    return cutoff;
}

/* By Hoeffding's inequality, a kept count is within sqrt(n log(1/cutoff) / 2) of the mean. One more
 * cell is for the other end of that range, one for the step's new count, and one for rounding. */
static size_t most_cells(uint64_t steps, double cutoff) {
    return MIN(steps + 1, (size_t)sqrt(-2 * (double)steps * log(cutoff)) + 3);
}

static double greatest_value(const pav_moments_plan *plan, size_t m) {
    const pav_pa_moment *moment = &plan->moments[m];
    if (moment->quantity != PAV_PA_RISING)
        return moment->quantity == PAV_PA_ATTACHMENT ? 1 : (double)moment->steps + 1;
    pav_scoped(mpq) value;
    mpq_init(value);
    pav_moment_value(value, plan->products[plan->product_of[m]], UINT64_MAX, moment->steps + 1,
                     plan->params);
    return mpq_get_d(value);
}

pav_status pav_pa_moments(pav_pa_expectation *results, const pav_pa_moment *moments, size_t count,
                          const pav_pa_params *params, const pav_control *control,
                          pav_error *error) {
    PAV_DEFAULT_MPFR;
    pav_moments_plan plan;
    PAV_TRY(pav_moments_plan_init(&plan, moments, count, params, PAV_MOMENTS_MAX_STEPS, error));
    PAV_TRY(check_range(params, error));
    double values[PAV_MOMENTS_MAX_COUNT] = {0}, cutoff = choose_cutoff(&plan);
    uint64_t dropped[PAV_MOMENTS_MAX_COUNT] = {0};
    const moment_sweep sweep = {.plan = &plan,
                                .capacity = most_cells(plan.steps, cutoff),
                                .cutoff = cutoff,
                                .results = values,
                                .dropped = dropped};
    PAV_TRY(run_sweep(&sweep, control, error));
    for (size_t m = 0; m < count; m++) {
        double roundings = ROUNDINGS_PER_STEP * (double)moments[m].steps + OTHER_ROUNDINGS;
        double truncation = (double)dropped[m] * cutoff * greatest_value(&plan, m);
        /* The factor covers terms of second order, and the rounding of this bound. */
        double bound = 1.001 * (roundings * 0x1p-53 * values[m] + truncation);
        results[m] = (pav_pa_expectation){values[m], bound};
    }
    return PAV_OK;
}
