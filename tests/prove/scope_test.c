/* What binders, `for` and `use ... with` mean, by the verdicts that they give. */
#include "support/judge.h"
#include "support/test.h"

#define REALS "var x, y, t in (-inf, inf) "

static const struct {
    const char *library, *text;
    pav_verdict verdict;
} claims[] = {
    {"var q, t in (-inf, inf) let L = limit(t*q + weighted(t, 1), t, 0)",
     "var y in (-2, -1) use \"LIB\" as m with q = log(y) claim c show m.L = 0", PAV_REFUTED},
    {"var p, q in (0, 1) let slope(e) = partial(e, p) let f = p*q let df = slope(f)",
     "var p in (0, 1) use \"LIB\" as m with p, q = 1 - p claim c show m.slope(m.f) = m.df",
     PAV_PROVED},
    {"", REALS "claim c given x = 0 show partial(x^1.5 + (-x)^1.5, x) = 0", PAV_REFUTED},
    {"", REALS "claim c given x = 0 show partial(x^1.5, x) = 0", PAV_PROVED},
    {"", REALS "claim c given x = 0 show sqrt(y - 1) + weighted(y - 2, 1/x) >= 0", PAV_REFUTED},
    {"", REALS "claim c show limit(x^partial(2*y, y), x, 1) = 1", PAV_PROVED},
    {"", REALS "let g(u, v) = partial(u + v, u) claim c show limit(g(y, log(x)), x, 1) = 1",
     PAV_PROVED},
    {"", REALS "claim c show limit(exp(x)*y, x, 0) = y", PAV_PROVED},
    {"", REALS "claim c show limit(abs(x)/x, x, 0) = 1", PAV_REFUTED},
    {"", REALS "claim c show limit(max(x, y) + min(x, 1), x, y) = y + min(y, 1)", PAV_PROVED},
    {"", REALS "claim c show limit(if(x > 0, 1/x, 0), x, -inf) = 0", PAV_PROVED},
    {"", REALS "claim c show if(x > 0 and log(x) > 0, x - 1, 1) > 0", PAV_PROVED},
    {"", REALS "claim c show if(not (1/x > 0 iff 1/y > 0), -x*y, x*y) > 0", PAV_PROVED},
    {"", REALS "claim c show if(log(x) > 0 or log(y) > 0, 1, 2) > 0", PAV_REFUTED},
    {"", REALS "claim c show if(x^y > 1 implies 1/t > 0, 1, 1) = 1 given x > 0", PAV_PROVED},
    {"",
     REALS "let f = x^2 let d(e) = partial(e, x) claim c for x in (0, 1) show d(x^2) + partial(f, "
           "x) = 4*x",
     PAV_PROVED},
    {"", REALS "let f = 1/x claim c for int x in [1, inf) show limit(f + sin(pi*x), x, inf) = 0",
     PAV_PROVED},
    {"", REALS "claim c for x in (0, 1) show not exists(x > 2, x)", PAV_PROVED},
    {"", "claim c show integral(exp(-t), t, 0, 1000) < 1 and sum(1/2^k, k, 1, 10^4) < 1",
     PAV_PROVED},
    {"", REALS "let s = x + 1 claim c show s > 1 for x in (0, 1)", PAV_PROVED},
    {"", REALS "claim c for int x in [0, 1] show x*(1 - x) = 0", PAV_PROVED},
    {"", REALS "claim c show z > y for y in (0, 1) for z in (y, 2) corrects d claim d show 1 > 2",
     PAV_PROVED},
    {"", REALS "claim c for x in (0, 1) show x > 0 claim d show x > 0", PAV_PROVED},
    {"", REALS "claim d for x in (0, 1) show x > 0 claim c show x > 0", PAV_REFUTED},
    {"", "var p in (0, 1) var q in (0, 1 - p] claim c for p in (1/2, 1) show q < 1/2", PAV_PROVED},
    {"", "var p in (0, 1) claim c for p in (0, p) show p < 1", PAV_PROVED},
    {"", "var for, using, sum, if in (0, 1) claim c show for + using < 2 + sum*if for z in (0, 1)",
     PAV_PROVED},
};

TEST_EACH(a_claim_gets_its_verdict, claims) {
    g_autoptr(GString) text = g_string_new(claims[_i].text);
    g_string_replace(text, "LIB", test_write("lib.claims", claims[_i].library), 1);
    pav_error error;
    const pav_finding *finding = test_judge(text->str, "c", &error);
    ck_assert_msg(finding, "%s", error.message);
    ck_assert_msg(finding->verdict == claims[_i].verdict, "%s", finding->reason);
}

static const char *const refusals[][2] = {
    {"claim c show sum(k, k, 1) = 1", "write sum(formula, variable, low, high)"},
    {"claim c show sum(k, k, 1, k) = 1", "unknown name 'k'"},
    {"claim c show sum(x, 2*x, 1, 2) = 1", "must be a name"},
    {"claim c show sum(k, k, inf, 1) = 1", "from its low end to its high end"},
    {"claim c show sum = 1", "or write sum("},
    {"claim c show limit_above(x, x, inf) = 1", "nothing lies on that side"},
    {"var u in (0, 1) claim c show eventually(u > 0, u)", "must reach that infinity"},
    {"var u in (0, inf) claim c show big_O(u, u, u, -inf)", "must reach that infinity"},
    {"claim c show x < inf", "only a limit, sum, product, integral or mean"},
    {"claim c show limit(x, x, 0) > -inf", "write = inf, = -inf, or < inf"},
    {"let f(n) = f(n, 1)", "'f' takes 1 argument, not 2"},
    {"let f(n) = if(n = 0, x, partial(f(n - 1), x)) claim c show f(1) = 1",
     "may not call itself within"},
    {"let L = limit(sin(pi*x), x, inf) claim c for int x in [1, inf) show L = 0",
     "binds x with the file's domain"},
    {"let f = if(exists(x > 2, x), 1, 0) claim c for x in (0, 1) show f = 1",
     "binds x with the file's domain"},
    {"claim c for x, y in (0, 1) given x + y = 1 show diff(x*y, x) = y", "ambiguous"},
    {"let f = f + 1", "unknown name 'f'"},
    {"let f = 1 claim c for f in (0, 1) show f > 0", "'f' is a definition"},
    {"claim c for x, x in (0, 1) show x > 0", "already has a for"},
    {"claim c for 2 show x > 0", "a variable's name"},
    {"var u in (0, x) claim c for x in (0, u) show x > 0", "depends on itself"},
    {"claim c using d experiment e()", "no given, for or using"},
};

TEST_EACH(a_slip_is_named, refusals) {
    pav_error error;
    ck_assert_ptr_null(test_judge(test_format(REALS "%s", refusals[_i][0]), "c", &error));
    assert_contains(error.message, refusals[_i][1]);
}
