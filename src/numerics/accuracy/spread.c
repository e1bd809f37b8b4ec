#include "numerics/accuracy/spread.h"

#include "base/arith/ball.h"
#include "base/rational.h"
#include "numerics/accuracy/ends.h"
#include "numerics/accuracy/scaled.h"

#include <float.h>

enum { KEPT_ENGINES = 12, LEAST_BITS = 128, FAR_BEYOND_DOUBLES = DBL_MAX_EXP + 1 };

static const int degrees[] = {1, 2, 4, 8, 16, 21, 32};

/* An evaluator, kept for the next box of its kind. */
typedef struct {
    int method, bits;
    uint64_t sides; /* the inputs that vary */
    pav_taylor *taylor;
    pav_evaluator *evaluator;
} engine;

struct pav_spread {
    const pav_model *model;
    pav_ends_run ends_run;
    engine engines[KEPT_ENGINES];
    size_t made;
};

static double offset_to(const pav_bound *bound, double centre, double absent) {
    if (!bound->at || !bound->at->value)
        return absent;
    mpq_srcptr end = bound->at->value;
    bool is_double = mpz_popcount(mpq_denref(end)) == 1 &&
                     mpz_sizeinbase(mpq_denref(end), 2) <= DBL_MANT_DIG &&
                     mpz_sizeinbase(mpq_numref(end), 2) <= DBL_MANT_DIG;
    pav_ball offset = pav_ball_sum(is_double ? mpq_get_d(end) : NAN, -centre);
    return offset.low == 0 ? offset.high : absent;
}

void pav_input_box_set(pav_input_box *box, const pav_model *model, const double *centre,
                       const double *radii) {
    for (size_t i = 0; i < model->input_count; i++) {
        const pav_variable *variable = model->inputs[i]->variable;
        double low = offset_to(&variable->low, centre[i], -INFINITY);
        double high = offset_to(&variable->high, centre[i], INFINITY);
        box->centre[i] = centre[i];
        box->low[i] = CLAMP(low, -radii[i], radii[i]);
        box->high[i] = CLAMP(high, box->low[i], radii[i]);
    }
}

pav_spread *pav_spread_new(const pav_model *model) {
    pav_spread *spread = g_new0(pav_spread, 1);
    spread->model = model;
    return spread;
}

static void engine_clear(engine *old) {
    pav_evaluator_free(old->evaluator);
    g_clear_pointer(&old->taylor, pav_taylor_free);
}

void pav_spread_free(pav_spread *spread) {
    for (size_t k = 0; spread && k < KEPT_ENGINES; k++)
        engine_clear(&spread->engines[k]);
    g_free(spread);
}

static const engine *engine_for(pav_spread *spread, int method, int bits, uint64_t sides) {
    for (const engine *e = spread->engines; e < spread->engines + KEPT_ENGINES; e++)
        if (e->evaluator && e->method == method && e->bits == bits && e->sides == sides)
            return e;
    engine *made = &spread->engines[spread->made++ % KEPT_ENGINES];
    engine_clear(made);
    *made = (engine){method, bits, sides, NULL, NULL};
    if (method >= PAV_BY_TAYLOR)
        made->taylor =
            pav_taylor_new((size_t)__builtin_popcountll(sides), degrees[method - PAV_BY_TAYLOR]);
    made->evaluator = pav_model_evaluator(
        spread->model, method == PAV_BY_BALLS  ? pav_arith_ball()
                       : method == PAV_BY_ENDS ? pav_arith_ends(bits, &spread->ends_run)
                                               : pav_arith_scaled(bits, made->taylor));
    return made;
}

static const pav_extent anything = {-INFINITY, INFINITY, 0, false, false};
static const pav_extent nothing = {INFINITY, -INFINITY, INFINITY, false, false};

static pav_extent between(double low, double high) {
    return (pav_extent){low, high, MAX(0, MAX(low, -high)), true, false};
}

static double rounded_end(const arf_t end, arf_rnd_t rounding) {
    return arf_cmpabs_2exp_si(end, FAR_BEYOND_DOUBLES) > 0 ? arf_sgn(end) * (double)INFINITY
                                                           : arf_get_d(end, rounding);
}

static pav_extent between_ends(const arf_t low, const arf_t high) {
    return between(rounded_end(low, ARF_RND_FLOOR), rounded_end(high, ARF_RND_CEIL));
}

static void intersect(pav_extent *known, pav_extent more) {
    *known = (pav_extent){MAX(known->low, more.low), MIN(known->high, more.high),
                          MAX(known->least, more.least), known->total || more.total,
                          known->continuous || more.continuous};
}

static void by_balls(pav_extent *extents, pav_spread *spread, pav_evaluator *evaluator,
                     const pav_input_box *box) {
    for (size_t i = 0; i < spread->model->input_count; i++) {
        double middle = box->low[i] / 2 + box->high[i] / 2;
        pav_ball *input = pav_evaluator_input(evaluator, i);
        *input = pav_ball_sum(box->centre[i], middle);
        input->radius = MAX(box->high[i] - middle, middle - box->low[i]) * (1 + DBL_EPSILON);
    }
    pav_evaluator_run(evaluator);
    for (size_t o = 0; o < spread->model->output_count; o++) {
        const pav_result *result = pav_evaluator_root(evaluator, o);
        const pav_ball *ball = result->value;
        double radius = ball->radius + 2 * DBL_EPSILON * (fabs(ball->high) + ball->radius);
        extents[o] = result->outcome == PAV_DEFINED && isfinite(ball->high + radius)
                         ? between(ball->high - radius, ball->high + radius)
                         : anything;
    }
}

