#include "base/algebraic/field.h"
#include "base/scoped.h"
#include "box_support.h"
#include "support/formulas.h"

#include <math.h>

/* In FLINT's form: the length, two spaces, and the coefficients from the lowest. */
static GArray *roots_of(const char *text, mpq_srcptr low, mpq_srcptr high) {
    pav_scoped(fmpz_poly) poly;
    fmpz_poly_init(poly);
    ck_assert_int_eq(fmpz_poly_set_str(poly, text), 0);
    return pav_real_roots(poly, low, high);
}

static pav_real *root_at(GArray *roots, guint index) {
    ck_assert_uint_lt(index, roots->len);
    return &g_array_index(roots, pav_real, index);
}

TEST(test_roots_are_counted_as_sturm_counts_them) {
    pav_random random = test_random(0);
    pav_scoped(fmpz_poly) poly;
    pav_scoped(fmpz_poly) factor;
    pav_scoped(mpq) between;
    fmpz_poly_init(poly);
    fmpz_poly_init(factor);
    mpq_init(between);
    for (int trial = 0; trial < test_count(200); trial++) {
        fmpz_poly_one(poly);
        for (int n = 0; n < 4; n++) {
            slong degree = 1 + (slong)pav_random_below(&random, 4);
            fmpz_poly_zero(factor);
            for (slong i = 0; i <= degree; i++)
                fmpz_poly_set_coeff_si(factor, i, 2 * (slong)pav_random_below(&random, 8) - 7);
            fmpz_poly_mul(poly, poly, factor);
        }
        g_autoptr(GArray) roots = pav_real_roots(poly, NULL, NULL);
        fmpz_poly_derivative(factor, poly);
        fmpz_poly_gcd(factor, poly, factor);
        fmpz_poly_div(factor, poly, factor);
        require(roots->len == fmpz_poly_num_real_roots_sturm(factor), "trial %d", trial);
        pav_real *root = (pav_real *)(void *)roots->data;
        for (guint i = 0; i < roots->len; i++) {
            require(pav_real_sign_of(poly, &root[i]) == 0, "not a root in trial %d", trial);
            if (i == 0)
                continue;
            pav_real_between(between, &root[i - 1], &root[i]);
            require(pav_real_compare_rational(&root[i - 1], between) < 0 &&
                        pav_real_compare_rational(&root[i], between) > 0,
                    "out of order in trial %d", trial);
        }
    }
}
END_TEST

TEST(test_the_root_bound_holds_for_each_square_root) {
    for (int n = 2; n < 300; n++) {
        g_autoptr(GArray) roots = roots_of(test_format("3  -%d 0 1", n), NULL, NULL);
        require(roots->len == 2, "x^2 - %d", n);
    }
}
END_TEST

TEST(test_a_range_includes_its_ends) {
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(low, high, NULL);
    mpq_set_si(low, 1, 2);
    mpq_set_si(high, 2, 1);
    const char *poly = "5  -4 10 -2 -5 2"; /* (2x - 1)(x - 2)(x^2 - 2) */
    g_autoptr(GArray) inside = roots_of(poly, low, high);
    g_autoptr(GArray) below = roots_of(poly, NULL, low);
    g_autoptr(GArray) point = roots_of(poly, high, high);
    ck_assert_uint_eq(inside->len, 3);
    ck_assert_uint_eq(below->len, 2);
    ck_assert_uint_eq(point->len, 1);
    ck_assert(!pav_real_get_rational(low, root_at(inside, 1)));
    ck_assert(pav_real_get_rational(low, root_at(inside, 2)));
    assert_rational(low, "2");
    ck_assert_int_eq(pav_real_compare(root_at(inside, 0), root_at(below, 1)), 0);
    ck_assert_int_eq(pav_real_compare(root_at(inside, 1), root_at(below, 0)), 1);
}
END_TEST

