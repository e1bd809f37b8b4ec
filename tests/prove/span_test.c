/* Spans: their ends, which of those are attained, and the direction of each rounding. */
#include "box_support.h"
#include "claims/search/boxes/slopes.h"
#include "support/formulas.h"

#include <math.h>

static const struct {
    const char *formula, *box, *span; /* or the outcome */
} spans[] = {
    {"-x", "(1,2]", "[-2,-1)"},
    {"-x", "[1,2)", "(-2,-1]"},
    {"x + y", "(1,2] [0,1]", "(1,3]"},
    {"x + y", "[1,2) [0,1]", "[1,3)"},
    {"x + y", "[1,2] (0,1]", "(1,3]"},
    {"x + y", "[1,2] [0,1)", "[1,3)"},
    {"x - y", "(1,2] [0,1]", "(0,2]"},
    {"x - y", "[1,2) [0,1]", "[0,2)"},
    {"x - y", "[1,2] (0,1]", "[0,2)"},
    {"x - y", "[1,2] [0,1)", "(0,2]"},
    {"x + y", "[0,2] [0,1]", "[0,3]"},
    {"x*y", "(1,2] [3,4]", "(3,8]"},
    {"x*y", "(1,2] [-4,-3]", "[-8,-3)"},
    {"x*y", "[-2,-1] (3,4]", "[-8,-3)"},
    {"x*y", "[1,2] [3,4)", "[3,8)"},
    {"x*y", "(1,2) [0,1]", "[0,2)"},
    {"x*y", "(0,2] (0,1]", "(0,2]"},
    {"x*y", "[-2,0) (0,1]", "[-2,0)"},
    {"x*y", "(-1,2) [1,2]", "[-2,4]"},
    {"x*y", "[1,2] (-1,2)", "[-2,4]"},
    {"x/y", "[1,2] (1,2]", "[0.5,2)"},
    {"x/y", "[-2,-1] [1,2)", "[-2,-0.5)"},
    {"x/y", "[1,2] (0,2]", "[0.5,inf)"},
    {"x/y", "[1,2] (0,2)", "(0.5,inf)"},
    {"x/y", "[1,2] [-2,0)", "(-inf,-0.5]"},
    {"x/y", "[1,2] [1,inf)", "(0,2]"},
    {"x/y", "[1,2] [0,1]", "unable"},
    {"x/y", "[1,2] [0,0]", "pole"},
    {"x^2", "(1,2]", "(1,4]"},
    {"x^2", "(-2,-1]", "[1,4)"},
    {"x^2", "(-1,2)", "[0,4]"},
    {"x^2", "[0,2)", "[0,4)"},
    {"x^1", "(-1,2)", "(-1,2)"},
    {"x^3", "(-2,-1]", "(-8,-1]"},
    {"x^3", "[-1,2)", "[-1,8)"},
    {"x^0", "(1,2)", "[1,1]"},
    {"x^-1", "(1,2]", "[0.5,1)"},
    {"x^-1", "[1,inf)", "(0,1]"},
    {"x^-2", "[-2,0)", "[0.25,inf)"},
    {"x^-1", "[0,1]", "unable"},
    {"x^-1", "[0,0]", "outside"},
    {"x^y", "(1,4] [1/2,1]", "(1,4]"},
    {"x^y", "[2,4) [1,2]", "[2,16)"},
    {"x^y", "[2,4] (1,2]", "(2,16]"},
    {"x^y", "[2,4] [1,2)", "[2,16)"},
    {"x^y", "[2,4] [1,2]", "[2,16]"},
    {"x^y", "[0,4) [1,2]", "[0,16]"},
    {"x^y", "[2,2] (-inf,0]", "(0,1]"},
    {"sqrt(x)", "(1,4]", "(1,2]"},
    {"sqrt(x)", "[0,4)", "[0,2)"},
    {"sqrt(x)", "[-1,4]", "unable"},
    {"exp(x)", "(0,1]", "(1,2.718]"},
    {"exp(x)", "[-1,0)", "[0.3679,1)"},
    {"exp(-exp(x))", "[0,1e9]", "(0,0.3679]"},
    {"log(x)", "(0,1]", "(-inf,0]"},
    {"log(x)", "(1,2]", "(0,0.6931]"},
    {"log(x)", "[1,2)", "[0,0.6931)"},
    {"log(x)", "[-1,0]", "outside"},
    {"abs(x)", "(-2,-1]", "[1,2)"},
    {"abs(x)", "(1,2]", "(1,2]"},
    {"abs(x)", "[0,2]", "[0,2]"},
    {"abs(x)", "[-2,0]", "[0,2]"},
    {"abs(x)", "(-2,1)", "[0,2]"},
    {"min(x, y)", "(0,2] (1,3)", "(0,2]"},
    {"min(x, y)", "[1,2) (1,3)", "[1,2)"},
    {"min(x, y)", "(0,2] [1,3]", "(0,2]"},
    {"min(x, y)", "(0,2] [0,3)", "[0,2]"},
    {"max(x, y)", "(1,2) [1,3]", "[1,3]"},
    {"max(x, y)", "(1,2) (1,3)", "(1,3)"},
    {"weighted(x, y)", "[0,1] (1,2)", "[0,2]"},
    {"Gamma(x)", "(2,3)", "[1,2]"},
    {"Gamma(x)", "(0,1/4]", "[3.626,inf)"},
    {"Gamma(x)", "[0,1]", "unable"},
    {"Gamma(x - 1e15)", "[1/4,1/2]", "(0,0]"},
    {"partial(Gamma(x), x)/Gamma(x)", "[1,1]", "[-0.5772,-0.5772]"},
    {"pi", "", "[3.142,3.142]"},
};

