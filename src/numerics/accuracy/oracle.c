#include "numerics/accuracy/oracle.h"

#include "numerics/accuracy/ends.h"

#define SETTLED 0x1p-8 /* ULP */
enum { BALL_BITS = 100, RATIONALS = 0, FAR_BEYOND_DOUBLES = 1100, REST_BITS = 64 };

/* What is tried, in turn, where balls of two doubles fall short: Arb at so many bits, or rationals,
 * which alone can show that a quotient is exact. */
static const int ladder[] = {128, 384, 1280, RATIONALS, 2560, 6144, 16384};

struct pav_oracle {
    const pav_model *model;
    pav_evaluator *fast, *slow[G_N_ELEMENTS(ladder)], *ends;
    pav_ends_run ends_run;
};

void pav_oracle_point(pav_ball *point, const double *inputs, size_t count,
                      const pav_shares *shares) {
    for (size_t i = 0; i < count; i++)
        point[i] = (pav_ball){inputs[i], 0, 0};
    if (!shares || shares->count == 0)
        return;
    size_t largest = 0;
    for (size_t k = 1; k < shares->count; k++)
        largest = inputs[shares->input[k]] > inputs[shares->input[largest]] ? k : largest;
    pav_ball rest = {1, 0, 0};
    for (size_t k = 0; k < shares->count; k++)
        if (k != largest) {
            pav_ball step = pav_ball_sum(rest.high, -inputs[shares->input[k]]);
            rest = pav_ball_sum(step.high, step.low + rest.low);
        }
    pav_ball *yielding = &point[shares->input[largest]];
    if (shares->count == 3 || yielding->high - rest.high > rest.low)
        *yielding = rest;
}

pav_oracle *pav_oracle_new(const pav_model *model) {
    pav_oracle *oracle = g_new0(pav_oracle, 1);
    oracle->model = model;
    oracle->fast = pav_model_evaluator(model, pav_arith_ball());
    return oracle;
}

void pav_oracle_free(pav_oracle *oracle) {
    if (!oracle)
        return;
    pav_evaluator_free(oracle->fast);
    pav_evaluator_free(oracle->ends);
    for (size_t k = 0; k < G_N_ELEMENTS(ladder); k++)
        pav_evaluator_free(oracle->slow[k]);
    g_free(oracle);
}

static double double_spacing(double x) {
    return pav_floats_spacing(pav_floats_of(PAV_ACCURACY_FLOAT64), x);
}

static pav_exact without_value(pav_outcome outcome, int bits) {
    return (pav_exact){.high = NAN, .outcome = outcome, .bits = bits};
}

static pav_exact overflow(int sign, int bits) {
    return (pav_exact){sign * (double)INFINITY, sign * (double)INFINITY, 0, PAV_DEFINED, bits};
}

static pav_exact from_ball(const pav_ball *ball) {
    double unit = double_spacing(ball->high);
    pav_exact exact = {ball->high, ball->low / unit, ball->radius / unit, PAV_DEFINED, BALL_BITS};
    /* A low part far below the last place is lost, and must not pass for exact. */
    exact.doubt += ball->low != 0 ? DBL_MIN : 0;
    return exact.doubt < SETTLED && isfinite(exact.high) ? exact : without_value(PAV_UNABLE, 0);
}

static pav_exact from_arb(const arb_t value, int bits) {
    pav_scoped(arb) rest;
    arb_init(rest);
    arb_get_abs_lbound_arf(arb_midref(rest), value, REST_BITS);
    if (arf_cmpabs_2exp_si(arb_midref(rest), FAR_BEYOND_DOUBLES) > 0)
        return overflow(arf_sgn(arb_midref(value)), bits);
    double high = arf_get_d(arb_midref(value), ARF_RND_NEAR);
    arb_set_d(rest, CLAMP(high, -DBL_MAX, DBL_MAX));
    arb_sub(rest, value, rest, REST_BITS);
    arb_mul_2exp_si(rest, rest, -ilogb(double_spacing(high)));
    pav_exact exact = {high, arf_get_d(arb_midref(rest), ARF_RND_NEAR), mag_get_d(arb_radref(rest)),
                       PAV_DEFINED, bits};
    exact.doubt += arb_is_zero(rest) ? 0 : DBL_MIN;
    return exact.doubt < SETTLED * MAX(1, fabs(exact.rest)) && isfinite(exact.rest)
               ? exact
               : without_value(PAV_UNABLE, bits);
}

