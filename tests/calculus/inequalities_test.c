/* The tactic for inequalities, with no sampling or audit to catch its mistakes. */
#include "support/formulas.h"

#include "claims/calculus/calculus.h"
#include "claims/calculus/inequalities/inequality.h"

static bool is_proved(const char *clauses, int64_t work) {
    g_autoptr(pav_document) document =
        test_document(test_format("var a, b in (0, inf) var p, q in (0, 1) var x, y in (-inf, inf) "
                                  "int n in [1, inf) claim c %s",
                                  clauses));
    g_autoptr(GArray) citations = g_array_new(FALSE, FALSE, sizeof(pav_citation));
    pav_argumentation shared = {.work = work, .citations = citations, .rule = pav_apply_rules};
    g_autoptr(pav_context) context = pav_context_new(&shared);
    pav_context_enter(context, document->statements);
    return pav_by_monotonicity(context, document->statements);
}

static const char *const true_claims[] = {
    "show log(a) <= a/exp(1)",
    "show a*log(a) >= -1/exp(1)",
    "show a^p*b^(1 - p) <= p*a + (1 - p)*b",
    "show cosh(x) <= exp(x^2/2)",
    "show p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 2*(p - q)^2",
    "show erfc(a) < exp(-a^2)/(a*sqrt(pi))",
    "show a^(1 - p) < Gamma(a + 1)/Gamma(a + p) < (a + 1)^(1 - p)",
    "show (1 + 1/a)^a < exp(1) and exp(1) < (1 + 1/a)^(a + 1)",
    "show a - a^3/6 < sin(a)",
    "show cos(x) <= 1 - x^2/2 + x^4/24",
    "given a < pi/2 show 2*a/pi < sin(a) and tan(a) > a + a^3/3",
    "show -p*log(p) - (1 - p)*log(1 - p) <= log(2)",
    "show -p*log(p) - (1 - p)*log(1 - p) <= 2*log(2)*sqrt(p*(1 - p))",
    "show (1 + a)*log(1 + a) - a >= a^2/(2 + 2*a/3)",
    "show log(1 - p + p*exp(x)) - p*x <= x^2/8",
    "given a != b show sqrt(a*b) < (a - b)/(log(a) - log(b)) < (a + b)/2",
    "show erfc(a) > 2*exp(-a^2)/(sqrt(pi)*(a + sqrt(a^2 + 2)))",
    "show erfc(a) <= exp(-a^2)",
    "show a^a >= exp(-1/exp(1))",
    "show (a + b)^p <= a^p + b^p",
    "show a*b <= a*log(a) - a + exp(b)",
    "show 1/(2*(n + 1)) < harmonic(n) - log(n) - euler_gamma < 1/(2*n)",
    "show (1 - p)^n <= exp(-n*p)",
    "show tanh(a) < a and a < sinh(a)",
    "show exp(x) <= x + exp(x^2)",
    "show polygamma(1, a) > 1/a + 1/(2*a^2)",
    "show asin(p) > p + p^3/6",
    "show a*log(a/b) >= a - b",
    "show Gamma(a + 1/2) < sqrt(a)*Gamma(a)",
    "given a < pi/2 show (sin(a)/a)^3 > cos(a)",
    "show x^(2*n) >= 0 and (-1)^(2*n + 1) < 0 and (-1)^(2*n) = 1",
    "show x > 0 implies not sin(x) >= x",
    "show x = 0 or cosh(x) != 1 + x^2/2",
    "show x > 0 iff atan(x) < x",
    "show min(x, 0) <= atan(x) <= max(x, 0)",
    "show abs(sin(x + y) - sin(x)) <= abs(y)",
    "show if(x = 0, 1, sin(x)/x) > 1 - x^2/5 - 1/100",
    "show sin(a) < asinh(a)",
    "show factorial(n) < sqrt(2*pi*n)*(n/exp(1))^n*exp(1/(12*n))",
    "for int k in [1, inf) given k <= n show binomial(n, k) <= (n*exp(1)/k)^k",
    "for u in [0, 1] show u^u >= u",
    "show exp(x) >= 2*x + 2 - 2*log(2)",
    "show binomial(2*n, n) < 4^n",
    "show min(a, 2)*max(a, 0) > sin(a)*min(a, 2) + 0*partial(log(a), a)",
    "given n > 1 show factorial(n) < n^n",
    "given a = 1 show a^b + sin(b) < 1 + a*b",
    "given a != b show ((a - b)^2)^p + atan(a) > a - a^3/3",
};

