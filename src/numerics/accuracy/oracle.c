#include "numerics/accuracy/oracle.h"

#include "base/arith/interval.h"
#include "base/rational.h"

#include <float.h>
#include <math.h>

/* A value is settled once it is known to this relative error, or to far below the least double. */
#define SETTLED 0x1p-61
enum { SETTLED_BITS = 61, NEGLIGIBLE_EXPONENT = -1100, CENTRE_BITS = 128 };

/* What is tried, in turn, where balls fall short: intervals of so many bits, or rationals (0),
 * which alone can show an exact zero. */
static const mpfr_prec_t fallbacks[] = {256, 0, 2048, 16384};

struct pav_oracle {
    const pav_model *model;
    pav_evaluator *fast, *slow[G_N_ELEMENTS(fallbacks)];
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
    pav_evaluator_free(oracle->fast);
    for (size_t k = 0; k < G_N_ELEMENTS(fallbacks); k++)
        g_clear_pointer(&oracle->slow[k], pav_evaluator_free);
    g_free(oracle);
}

static pav_exact from_ball(const pav_ball *ball) {
    bool settled = ball->radius <= SETTLED * fabs(ball->high) && isfinite(ball->high);
    return (pav_exact){settled ? PAV_DEFINED : PAV_UNABLE, ball->high, ball->low};
}

static pav_exact from_float(mpfr_srcptr value) {
    pav_ball nearest = pav_ball_nearest(value);
    return (pav_exact){PAV_DEFINED, nearest.high, nearest.low};
}

static pav_exact from_rational(mpq_srcptr value) {
    MPFR_DECL_INIT(near, CENTRE_BITS);
    mpfr_set_q(near, value, MPFR_RNDN);
    return from_float(near);
}

static pav_exact from_interval(mpfi_srcptr value) {
    MPFR_DECL_INIT(width, DBL_MANT_DIG);
    mpfr_sub(width, &value->right, &value->left, MPFR_RNDU);
    bool negligible = mpfr_cmp_ui_2exp(width, 1, NEGLIGIBLE_EXPONENT) < 0;
    mpfr_mul_2ui(width, width, SETTLED_BITS, MPFR_RNDU);
    bool settled = mpfi_bounded_p(value) && (negligible || mpfr_cmpabs(width, &value->left) <= 0);
    return settled ? from_float(&value->left) : (pav_exact){PAV_UNABLE, NAN, 0};
}

static void run_fallback(pav_oracle *oracle, size_t k, const pav_ball *point) {
    if (!oracle->slow[k])
        oracle->slow[k] = pav_model_evaluator(
            oracle->model, fallbacks[k] ? pav_arith_interval(fallbacks[k]) : pav_arith_rational());
    pav_scoped(mpq) input;
    mpq_init(input);
    for (size_t i = 0; i < oracle->model->input_count; i++) {
        pav_ball_get_rational(input, &point[i]);
        pav_evaluator_set_rational(oracle->slow[k], i, input);
    }
    pav_evaluator_run(oracle->slow[k]);
}

void pav_oracle_run(pav_exact *values, pav_oracle *oracle, const pav_ball *point) {
    const pav_model *model = oracle->model;
    for (size_t i = 0; i < model->input_count; i++)
        *(pav_ball *)pav_evaluator_input(oracle->fast, i) = point[i];
    pav_evaluator_run(oracle->fast);
    size_t fallbacks_run = 0;
    for (size_t o = 0; o < model->output_count; o++) {
        const pav_result *result = pav_evaluator_root(oracle->fast, o);
        values[o] = result->outcome == PAV_DEFINED ? from_ball(result->value)
                                                   : (pav_exact){result->outcome, NAN, 0};
        for (size_t k = 0; values[o].outcome == PAV_UNABLE && k < G_N_ELEMENTS(fallbacks); k++) {
            if (k == fallbacks_run)
                run_fallback(oracle, fallbacks_run++, point);
            result = pav_evaluator_root(oracle->slow[k], o);
            values[o] = result->outcome != PAV_DEFINED ? (pav_exact){result->outcome, NAN, 0}
                        : fallbacks[k]                 ? from_interval(result->value)
                                                       : from_rational(result->value);
        }
    }
}

/* The spacing of doubles at high + low, which halves just below a power of two. */
static double spacing(const pav_exact *exact) {
    int exponent = 0;
    double fraction = frexp(exact->high, &exponent);
    exponent -= fabs(fraction) == 0.5 && fraction * exact->low < 0;
    return fabs(exact->high) <= DBL_MIN ? DBL_TRUE_MIN : ldexp(1, exponent - DBL_MANT_DIG);
}

pav_miss pav_miss_of(double value, const pav_exact *exact) {
    if (!isfinite(value) || !isfinite(exact->high)) {
        bool right = exact->outcome == PAV_DEFINED ? value == exact->high : !isfinite(value);
        return right ? (pav_miss){0, 0, 0} : (pav_miss){INFINITY, INFINITY, INFINITY};
    }
    double error = fabs((value - exact->high) - exact->low);
    return (pav_miss){error, error == 0 ? 0 : error / fabs(exact->high), error / spacing(exact)};
}