TEST(test_enclosures_are_sharp_at_any_size) {
    const char *polys[] = {"3  -2 0 1", test_format("3  -2%0400d 0 1", 0),
                           test_format("3  -2 0 1%0400d", 0)};
    const char *squares[] = {"2", "2e400", "2e-400"};
    pav_scoped(mpfi) found;
    pav_scoped(mpfr) expected;
    mpfi_init2(found, 40000);
    mpfr_init2(expected, 41000);
    for (int i = 0; i < 3; i++) {
        g_autoptr(GArray) roots = roots_of(polys[i], NULL, NULL);
        pav_real_enclose(found, root_at(roots, 1));
        mpfr_set_str(expected, squares[i], 10, MPFR_RNDN);
        mpfr_sqrt(expected, expected, MPFR_RNDN);
        ck_assert(mpfi_is_inside_fr(expected, found));
        mpfi_diam_rel(expected, found);
        ck_assert_int_lt(mpfr_get_exp(expected), -39995);
    }
}
END_TEST

TEST(test_an_enclosure_is_sharp_where_the_interval_spans_many_sizes) {
    pav_scoped(mpq) low;
    mpq_init(low);
    pav_rational_set_power_of_ten(low, -300);
    g_autoptr(GArray) roots = roots_of(test_format("3  -2 0 1%0200d", 0), low, NULL);
    pav_scoped(mpfi) found;
    mpfi_init2(found, 53);
    pav_real_enclose(found, root_at(roots, 0));
    ck_assert(pav_interval_is_sharp(found, 49));
}
END_TEST

TEST(test_close_roots_are_told_apart) {
    /* Mignotte's x^7 - 2(10^20 x - 1)^2 has two roots within 1e-89 of 1e-20. */
    g_autoptr(GArray) roots =
        roots_of(test_format("8  -2 4%020d -2%040d 0 0 0 0 1", 0, 0), NULL, NULL);
    pav_scoped(mpq) centre;
    mpq_init(centre);
    pav_rational_set_power_of_ten(centre, -20);
    ck_assert_uint_eq(roots->len, 3);
    pav_real_refine(root_at(roots, 0), 2000);
    ck_assert_int_eq(pav_real_compare_rational(root_at(roots, 0), centre), -1);
    ck_assert_int_eq(pav_real_compare_rational(root_at(roots, 1), centre), 1);
}
END_TEST

static void assert_element(const fmpq_poly_t element, const char *expected) {
    char *text = fmpq_poly_get_str(element);
    ck_assert_str_eq(text, expected);
    flint_free(text);
}

TEST(test_field_arithmetic_is_exact) {
    g_autoptr(GArray) roots = roots_of("3  -2 0 1", NULL, NULL);
    pav_arith field = pav_arith_field(root_at(roots, 1));
    const pav_methods *m = field.methods;
    pav_scoped(fmpq_poly) a;
    pav_scoped(fmpq_poly) b;
    pav_scoped(fmpq_poly) out;
    m->init(a, &field);
    m->init(b, &field);
    m->init(out, &field);
    fmpq_poly_set_str(a, "2  1 -1"); /* 1 - sqrt(2) */
    ck_assert_uint_eq(m->signs(a, &field), PAV_NEGATIVE);
    ck_assert_int_eq(m->div(out, a, b, &field), PAV_POLE);
    ck_assert_int_eq(m->power_integer(out, b, -1, &field), PAV_OUTSIDE);
    ck_assert_int_eq(m->power_integer(out, a, 1L << 40, &field), PAV_UNABLE);
    ck_assert_int_eq(m->power_integer(out, a, -3, &field), PAV_DEFINED);
    assert_element(out, "2  -7 -5");
    m->abs(b, a, &field);
    assert_element(b, "2  -1 1");
    m->min(out, a, b, &field);
    assert_element(out, "2  1 -1");
    m->max(out, a, b, &field);
    assert_element(out, "2  -1 1");

    /* The coefficients of a^200 cancel to 153 digits. */
    m->power_integer(b, a, 200, &field);
    pav_scoped(mpfi) value;
    mpfi_init2(value, 53);
    pav_field_enclose(value, b, root_at(roots, 1));
    ck_assert_double_eq_tol(mpfi_get_d(value) / pow(sqrt(2) - 1, 200), 1, 1e-12);
}
END_TEST

