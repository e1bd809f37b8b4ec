#include "base/arith/arb_arith.h"
#include "numerics/accuracy/reach.h"
#include "numerics/accuracy/spread.h"
#include "support/formulas.h"

#include <math.h>

enum { INPUTS = 3, CORNERS = 1 << INPUTS };

static const char *const formulas[] = {"x + y - z",
                                       "-x*y*z + 1/3",
                                       "x*x - 2*x*y + y^2",
                                       "(x - y)^3 + z^6",
                                       "x/y - y/(x + z)",
                                       "1/(1 + x^2/(y + 1/z))",
                                       "weighted(x - 1, y/z)",
                                       "sqrt(x + 3) - y",
                                       "exp(x*y + z)",
                                       "log(x^2 + 1e-3) + log(z + 2.5)",
                                       "(x + 3)^y",
                                       "logGamma(x + 2.01) - logGamma(9*y + 20)",
                                       "(x + 1e9)*y - 1e9*y"};

typedef struct {
    pav_formulas *formulas;
    const pav_expr *inputs[INPUTS], *output;
    pav_model model;
} subject;

static void load(subject *s, const char *formula) {
    const char *text = test_format("var x, y in (-inf, inf) var z in [-9, 9] let f = %s", formula);
    s->formulas = test_formulas(text);
    for (int i = 0; i < INPUTS; i++)
        s->inputs[i] = pav_formulas_find(s->formulas, test_format("%c", 'x' + i));
    s->output = pav_formulas_find(s->formulas, "f");
    s->model = (pav_model){.pool = pav_formulas_pool(s->formulas),
                           .inputs = s->inputs,
                           .input_count = INPUTS,
                           .outputs = &s->output,
                           .output_count = 1};
}

/* Compares each end with the exact values at the corners of the box. */
static bool corners_reach(pav_reached extent, pav_evaluator *exact, const double *centre,
                          const double *radii) {
    pav_scoped(arb) end;
    arb_init(end);
    bool low = false, high = false;
    for (int corner = 0; corner < CORNERS; corner++) {
        for (size_t i = 0; i < INPUTS; i++)
            pav_arf_set_sum(arb_midref((arb_ptr)pav_evaluator_input(exact, i)), centre[i],
                            corner >> i & 1 ? radii[i] : -radii[i]);
        require(pav_evaluator_run(exact) == PAV_DEFINED, "undefined at corner %d", corner);
        arb_set_d(end, extent.low);
        low |= arb_le(pav_evaluator_root(exact, 0)->value, end) != 0;
        arb_set_d(end, extent.high);
        high |= arb_ge(pav_evaluator_root(exact, 0)->value, end) != 0;
    }
    return low && high;
}

TEST_EACH(what_is_reached_is_attained_and_nearly_all_of_the_spread, formulas) {
    subject s;
    load(&s, formulas[_i]);
    pav_reacher *reach = pav_reach_new(&s.model);
    pav_spread *spread = pav_spread_new(&s.model);
    pav_evaluator *exact = pav_model_evaluator(&s.model, pav_arith_arb(256));
    pav_random random = test_random((uint64_t)_i);
    int cases = test_count(400), close = 0;
    for (int k = 0; k < cases; k++) {
        double centre[INPUTS], radii[INPUTS];
        int scale = -(int)pav_random_below(&random, 56);
        for (int i = 0; i < INPUTS; i++) {
            centre[i] = (double)pav_random_bits(&random) * 0x1p-62 - 2;
            radii[i] = ldexp((double)pav_random_below(&random, 8), scale - 2);
        }
        pav_reached inner;
        pav_extent outer;
        pav_input_box box;
        pav_reach_run(&inner, reach, centre, radii);
        if (inner.outcome != PAV_DEFINED)
            continue;
        require(corners_reach(inner, exact, centre, radii), "case %d", k);
        pav_input_box_set(&box, &s.model, centre, radii);
        pav_spread_run(&outer, spread, &box, 0);
        close += inner.high - inner.low > 0.9 * (outer.high - outer.low);
    }
    /* The last formula loses 30 bits to rounding. */
    if (_i + 1 < (int)G_N_ELEMENTS(formulas))
        ck_assert_int_gt(close, cases / 2);
    pav_evaluator_free(exact);
    pav_spread_free(spread);
    pav_reach_free(reach);
    pav_formulas_free(s.formulas);
}
END_TEST

static const char *const declined[] = {"sin(x)",      "sqrt(x - 1)",         "log(x - 1)",
                                       "exp(1e3*x)",  "(x - 1)^y",           "logGamma(x - 0.9995)",
                                       "x^-2",        "1/(x - 1.001)",       "(1e100*x)^4",
                                       "1/(1e200*x)", "weighted(x - 1, 1/y)"};

TEST_EACH(poles_huge_values_and_other_functions_are_declined, declined) {
    subject s;
    load(&s, declined[_i]);
    pav_reacher *reach = pav_reach_new(&s.model);
    pav_reached extent;
    pav_reach_run(&extent, reach, (double[]){1, 1, 1}, (double[]){1e-4, 0, 0});
    ck_assert_int_eq(extent.outcome, PAV_UNABLE);
    pav_reach_free(reach);
    pav_formulas_free(s.formulas);
}
END_TEST

TEST_CASES(nothing_is_reached_from_beyond_the_domain, 2) {
    subject s;
    load(&s, "x + z");
    pav_reacher *reach = pav_reach_new(&s.model);
    pav_reached extent;
    double end = _i ? 9 : -9;
    pav_reach_run(&extent, reach, (double[]){0, 0, end}, (double[]){0.25, 0, 0.5});
    ck_assert_double_eq_tol(extent.low, end - 0.25, 1e-9);
    ck_assert_double_eq_tol(extent.high, end + 0.25, 1e-9);
    pav_reach_run(&extent, reach, (double[]){0, 0, 1.01 * end}, (double[]){0.25, 0, 0.5});
    ck_assert_int_eq(extent.outcome, PAV_UNABLE);
    pav_reach_free(reach);
    pav_formulas_free(s.formulas);
}
END_TEST
