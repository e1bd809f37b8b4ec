/* Each function against values from mpmath, at the edges of its domain, and in claims. */
#include "base/arith/arb_arith.h"
#include "support/formulas.h"
#include "support/judge.h"

static const char *const values[][2] = {
    {"tan(2)", "-2.1850398632615189916"},
    {"asin(-0.3)", "-0.30469265401539750797"},
    {"asin(1)", "1.5707963267948966192"},
    {"acos(-0.3)", "1.8754889808102941272"},
    {"acos(-1)", "3.1415926535897932385"},
    {"atan(-7)", "-1.4288992721907326964"},
    {"sinh(-0.3)", "-0.30452029344714261896"},
    {"cosh(-3)", "10.067661995777765842"},
    {"tanh(-0.3)", "-0.29131261245159090582"},
    {"asinh(-30)", "-4.0946222243305305700"},
    {"acosh(1.5)", "0.96242365011920689500"},
    {"atanh(-0.3)", "-0.30951960420311171547"},
    {"log1p(-0.3)", "-0.35667494393873237891"},
    {"expm1(-0.3)", "-0.25918177931828213393"},
    {"log2(0.3)", "-1.7369655941662061664"},
    {"log10(0.3)", "-0.52287874528033756270"},
    {"erfc(5)", "1.5374597944280348502e-12"},
    {"erfc(-0.3)", "1.3286267594591274276"},
    {"factorial(2.5)", "3.3233509704478425512"},
    {"factorial(-1.5)", "-3.5449077018110320546"},
    {"binomial(7.5, 3)", "44.687500000000000000"},
    {"binomial(-2.5, 3)", "-6.5625000000000000000"},
    {"binomial(0.5, 4)", "-0.039062500000000000000"},
    {"binomial(3, 0.5)", "2.0371832715762602978"},
    {"binomial(1.25, 4.5)", "-0.012420042286816565272"},
    {"binomial(-2.5, -1.25)", "0.098361716584674685504"},
    {"rising(0.3, 4)", "2.9601000000000000000"},
    {"rising(-2.5, 0.25)", "1.8436462374301156014"},
    {"rising(0.3, -2)", "0.84033613445378151261"},
    {"harmonic(0.3)", "0.40802477603473320498"},
    {"harmonic(-2.5)", "1.2803723055467760478"},
    {"Beta(0.3, 2.5)", "2.3721057749802979490"},
    {"Beta(-0.3, 2.5)", "-5.2204074507097475259"},
    {"logGamma(0.3)", "1.0957979948180755217"},
    {"logGamma(1000)", "5905.2204232091812118"},
    {"polygamma(0, 0.3)", "-3.5025242222001329890"},
    {"polygamma(1, -2.3)", "14.725912160961279282"},
    {"polygamma(4, 7)", "-0.0032967715890263801009"},
    {"lowerGamma(0.3, 2.5)", "2.9561328902059788873"},
    {"upperGamma(0.3, 2.5)", "0.035436097481611741039"},
    {"upperGamma(-2, 0.5)", "0.88641745710071382948"},
    {"upperGamma(0.3, 0)", "2.9915689876875906283"},
    {"lowerGamma(400, 100)", "1.2386566141903096476e+754"},
    {"lowerGamma(400, 390)", "5.0097867305863550473e+865"},
    {"upperGamma(400, 410)", "4.8688867975065364928e+865"},
    {"euler_gamma", "0.57721566490153286061"},
    {"ceil(-2.5) + 10*ceil(3) + 100*ceil(0.1)", "128"},
    {"sign(-2.5) + 10*sign(0) + 100*sign(0.1)", "99"},
    {"log2(1/8) + 10*log10(1000)", "27"},
    {"factorial(0) + factorial(5)", "121"},
    {"-3!^2 + 2^3! + (1 + 1)!", "30"},
    {"if(3!=6, 1, 2) + if(3! = 6, 10, 20)", "11"},
    {"binomial(-3, 3)", "-10"},
    {"binomial(-1, 0) + binomial(0, 0) + binomial(5, 5) + binomial(5, 2)", "13"},
    {"1 + binomial(3, 5) + binomial(3, -1) + binomial(-3, -5) + binomial(0.5, 2.5)", "1"},
    {"rising(-3, 2) + rising(0, 0) + rising(-3, 4) + rising(-3, 0.5)", "7"},
    {"rising(-1, -1)", "-0.5"},
    {"6*harmonic(3) + harmonic(0)", "11"},
    {"1 + Beta(0.5, -0.5) + lowerGamma(2, 0) + acos(1) + acosh(1)", "1"},
};

static pav_outcome evaluate(arb_t value, const char *formula) {
    g_autoptr(pav_formulas) formulas = test_formulas(test_format(TEST_XY "let f = %s", formula));
    g_autoptr(pav_evaluator) evaluator =
        test_evaluator(pav_arith_arb(128), formulas, pav_formulas_find(formulas, "f"));
    pav_outcome outcome = pav_evaluator_run(evaluator);
    arb_set(value, pav_evaluator_root(evaluator, 0)->value);
    return outcome;
}

