/* What each entry of the table says of its function, held against its enclosures by the audit. */
#include "base/finding.h"
#include "claims/audit/probe.h"
#include "claims/syntax/properties.h"
#include "support/formulas.h"
#include "support/judge.h"

enum { WORK = 600000, ENOUGH = 20 };

typedef struct {
    const pav_function *f;
    const char *call;
    int held, failed;
} subject;

static bool count_point(G_GNUC_UNUSED const pav_audit_point *point, pav_opinion opinion,
                        void *data) {
    subject *s = data;
    s->held += opinion.supposed == PAV_POINT_HOLDS;
    s->failed += pav_point_refutes(opinion.kind) || opinion.kind == PAV_POINT_EXCUSED;
    return s->failed > 0 || s->held == test_count(ENOUGH);
}

static bool holds(subject *s, const char *given, const char *shown) {
    g_auto(GStrv) names = g_strsplit(s->f->parameters, ", ", -1);
    g_autoptr(GString) domains = g_string_new(NULL);
    /* The audit looks very near to the ends, so no two are alike, and none is whole. */
    for (int i = 0; names[i]; i++)
        g_string_append_printf(domains, "var %s in [-40.%d, 40.%d] ", names[i], i + 1, i + 1);
    g_autoptr(pav_document) document = test_document(
        test_format("%s claim c given %s show %s", domains->str, *given ? given : "0 = 0", shown));
    g_auto(pav_auditor) auditor = {.statement = document->statements};
    s->held = s->failed = 0;
    pav_audit_probe(&auditor, test_count(WORK), count_point, s);
    return s->held > 0 && s->failed == 0;
}

static void assert_holds(subject *s, const char *given, const char *shown) {
    require(holds(s, given, shown), "%s: given %s show %s", s->failed ? "false" : "not evaluated",
            given, shown);
}

static const char *both(const char *a, const char *b) {
    return *a ? test_format("(%s) and %s", a, b) : b;
}

/* The call with `change` after that argument. */
static const char *moved(const pav_function *f, size_t index, const char *change) {
    g_auto(GStrv) names = g_strsplit(f->parameters, ", ", -1);
    GString *call = g_string_new(f->name);
    for (size_t i = 0; names[i]; i++)
        g_string_append_printf(call, "%s%s%s", i ? ", " : "(", names[i], i == index ? change : "");
    return test_keep(g_string_free(g_string_append_c(call, ')'), FALSE));
}

static const char *slope_matches(const pav_function *f, size_t index, const char *slope) {
    return test_format("abs((%s - %s)/2e-20 - (%s)) < 1e-9*(1 + abs(%s) + abs(%s))",
                       moved(f, index, " + 1e-20"), moved(f, index, " - 1e-20"), slope, slope,
                       moved(f, index, ""));
}

static void check_slopes(subject *s) {
    const pav_function *f = s->f;
    size_t last = f->values.arity - 1;
    g_auto(GStrv) names = g_strsplit(f->parameters, ", ", -1);
    for (size_t i = 0; i <= last; i++) {
        /* A difference quotient needs some room. */
        g_autoptr(GString) beside = g_string_new(*f->smooth ? f->smooth : "0 = 0");
        g_autoptr(GRegex) name = g_regex_new(test_format("\\b%s\\b", names[i]), 0, 0, NULL);
        const char *given =
            both(f->smooth, test_format("(%s = 0 or abs(%s) > 1e-4)", names[i], names[i]));
        static const char *const shifts[] = {"(\\0 + 1e-20)", "(\\0 - 1e-20)", "(\\0 + 1e-4)",
                                             "(\\0 - 1e-4)"};
        for (size_t k = 0; k < G_N_ELEMENTS(shifts); k++)
            given =
                both(given, test_format("(%s)", test_keep(g_regex_replace(name, beside->str, -1, 0,
                                                                          shifts[k], 0, NULL))));
        if (f->slopes[i])
            assert_holds(s, given, slope_matches(f, i, f->slopes[i]));
        if (i == last && f->series)
            assert_holds(s, given,
                         slope_matches(f, i, test_format("partial(%s, %s)", s->call, names[i])));
    }
}

static const char *end_text(double end) {
    return test_format("%.17g", isinf(end) ? copysign(99, end) : end);
}

