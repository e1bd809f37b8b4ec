#include "support/formulas.h"

#include "claims/lower/lower.h"

pav_document *test_document(const char *text) {
    pav_document *document = NULL;
    pav_error error;
    assert_ok(pav_document_parse(&document, "test.claims", text, &error), &error);
    return document;
}

pav_formulas *test_formulas(const char *text) {
    return pav_formulas_new(test_document(text));
}

static pav_lowering *lowering;

const pav_lowered *test_lowered(const pav_statement *statement) {
    static pav_lowered lowered;
    g_clear_pointer(&lowering, pav_lowering_free);
    lowering = pav_lowering_new(NULL);
    lowered = pav_lower_statement(lowering, statement);
    return &lowered;
}

const pav_pool *test_lowered_pool(void) {
    return pav_lowering_pool(lowering);
}

pav_evaluator *test_evaluator(pav_arith arith, const pav_formulas *formulas, const pav_expr *e) {
    const pav_expr *inputs[] = {pav_formulas_find(formulas, "x"), pav_formulas_find(formulas, "y")};
    return pav_evaluator_new(arith, &e, 1, inputs, 2);
}

const char *test_random_formula(pav_random *random, int depth, bool rational) {
    static const char *const leaves[] = {"x", "y", "x", "y", "0", "1", "2", "0.5", "3", "pi"};
    static const struct {
        const char *before, *between, *after;
    } forms[] = {
        {"(", " + ", ")"},   {"(", " - ", ")"},   {"(", "*", ")"},         {"(", "/", ")"},
        {"(-", NULL, ")"},   {"(", NULL, "^2)"},  {"(", NULL, "^3)"},      {"(", NULL, "^-1)"},
        {"(", NULL, "^-2)"}, {"(", "^", ")"},     {"(", NULL, "^1.5)"},    {"sqrt(", NULL, ")"},
        {"exp(", NULL, ")"}, {"log(", NULL, ")"}, {"abs(", NULL, ")"},     {"Gamma(", NULL, ")"},
        {"min(", ", ", ")"}, {"max(", ", ", ")"}, {"weighted(", ", ", ")"}};
    enum { RATIONAL_FORMS = 9 };
    if (depth == 0 || pav_random_below(random, 6) == 0)
        return leaves[pav_random_below(random, G_N_ELEMENTS(leaves) - rational)];
    size_t form = pav_random_below(random, rational ? RATIONAL_FORMS : G_N_ELEMENTS(forms));
    const char *first = test_random_formula(random, depth - 1, rational);
    const char *second =
        forms[form].between ? test_random_formula(random, depth - 1, rational) : "";
    return test_format("%s%s%s%s%s", forms[form].before, first,
                       forms[form].between ? forms[form].between : "", second, forms[form].after);
}
