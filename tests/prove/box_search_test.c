#include "box_support.h"
#include "claims/search/boxes/search.h"
#include "claims/search/boxes/slopes.h"
#include "support/formulas.h"

/* Runs plain intervals at a point, for a second opinion. */
static pav_evaluator *evaluate_at(const pav_expr *const *roots, size_t root_count,
                                  const pav_expr *const *variables, size_t count, mpq_t *point) {
    pav_evaluator *evaluator =
        pav_evaluator_new(pav_arith_interval(256), roots, root_count, variables, count);
    for (size_t i = 0; i < count; i++)
        pav_evaluator_set_rational(evaluator, i, point[i]);
    pav_evaluator_run(evaluator);
    return evaluator;
}

typedef struct {
    const pav_lowered *statement;
    GString *witness;
} court;

static bool referee(mpq_t *point, void *data) {
    const court *own = data;
    const pav_lowered *s = own->statement;
    for (size_t i = 0; i <= s->hypothesis_count; i++) {
        bool last = i == s->hypothesis_count;
        g_autoptr(pav_evaluator) evaluator = evaluate_at(last ? &s->conclusion : &s->hypotheses[i],
                                                         1, s->variables, s->variable_count, point);
        const pav_result *result = pav_evaluator_root(evaluator, 0);
        if (result->truth != (last ? PAV_FALSE : PAV_TRUE) &&
            !(last && result->outcome == PAV_OUTSIDE))
            return false;
    }
    for (size_t i = 0; i < s->variable_count; i++)
        g_string_append_printf(own->witness, "%s%s", i ? " " : "",
                               test_keep(pav_rational_text(point[i])));
    return true;
}

static const char *const proved = "proved", *const unknown = "unknown";

static const struct {
    const char *variables, *claim, *outcome; /* the last is a witness for a false claim */
} claims[] = {
    {"var x, y in [0, 1] var w in [1, 2]", "show exp(x*y) + log(w) < 3.42", "proved"},
    {"var x, y in [0, 1] var w in [1, 2]", "show exp(x*y) + log(w) < 3.41", "1 1 2"},
    {"var x, y in [0, 1]", "show (x - 1/3)^2 + (y - 2/7)^2 > 1e-30", "1/3 2/7"},
    {"var x in (-inf, inf)", "show exp(x) >= 1 + x", "proved"},
    {"var x in (-inf, inf)", "show exp(x) > 1 + x", "0"},
    {"var x in (-inf, inf)", "given x != 0 show exp(x) > 0", "proved"},
    {"var x in (0, inf)", "show log(1 + x) < x", "proved"},
    {"var x in (0, inf)", "show log(x) <= x - 1", "proved"},
    {"var x in (0, inf)", "show exp(x) > 1 + x + x^2/2 + x^3/6", "proved"},
    {"var x in (0, inf)", "show exp(x) > 1 + x + x^2/2 + x^3/5.9", "1/18"},
    {"var x in (0, inf)", "show x - x^2/2 < log(1 + x)", "proved"},
    {"var x in (-inf, inf)", "show exp(x) + exp(-x) >= 2 + x^2", "proved"},
    {"var x in [0, 1)", "show log(1 - x) <= -x", "proved"},
    {"var x in [0, 1]", "show log(1 - x) <= -x", "1"},
    {"var x in (0, 1)", "show 1/x + x^-2 > 2 and x^0.3 < 1 and sqrt(x) > 0", "proved"},
    {"var x in (0, inf)", "show 0 < 1/(1 + x) < 1", "proved"},
    {"var x in [0.1, 2]", "show x^x > 0.6922", "proved"},
    {"var x in [0.1, 2]", "show x^x > 0.6923", "3/8"},
    {"var x in (0, inf)", "show Gamma(x) > 0.8856", "proved"},
    {"var x in (0, 1]", "show Gamma(x) < 100", "1/140"},
    {"var x in [1, 2]", "show partial(Gamma(x), x) < 0.5", "proved"},
    {"var x in [0, 1]", "show sqrt(-x) = x", "1"},
    {"var x in [-1, 1]", "show x <= 0.5 or log(x) <= 0", "proved"},
    {"var x in [-1, 1]", "given sqrt(x) < 2 show x < 5", "unknown"},
    {"var x in [-1, 1]", "given 0 < x and x < 1/2 show log(x) < -0.69", "proved"},
    {"var x in [0, 5]", "given exp(-x) = x show 0.567 < x < 0.568", "proved"},
    {"var x in [0, 5]", "given exp(-x) = x show x < 0.5", "unknown"},
    {"var x in [0, 1]", "given x > 1 show log(x) = 7", "proved"},
    {"var x in [0, 1] var y in [0, 1 - x]", "show exp(x + y) < 2.8", "proved"},
    {"var x in (0, 1) var y in (x, 1/x)", "show log(y) > -100*y - 1/y - 1 or y > 0", "proved"},
    {"var x in [-1, 1] var y in [0, sqrt(x)]", "show y >= 0", "unknown"},
    {"var x in [0, 2] var y in [0, 1]", "given log(x + 1) > 1/2 show exp(x) - x + y > 1.25",
     "proved"},
    {"var x in [0, pi]", "show x < 3.1416", "proved"},
    {"int k in (0, 30.5)", "show (k - 2.5)^2 >= 1/4 and (-1)^k != 0", "proved"},
    {"int k in [1, inf)", "show 2^k != 1024", "10"},
    {"var x in [-1, 1]", "show abs(x) + max(x, 0) - min(x, 0) < 2.1", "proved"},
    {"var x in [0, 1]", "show weighted(x, exp(x)) - x > -0.01", "proved"},
    {"var x in [1, 2]", "show weighted(x, exp(x)) - x > 1.7", "proved"},
    {"var x in (0, 1]", "show 0^x + x > 0.9", "1/2"},
    {"var w in [1, 2]", "show (w^2 - 2)^2 > 0", "unknown"},
    {"var x in (0, 1] var y in [0, 1]", "show (x - x*y)^x > 1/2", "1/2 1"},
    {"var x in (0, 1] var y in [0, 1]", "show y^x + x > 0.9", "1/2 0"},
    {"var x in (0, 1]", "show 2^x > 1 + x/2", "proved"},
    {"var x in (0, 1]", "show (1 + x)^1.5 > 1 + x", "proved"},
    {"var x in (-inf, 0)", "show exp(x) < 1 + x + x^2/2", "proved"},
    {"var x, y in (0, 1)", "show exp(x + y) > 1 + x + y + x^2/2", "proved"},
    {"var x, y, z in [0, 1]", "given x*y > z, y*z > 0.3 show x*exp(y) - z*x > 0.55", "proved"},
    {"var x in [0, inf) var y in [1, 2]", "show 3*y - 2*y + 1/(1 + x) - 1/(2 + x) > 0", "proved"},
    {"var x in (-inf, 0] var y in [1, 2]", "show 3*y - 2*y + 1/(1 - x) - 1/(2 - x) > 0", "proved"},
    {"var x, y in [0, 1]", "show sqrt(x) + y*y - y > -0.3", "proved"},
    {"var y, x in [0, 1]", "show sqrt(x) + y*y - y > -0.3", "proved"},
    {"", "show exp(1) < pi", "proved"},
    {"", "show sqrt(2)^2 = 2", "unknown"},
};