static void check_shape(subject *s) {
    const pav_function *f = s->f;
    const pav_special *values = &f->values;
    for (size_t k = 0; k < PAV_MAX_PIECES && values->pieces[k].direction; k++) {
        const pav_piece *piece = &values->pieces[k];
        const char *x = f->parameters;
        assert_holds(
            s,
            both(f->domain, test_format("%s < %s < %s - 1/64", end_text(piece->low), x,
                                        end_text(piece->high))),
            test_format("%d*(%s - %s) >= 0", piece->direction, moved(f, 0, " + 1/64"), s->call));
    }
    if (values->least != values->greatest)
        assert_holds(s, f->domain,
                     test_format("%s <= %s%s", end_text(values->least), s->call,
                                 isinf(values->greatest)
                                     ? ""
                                     : test_format(" <= %s", end_text(values->greatest))));
    if (f->whole)
        assert_holds(s, f->domain, test_format("floor(%s) = %s", s->call, s->call));
    if (f->steps)
        assert_holds(s, test_format("%s != floor(%s)", f->parameters, f->parameters),
                     test_format("%s = %s(floor(%s) + 1/2)", s->call, f->name, f->parameters));
}

TEST(every_property_of_every_entry_holds) {
    const pav_function *f = NULL;
    for (size_t i = 0; (f = pav_function_at(i)); i++) {
        if (!f->domain || !f->values.arity)
            continue;
        subject s = {.f = f, .call = moved(f, 0, "")};
        assert_holds(&s, f->domain, test_format("%s = %s", s.call, s.call));
        if (f->facts)
            assert_holds(&s, f->domain, f->facts);
        if (f->smooth)
            check_slopes(&s);
        check_shape(&s);
    }
}

TEST(a_wrong_property_is_seen) {
    subject s = {.f = pav_function_find("sin")};
    ck_assert(holds(&s, "", slope_matches(s.f, 0, "cos(x)")));
    ck_assert(!holds(&s, "", slope_matches(s.f, 0, "-cos(x)")) && s.failed);
    ck_assert(!holds(&s, "", "sin(x) < 0.9") && s.failed);
}

static const struct {
    const char *claim;
    bool truth;
} claims[] = {{"partial(sin(x), x) = cos(x)", true},
              {"partial(sin(x), x) = 0", false},
              {"limit(sin(t), t, x) = sin(x)", true},
              {"limit(sin(t), t, x) = 0", false},
              {"sin(x) <= 1", true},
              {"sin(x) >= 0", false}};

/* Each test has a process, and so a table, of its own. */
TEST_CASES(an_entry_that_leaves_a_property_out_gives_no_wrong_verdict, 4) {
    pav_properties *known = (pav_properties *)pav_function_properties(pav_function_find("sin")),
                   whole = *known;
    *(const pav_node **[]){&known->domain, &known->smooth, &known->slopes[0], &known->facts}[_i] =
        NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(claims); i++) {
        const pav_finding *finding =
            test_judge(test_format("var x in [-4, 4] claim c show %s", claims[i].claim), "c", NULL);
        require(finding->verdict != (claims[i].truth ? PAV_REFUTED : PAV_PROVED) &&
                    !pav_finding_is_withheld(finding) && strcmp(finding->method, "crash") != 0,
                "%s: %s", claims[i].claim, finding->reason);
    }
    *known = whole;
}

static const struct {
    const char *slope, *claim, *reason;
} misled[] = {
    {"0", "show partial(sin(x), x) = 0",
     "found a proof, but the audit finds that it is false at x = "},
    {"2", "show partial(sin(x), x) <= 1", "found a refutation, but the audit finds that it holds"},
    {"1/0", "show partial(sin(x), x) <= 1",
     "found a refutation, but the audit finds that it holds"},
    {"2", "given partial(sin(x), x) < 1 show x < 9",
     "found that no point meets the hypotheses, but"},
    {"2", "given partial(sin(x), x) > 1 show x < 9",
     "the audit finds that the hypotheses do not hold"},
};

/* The search differentiates by the entry's slopes, and the audit by its series. */
TEST_EACH(the_audit_withholds_what_a_wrong_slope_gives, misled) {
    g_autoptr(pav_tree) tree = pav_tree_new(NULL);
    pav_properties *known = (pav_properties *)pav_function_properties(pav_function_find("sin")),
                   whole = *known;
    known->slopes[0] = pav_parse_alone(tree, "x", misled[_i].slope, NULL);
    const pav_finding *finding =
        test_judge(test_format("var x in [-4, 4] claim c %s", misled[_i].claim), "c", NULL);
    *known = whole;
    ck_assert_msg(finding->verdict == PAV_UNDECIDED && pav_finding_is_withheld(finding), "%s",
                  finding->reason);
    assert_contains(finding->reason, misled[_i].reason);
}