static void run_rung(pav_oracle *oracle, size_t rung, const pav_ball *point) {
    if (!oracle->slow[rung])
        oracle->slow[rung] = pav_model_evaluator(
            oracle->model, ladder[rung] ? pav_arith_arb(ladder[rung]) : pav_arith_rational());
    for (size_t i = 0; i < oracle->model->input_count; i++) {
        void *input = pav_evaluator_input(oracle->slow[rung], i);
        if (ladder[rung])
            pav_arf_set_sum(arb_midref((arb_ptr)input), point[i].high, point[i].low);
        else
            pav_ball_get_rational(input, &point[i]);
    }
    pav_evaluator_run(oracle->slow[rung]);
}

static pav_exact from_rung(const pav_oracle *oracle, size_t rung, size_t output) {
    const pav_result *result = pav_evaluator_root(oracle->slow[rung], output);
    int bits = ladder[rung] ? ladder[rung] : ladder[rung + 1];
    if (result->outcome != PAV_DEFINED)
        return without_value(result->outcome, bits);
    if (ladder[rung])
        return from_arb(result->value, bits);
    pav_scoped(arb) value;
    arb_init(value);
    pav_arith balls = pav_arith_arb(ladder[0]);
    balls.methods->set_rational(value, result->value, &balls);
    return from_arb(value, bits);
}

/* Values such as exp(exp(1e6)), of which one end is all that can be had. */
static pav_exact from_ends(pav_oracle *oracle, const pav_ball *point, size_t output, int bits) {
    if (!oracle->ends)
        oracle->ends =
            pav_model_evaluator(oracle->model, pav_arith_ends(ladder[1], &oracle->ends_run));
    oracle->ends_run = (pav_ends_run){0};
    for (size_t i = 0; i < oracle->model->input_count; i++) {
        pav_ends *input = pav_evaluator_input(oracle->ends, i);
        pav_arf_set_sum(input->low, point[i].high, point[i].low);
        arf_set(input->high, input->low);
    }
    pav_evaluator_run(oracle->ends);
    const pav_result *result = pav_evaluator_root(oracle->ends, output);
    const pav_ends *ends = result->value;
    if (result->outcome != PAV_DEFINED || oracle->ends_run.partial)
        return without_value(PAV_UNABLE, bits);
    const arf_struct *inner = arf_sgn(ends->low) > 0 ? ends->low : ends->high;
    if (arf_sgn(ends->low) == arf_sgn(ends->high) &&
        arf_cmpabs_2exp_si(inner, FAR_BEYOND_DOUBLES) > 0)
        return overflow(arf_sgn(inner), ladder[1]);
    if (!arf_is_finite(ends->low) || !arf_is_finite(ends->high))
        return without_value(PAV_UNABLE, bits);
    pav_scoped(arb) value;
    arb_init(value);
    arb_set_interval_arf(value, ends->low, ends->high, ladder[1]);
    return from_arb(value, ladder[1]);
}

void pav_oracle_run(pav_exact *values, pav_oracle *oracle, const pav_ball *point) {
    const pav_model *model = oracle->model;
    for (size_t i = 0; i < model->input_count; i++)
        *(pav_ball *)pav_evaluator_input(oracle->fast, i) = point[i];
    pav_evaluator_run(oracle->fast);
    size_t rungs_run = 0;
    for (size_t o = 0; o < model->output_count; o++) {
        const pav_result *result = pav_evaluator_root(oracle->fast, o);
        values[o] = result->outcome == PAV_DEFINED ? from_ball(result->value)
                                                   : without_value(result->outcome, BALL_BITS);
        for (size_t k = 0; values[o].outcome == PAV_UNABLE && k < G_N_ELEMENTS(ladder); k++) {
            if (k == rungs_run)
                run_rung(oracle, rungs_run++, point);
            values[o] = from_rung(oracle, k, o);
        }
        if (values[o].outcome == PAV_UNABLE)
            values[o] = from_ends(oracle, point, o, values[o].bits);
    }
}