TEST_EACH(known_answers, claims) {
    g_autoptr(pav_document) document =
        test_document(test_format("%s claim c %s", claims[_i].variables, claims[_i].claim));
    const pav_lowered *statement = test_lowered(document->statements);
    g_autoptr(GString) witness = g_string_new(NULL);
    int64_t work = PAV_BOX_WORK / 20;
    pav_box_answer answer = pav_box_search(statement, test_lowered_pool(), referee,
                                           &(court){statement, witness}, &work);
    const char *outcome = answer == PAV_BOX_FAILS   ? witness->str
                          : answer == PAV_BOX_HOLDS ? proved
                                                    : unknown;
    ck_assert_str_eq(outcome, claims[_i].outcome);
    work = PAV_BOX_WORK / 20;
    ck_assert_int_eq(pav_box_search(statement, test_lowered_pool(), NULL, NULL, &work),
                     answer == PAV_BOX_HOLDS ? PAV_BOX_HOLDS : PAV_BOX_UNKNOWN);
    work = -1;
    ck_assert_int_eq(pav_box_search(statement, test_lowered_pool(), NULL, NULL, &work),
                     PAV_BOX_UNKNOWN);
}
END_TEST

static const char *random_formula(pav_random *random, int depth) {
    static const char *const leaves[] = {"x", "y", "x", "y", "1", "2", "(1/2)"};
    static const char *const shapes[] = {
        "(A + B)", "(A - B)",   "(A*B)",     "(A/B)",         "(A*B)",   "(-A)",
        "(A^2)",   "(A^3)",     "(A^-1)",    "(A^-2)",        "(A^B)",   "exp(A)",
        "log(A)",  "sqrt(A)",   "abs(A)",    "Gamma(A)",      "(A - B)", "(A^0.5)",
        "(A^0)",   "min(A, B)", "max(A, B)", "weighted(A, B)"};
    if (depth == 0 || random_between(random, 0, 5) == 0)
        return leaves[pav_random_below(random, G_N_ELEMENTS(leaves))];
    GString *text = g_string_new(shapes[pav_random_below(random, G_N_ELEMENTS(shapes))]);
    g_string_replace(text, "A", random_formula(random, depth - 1), 0);
    g_string_replace(text, "B", random_formula(random, depth - 1), 0);
    return test_keep(g_string_free(text, FALSE));
}

