#include "claims/document/round.h"

#include "base/rational.h"
#include "support/formulas.h"

static const mpfr_rnd_t modes[] = {MPFR_RNDN, MPFR_RNDZ, MPFR_RNDU, MPFR_RNDD, MPFR_RNDA};

static int round_text(mpfr_ptr out, const char *formula, const char *x, mpfr_rnd_t rounding) {
    g_autoptr(pav_formulas) formulas =
        test_formulas(test_format("var x in (-inf, inf) let f = %s", formula));
    const pav_expr *input = pav_formulas_find(formulas, "x");
    pav_scoped(mpq) value;
    mpq_init(value);
    pav_rational_parse(value, x, NULL);
    return pav_round_formula(out, pav_formulas_find(formulas, "f"),
                             &(pav_model){.inputs = &input, .input_count = 1}, &(mpq_srcptr){value},
                             rounding);
}

TEST_EACH(agrees_with_mpfr_on_irrational_values, modes) {
    MPFR_DECL_INIT(x, 8);
    mpfr_set_d(x, 2.75, MPFR_RNDN);
    for (mpfr_prec_t precision = 1; precision < 300; precision += 13) {
        mpfr_t ours, theirs;
        mpfr_inits2(precision, ours, theirs, (mpfr_ptr)NULL);
        /* The large terms cancel, so the first enclosure is too wide. */
        int ternary = round_text(ours, "(exp(x) + 1e40) - 1e40", "2.75", modes[_i]);
        ck_assert_uint_eq(pav_sign_of(ternary), pav_sign_of(mpfr_exp(theirs, x, modes[_i])));
        ck_assert(mpfr_equal_p(ours, theirs));
        mpfr_clears(ours, theirs, (mpfr_ptr)NULL);
    }
}
END_TEST

TEST(a_tie_goes_to_even_and_an_exact_value_says_so) {
    MPFR_DECL_INIT(out, 2);
    ck_assert_int_lt(round_text(out, "x/3*25", "0.3", MPFR_RNDN), 0);
    ck_assert_int_eq(mpfr_cmp_ui(out, 2), 0);
    ck_assert_int_gt(round_text(out, "x/3*35", "0.3", MPFR_RNDN), 0);
    ck_assert_int_eq(mpfr_cmp_ui(out, 4), 0);
    ck_assert_int_eq(round_text(out, "x*10", "0.3", MPFR_RNDF), 0);
    ck_assert_int_eq(mpfr_cmp_ui(out, 3), 0);
}
END_TEST

TEST(what_is_undefined_or_cannot_be_rounded_is_nan) {
    static const char *const formulas[] = {"1/(x - 2)", "log(1 - sqrt(x))", "sqrt(x)^2"};
    for (size_t k = 0; k < G_N_ELEMENTS(formulas); k++) {
        MPFR_DECL_INIT(out, 53);
        mpfr_clear_flags();
        ck_assert_int_eq(round_text(out, formulas[k], "2", MPFR_RNDN), 0);
        ck_assert(mpfr_nan_p(out));
        ck_assert_uint_eq(mpfr_flags_save(), MPFR_FLAGS_NAN);
    }
}
END_TEST

TEST(a_near_tie_may_take_2_to_the_20_more_bits) {
    MPFR_DECL_INIT(out, 53);
    ck_assert_int_lt(round_text(out, "sqrt(x)^2 + 2^-780000", "2", MPFR_RNDN), 0);
    ck_assert_int_eq(mpfr_cmp_ui(out, 2), 0);
    round_text(out, "sqrt(x)^2 + 2^-790000", "2", MPFR_RNDN);
    ck_assert(mpfr_nan_p(out));
}
END_TEST

TEST(the_exponent_range_concerns_the_result_alone) {
    MPFR_DECL_INIT(out, 53);
    mpfr_exp_t most = mpfr_get_emax();
    mpfr_set_emax(20);
    mpfr_clear_flags();
    round_text(out, "log(exp(x) + 1)/3", "300", MPFR_RNDN);
    ck_assert_int_eq(mpfr_cmp_ui(out, 100), 0);
    ck_assert_uint_eq(mpfr_flags_save(), MPFR_FLAGS_INEXACT);
    ck_assert_int_gt(round_text(out, "x*x", "3000", MPFR_RNDN), 0);
    ck_assert(mpfr_inf_p(out) && mpfr_overflow_p());
    ck_assert_int_eq(mpfr_get_emax(), 20);
    mpfr_set_emax(most);
}
END_TEST