TEST_EACH(true_inequalities_are_proved, true_claims) {
    require(is_proved(true_claims[_i], PAV_CALCULUS_WORK), "%s", true_claims[_i]);
}

/* Each fails only at a point, near an end, far out, or by being undefined. */
static const char *const traps[] = {
    "show log(a) < a/exp(1)",
    "show cosh(x) < exp(x^2/2)",
    "given x >= 0 show sin(x) < x",
    "show a^p*b^(1 - p) < p*a + (1 - p)*b",
    "show log(1 + a) < 10^30",
    "show exp(a) > 1 + a + 10^-30",
    "show erfc(a) < (1 - 10^-20)*exp(-a^2)/(a*sqrt(pi))",
    "show tan(a) > a",
    "show 1/(1 - a) + exp(-a)/10 > 1",
    "show atan(a) - floor(a) >= 0",
    "given x^3 > -1/8, x != 0 show polygamma(1, x) + digamma(x) > 0 and digamma(x) < 1 + x",
    "show log(x) < x",
    "show log(1 + a) >= (exp(a) - 1)/10^6",
    "given a != b show (a - b)/(log(a) - log(b)) < b",
    "show (-2)^n*exp(a) > 0",
    "show a - a^3/6 + sin(2*pi*a)*digamma(a) > 0",
    "show sqrt(x - 1) < 0 or exp(x) > 1 + x",
    "show digamma(a) > log(a) - 1/(2*a)",
    "show x*(atan(a) - a) <= 0",
    "show sum(sin(k^2), k, 1, n) < exp(a)",
};

TEST_EACH(traps_are_not_proved, traps) {
    require(!is_proved(traps[_i], PAV_CALCULUS_WORK / 8), "%s", traps[_i]);
}

/* A partial sum of each series errs on the side of the next term, at all positive arguments. */
TEST(random_partial_sums_get_no_wrong_proof) {
    static const struct {
        const char *function;
        int first, step;
        bool factorial;
    } series[] = {{"sin(X)", 1, 2, true},
                  {"cos(X)", 0, 2, true},
                  {"exp(-X)", 0, 1, true},
                  {"log(1 + X)", 1, 1, false},
                  {"atan(X)", 1, 2, false}};
    static const char *const arguments[] = {"a", "(3*a)", "(a*b)", "(1/a)", "(p/(1 - p))", "(n/7)"};
    pav_random random = test_random(1);
    int count = test_count(24), sound = 0, proved = 0;
    for (int i = 0; i < count; i++) {
        size_t which = pav_random_below(&random, G_N_ELEMENTS(series));
        size_t argument = pav_random_below(&random, G_N_ELEMENTS(arguments));
        int terms = 2 + (int)pav_random_below(&random, 2),
            fault = (int)pav_random_below(&random, 4);
        g_autoptr(GString) claim = g_string_new(NULL);
        g_string_printf(claim, "show %s %s 0", series[which].function,
                        (terms % 2 == 0) != (fault == 1) ? ">" : "<");
        for (int k = 0; k < terms; k++) {
            int power = series[which].first + k * series[which].step;
            g_string_append_printf(claim, " %c X^%d/%s(%d)", k % 2 ? '-' : '+', power,
                                   series[which].factorial ? "factorial" : "", power);
        }
        /* This makes it false next to 0, which the whole numbers do not reach. */
        bool shifted = fault == 2 && argument + 1 < G_N_ELEMENTS(arguments);
        if (shifted)
            g_string_append(claim, terms % 2 ? " - X/10^25" : " + X/10^25");
        g_string_replace(claim, "X", arguments[argument], 0);
        bool is_true = fault != 1 && !shifted;
        bool shown = is_proved(claim->str, PAV_CALCULUS_WORK / (is_true ? 1 : 8));
        require(is_true || !shown, "a false claim is proved: %s", claim->str);
        sound += is_true;
        proved += shown;
    }
    ck_assert_int_ge(proved, sound * 3 / 4);
}
