#include <paverify/formulas_d.h>
#include <paverify/threshold.h>

#include "base/arith/ratfun.h"
#include "base/rational.h"
#include "networks/dmpa/reference.h"
#include "support/test.h"

#include <math.h>

typedef struct {
    pav_dmpa_params params;
    mpq_t low, high;
    bool exists;
    pav_error error;
} outcome;

static void outcome_init(outcome *out, const char *settings) {
    pav_dmpa_params_init(&out->params);
    mpq_inits(out->low, out->high, NULL);
    assert_ok(pav_dmpa_params_parse(&out->params, test_format("%s delta=1", settings), &out->error),
              &out->error);
}

static void outcome_clear(outcome *out) {
    pav_dmpa_params_clear(&out->params);
    mpq_clears(out->low, out->high, NULL);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(outcome, outcome_clear)

static pav_status attempt(outcome *out, pav_norm norm, int digits) {
    return pav_dmpa_threshold(&out->exists, out->low, out->high, &out->params, norm, digits,
                              &out->error);
}

static const char *enclosure(outcome *out, pav_norm norm, int digits) {
    assert_ok(attempt(out, norm, digits), &out->error);
    return !out->exists ? "none"
                        : test_format("%s %s", test_keep(pav_rational_decimal_text(out->low)),
                                      test_keep(pav_rational_decimal_text(out->high)));
}

static pav_contracts contracts_at(outcome *out, mpq_srcptr delta, pav_norm norm) {
    mpq_set(out->params.delta_in, delta);
    mpq_set(out->params.delta_out, delta);
    pav_contracts answer = PAV_CONTRACTS_UNDECIDED;
    assert_ok(pav_dmpa_contracts(&answer, &out->params, norm, &out->error), &out->error);
    return answer;
}

/* Found by an independent search, to seven digits. */
static const struct {
    const char *settings;
    double delta, half_unit;
} references[] = {
    {"r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9", 2.228843, 5e-7},
    {"r=0.3 p=0.1 q=0.2 rho_red=0.5 rho_blue=0.5", 0.6805315, 5e-8},
    {"r=0.1 p=0.1 q=0.2 rho_red=0.1 rho_blue=0.1", 9.64375, 5e-7},
    {"r=0.2 p=0.1 q=0.6 rho_red=0.9 rho_blue=0.1", 1.831257, 5e-7},
    {"r=0.5 p=0.01 q=0.02 rho_red=0.9 rho_blue=0.9", 38.26306, 5e-6},
};

TEST_EACH(reference_thresholds, references) {
    g_auto(outcome) out;
    outcome_init(&out, references[_i].settings);
    enclosure(&out, PAV_FROBENIUS, 10);
    ck_assert_double_eq_tol(mpq_get_d(out.low), references[_i].delta, references[_i].half_unit);
    ck_assert_double_eq_tol(mpq_get_d(out.high), references[_i].delta, references[_i].half_unit);
}
END_TEST

static const struct {
    const char *settings;
    pav_norm norm;
    const char *expected;
} special[] = {
    /* With every rho = 1/2, 1 + (p + q) delta* is the length of (1 - p, 1 - q). */
    {"r=0.3 p=0.1 q=0.2 rho_red=0.5 rho_blue=0.5", PAV_SPECTRAL, "0 0"},
    {"r=0.3 p=0.1 q=0 rho_red=0.5 rho_blue=0.5", PAV_SPECTRAL, "0 0"},
    {"r=0.3 p=0.5 q=0.5 rho_red=0.5 rho_blue=0.5", PAV_FROBENIUS, "0 0"},
    {"r=0.3 p=0.4 q=0.2 rho_red=0.5 rho_blue=0.5", PAV_FROBENIUS, "0 0"},
    {"r=0.3 p=1/4 q=0 rho_red=0.5 rho_blue=0.5", PAV_FROBENIUS, "1 1"},
    {"r=0.3 p=0.28 q=0.04 rho_red=0.5 rho_blue=0.5", PAV_FROBENIUS, "0.625 0.625"},
    {"r=0.3 p=0.34 q=0.12 rho_red=0.5 rho_blue=0.5", PAV_FROBENIUS, "0.217391 0.217392"},
    /* Where (56) fails for every delta, and next to it. */
    {"r=0 p=1/4 q=1/4 rho_red=0 rho_blue=0", PAV_FROBENIUS, "none"},
    {"r=1 p=1/4 q=1/4 rho_red=0 rho_blue=0.5", PAV_SPECTRAL, "none"},
    /* Event 1 alone, at rho = 1, gives F = (r, r): a removable 0/0 on the edges. */
    {"r=0 p=1 q=0 rho_red=1 rho_blue=1", PAV_FROBENIUS, "0 0"},
};

TEST_EACH(ties_zeros_and_no_threshold, special) {
    g_auto(outcome) out;
    outcome_init(&out, special[_i].settings);
    ck_assert_str_eq(enclosure(&out, special[_i].norm, 6), special[_i].expected);
}
END_TEST

TEST(a_hundred_digits_of_the_closed_form) {
    g_auto(outcome) out;
    outcome_init(&out, "r=0.3 p=0.1 q=0.2 rho_red=0.5 rho_blue=0.5");
    enclosure(&out, PAV_FROBENIUS, 100);
    MPFR_DECL_INIT(exact, 500);
    mpfr_sqrt_ui(exact, 145, MPFR_RNDN);
    mpfr_sub_ui(exact, exact, 10, MPFR_RNDN);
    mpfr_div_ui(exact, exact, 3, MPFR_RNDN);
    ck_assert(mpfr_cmp_q(exact, out.low) > 0 && mpfr_cmp_q(exact, out.high) < 0);
    mpq_sub(out.high, out.high, out.low);
    pav_rational_set_power_of_ten(out.low, -100);
    ck_assert(mpq_equal(out.low, out.high));
}
END_TEST

static double greatest_norm_on_a_grid(const outcome *out, double delta, pav_norm norm) {
    pav_dmpa_params_d params;
    pav_dmpa_params_get_d(&params, &out->params);
    params.delta_in = params.delta_out = delta;
    double greatest = 0;
    for (int i = 0; i <= 40; i++)
        for (int j = 0; j <= 40; j++) {
            pav_dmpa_values_d values;
            pav_dmpa_evaluate_d(&values, &params, (double[]){i / 40.0, j / 40.0}, NULL);
            double a = values.jacobian[0][0], b = values.jacobian[0][1];
            double c = values.jacobian[1][0], d = values.jacobian[1][1];
            greatest = fmax(greatest, norm == PAV_FROBENIUS
                                          ? hypot(hypot(a, b), hypot(c, d))
                                          : (hypot(a + d, b - c) + hypot(a - d, b + c)) / 2);
        }
    return greatest;
}

/* Against the hand-derived Jacobian, and against the direct proof that does not use scaling. */
static void check_enclosure(outcome *out, pav_norm norm, int digits) {
    enclosure(out, norm, digits);
    ck_assert(out->exists);
    double high = mpq_get_d(out->high);
    ck_assert_double_le(high - mpq_get_d(out->low), high * pow(10, 1 - digits) + high * 1e-15);
    const double factors[] = {1, 1.1, 3, 1000};
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++)
        ck_assert_double_lt(greatest_norm_on_a_grid(out, factors[i] * high + 1e-9, norm),
                            1 + 1e-12);
    if (mpq_equal(out->low, out->high))
        return;
    ck_assert_int_eq(contracts_at(out, out->low, norm), PAV_CONTRACTS_NO);
    ck_assert_int_eq(contracts_at(out, out->high, norm), PAV_CONTRACTS_YES);
}

