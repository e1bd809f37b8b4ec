/* A claim means the same inline, through `let` and through `use ... with`. */
#include "judged.h"

#include "base/finding.h"

#include <string.h>

typedef struct {
    pav_random random;
    bool smooth;   /* no corners, so that SymPy's reading is ours */
    GString *lets; /* a definition for each part of the formula */
    int parts;
} writer;

typedef struct {
    const char *inline_text, *name;
} formula;

#define PICK(w, list, count) ((list)[pav_random_below(&(w)->random, count)])

/* The letter u stands for an argument. */
static formula random_formula(writer *w, int depth) {
    static const char *const leaves[] = {"x", "x", "y", "y", "u", "u", "0", "1", "2"};
    static const char *const forms[] = {"(A + B)",
                                        "(A - B)",
                                        "(A*B)",
                                        "(A*B)",
                                        "(A/B)",
                                        "(A^2)",
                                        "partial(A, x)",
                                        "partial(A*B, x)",
                                        "partial(A, y)",
                                        "limit(A, x, 1)",
                                        "limit(A*B, y, x)",
                                        "limit(A/B, x, 0)",
                                        "limit(A/B, y, inf)",
                                        "exp(A)",
                                        "(A^-1)",
                                        "log(A)",
                                        "sqrt(A)",
                                        "abs(A)",
                                        "max(A, B)",
                                        "weighted(A, B)",
                                        "if(A > 0, B, x)",
                                        "(A^1.5)"};
    enum { SMOOTH_FORMS = 15 };
    if (depth == 0 || pav_random_below(&w->random, 7) == 0) {
        const char *leaf = PICK(w, leaves, G_N_ELEMENTS(leaves));
        return (formula){leaf, leaf};
    }
    const char *form = PICK(w, forms, w->smooth ? SMOOTH_FORMS : G_N_ELEMENTS(forms));
    GString *texts[] = {g_string_new(form), g_string_new(form)};
    for (const char *hole = "A\0B\0"; *hole && strstr(form, hole); hole += 2) {
        formula part = random_formula(w, depth - 1);
        g_string_replace(texts[0], hole, part.inline_text, 0);
        g_string_replace(texts[1], hole, part.name, 0);
    }
    g_string_append_printf(w->lets, "let f%d(u) = %s\n", ++w->parts,
                           test_keep(g_string_free(texts[1], FALSE)));
    return (formula){test_keep(g_string_free(texts[0], FALSE)), test_format("f%d(u)", w->parts)};
}

static const char *with_argument(const char *text, const char *argument) {
    GString *changed = g_string_new(text);
    g_string_replace(changed, "u", test_format("(%s)", argument), 0);
    return test_keep(g_string_free(changed, FALSE));
}

static pav_verdict verdict_in(const char *declarations, const char *given, const char *shown,
                              const char *f) {
    const char *text = test_format("var x, y, w in [-1, 2] %s claim c %s show %s %s", declarations,
                                   given, f, shown);
    g_autoptr(pav_document) document = NULL;
    pav_error error;
    require(pav_document_parse(&document, test_scratch_path("main.claims"), text, &error) == PAV_OK,
            "%s", error.message);
    g_auto(pav_finding) finding;
    judged_claim(&finding, document, 0, false);
    require(!pav_finding_is_withheld(&finding), "%s: %s", text, finding.reason);
    return finding.verdict;
}

static bool is_settled(pav_verdict verdict) {
    return verdict == PAV_PROVED || verdict == PAV_REFUTED;
}

