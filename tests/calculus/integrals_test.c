/* Integrals: each method by example, the traps, and random ones of known truth. */
#include "support/formulas.h"

#include "claims/calculus/calculus.h"
#include "claims/calculus/integrals/integral.h"
#include "claims/calculus/normal/normal.h"
#include "claims/document/document.h"
#include "claims/verdict/verdict.h"

#define VARIABLES                                                                                  \
    "var a, b, c in (0, inf) var p in (0, 1) var x, y in (-inf, inf) int m, n in [1, inf)\n"       \
    "let endless = integral(1/(t + log(t)), t, 1, inf)\n"

/* It lasts until the next call. */
static const pav_finding *judged(const char *clauses) {
    static pav_finding finding;
    g_autoptr(pav_document) document = test_document(test_format(VARIABLES "claim c %s", clauses));
    pav_finding_clear(&finding);
    pav_finding_init(&finding);
    pav_decide(&finding, document->statements, &(pav_prove_options){.effort = 1});
    require(g_strcmp0(finding.method, "audit") != 0, "%s: %s", clauses, finding.reason);
    return &finding;
}

/* What the rules and the solver make of a claim, without the audit to catch a mistake. */
static bool rules_prove(const char *clauses) {
    g_autoptr(pav_document) document = test_document(test_format(VARIABLES "claim c %s", clauses));
    g_autoptr(GArray) citations = g_array_new(FALSE, FALSE, sizeof(pav_citation));
    pav_argumentation shared = {.work = PAV_CALCULUS_WORK,
                                .citations = citations,
                                .rule = pav_apply_rules,
                                .identity = pav_normal_proves};
    g_autoptr(pav_context) context = pav_context_new(&shared);
    pav_context_enter(context, document->statements);
    const pav_expr *conclusion =
        pav_context_lower(context, pav_statement_conclusion(document->statements));
    return pav_context_concludes(context, conclusion, PAV_CALCULUS_WORK / 10);
}