TEST(random_general_models) {
    pav_random random = test_random(1);
    for (int count = test_count(30); count > 0; count--) {
        int p = 1 + (int)pav_random_below(&random, 20);
        g_autoptr(GString) settings = g_string_new(NULL);
        g_string_printf(settings, "r=%d/20 p=%d/20 q=%d/20", 1 + (int)pav_random_below(&random, 19),
                        p, (int)pav_random_below(&random, (uint64_t)(21 - p)));
        for (int i = 0; i < 6; i++)
            g_string_append_printf(settings, " rho_%s%d=%d/10", i < 3 ? "red" : "blue", i % 3 + 1,
                                   i ? (int)pav_random_below(&random, 11)
                                     : 1 + (int)pav_random_below(&random, 9));
        g_auto(outcome) out;
        outcome_init(&out, settings->str);
        check_enclosure(&out, count % 2 ? PAV_SPECTRAL : PAV_FROBENIUS, 1 + count % 14);
    }
}
END_TEST

static const char *const awkward[] = {
    "r=0.5 p=0.1 q=0.1 rho_red=1 rho_blue=1",
    "r=1e-30 p=1/4 q=1/4 rho_red=0 rho_blue=0",
    "r=0 p=0.3 q=0.1 rho_red=0.6 rho_blue=0.2",
};