TEST_CASES(three_ways_to_write_a_claim_get_one_verdict, 2) {
    static const char *const arguments[] = {"w",       "1 - w", "1/w", "log(w)",
                                            "sqrt(w)", "w^-1",  "0",   "1/0"};
    static const char *const givens[] = {
        "given x = 0, y = 0, w = 0",  "given x = 1, y = 0, w = -1",
        "given x = 0, y = 1, w = 1",  "given x = 1/2, y = 1/2, w = 2",
        "given x = -1, y = 2, w = 0", "given x = y, w = 1",
        "given y = 1, w = 0"};
    static const char *const shown[] = {">= 0", "= 0", "!= 1", "< 1e9"};
    g_autoptr(GString) lets = g_string_new(NULL);
    writer w = {.random = test_random(20 + (uint64_t)_i), .lets = lets};
    int count = test_many(1000), tally[PAV_REJECTED + 1] = {0}, unlike = 0;
    for (int i = 0; i < count; i++) {
        g_string_truncate(lets, 0);
        formula f = random_formula(&w, 3);
        const char *u = PICK(&w, arguments, G_N_ELEMENTS(arguments)),
                   *given = PICK(&w, givens, G_N_ELEMENTS(givens)),
                   *show = PICK(&w, shown, G_N_ELEMENTS(shown));
        test_write("lib.claims", test_format("var x, y, u in (0, 1) let f = %s", f.inline_text));
        pav_verdict plain = verdict_in("", given, show, with_argument(f.inline_text, u));
        pav_verdict others[] = {
            verdict_in(lets->str, given, show, with_argument(f.name, u)),
            verdict_in(test_format("use \"lib.claims\" as m with x, y, u = %s", u), given, show,
                       "m.f")};
        for (int k = 0; k < 2; k++) {
            require(others[k] == plain || !is_settled(plain) || !is_settled(others[k]),
                    "%s show %s %s with u = %s", given, f.inline_text, show, u);
            unlike += others[k] != plain;
        }
        tally[plain]++;
    }
    ck_assert_int_eq(unlike, 0);
    ck_assert_int_gt(MIN(tally[PAV_PROVED], tally[PAV_REFUTED]), count / 5);
}

static const char sympy_values[] =
    "import sys, sympy as sp\n"
    "x, y, w = sp.symbols('x y w', real=True)\n"
    "def limit(e, v, a):\n"
    "    t = sp.Dummy(real=True)\n"
    "    return sp.limit(e.subs(v, t), t, a)\n"
    "names = dict(x=x, y=y, w=w, inf=sp.oo, partial=sp.diff, limit=limit)\n"
    "for line in sys.stdin:\n"
    "    try:\n"
    "        value = sp.sympify(line, names).subs({x: sp.S(7)/5, y: sp.S(3)/11, w: "
    "sp.S(5)/3}).n(25)\n"
    "    except (NotImplementedError, TypeError, ValueError):\n"
    "        value = sp.nan\n"
    "    print(value if value.is_Number and value.is_finite else '')\n";

/* SymPy overlooks some undefined parts, but where we find a value it must find the same. */
TEST(values_agree_with_sympy) {
    g_autoptr(GString) lets = g_string_new(NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    writer w = {.random = test_random(22), .smooth = true, .lets = lets};
    int count = test_count(100), agreed = 0;
    for (int i = 0; i < count; i++)
        g_string_append_printf(lines, "%s\n",
                               with_argument(random_formula(&w, 3).inline_text, "log(w)"));
    test_write("values.py", sympy_values);
    test_write("formulas", lines->str);
    test_result result = test_shell("/usr/bin/python3 values.py < formulas");
    ck_assert_msg(result.status == 0, "%s", result.err);
    g_auto(GStrv) formulas = g_strsplit(lines->str, "\n", -1);
    g_auto(GStrv) values = g_strsplit(result.out, "\n", -1);
    for (int i = 0; i < count; i++) {
        if (!*values[i])
            continue;
        g_auto(pav_finding) finding;
        judged_clauses(&finding,
                       test_format("for x, y, w in (0, 2) given x = 7/5, y = 3/11, w = 5/3 show "
                                   "abs(%s - (%s)) <= 1e-20*(1 + abs(%s))",
                                   formulas[i], values[i], values[i]),
                       false);
        require(finding.verdict != PAV_REFUTED || finding.undefined, "%s is not %s", formulas[i],
                values[i]);
        agreed += finding.verdict == PAV_PROVED;
    }
    ck_assert_int_gt(agreed, count / 2);
}
