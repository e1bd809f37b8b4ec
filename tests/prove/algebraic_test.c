#include "support/test.h"

#include "base/rational.h"
#include "prove/algebraic/scoped.h"
#include "prove/algebraic/system.h"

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
    pav_auto_mpq between;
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
    pav_auto_mpq low;
    pav_auto_mpq high;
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

TEST(test_close_roots_are_told_apart) {
    /* Mignotte's x^7 - 2(10^20 x - 1)^2 has two roots within 1e-89 of 1e-20. */
    g_autoptr(GArray) roots =
        roots_of(test_format("8  -2 4%020d -2%040d 0 0 0 0 1", 0, 0), NULL, NULL);
    pav_auto_mpq centre;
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

static const struct {
    const char *equations;
    bool in_unit_square;
    const char *solutions;
} systems[] = {
    {"x^2+y^2-1,x-y", false, "(-0.7071,-0.7071)(0.7071,0.7071)"},
    {"x^2+y^2-1,x-y", true, "(0.7071,0.7071)"},
    {"x^2-2,y^2-2", false, "(-1.414,-1.414)(-1.414,1.414)(1.414,-1.414)(1.414,1.414)"},
    {"x^2-x,y^2-y", true, "(0,0)(0,1)(1,0)(1,1)"},
    {"x^2+y^2-1,y-1", false, "(0,1)"},
    {"x^2-y^3,x^3-y^2", false, "(0,0)(1,1)"},
    {"y^5+x*y-x,y^4+x^3-2", false, "(1.181,0.7703)"},
    {"y^6-x,y^4-x^2", false, "(0,0)(1,-1)(1,1)"},
    {"x*y-1,x*y+x-1", false, ""},
    {"x-1,x-2", false, ""},
    {"x-y,3", false, ""},
    {"0,x*y,x*(x-1),y*(y-2)-x*(x-1)", false, "(0,0)(0,2)(1,0)"},
    {"x*y,x*(x-1)-y,y+x*y", false, "(0,0)(1,0)"},
    {"x^2-1,y,y+x-1", false, "(1,0)"},
    {"x^2+y^2", false, "(0,0)"},
    {"x^2+y^2+1", false, ""},
    {"(x+y)*x,(x+y)*y", true, "(0,0)"},
    {"(x+y-2)*(2*x-1),(x+y-2)*(3*y-1)", true, "(0.5,0.3333)(1,1)"},
    {"(x-2)*x,(x-2)*y", true, "(0,0)"},
    {"(2*x-1)^2+y", true, "(0.5,0)"},
    {"(x-1)*x,(x-1)*y", true, NULL},
    {"y", true, NULL},
    {"x-y", false, NULL},
    {"x+y^2", false, NULL},
    {"x-y^2", false, NULL},
    {"(100*x-50)^2+(100*y-50)^2-1", true, NULL},
    {"0,0", true, NULL},
};

TEST_EACH(test_systems_have_their_known_solutions, systems) {
    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_ctx_init(ctx, 3, ORD_LEX);
    const char *names[] = {"y", "unused", "x"};
    pav_plane plane = {ctx, {2, 0}};
    g_auto(GStrv) texts = g_strsplit(systems[_i].equations, ",", -1);
    guint count = g_strv_length(texts);
    fmpz_mpoly_struct storage[4];
    const fmpz_mpoly_struct *polys[4];
    for (guint k = 0; k < count; k++) {
        fmpz_mpoly_init(storage + k, ctx);
        ck_assert_int_eq(fmpz_mpoly_set_str_pretty(storage + k, texts[k], names, ctx), 0);
        polys[k] = storage + k;
    }
    pav_auto_mpq zero;
    pav_auto_mpq one;
    mpq_inits(zero, one, NULL);
    mpq_set_ui(one, 1, 1);
    pav_rectangle square = {{zero, zero}, {one, one}}, everywhere = {0};
    g_autoptr(GArray) points =
        pav_system_solve(polys, count, &plane, systems[_i].in_unit_square ? &square : &everywhere);

    g_autoptr(GString) found = g_string_new(NULL);
    pav_scoped(mpfi) value;
    mpfi_init2(value, 53);
    for (guint i = 0; points && i < points->len; i++) {
        pav_algebraic_point *point = &g_array_index(points, pav_algebraic_point, i);
        for (int axis = 0; axis < 2; axis++) {
            pav_field_enclose(value, point->coordinate[axis], &point->generator);
            g_string_append_printf(found, axis ? ",%.4g)" : "(%.4g", mpfi_get_d(value) + 0.0);
        }
        for (guint k = 0; k < count; k++)
            ck_assert_int_eq(pav_algebraic_point_sign(polys[k], &plane, point), 0);
    }
    ck_assert_pstr_eq(points ? found->str : NULL, systems[_i].solutions);
    for (guint k = 0; k < count; k++)
        fmpz_mpoly_clear(storage + k, ctx);
    fmpz_mpoly_ctx_clear(ctx);
}
END_TEST