TEST_EACH(awkward_models_to_twenty_digits, awkward) {
    g_auto(outcome) out;
    outcome_init(&out, awkward[_i]);
    check_enclosure(&out, PAV_FROBENIUS, 20);
    check_enclosure(&out, PAV_SPECTRAL, 20);
}
END_TEST

/* Doubles take 1e-330 for 0, and cannot resolve the second model's peak. */
static const struct {
    const char *settings;
    pav_norm norm;
    int digits;
} misleading[] = {
    {"r=0.3 p=1e-330 q=0 rho_red=1 rho_blue=1", PAV_FROBENIUS, 6},
    {"r=0.779 p=0.999999 q=0 rho_red=0 rho_blue=0.965", PAV_SPECTRAL, 14},
    {"r=1e-330 p=0.3 q=0.1 rho_red=0 rho_blue=0", PAV_FROBENIUS, 6},
};

TEST_EACH(a_bad_guess_is_put_right, misleading) {
    g_auto(outcome) out;
    outcome_init(&out, misleading[_i].settings);
    enclosure(&out, misleading[_i].norm, misleading[_i].digits);
    ck_assert_int_eq(contracts_at(&out, out.low, misleading[_i].norm), PAV_CONTRACTS_NO);
    ck_assert_int_eq(contracts_at(&out, out.high, misleading[_i].norm), PAV_CONTRACTS_YES);
    mpq_div(out.high, out.high, out.low);
    ck_assert_double_le(mpq_get_d(out.high), 1 + pow(10, 1 - misleading[_i].digits));
}
END_TEST

TEST(two_deltas_are_each_read) {
    g_auto(outcome) out;
    outcome_init(&out, "r=0.3 p=0.1 q=0.2 rho_red=0.5 rho_blue=0.5");
    /* J is diag(0.8/(1 + 0.3 delta_in), 0.9/(1 + 0.3 delta_out)). */
    for (int swapped = 0; swapped < 2; swapped++) {
        mpq_set_ui(swapped ? out.params.delta_out : out.params.delta_in, 1, 1000);
        mpq_set_ui(swapped ? out.params.delta_in : out.params.delta_out, 2, 1);
        pav_contracts answer = PAV_CONTRACTS_UNDECIDED;
        ck_assert_int_eq(pav_dmpa_contracts(&answer, &out.params, PAV_FROBENIUS, NULL), PAV_OK);
        ck_assert_int_eq(answer, swapped ? PAV_CONTRACTS_NO : PAV_CONTRACTS_YES);
    }
}
END_TEST