TEST_EACH(values_agree_to_nineteen_digits, values) {
    pav_scoped(arb) gap;
    arb_init(gap);
    const char *formula = test_format("abs((%s)/(%s) - 1) - 1e-19", values[_i][0], values[_i][1]);
    ck_assert_msg(evaluate(gap, formula) == PAV_DEFINED && arb_is_negative(gap), "%s", formula);
}
END_TEST

static const char *const outside[] = {
    "asin(1.01)",        "acos(-1.01)",       "acosh(0.99)",       "acosh(-2)",
    "atanh(1)",          "atanh(-1)",         "log1p(-1)",         "log2(0)",
    "log10(-1)",         "factorial(-1)",     "binomial(-1, 0.5)", "binomial(log(0), -1)",
    "rising(0.5, -0.5)", "rising(2, -2)",     "harmonic(-1)",      "Beta(0, 1)",
    "Beta(-1, 1)",       "logGamma(0)",       "logGamma(-0.5)",    "polygamma(-1, 1)",
    "polygamma(0.5, 1)", "polygamma(1, -3)",  "lowerGamma(0, 1)",  "lowerGamma(1, -1)",
    "upperGamma(0, 0)",  "upperGamma(1, -1)", "sign(log(0))"};

TEST_EACH(arguments_outside_a_domain_give_no_value, outside) {
    pav_scoped(arb) value;
    arb_init(value);
    ck_assert_msg(evaluate(value, outside[_i]) == PAV_OUTSIDE, "%s", outside[_i]);
}
END_TEST

static const char *const slips[][2] = {
    {"3!! = 3", "no double factorial"}, {"!(1 = 2)", "write not"}, {"(1 < 2)! = 1", "condition"}};

TEST_EACH(a_misplaced_factorial_sign_is_explained, slips) {
    pav_error error;
    ck_assert_ptr_null(test_judge(test_format("claim c show %s", slips[_i][0]), "c", &error));
    assert_contains(error.message, slips[_i][1]);
}
END_TEST

TEST(values_that_would_take_too_long_are_declined) {
    pav_scoped(arb) value;
    arb_init(value);
    ck_assert_int_eq(evaluate(value, "upperGamma(-1e15, 1e15)"), PAV_UNABLE);
    ck_assert_int_eq(evaluate(value, "polygamma(1000, 1)"), PAV_UNABLE);
}
END_TEST

/* Each is true. With the sides set 1/1000 apart, it is false. */
static const char *const identities[][2] = {
    {"tan(u)*cos(u)", "sin(u)"},
    {"asin(u) + acos(u)", "pi/2"},
    {"sin(asin(u))", "u"},
    {"partial(atan(x), x)", "1/(1 + x^2)"},
    {"cosh(x)^2 - sinh(x)^2", "1"},
    {"tanh(x)", "sinh(x)/cosh(x)"},
    {"partial(asinh(u), u)", "1/sqrt(1 + u^2)"},
    {"partial(acosh(2 + u), u)", "1/sqrt((2 + u)^2 - 1)"},
    {"partial(atanh(u), u)", "1/(1 - u^2)"},
    {"expm1(log1p(u))", "u"},
    {"log2(u)*log(2)", "log(u)"},
    {"log10(1000) + log2(1/4)", "1"},
    {"ceil(n + 1/2)", "n + 1"},
    {"sign(x)*x", "abs(x)"},
    {"erf(x) + erfc(x)", "1"},
    {"digamma(1)", "-euler_gamma"},
    {"factorial(n + 1)", "(n + 1)*factorial(n)"},
    {"binomial(n + 2, 2)", "(n + 2)*(n + 1)/2"},
    {"rising(u, 2)", "u*(u + 1)"},
    {"harmonic(3)", "11/6"},
    {"Beta(u, 1)", "1/u"},
    {"partial(logGamma(u), u)", "digamma(u)"},
    {"partial(partial(digamma(u), u), u)", "polygamma(2, u)"},
    {"lowerGamma(3, u) + upperGamma(3, u)", "2"},
    {"partial(lowerGamma(2, u), u)", "u*exp(-u)"},
    {"partial(harmonic(u) + log2(u), u)", "polygamma(1, u + 1) + 1/(u*log(2))"},
    {"partial(upperGamma(2, u), u)", "-u*exp(-u)"},
};

static pav_verdict verdict_on(const char *left, const char *right, const char *shift) {
    pav_error error;
    const pav_finding *finding = test_judge(
        test_format(
            "var x in (-inf, inf) var u in (0, 1) int n in [0, inf) claim c show %s = %s + %s",
            left, right, shift),
        "c", &error);
    ck_assert_msg(finding, "%s", error.message);
    return finding->verdict;
}

TEST_EACH(identities_are_proved_and_near_misses_are_refuted, identities) {
    const char *left = identities[_i][0], *right = identities[_i][1];
    ck_assert_msg(verdict_on(left, right, "0") == PAV_PROVED, "%s", left);
    ck_assert_msg(verdict_on(left, right, "1/1000") == PAV_REFUTED, "%s", left);
}
END_TEST