TEST(test_an_element_of_a_subfield_gets_its_own_polynomial) {
    g_autoptr(GArray) fourth = roots_of("5  -2 0 0 0 1", NULL, NULL);
    g_autoptr(GArray) expected =
        roots_of(test_format("3  %s -2%020d 1%020d", "99999999999999999998", 0, 0), NULL, NULL);
    pav_scoped(fmpq_poly) element;
    fmpq_poly_init(element);
    fmpq_poly_set_str(element, "3  1 0 1/10000000000"); /* 1 + sqrt(2)/10^10 */
    g_auto(pav_real) found;
    pav_real_init(&found);
    pav_field_get_real(&found, element, root_at(fourth, 0));
    ck_assert_int_eq(pav_real_compare(&found, root_at(expected, 1)), 0);
    ck_assert_int_eq(pav_real_compare(&found, root_at(expected, 0)), 1);
}
END_TEST

TEST(test_roots_are_found_quickly_in_a_vast_range_and_in_a_tight_crowd) {
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(low, high, NULL);
    pav_rational_parse(low, "-1e20000", NULL);
    pav_rational_parse(high, "2e20000", NULL);
    g_autoptr(GArray) two = roots_of("3  -2 0 1", low, high);
    ck_assert_uint_eq(two->len, 2);
    ck_assert_uint_lt(fmpz_bits(fmpq_numref(root_at(two, 1)->high)), 20);
    g_autoptr(GArray) none = roots_of("3  -2 0 1", high, NULL);
    ck_assert_uint_eq(none->len, 0);

    /* (3x - 1)^2 = 2/10^20000, which bisection takes 33000 steps and a gigabyte to part. */
    g_autoptr(GArray) crowd = roots_of(
        test_format("3  %s8 -6%020000d 9%020000d", test_keep(g_strnfill(19999, '9')), 0, 0), NULL,
        NULL);
    mpq_set_ui(low, 1, 3);
    ck_assert_uint_eq(crowd->len, 2);
    ck_assert_int_eq(pav_real_compare_rational(root_at(crowd, 0), low), -1);
    ck_assert_int_eq(pav_real_compare_rational(root_at(crowd, 1), low), 1);
}
END_TEST

TEST(test_refinement_reaches_its_width_and_goes_little_further) {
    pav_scoped(fmpq) width;
    fmpq_init(width);
    for (long bits = 1; bits < 300; bits += 1 + bits / 30) {
        g_autoptr(GArray) roots = roots_of("8  1 -700 0 0 0 0 0 3", NULL, NULL);
        for (guint i = 0; i < 3; i++) {
            pav_real *x = root_at(roots, i);
            pav_real_refine(x, bits);
            fmpq_sub(width, x->high, x->low);
            fmpq_mul_2exp(width, width, (ulong)bits);
            require(fmpq_cmp_ui(width, 1) <= 0, "too wide at %ld bits", bits);
            fmpq_mul_2exp(width, width, 8);
            require(bits < 20 || fmpq_cmp_ui(width, 1) > 0, "too narrow at %ld bits", bits);
            fmpz_poly_evaluate_fmpq(width, x->minimal, x->low);
            int at_low = fmpq_sgn(width);
            fmpz_poly_evaluate_fmpq(width, x->minimal, x->high);
            require(at_low == -fmpq_sgn(width), "the root is lost at %ld bits", bits);
        }
    }
}
END_TEST

