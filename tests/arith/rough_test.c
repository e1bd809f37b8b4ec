#include "support/formulas.h"

#include "base/arith/rough.h"

static const struct {
    const char *formula;
    pav_signs signs;
} constants[] = {{"x", PAV_ZERO},
                 {"y", PAV_POSITIVE},
                 {"0 - y*y", PAV_NEGATIVE},
                 {"y - y", PAV_ANY_SIGN},
                 {"y + 1e-20 - y", PAV_ANY_SIGN},
                 {"1/y", PAV_ANY_SIGN}};

TEST_EACH(a_constant_has_a_sign_only_clear_of_its_error, constants) {
    g_autoptr(pav_formulas) formulas =
        test_formulas(test_format(TEST_XY "let f = %s let third = 1/3", constants[_i].formula));
    pav_arith rough = pav_arith_rough();
    g_autoptr(pav_evaluator) evaluator =
        test_evaluator(rough, formulas, pav_formulas_find(formulas, "f"));
    pav_evaluator_set_rational(evaluator, 1, pav_formulas_find(formulas, "third")->value);
    ck_assert_int_eq(pav_evaluator_run(evaluator), PAV_DEFINED);
    ck_assert_uint_eq(rough.methods->signs(pav_evaluator_root(evaluator, 0)->value, &rough),
                      constants[_i].signs);
}
END_TEST