static const char *const theorems[] = {
    /* Ranges. */
    "show integral(3*t^2 + t, t, x, y) = y^3 - x^3 + (y^2 - x^2)/2",
    "show integral(1/t, t, 0, 0) = 0 and integral(exp(t), t, 0, -inf) = -1",
    "show integral(exp(-t), t, inf, a) = -exp(-a)",
    "show integral(1/t, t, -2, -1) = -log(2)",
    /* Choices. */
    "show integral(integral(abs(u - v), v, 0, 1), u, 0, 1) = 1/3",
    "show integral(integral(max(u, v) - min(u, v)/2, v, 0, 1), u, 0, 1) = 1/2",
    "show integral(if(t > a + b, c*exp(-c*t), 0), t, 0, inf) = exp(-c*(a + b))",
    "show integral(if(x > 0, t, 1), t, 0, 1) = if(x > 0, 1/2, 1)",
    "show integral(abs(t^2 - 2), t, -2, 2) = 16*sqrt(2)/3 - 8/3",
    "show integral(abs(sin(t)), t, -pi, 2*pi) = 6",
    "show integral(if(log(t) < 1 and sqrt(t) > 1, 1, 0), t, 0, 9) = exp(1) - 1",
    "show integral(if(2/t - 1 > 0 or exp(-t) < 1/100, 0, 1), t, 1, inf) = log(100) - 2",
    "show integral(t^2*exp(-abs(t)/a), t, -inf, inf) = 4*a^3",
    "show integral(if(x*t > 0, t, 1), t, 0, 1) = if(x > 0, 1/2, 1)",
    "show integral(if(x > 0, t, 1)*abs(a*t - a), t, 0, 2) = a",
    "show integral(abs(log(3 - t/2)), t, 2, 6) = 4*log(2)",
    "show integral(if(sqrt(-t) > 1, 1, 0) + if(sqrt(1 - t) > 2, 1, 0), t, -9, 0) = 14",
    "show integral(if(sqrt(8/t) > 2, 1, 0), t, 0, 3) = 2",
    /* Rational functions. */
    "show integral(1/(t*(t + 1)), t, 1, inf) = log(2)",
    "show integral(t^4*(1 - t)^4/(1 + t^2), t, 0, 1) = 22/7 - 4*atan(1)",
    "show integral((t + 1)/(t^2 + a^2)^2, t, -inf, inf) = pi/(2*a^3)",
    "show integral(1/((t + a)*(t + b)), t, 0, inf) = if(a = b, 1/a, log(a/b)/(a - b))",
    "show integral(t^x, t, 1, 2) = if(x = -1, log(2), (2^(x + 1) - 1)/(x + 1))",
    "show integral(1/(1 + t^4), t, 0, inf) = Gamma(1/4)*Gamma(3/4)/4",
    /* Parts, substitution and waves. */
    "show integral(t*log(t), t, 0, 1) = -1/4",
    "show integral(t^2*cos(t), t, 0, x) = (x^2 - 2)*sin(x) + 2*x*cos(x)",
    "show integral(atan(t), t, 0, x) = x*atan(x) - log(1 + x^2)/2",
    "show integral(exp(-a*t)*sin(x*t), t, 0, inf) = x/(a^2 + x^2)",
    "show integral(sin(t)^2 + sin(t)*cos(3*t), t, 0, pi) = pi/2",
    "show integral(cos(t)^3*exp(sin(t)), t, 0, pi/2) = 1",
    "show integral(tan(t), t, 0, p) = -log(cos(p))",
    "show integral(1/(1 + sqrt(t)), t, 0, 1) = 2 - 2*log(2)",
    "show integral(1/(t*log(t)^2), t, 2, inf) = 1/log(2)",
    "show integral(1/cosh(t), t, -inf, inf) = pi",
    "show integral(2^t, t, 0, 1) = 1/log(2)",
    "show integral((t - y)^4*exp(-(t - y)^2/(2*a))/sqrt(2*pi*a), t, -inf, inf) = 3*a^2",
    /* The table, as it stands and after a change of variable. */
    "show integral(t^(a - 1)*exp(-b*t), t, 0, inf) = Gamma(a)/b^a",
    "show integral(exp(x*t - (t - y)^2/(2*a)), t, -inf, inf) = sqrt(2*pi*a)*exp(y*x + a*x^2/2)",
    "show integral((exp(-a*t) - exp(-b*t))/t, t, 0, inf) = log(b/a)",
    "show integral((1 - t^a)/(1 - t), t, 0, 1) = digamma(a + 1) + euler_gamma",
    "show integral((t - 1)^(a - 1)*(3 - t)^(b - 1), t, 1, 3) = 2^(a + b - 1)*Beta(a, b)",
    "show integral((x - t)^(a - 1)*exp(t), t, -inf, x) = exp(x)*Gamma(a)",
    "show integral(log(t)^a/t^2, t, 1, inf) = Gamma(a + 1)",
    "show integral(exp(a*t - exp(t)), t, -inf, inf) = Gamma(a)",
    "show integral((t^2)^a*exp(-t^2), t, -inf, inf) = Gamma(a + 1/2)",
    "show integral(cos(n*t - a*sin(t)), t, 0, pi) = pi*BesselJ(n, a)",
    "show integral((t/sin(t))^2, t, 0, pi/2) = pi*log(2)",
    "show integral(if(t = 0, 1, sin(t)/t)^2, t, -inf, inf) = pi",
    "show integral(cos(t)/(t^2 + 1), t, -inf, inf) = pi/exp(1)",
    "show integral(exp(-a*t)*(1 - exp(-t))^(b - 1), t, 0, inf) = Beta(a, b)",
    "show integral(log(1 + t)/t, t, 0, 1) = pi^2/12",
    "show integral(sin(t^2), t, -inf, inf) = sqrt(pi/2)",
    /* Convergence. */
    "show integral(1/(1 + atan(t)^2), t, 0, 1) < inf",
    "show x > -1 implies integral(t^x, t, 0, 1) = 1/(x + 1)",
    "show integral(t^x, t, 0, 1) < inf iff x > -1",
    "show integral(t^(-a), t, 1, inf) < inf iff a > 1",
    "show integral(1/(1 + t^3 + log(t)), t, 1, inf) < inf",
    "show integral(1/t, t, 0, 1) = inf and integral(1/t, t, -1, 0) = -inf",
    "show integral(1/t, t, 1, 0) = -inf and integral(1/t^2, t, -1, 1) = inf",
    "show not (integral(1/t, t, -1, 1) = inf) and not (integral(t, t, -inf, inf) < inf)",
    "show not (integral(cos(t), t, 0, inf) < inf)",
    "show integral(1 + 2*sin(t), t, -inf, 0) = inf",
    "show endless = inf",
    "show integral(sin(t)/sqrt(t + 1), t, 0, inf) < inf",
    /* Within other binders. */
    "show limit(integral(t^n, t, 0, 1), n, inf) = 0",
    "show partial(integral(t*x^2, t, 0, 1), x) = x",
    /* Derivatives by the ends. */
    "show partial(integral(exp(sin(t)), t, -x, x^2), x) = 2*x*exp(sin(x^2)) + exp(sin(-x))",
    "show partial(integral(1/(t^3 + exp(t)), t, a, inf), a) = -1/(a^3 + exp(a))",
    "show partial(integral(t*a^2, t, 0, a), a) = 2*a^3",
};

