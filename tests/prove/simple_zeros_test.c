#include "support/test.h"

#include "formula/document.h"
#include "formula/evaluate.h"
#include "prove/algebraic/simple_zeros.h"

static const struct {
    const char *f, *g, *zeros; /* NULL where no proof may be claimed */
} cases[] = {
    {"x - 1/3", "y - x*x", "(0.333333,0.111111)"},
    {"(x - 0.1)*(x - 0.5)*(x - 0.5001)*(x - 2)", "y - x", "(0.1,0.1)(0.5,0.5)(0.5001,0.5001)"},
    {"x*x + y*y - 1/2", "x/(1 + y) - 1/3", "(0.5,0.5)"},
    {"x*x + y*y + 1e-9", "x - y", ""},
    {"(x - 0.3)*(x - 0.3) + 1e-9", "x - y", ""},
    {"(x - 0.3)*(x - 0.3) + 1e-20", "x - y", NULL},
    {"(x - 0.3)*(x - 0.3) - 1e-20", "x - y", NULL},
    {"x - 1", "y - 1/2", NULL},
    {"x - 1 - 1e-20", "y - 1/2", NULL},
    {"x - y", "y - x", NULL},
    {"x - 0.3", "(y - 0.2)*(y - 0.7)", NULL},
    {"(x - 0.3)/(y - 0.6)", "y - 0.6", NULL},
    {"1e400*x - 1e399", "y - 0.6", NULL},
    {"1e-400*x - 1e-401", "y - 0.6", NULL},
    {"x*x*x*x*x - 1/2", "y - 0.6", NULL},
    {"1/(x*x*x) + 1/(x*x)", "y - 0.6", NULL},
    {"1/(1/x) - 1/2", "y - 0.6", NULL},
};

TEST_EACH(test_zeros_are_listed_only_with_proof, cases) {
    g_autoptr(pav_document) document = NULL;
    pav_error error;
    const char *text =
        test_format("var x, y in [0, 1] let f = %s let g = %s", cases[_i].f, cases[_i].g);
    assert_ok(pav_document_parse(&document, "test", text, &error), &error);
    const pav_expr *nodes[4];
    for (int i = 0; i < 4; i++)
        nodes[i] = pav_document_find(document, (const char *[]){"f", "g", "x", "y"}[i]);
    g_autoptr(pav_evaluator) evaluator =
        pav_evaluator_new(pav_arith_rough(), nodes, 2, nodes + 2, 2);
    for (int axis = 0; axis < 2; axis++)
        pav_rough_set_variable(pav_evaluator_input(evaluator, (size_t)axis), axis);

    pav_simple_zero zeros[PAV_MAX_SIMPLE_ZEROS];
    size_t count = 0;
    bool proved = pav_evaluator_run(evaluator) == PAV_DEFINED &&
                  pav_simple_zeros(zeros, &count, pav_evaluator_root(evaluator, 0)->value,
                                   pav_evaluator_root(evaluator, 1)->value);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(found, "(%g,%g)", zeros[i].point[0], zeros[i].point[1]);
    ck_assert_pstr_eq(proved ? found->str : NULL, cases[_i].zeros);
}
END_TEST
