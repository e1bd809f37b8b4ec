#include "support/test.h"

#include "base/arith/enclosed.h"
#include "base/rational.h"

/* A rational whose enclosures never close in on it, and do not exist at low precision. */
typedef struct {
    mpq_t value;
    mpfi_t range;
    bool admits_ties;
    GString *asked; /* each precision, and = for each test of equality */
} blurred;

static mpfi_srcptr enclose(void *data, mpfr_prec_t precision) {
    blurred *x = data;
    g_string_append_printf(x->asked, "%ld ", (long)precision);
    mpfi_set_prec(x->range, precision);
    mpfi_interv_si(x->range, -1, 2);
    mpfi_div_2si(x->range, x->range, precision / 2);
    mpfi_add_q(x->range, x->range, x->value);
    return precision > 128 ? x->range : NULL;
}

static bool equals(void *data, mpq_srcptr value) {
    blurred *x = data;
    g_string_append(x->asked, "= ");
    return x->admits_ties && mpq_equal(x->value, value);
}

static void clear_blurred(blurred *x) {
    mpq_clear(x->value);
    mpfi_clear(x->range);
    g_string_free(x->asked, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(blurred, clear_blurred)

static pav_enclosed blur(blurred *x, const char *text) {
    mpq_init(x->value);
    mpfi_init2(x->range, 2);
    x->admits_ties = true;
    x->asked = g_string_new(NULL);
    ck_assert_int_eq(pav_rational_parse(x->value, text, NULL), PAV_OK);
    return (pav_enclosed){.enclose = enclose, .equals = equals, .data = x};
}

TEST(test_every_mode_rounds_as_mpfr_does) {
    g_auto(blurred) x;
    pav_enclosed number = blur(&x, "0");
    pav_scoped(mpq) nudge;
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
    {"0.00000999", 3, "9.99e-6"},
    {"0.000009999", 3, "0.0000100"},
    {"0.19951", 3, "0.200"},
    {"0.125", 2, "0.12"},
    {"0.375", 2, "0.38"},
    {"-123", 2, "-1.2e2"},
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
    pav_mpfr_state state = pav_mpfr_set_range(-20, 30);
    ck_assert(mpfr_get_emin() == -20 && mpfr_get_emax() == 30);
    pav_mpfr_restore(&state);
    ck_assert(mpfr_get_emin() == -10 && mpfr_get_emax() == 10);
}
END_TEST

static const struct {
    const char *value;
    mpfr_prec_t patience, limit;
    pav_signs signs;
    const char *asked;
} searches[] = {{"1e-200", 0, 0, PAV_POSITIVE, "128 = 256 512 1024 2048 "},
                {"-1e-200", 512, 0, PAV_NEGATIVE, "128 256 512 = 1024 2048 "},
                {"0", 513, 0, PAV_ZERO, "128 256 512 1024 = "},
                {"1e-200", 9999, 1920, PAV_POSITIVE, "128 256 512 1024 2048 "},
                {"1e-200", 9999, 1919, PAV_ANY_SIGN, "128 256 512 1024 "}};

TEST_EACH(test_precision_doubles_and_equality_is_tested_once_patience_ends, searches) {
    g_auto(blurred) x;
    pav_enclosed number = blur(&x, searches[_i].value);
    number.patience = searches[_i].patience;
    number.limit = searches[_i].limit;
    ck_assert_uint_eq(pav_enclosed_compare(&number, NULL), searches[_i].signs);
    ck_assert_str_eq(x.asked->str, searches[_i].asked);
}
END_TEST

TEST(test_work_starts_at_whole_limbs_with_128_bits_to_spare) {
    g_auto(blurred) x;
    pav_enclosed number = blur(&x, "1/3");
    for (int past = 0; past < 2; past++) {
        pav_scoped(mpfr) value;
        mpfr_init2(value, 63 + past);
        g_string_truncate(x.asked, 0);
        pav_enclosed_round(value, &(int){0}, &number, MPFR_RNDN);
        ck_assert_str_eq(x.asked->str, past ? "256 256 " : "192 192 ");
        g_string_truncate(x.asked, 0);
        g_free(pav_enclosed_text(&number, 3005 + (size_t)past));
        ck_assert(g_str_has_prefix(x.asked->str, past ? "10176 " : "10112 "));
    }
}
END_TEST

/* Every enclosure is as wide as some power of two, so one of them is barely sharp enough. */
static mpfi_srcptr enclose_slowly(void *data, mpfr_prec_t precision) {
    blurred *x = data;
    mpfi_set_prec(x->range, 400);
    long step = g_bit_nth_msf((gulong)precision, -1);
    mpfi_interv_si(x->range, x->admits_ties ? -1 : 0, x->admits_ties ? 0 : 1);
    mpfi_div_2si(x->range, x->range, step);
    mpfi_add_ui(x->range, x->range, 1);
    mpfi_mul_q(x->range, x->range, x->value);
    return x->range;
}

static bool is_value(void *data, mpq_srcptr value) {
    return mpq_equal(((blurred *)data)->value, value);
}

TEST(test_enclosures_that_are_barely_sharp_round_rightly) {
    g_auto(blurred) x;
    pav_enclosed number = blur(&x, "0");
    number.enclose = enclose_slowly;
    number.equals = is_value;
    MPFR_DECL_INIT(found, 9);
    MPFR_DECL_INIT(expected, 9);
    pav_random random = test_random(0);
    for (int trial = 0; trial < test_count(2000); trial++) {
        x.admits_ties = trial % 2;
        mpq_set_si(x.value, 2 * (long)pav_random_below(&random, 1 << 14) - (1 << 14) + 1, 1 << 12);
        int ternary = 0, side = mpfr_set_q(expected, x.value, trial / 2 % 4);
        require(pav_enclosed_round(found, &ternary, &number, trial / 2 % 4) &&
                    mpfr_equal_p(found, expected) && pav_sign_of(ternary) == pav_sign_of(side),
                "trial %d", trial);
        g_autofree char *text = pav_enclosed_text(&number, 3);
        require(g_ascii_strtod(text, NULL) ==
                    g_ascii_strtod(test_format("%.2e", mpq_get_d(x.value)), NULL),
                "%s for %.9g", text, mpq_get_d(x.value));
    }
}
END_TEST

TEST(test_a_rational_is_such_a_number) {
    pav_scoped(mpq) value;
    mpq_init(value);
    mpq_set_si(value, -7, 20);
    g_auto(pav_enclosed_rational) x;
    pav_enclosed_rational_init(&x, value);
    ck_assert_str_eq(test_keep(pav_enclosed_text(&x.number, 1)), "-0.4");
    ck_assert_uint_eq(pav_enclosed_compare(&x.number, value), PAV_ZERO);
}
END_TEST

static mpfi_srcptr enclose_vast(void *data, G_GNUC_UNUSED mpfr_prec_t precision) {
    return ((blurred *)data)->range;
}

static bool is_anything(void *data G_GNUC_UNUSED, mpq_srcptr value G_GNUC_UNUSED) {
    return true;
}

TEST_CASES(test_a_boundary_is_written_out_up_to_2_to_the_24_bits, 2) {
    g_auto(blurred) x;
    pav_enclosed number = blur(&x, "0");
    number.enclose = enclose_vast;
    number.equals = is_anything;
    mpfi_set_ui(x.range, 1);
    mpfi_mul_2si(x.range, x.range, (1 << 24) - 1 + _i);
    MPFR_DECL_INIT(value, 10);
    ck_assert_int_eq(pav_enclosed_round(value, &(int){0}, &number, MPFR_RNDN), !_i);
}
END_TEST