TEST_EACH(a_true_integral_is_proved, theorems) {
    const pav_finding *finding = judged(theorems[_i]);
    require(finding->verdict == PAV_PROVED, "%s: %s", theorems[_i], finding->reason);
}

/* Each would follow from a formal antiderivative, or from a fact without its conditions. */
static const char *const fallacies[] = {
    "show integral(1/t^2, t, -1, 1) = -2",
    "show integral(1/t, t, -1, 1) = 0",
    "show integral(t, t, -inf, inf) = 0",
    "given x != 0, y != 0 show integral(1/t^2, t, x, y) = 1/x - 1/y",
    "show integral(1/cos(t)^2, t, 0, pi) = 0",
    "show integral(1/(1 + t^2), t, -1, 1) = atan(-1) - atan(1)",
    "show integral((1 + t^2)/(1 + t^4 - t^2), t, -2, 2) = 2*atan(-2/3)",
    "show integral(sqrt(t^2), t, -1, 1) = 0",
    "show integral(sqrt(t^2 + t^4), t, -1, 0) = (1 - sqrt(8))/3",
    "show integral(sqrt(1 - sin(t)^2), t, 0, pi) = 0",
    "show integral(sqrt(t)^2, t, -1, 1) = 0",
    "show integral(t + 0*log(x), t, 0, 1) = 1/2",
    "show integral(1, t, 0, sqrt(x)) >= 0",
    "show integral(floor(t), t, 0, 2) = 0",
    "given x != a show integral(exp(x*t)*exp(-a*t), t, 0, inf) = 1/(a - x)",
    "show integral(t^(p - 2)*exp(-t), t, 0, inf) = Gamma(p - 1)",
    "show integral(t^(a - 1)*exp(-t), t, 0, 5) = Gamma(a)",
    "show integral(cos(p*t - a*sin(t)), t, 0, pi) = pi*BesselJ(p, a)",
    "show integral(cos(x*t), t, 0, 1) = if(x = 0, 0, sin(x)/x)",
    "given x^2 = 2 show integral(cos((x^2 - 2)*t), t, 0, 1) = 0",
    "show integral(sin(t), t, 0, inf) = 1",
    "show integral(sin(t)/t, t, 1, inf) = inf",
    "show not (integral(sin(t)/t, t, 1, inf) < inf)",
    "show integral(1/(t - 2)^2, t, 1, inf) < inf",
    "show integral(t, t, inf, inf) < inf",
    "show integral(sin(t)^2/t, t, 1, inf) < inf",
    "show integral(abs(sin(t))/t, t, 1, inf) < inf",
    "show integral(sin(log(t))/t, t, 1, inf) < inf",
    "show partial(integral(1/t, t, 0, a), a) = 1/a",
    "show partial(integral(if(t > 0, 1, 0), t, -1, x), x) = if(x > 0, 1, 0)",
    "show partial(integral(exp(x*t^3), t, 0, x), x) = exp(x^4)",
    "given x = 0 show partial(integral(t^1.5, t, 0, -x^2), x) = 0",
};

TEST_EACH(the_rules_prove_no_fallacy, fallacies) {
    require(!rules_prove(fallacies[_i]), "%s", fallacies[_i]);
}

TEST(divergence_refutes_a_conclusion_and_leaves_a_hypothesis_open) {
    ck_assert_int_eq(judged("show integral(1/t^2, t, -1, 1) = -2")->verdict, PAV_REFUTED);
    ck_assert_int_eq(judged("show integral(t^(-a), t, 1, inf) > 0")->verdict, PAV_REFUTED);
    ck_assert(!rules_prove("given integral(t^(-a), t, 1, inf) > 0 show a > 1"));
}

TEST(a_proof_names_the_facts_that_it_used) {
    const pav_finding *finding = judged("show integral(exp(-a*t^2), t, -inf, inf) = sqrt(pi/a)");
    GString *all = g_string_new(finding->reason);
    for (size_t i = 0; i < finding->evidence.count; i++)
        g_string_append(all, finding->evidence.items[i].value);
    assert_contains(test_keep(g_string_free(all, FALSE)), "gauss_integral");
}

TEST(an_integral_of_terms_has_its_value) {
    g_autoptr(GArray) citations = g_array_new(FALSE, FALSE, sizeof(pav_citation));
    pav_argumentation shared = {.work = PAV_CALCULUS_WORK,
                                .citations = citations,
                                .rule = pav_apply_rules,
                                .identity = pav_normal_proves};
    g_autoptr(pav_context) context = pav_context_new(&shared);
    const pav_expr *x = pav_context_variable(context, "x", false);
    const pav_expr *area = pav_integral(context, x, x, pav_expr_integer(context->pool, 1),
                                        pav_expr_integer(context->pool, 3));
    ck_assert(pav_expr_is(area, 4));
}