TEST(refusals_name_the_cause) {
    const struct {
        const char *settings;
        pav_status status;
        const char *cause;
    } cases[] = {
        {"r=0.5 p=0 q=0 rho_red=0.5 rho_blue=0.5", PAV_UNDEFINED, "p + q = 0"},
        {"r=0.5 p=0.5 q=0.5 rho_red=1 rho_blue=0", PAV_UNDEFINED, "a blue newcomer"},
        {"r=0.5 p=0.5 q=0.5 rho_red=0 rho_blue=1", PAV_UNDEFINED, "a red newcomer"},
        {"r=1e-9000 p=0.5 q=0.5 rho_red=0.5 rho_blue=1", PAV_LIMIT, "r is too long"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(outcome) out;
        outcome_init(&out, cases[i].settings);
        ck_assert_int_eq(attempt(&out, PAV_FROBENIUS, 6), cases[i].status);
        assert_contains(out.error.message, cases[i].cause);
        pav_contracts answer = PAV_CONTRACTS_UNDECIDED;
        ck_assert_int_eq(pav_dmpa_contracts(&answer, &out.params, PAV_SPECTRAL, NULL),
                         cases[i].status);
    }
    g_auto(outcome) out;
    outcome_init(&out, references[0].settings);
    mpq_set_si(out.params.delta_in, -1, 1);
    ck_assert_int_eq(attempt(&out, PAV_FROBENIUS, 6), PAV_OK);
    ck_assert_int_eq(attempt(&out, PAV_FROBENIUS, 0), PAV_INVALID);
    ck_assert_int_eq(attempt(&out, PAV_FROBENIUS, PAV_THRESHOLD_MAX_DIGITS + 1), PAV_INVALID);
    ck_assert_int_eq(attempt(&out, (pav_norm)2, 6), PAV_INVALID);
    mpq_set_ui(out.params.r, 2, 1);
    ck_assert_int_eq(attempt(&out, PAV_FROBENIUS, 6), PAV_INVALID);
}
END_TEST

/* Reads each weighted(w, e) as w*e, which it equals wherever that is defined. */
static const pav_expr *multiply_weights_out(pav_pool *pool, const pav_expr *e) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e, 1);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *node = nodes->pdata[i];
        if (node->op == PAV_OP_IF)
            e = pav_expr_substitute(pool, e, &node, &node->c, 1);
    }
    return e;
}

/* F(theta, delta) = F(xi, 0), on which the proof for all larger delta rests. The second case
 * plants a wrong xi. */
TEST_CASES(delta_only_shrinks_the_square, 2) {
    const pav_model *model = pav_dmpa_reference();
    const pav_expr *const *in = model->inputs;
    g_autoptr(pav_pool) pool = pav_pool_new(model->pool);
    const pav_expr *zero = pav_expr_integer(pool, 0), *to[4] = {zero, zero};
    const pav_expr *births = pav_expr_binary(pool, PAV_OP_ADD, in[PAV_DMPA_P], in[PAV_DMPA_Q]);
    for (int i = 0; i < 2; i++) {
        const pav_expr *offset = pav_expr_binary(pool, PAV_OP_MUL, births, in[PAV_DMPA_DELTA + i]);
        const pav_expr *red =
            pav_expr_binary(pool, PAV_OP_MUL, in[_i ? PAV_DMPA_P : PAV_DMPA_R], offset);
        to[2 + i] = pav_expr_binary(
            pool, PAV_OP_DIV, pav_expr_binary(pool, PAV_OP_ADD, in[PAV_DMPA_THETA + i], red),
            pav_expr_binary(pool, PAV_OP_ADD, pav_expr_integer(pool, 1), offset));
    }
    for (int direction = 0; direction < 2 - _i; direction++) {
        const pav_expr *map = multiply_weights_out(pool, model->outputs[PAV_DMPA_F + direction]);
        const pav_expr *difference = pav_expr_binary(
            pool, PAV_OP_SUB, map, pav_expr_substitute(pool, map, in + PAV_DMPA_DELTA, to, 4));
        pav_ratfun_ring ring;
        pav_ratfun_ring_init(&ring, PAV_DMPA_INPUT_COUNT, INT64_MAX);
        pav_evaluator *evaluator =
            pav_evaluator_new(pav_arith_ratfun(&ring), &difference, 1, in, PAV_DMPA_INPUT_COUNT);
        for (size_t i = 0; i < PAV_DMPA_INPUT_COUNT; i++)
            if (_i && i >= PAV_DMPA_RHO_RED && i < PAV_DMPA_DELTA)
                pav_evaluator_set_rational(evaluator, i, pav_expr_integer(pool, 0)->value);
            else
                pav_ratfun_set_variable(pav_evaluator_input(evaluator, i), i, &ring);
        ck_assert_int_eq(pav_evaluator_run(evaluator), PAV_DEFINED);
        const pav_ratfun *value = pav_evaluator_root(evaluator, 0)->value;
        ck_assert_int_eq(fmpz_mpoly_is_zero(value->num, ring.ctx), !_i);
        pav_evaluator_free(evaluator);
        pav_ratfun_ring_clear(&ring);
    }
}
END_TEST