static void set_ends(pav_ends *ends, const pav_input_box *box, size_t i) {
    pav_arf_set_sum(ends->low, box->centre[i], box->low[i]);
    pav_arf_set_sum(ends->high, box->centre[i], box->high[i]);
}

/* Returns the number of runs. */
static unsigned by_ends(pav_extent *extents, pav_spread *spread, pav_evaluator *evaluator,
                        const pav_input_box *box) {
    size_t count = spread->model->output_count;
    for (size_t i = 0; i < spread->model->input_count; i++)
        set_ends(pav_evaluator_input(evaluator, i), box, i);
    pav_extent all[PAV_ACCURACY_MAX_OUTPUTS];
    pav_ends_run *run = &spread->ends_run;
    unsigned runs = 1;
    for (unsigned sides = 0; sides < runs; sides++) {
        *run = (pav_ends_run){.sides = sides};
        pav_evaluator_run(evaluator);
        runs = MAX(runs, 1U << run->splits);
        for (size_t o = 0; o < count; o++) {
            const pav_result *result = pav_evaluator_root(evaluator, o);
            const pav_ends *ends = result->value;
            pav_extent own = result->outcome == PAV_DEFINED  ? between_ends(ends->low, ends->high)
                             : result->outcome == PAV_UNABLE ? anything
                                                             : nothing;
            const pav_extent *before = sides ? &all[o] : &nothing;
            bool total = own.total && !run->partial;
            all[o] = (pav_extent){MIN(before->low, own.low), MAX(before->high, own.high),
                                  MIN(before->least, own.least), total, total && !run->broken};
        }
    }
    for (size_t o = 0; o < count; o++)
        intersect(&extents[o], all[o]);
    return runs;
}

static void by_taylor(pav_extent *extents, pav_spread *spread, const engine *e,
                      const pav_input_box *box) {
    pav_ends ends;
    pav_scoped(arb) range;
    arf_init(ends.low);
    arf_init(ends.high);
    arb_init(range);
    for (size_t i = 0, symbol = 0; i < spread->model->input_count; symbol += e->sides >> i++ & 1) {
        set_ends(&ends, box, i);
        pav_taylor_set(pav_evaluator_input(e->evaluator, i), ends.low, ends.high, symbol);
    }
    pav_evaluator_run(e->evaluator);
    bool broken = pav_taylor_take_broken(e->taylor);
    for (size_t o = 0; o < spread->model->output_count; o++) {
        const pav_result *result = pav_evaluator_root(e->evaluator, o);
        pav_arith arith = pav_arith_scaled(e->bits, e->taylor);
        if (result->outcome != PAV_DEFINED)
            continue;
        pav_scaled_range(range, result->value, &arith);
        if (!arb_is_finite(range))
            continue;
        arb_get_interval_arf(ends.low, ends.high, range, LEAST_BITS);
        pav_extent own = between_ends(ends.low, ends.high);
        own.continuous = !broken;
        intersect(&extents[o], own);
    }
    arf_clear(ends.low);
    arf_clear(ends.high);
}

double pav_spread_narrow(pav_extent *extents, pav_spread *spread, const pav_input_box *box,
                         int method, int bits) {
    uint64_t sides = 0;
    size_t terms = 1, level = (size_t)(method - PAV_BY_TAYLOR);
    if (method >= PAV_BY_TAYLOR) {
        for (size_t i = 0; i < spread->model->input_count; i++)
            sides |= (uint64_t)(box->low[i] < box->high[i]) << i;
        terms = level < G_N_ELEMENTS(degrees)
                    ? pav_taylor_terms((size_t)__builtin_popcountll(sides), degrees[level])
                    : SIZE_MAX;
        if (terms > PAV_MAX_TAYLOR_TERMS)
            return 0;
    }
    bits = method == PAV_BY_BALLS ? 0 : MAX(bits, LEAST_BITS);
    const engine *e = engine_for(spread, method, bits, sides);
    double words = (double)bits / LEAST_BITS;
    double cost = (double)(pav_evaluator_size(e->evaluator) + 1) * (0.02 + words * sqrt(words) / 4);
    if (method == PAV_BY_BALLS)
        by_balls(extents, spread, e->evaluator, box);
    else if (method == PAV_BY_ENDS)
        cost *= by_ends(extents, spread, e->evaluator, box);
    else
        by_taylor(extents, spread, e, box);
    return method < PAV_BY_TAYLOR ? cost : cost * (double)terms * degrees[level];
}

void pav_spread_run(pav_extent *extents, pav_spread *spread, const pav_input_box *box, int bits) {
    for (int method = PAV_BY_BALLS; method <= PAV_BY_TAYLOR; method++)
        pav_spread_narrow(extents, spread, box, method, bits);
}