TEST(an_integrand_past_the_limits_is_left_open) {
    GString *deep = g_string_new("t");
    for (int i = 0; i < 120; i++)
        g_string_append(deep, " + t - t");
    const char *texts[] = {
        test_keep(g_string_free(deep, FALSE)), "(t + a + exp(t) + sin(t) + log(1 + t))^24",
        "sin(t)*sin(2*t)*sin(3*t)*sin(5*t)*sin(7*t)*sin(11*t)*sin(13*t)*exp(t^3)", "t^900*exp(t)"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        ck_assert(!rules_prove(test_format("show integral(%s, t, 0, 1) != 12345", texts[i])));
}

static int between(pav_random *random, int low, int high) {
    int count = high - low + 1;
    return low + (int)pav_random_below(random, (uint64_t)count);
}

/* A function of t that is smooth on the whole line. */
static const char *smooth_function(pav_random *random) {
    int j = between(random, -3, 3), k = between(random, 1, 3), power = between(random, 0, 3);
    switch (between(random, 0, 5)) {
    case 0:
        return test_format("t^%d*exp(%d*t)", power, j);
    case 1:
        return test_format("t^%d*sin(%d*t + %d)", power, k, j);
    case 2:
        return test_format("(t + %d)^%d/(t^2 + %d)^2", j, power, k);
    case 3:
        return test_format("t^%d*log(t^2 + %d) + atan(t + %d)", power, k, j);
    case 4:
        return test_format("exp(%d*t)*cos(t)^%d", j, k);
    default:
        return test_format("t^%d*sqrt(t^2 + %d)", power, k);
    }
}

typedef struct {
    const char *condition;
    bool truth;
} riddle;

static riddle random_riddle(pav_random *random) {
    int low = between(random, -3, 3), high = between(random, -3, 3), at = between(random, -3, 3),
        j = between(random, -4, 4), k = between(random, -4, 4), slip = between(random, 0, 1);
    bool pole = MIN(low, high) <= at && at <= MAX(low, high) && low != high;
    switch (between(random, 0, 7)) {
    case 0:
    case 1: {
        const char *f = smooth_function(random);
        return (riddle){test_format("integral(partial(%s, t), t, %d, %d) = limit(%s, t, %d) - "
                                    "limit(%s, t, %d) + %d/1000",
                                    f, low, high, f, high, f, low, slip),
                        !slip};
    }
    case 2:
        return (riddle){
            test_format("integral(abs(t - %d)^(%d/2), t, %d, %d) < inf", at, j, low, high),
            !pole || j > -2};
    case 3:
        return (riddle){test_format("integral(1/(t - %d)^2, t, %d, %d) = 1/(%d) - 1/(%d)",
                                    2 * at + 1, 2 * low, 2 * high, 2 * (low - at) - 1,
                                    2 * (high - at) - 1),
                        (low <= at) == (high <= at)};
    case 4:
        return (riddle){
            test_format("integral(t^(%d/2)*log(t)^(%d/2), t, 2, inf) < inf", j / 2 - 2, k),
            j / 2 < 0 || (j / 2 == 0 && k < -2)};
    case 5:
        return (riddle){test_format("integral(abs(t - x), t, %d, %d) = ((%d - x)*abs(%d - x) - "
                                    "(%d - x)*abs(%d - x))/2 + if(x > %d, %d, 0)",
                                    low, high, high, high, low, low, at, slip),
                        !slip};
    case 6:
        return (riddle){test_format("integral(t^(%d/3 - 1)*exp(-(%d)*t), t, 0, inf) = "
                                    "Gamma(%d/3)/abs(%d)^(%d/3)",
                                    3 * j + 1, 2 * k + 1, 3 * j + 1, 2 * k + 1, 3 * j + 1),
                        j >= 0 && k >= 0};
    default:
        return (riddle){test_format("integral(sin(%d*t)*t^(%d), t, 1, inf) < inf", at, j / 2),
                        at == 0 || j / 2 < 0};
    }
}

TEST(random_integrals_of_known_truth_get_no_wrong_proof) {
    pav_random random = test_random(0);
    int count = test_count(80), settled = 0;
    for (int i = 0; i < count; i++) {
        riddle r = random_riddle(&random);
        bool proved = rules_prove(test_format("show %s", r.condition));
        require(r.truth || !proved, "proved, but false: %s", r.condition);
        require(!r.truth || !rules_prove(test_format("show not (%s)", r.condition)),
                "denied, but true: %s", r.condition);
        settled += proved;
        if (i % 8)
            continue;
        pav_verdict verdict = judged(test_format("show %s", r.condition))->verdict;
        require(verdict != (r.truth ? PAV_REFUTED : PAV_PROVED), "misjudged: %s", r.condition);
    }
    ck_assert_int_ge(settled, count / 3);
}