TEST(test_a_number_is_compared_with_rationals_in_and_beyond_its_interval) {
    g_autoptr(GArray) roots = roots_of("4  6 -2 -3 1", NULL, NULL); /* (x^2 - 2)(x - 3) */
    pav_scoped(mpq) end;
    mpq_init(end);
    for (guint i = 0; i < 3; i++) {
        fmpq_get_mpq(end, root_at(roots, i)->low);
        ck_assert_int_eq(pav_real_compare_rational(root_at(roots, i), end), i < 2);
        fmpq_get_mpq(end, root_at(roots, i)->high);
        ck_assert_int_eq(pav_real_compare_rational(root_at(roots, i), end), -(i < 2));
        for (int side = -1; side <= 1; side += 2) {
            mpq_set_si(end, 99L * side, 1);
            ck_assert_int_eq(pav_real_compare_rational(root_at(roots, i), end), -side);
        }
        for (guint k = 0; k < 3; k++) {
            g_autoptr(GArray) again = roots_of("4  6 -2 -3 1", NULL, NULL);
            pav_real_refine(root_at(again, k), 50);
            ck_assert_int_eq(pav_real_compare(root_at(roots, i), root_at(again, k)),
                             (i > k) - (i < k));
            ck_assert_int_eq(pav_real_compare(root_at(again, k), root_at(roots, i)),
                             (i < k) - (i > k));
        }
    }
    g_auto(pav_real) zero;
    pav_real_init(&zero);
    ck_assert(pav_real_get_rational(end, &zero) && mpq_sgn(end) == 0);
    ck_assert_int_eq(pav_real_sign_of(zero.minimal, root_at(roots, 0)), -1);
    ck_assert_int_eq(pav_real_sign_of(zero.minimal, root_at(roots, 2)), 1);
}
END_TEST

/* With x the cube root of 2: a formula and its minimal polynomial, which has one real root. */
static const struct {
    const char *formula, *minimal;
} elements[] = {{"x^3 - 5/2", "2  1 2"},
                {"-x*x", "4  4 0 0 1"},
                {"1/(x - 1) - x^2", "4  -3 3 -3 1"},
                {"x/(2/3) + x^0*0", "4  -27 0 0 4"},
                {"abs(x) + abs(-x) + abs(x - x)", "4  -16 0 0 1"},
                {"min(x, 1) + min(2, x) - max(x, 1) + max(2, x)", "2  -3 1"}};

TEST_EACH(test_a_formula_is_evaluated_in_a_field, elements) {
    g_autoptr(GArray) generator = roots_of("4  -2 0 0 1", NULL, NULL);
    g_autoptr(GArray) expected = roots_of(elements[_i].minimal, NULL, NULL);
    g_autoptr(pav_formulas) formulas =
        test_formulas(test_format(TEST_XY "let f = %s", elements[_i].formula));
    g_autoptr(pav_evaluator) evaluator = test_evaluator(pav_arith_field(root_at(generator, 0)),
                                                        formulas, pav_formulas_find(formulas, "f"));
    fmpq_poly_set_coeff_ui(pav_evaluator_input(evaluator, 0), 1, 1);
    ck_assert_int_eq(pav_evaluator_run(evaluator), PAV_DEFINED);
    g_auto(pav_real) found;
    pav_real_init(&found);
    pav_field_get_real(&found, pav_evaluator_root(evaluator, 0)->value, root_at(generator, 0));
    ck_assert_int_eq(pav_real_compare(&found, root_at(expected, 0)), 0);
}
END_TEST

static const struct {
    const char *formula;
    pav_outcome outcome;
} long_elements[] = {{"x*255 + 255", PAV_DEFINED}, {"x*256", PAV_UNABLE},  {"x + 256", PAV_UNABLE},
                     {"x - 256", PAV_UNABLE},      {"x/255", PAV_DEFINED}, {"x/256", PAV_UNABLE},
                     {"x^15", PAV_DEFINED},        {"x^16", PAV_UNABLE},   {"(x*3)^5", PAV_UNABLE}};

TEST_EACH(test_a_field_keeps_to_its_limit_on_bits, long_elements) {
    g_autoptr(GArray) generator = roots_of("3  -2 0 1", NULL, NULL);
    pav_arith field = pav_arith_field(root_at(generator, 0));
    field.precision = 8;
    g_autoptr(pav_formulas) formulas =
        test_formulas(test_format(TEST_XY "let f = %s", long_elements[_i].formula));
    g_autoptr(pav_evaluator) evaluator =
        test_evaluator(field, formulas, pav_formulas_find(formulas, "f"));
    fmpq_poly_set_coeff_ui(pav_evaluator_input(evaluator, 0), 1, 1);
    ck_assert_int_eq(pav_evaluator_run(evaluator), long_elements[_i].outcome);
}
END_TEST
