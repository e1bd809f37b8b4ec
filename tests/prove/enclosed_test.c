#include "support/test.h"

#include "base/rational.h"
#include "prove/algebraic/scoped.h"
#include "prove/enclosed.h"

/* A rational whose enclosures never close in on it, and do not exist at low precision. */
typedef struct {
    mpq_t value;
    mpfi_t range;
    bool admits_ties;
} blurred;

static mpfi_srcptr enclose(void *data, mpfr_prec_t precision) {
    blurred *x = data;
    mpfi_set_prec(x->range, precision);
    mpfi_interv_si(x->range, -1, 2);
    mpfi_div_2si(x->range, x->range, precision / 2);
    mpfi_add_q(x->range, x->range, x->value);
    return precision > 128 ? x->range : NULL;
}

static bool equals(void *data, mpq_srcptr value) {
    blurred *x = data;
    return x->admits_ties && mpq_equal(x->value, value);
}

static void clear_blurred(blurred *x) {
    mpq_clear(x->value);
    mpfi_clear(x->range);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(blurred, clear_blurred)

static pav_enclosed blur(blurred *x, const char *text) {
    mpq_init(x->value);
    mpfi_init2(x->range, 2);
    x->admits_ties = true;
    ck_assert_int_eq(pav_rational_parse(x->value, text, NULL), PAV_OK);
    return (pav_enclosed){.enclose = enclose, .equals = equals, .data = x};
}

TEST(test_every_mode_rounds_as_mpfr_does) {
    g_auto(blurred) x;
    pav_enclosed number = blur(&x, "0");
    pav_auto_mpq nudge;
    mpq_init(nudge);
    MPFR_DECL_INIT(found, 3);
    MPFR_DECL_INIT(expected, 3);
    for (int i = 0; i < 3 * 81; i++) {
        mpq_set_si(x.value, i / 3 - 40, 1);
        mpq_set_si(nudge, i % 3 - 1, 1);
        mpq_div_2exp(nudge, nudge, 700);
        mpq_add(x.value, x.value, nudge);
        for (mpfr_rnd_t mode = MPFR_RNDN; mode <= MPFR_RNDF; mode++) {
            int ternary = 0;
            int side = mpfr_set_q(expected, x.value, mode == MPFR_RNDF ? MPFR_RNDN : mode);
            require(pav_enclosed_round(found, &ternary, &number, mode) &&
                        mpfr_equal_p(found, expected) && pav_sign_of(ternary) == pav_sign_of(side),
                    "case %d in mode %d", i, mode);
        }
    }
}
END_TEST

static const struct {
    const char *value;
    size_t digits;
    const char *text;
} decimals[] = {
    {"0", 3, "0"},
    {"0.25", 1, "0.2"},
    {"-0.35", 1, "-0.4"},
    {"-0.25000000000000000000000000000000000000000000000000000000000000000000001", 1, "-0.3"},
    {"-0.34999999999999999999999999999999999999999999999999999999999999999999999", 1, "-0.3"},
    {"9.995", 3, "10.0"},
    {"999.5", 3, "1.00e3"},
    {"1", 4, "1.000"},
    {"123", 3, "123"},
    {"2e7", 1, "2e7"},
    {"1/30000", 2, "0.000033"},
    {"2/3000000", 2, "6.7e-7"},
    {"1e-900", 2, "1.0e-900"},
};

TEST_EACH(test_decimals_are_rounded_to_even, decimals) {
    g_auto(blurred) x;
    pav_enclosed number = blur(&x, decimals[_i].value);
    ck_assert_str_eq(test_keep(pav_enclosed_text(&number, decimals[_i].digits)), decimals[_i].text);
}
END_TEST

TEST(test_a_tie_that_cannot_be_shown_is_not_guessed) {
    g_auto(blurred) x;
    pav_enclosed number = blur(&x, "0.25");
    x.admits_ties = false;
    number.limit = 2000;
    MPFR_DECL_INIT(value, 10);
    ck_assert_ptr_null(pav_enclosed_text(&number, 1));
    ck_assert(!pav_enclosed_round(value, &(int){0}, &number, MPFR_RNDD));
    ck_assert_uint_eq(pav_enclosed_compare(&number, x.value), PAV_ANY_SIGN);
    mpq_set_ui(x.value, 0, 1);
    ck_assert_ptr_null(pav_enclosed_text(&number, 1));
}
END_TEST

TEST(test_the_caller_s_exponent_range_concerns_the_result_alone) {
    g_auto(blurred) x;
    pav_enclosed number = blur(&x, "1/3");
    PAV_WIDEN_MPFR;
    mpfr_set_emin(-10);
    mpfr_set_emax(10);
    MPFR_DECL_INIT(value, 53);
    int ternary = 0;
    pav_enclosed_round(value, &ternary, &number, MPFR_RNDN);
    ck_assert_double_eq(mpfr_get_d(value, MPFR_RNDN), 1.0 / 3);
    mpq_set_ui(x.value, 5000, 1);
    pav_enclosed_round(value, &ternary, &number, MPFR_RNDN);
    ck_assert(mpfr_inf_p(value) && ternary > 0 && mpfr_get_emax() == 10);
}
END_TEST