static bool excludes(const pav_span *span, mpfi_srcptr value) {
    return mpfr_cmp(&value->right, &span->hull->left) < (span->open[0] ? 1 : 0) ||
           mpfr_cmp(&span->hull->right, &value->left) < (span->open[1] ? 1 : 0);
}

TEST(spans_and_slopes_hold_the_value_at_every_sampled_point) {
    pav_random random = test_random(4);
    mpq_t *point = pav_rationals_new(2);
    int cases = test_count(1500), defined = 0, sharpened = 0;
    for (int i = 0; i < cases; i++) {
        const char *text = random_formula(&random, 1 + i % 3);
        if (i % 2)
            text = test_format("%s - %s", text, random_formula(&random, 1));
        g_autoptr(pav_formulas) formulas =
            test_formulas(test_format("var x, y in (-inf, inf) let f = %s", text));
        const pav_expr *f = pav_formulas_find(formulas, "f");
        const pav_expr *variables[] = {pav_formulas_find(formulas, "x"),
                                       pav_formulas_find(formulas, "y")};
        g_autoptr(pav_box_cell) cell = random_box(&random, 2);
        g_autoptr(pav_evaluator) spans = pav_evaluator_new(pav_arith_span(), &f, 1, variables, 2);
        int64_t work = PAV_BOX_WORK;
        if (pav_span_run(spans, cell->ranges, 2, &work) != PAV_DEFINED)
            continue;
        const pav_span *span = pav_evaluator_root(spans, 0)->value;
        g_autoptr(pav_pool) pool = pav_pool_new(pav_formulas_pool(formulas));
        pav_slopes *slopes = pav_slopes_new(pool, f, variables, 2);
        long effects[2];
        pav_signs signs = pav_slopes_signs(effects, slopes, cell->ranges, PAV_ANY_SIGN,
                                           (pav_signs)random_between(&random, 1, 6), &work);
        pav_slopes_free(slopes);
        defined++;
        sharpened += signs != PAV_ANY_SIGN;
        for (int sample = 0; sample < 8; sample++) {
            random_point(point, &random, cell);
            g_autoptr(pav_evaluator) exact = evaluate_at(&f, 1, variables, 2, point);
            const pav_result *result = pav_evaluator_root(exact, 0);
            if (result->outcome == PAV_UNABLE)
                continue;
            require(result->outcome == PAV_DEFINED, "%s is not defined everywhere", text);
            require(!excludes(span, result->value), "%s leaves its span", text);
            require(signs & pav_interval_signs(result->value), "%s has another sign", text);
        }
    }
    pav_rationals_free(point, 2);
    ck_assert_int_gt(defined, cases / 3);
    ck_assert_int_gt(sharpened, defined / 4);
}
END_TEST

static bool count_offer(mpq_t *point G_GNUC_UNUSED, void *count) {
    ++*(int *)count;
    return false;
}

/* No cell is ever settled here, so each visit leaves one more waiting. */
TEST(the_search_stops_past_2_to_the_18_waiting_sides) {
    enum { SIDES = 1 << 11 };
    g_autoptr(pav_pool) pool = pav_pool_new(NULL);
    const pav_expr *variables[SIDES];
    for (int i = 0; i < SIDES; i++)
        variables[i] = pav_expr_variable(pool, pav_pool_variable(pool, "v"));
    const pav_expr *zero = pav_expr_integer(pool, 0);
    const pav_expr *pole = pav_expr_binary(pool, PAV_OP_DIV, variables[0], zero);
    pav_lowered statement = {variables, SIDES,
                             .conclusion = pav_expr_compare(pool, pole, PAV_ZERO, zero)};
    int visits = 0;
    ck_assert_int_eq(
        pav_box_search(&statement, pool, count_offer, &visits, &(int64_t){INT64_MAX / 2}),
        PAV_BOX_UNKNOWN);
    ck_assert_int_eq(visits, (1 << 18) / SIDES + 1);
}
END_TEST