/* The signs of count*unit - |exact - value|. */
static pav_signs margin_signs(pav_arith arith, const void *exact, const double numbers[3]) {
    enum { VALUE, COUNT, UNIT, ALLOWED, MISS, SIZE, MARGIN, PLACES };
    const pav_methods *methods = arith.methods;
    g_autofree char *memory = g_malloc_n(PLACES, methods->size);
    void *x[PLACES];
    pav_scoped(mpq) number;
    mpq_init(number);
    for (size_t k = 0; k < PLACES; k++) {
        methods->init(x[k] = memory + k * methods->size, &arith);
        mpq_set_d(number, k <= UNIT ? numbers[k] : 0);
        methods->set_rational(x[k], number, &arith);
    }
    bool known = methods->mul(x[ALLOWED], x[COUNT], x[UNIT], &arith) == PAV_DEFINED &&
                 methods->sub(x[MISS], exact, x[VALUE], &arith) == PAV_DEFINED &&
                 methods->abs(x[SIZE], x[MISS], &arith) == PAV_DEFINED &&
                 methods->sub(x[MARGIN], x[ALLOWED], x[SIZE], &arith) == PAV_DEFINED;
    pav_signs signs = known ? methods->signs(x[MARGIN], &arith) : PAV_ANY_SIGN;
    for (size_t k = 0; k < PLACES; k++)
        methods->clear(x[k], &arith);
    return signs;
}

pav_truth pav_oracle_is_within(pav_oracle *oracle, const pav_ball *point, size_t output,
                               double value, double count, double unit) {
    for (size_t k = 0; k < G_N_ELEMENTS(ladder); k++) {
        run_rung(oracle, k, point);
        const pav_result *result = pav_evaluator_root(oracle->slow[k], output);
        if (result->outcome != PAV_DEFINED)
            continue;
        pav_signs margin = margin_signs(ladder[k] ? pav_arith_arb(ladder[k]) : pav_arith_rational(),
                                        result->value, (double[]){value, count, unit});
        if (margin == PAV_NEGATIVE || !(margin & PAV_NEGATIVE))
            return margin == PAV_NEGATIVE ? PAV_FALSE : PAV_TRUE;
    }
    return PAV_UNKNOWN;
}

double pav_exact_minus(double *doubt, const pav_exact *exact, double value, double unit) {
    double high = CLAMP(exact->high, -DBL_MAX, DBL_MAX), scale = double_spacing(high) / unit;
    double apart = isinf(high - value) ? high / unit - value / unit : (high - value) / unit;
    *doubt = 0;
    if (isinf(exact->rest) || isinf(apart))
        return isinf(exact->rest) ? exact->rest : apart;
    double rest = exact->rest == 0 ? 0 : exact->rest * scale;
    *doubt = (exact->doubt == 0 ? 0 : exact->doubt * scale + DBL_TRUE_MIN) +
             2 * DBL_EPSILON * (fabs(apart) + fabs(rest));
    return apart + rest;
}

/* The spacing halves just below a power of two. */
double pav_exact_spacing(const pav_exact *exact, const pav_floats *floats) {
    double size = fabs(exact->high), inward = exact->high > 0 ? -exact->rest : exact->rest;
    bool below = size == pav_floats_binade(floats, size) && inward > exact->doubt;
    return pav_floats_spacing(floats, below ? size / 2 : size);
}

pav_miss pav_miss_of(double value, const pav_exact *exact, pav_accuracy_type type) {
    static const pav_miss none = {0, 0, 0}, endless = {INFINITY, INFINITY, INFINITY};
    const pav_floats *floats = pav_floats_of(type);
    if (exact->outcome != PAV_DEFINED)
        return isfinite(value) ? endless : none;
    if (isnan(value) || (isinf(value) && !(exact->high / copysign(floats->greatest, value) > 0.5)))
        return endless;
    if (isinf(value) && pav_floats_nearest(floats, exact->high) == value)
        return none;
    double doubt = 0, spacing = pav_exact_spacing(exact, floats);
    double finite = CLAMP(value, -floats->greatest, floats->greatest);
    double ulp = fabs(pav_exact_minus(&doubt, exact, finite, spacing) -
                      (isinf(value) ? copysign(1, value) : 0));
    double absolute = isinf(ulp) ? fabs(value - exact->high) : ulp * spacing;
    /* Below the normal range, the nearest float has all the digits that there can be. */
    bool best = fabs(value) < floats->least_normal && ulp <= 0.5;
    return (pav_miss){absolute, best ? 0 : ulp / (MIN(fabs(exact->high), DBL_MAX) / spacing), ulp};
}