static pav_evaluator *run(const pav_formulas *formulas, const pav_box_cell *cell) {
    pav_evaluator *evaluator =
        test_evaluator(pav_arith_span(), formulas, pav_formulas_find(formulas, "f"));
    pav_span_run(evaluator, cell->ranges, 2, &(int64_t){0});
    return evaluator;
}

TEST_EACH(an_end_is_open_where_monotonicity_shows_it, spans) {
    g_autoptr(pav_formulas) formulas =
        test_formulas(test_format(TEST_XY "let f = %s", spans[_i].formula));
    g_autoptr(pav_box_cell) cell = box_from(spans[_i].box, 2);
    g_autoptr(pav_evaluator) evaluator = run(formulas, cell);
    const pav_result *result = pav_evaluator_root(evaluator, 0);
    const pav_span *span = result->value;
    double low = mpfr_get_d(&span->hull->left, MPFR_RNDN);
    double high = mpfr_get_d(&span->hull->right, MPFR_RNDN);
    const char *texts[] = {test_format("%c%.4g,%.4g%c", span->open[0] || isinf(low) ? '(' : '[',
                                       low + 0.0, high + 0.0,
                                       span->open[1] || isinf(high) ? ')' : ']'),
                           [PAV_OUTSIDE] = "outside", [PAV_UNABLE] = "unable", [PAV_POLE] = "pole"};
    ck_assert_str_eq(texts[result->outcome], spans[_i].span);
}
END_TEST

/* The corners are exact in binary, so that only the operation's own rounding can cover them. */
static const char *const rounded[][2] = {
    {"x^-1", "[3,7]"},          {"x^-1", "[-7,-3]"},     {"1/x", "(0,3]"},
    {"1/x", "[-3,0)"},          {"log(x)", "[3,7]"},     {"x^y", "[3,7) [1/2,3/2]"},
    {"x^y", "[3,7] [1/2,3/2]"}, {"Gamma(x)", "(0,1/4]"}, {"Gamma(x)", "[5/2,7/2]"},
    {"x^99", "[-7,3]"},         {"exp(x)", "[3,7]"},     {"sqrt(x)", "[3,7]"}};

TEST_EACH(ends_are_rounded_outward, rounded) {
    g_autoptr(pav_formulas) formulas =
        test_formulas(test_format(TEST_XY "let f = %s", rounded[_i][0]));
    g_autoptr(pav_box_cell) cell = box_from(rounded[_i][1], 2);
    g_autoptr(pav_evaluator) evaluator = run(formulas, cell);
    const pav_span *span = pav_evaluator_root(evaluator, 0)->value;
    g_autoptr(pav_evaluator) near =
        test_evaluator(pav_arith_float(400), formulas, pav_formulas_find(formulas, "f"));
    for (int corner = 0; corner < 2; corner++) {
        for (size_t i = 0; i < 2 && cell->ranges[i].low; i++)
            pav_evaluator_set_rational(near, i,
                                       corner ? cell->ranges[i].high : cell->ranges[i].low);
        if (pav_evaluator_run(near) == PAV_DEFINED)
            ck_assert(mpfi_is_inside_fr(pav_evaluator_root(near, 0)->value, span->hull));
    }
}
END_TEST

TEST_CASES(a_span_keeps_just_the_signs_that_it_is_told_to, PAV_ANY_SIGN) {
    pav_signs signs = (pav_signs)_i + 1;
    g_auto(pav_span) span;
    pav_span_init(&span);
    pav_span_keep_signs(&span, signs);
    ck_assert_uint_eq(pav_span_signs(&span), signs == PAV_NONZERO ? PAV_ANY_SIGN : signs);
    ck_assert(!mpfr_zero_p(&span.hull->left) || !mpfr_signbit(&span.hull->left));
    ck_assert(!mpfr_zero_p(&span.hull->right) || mpfr_signbit(&span.hull->right));
}
END_TEST
