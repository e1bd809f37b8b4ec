#include "support/test.h"

#include "base/algebraic/field.h"
#include "base/arith/factoring.h"
#include "base/arith/flint_fault.h"
#include "base/arith/product.h"

#include <flint/fmpz.h>

#ifndef UNMENDED
#define UNMENDED false
#endif

/* sign (2^bits - 1)(1 + x + ... + x^(length - 1)) */
static void set_ones(fmpz_poly_t out, slong length, ulong bits, slong sign) {
    fmpz_t c;
    fmpz_init_set_ui(c, 1);
    fmpz_mul_2exp(c, c, bits);
    fmpz_sub_ui(c, c, 1);
    fmpz_mul_si(c, c, sign);
    for (slong i = 0; i < length; i++)
        fmpz_poly_set_coeff_fmpz(out, i, c);
    fmpz_clear(c);
}

/* The middle coefficient is just above -2^1023, where FLINT 2.9 gives a positive one. */
TEST_CASES(a_product_that_fills_its_transform_keeps_its_sign, 6) {
    ulong log_length = 3 + (ulong)_i;
    fmpz_poly_t a, b, found, expected;
    fmpz_poly_struct *polys[] = {a, b, found, expected};
    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_ctx_init(ctx, 1, ORD_LEX);
    fmpz_mpoly_t f, g;
    fmpz_mpoly_init(f, ctx);
    fmpz_mpoly_init(g, ctx);
    for (size_t i = 0; i < G_N_ELEMENTS(polys); i++)
        fmpz_poly_init(polys[i]);
    set_ones(a, WORD(1) << log_length, 512, 1);
    set_ones(b, WORD(1) << log_length, 511 - log_length, -1);
    fmpz_poly_mul_classical(expected, a, b);

    fmpz_mpoly_set_fmpz_poly(f, a, 0, ctx);
    fmpz_mpoly_set_fmpz_poly(g, b, 0, ctx);
    pav_mpoly_mul(f, f, g, ctx);
    ck_assert(fmpz_mpoly_get_fmpz_poly(found, f, 0, ctx));
    ck_assert(fmpz_poly_equal(found, expected));
    fmpz_poly_mul_SS(found, a, b);
    ck_assert(fmpz_poly_equal(found, expected) || !pav_flint_is_sound());
    ck_assert(!UNMENDED || (!pav_flint_is_sound() && !fmpz_poly_equal(found, expected)));
    pav_poly_mul(b, b, a);
    ck_assert(fmpz_poly_equal(b, expected));

    for (size_t i = 0; i < G_N_ELEMENTS(polys); i++)
        fmpz_poly_clear(polys[i]);
    fmpz_mpoly_clear(f, ctx);
    fmpz_mpoly_clear(g, ctx);
    fmpz_mpoly_ctx_clear(ctx);
}
END_TEST

typedef struct {
    fmpz_poly_t a, b, product, found;
} factors;

/* With 32 or 64 terms, the halves that a fast division multiplies fill the transform. */
static factors factors_of(slong length) {
    factors f;
    fmpz_poly_init(f.a);
    fmpz_poly_init(f.b);
    fmpz_poly_init(f.product);
    fmpz_poly_init(f.found);
    set_ones(f.a, length, 512, 1);
    set_ones(f.b, length, length == 64 ? 506 : 507, -1);
    for (slong i = 0; i < length; i++) {
        fmpz_sub_ui(f.a->coeffs + i, f.a->coeffs + i, (ulong)(7 * i * i % 101));
        fmpz_add_ui(f.b->coeffs + i, f.b->coeffs + i, (ulong)(5 * i * i % 103));
    }
    fmpz_poly_mul_classical(f.product, f.a, f.b);
    return f;
}

static void factors_clear(factors *f) {
    fmpz_poly_clear(f->a);
    fmpz_poly_clear(f->b);
    fmpz_poly_clear(f->product);
    fmpz_poly_clear(f->found);
}

TEST_CASES(quotients_remainders_and_powers_keep_their_signs, 3) {
    factors f = factors_of(WORD(16) << _i);
    pav_poly_div(f.found, f.product, f.a);
    ck_assert(fmpz_poly_equal(f.found, f.b));

    fmpq_poly_t a, b;
    fmpq_poly_init(a);
    fmpq_poly_init(b);
    fmpq_poly_set_fmpz_poly(a, f.a);
    fmpq_poly_set_fmpz_poly(b, f.b);
    fmpq_poly_scalar_div_si(b, b, 1009);
    pav_qpoly_mul(a, a, b);
    fmpq_poly_set_fmpz_poly(b, f.product);
    fmpq_poly_scalar_div_si(b, b, 1009);
    ck_assert(fmpq_poly_equal(a, b));
    fmpq_poly_set_si(b, 5);
    fmpq_poly_add(a, a, b);
    pav_qpoly_rem(a, f.a);
    ck_assert(fmpq_poly_equal(a, b));
    fmpq_poly_clear(a);
    fmpq_poly_clear(b);

    set_ones(f.a, f.a->length, 509, 1);
    for (slong i = 0; i < f.a->length; i += 2)
        fmpz_neg(f.a->coeffs + i, f.a->coeffs + i);
    fmpz_poly_one(f.product);
    for (ulong exponent = 0; exponent < 4; exponent++) {
        pav_poly_pow(f.found, f.a, exponent);
        ck_assert(fmpz_poly_equal(f.found, f.product));
        fmpz_poly_mul_classical(f.product, f.product, f.a);
    }
    factors_clear(&f);
}
END_TEST

/* FLINT 2.9 is wrong at 32 terms, and a later one may be right. */
TEST_CASES(cofactors_are_right, 2) {
    factors f = factors_of(_i ? 32 : 4);
    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_ctx_init(ctx, 2, ORD_LEX);
    fmpz_mpoly_struct polys[4], *a = polys, *b = polys + 1, *gcd = polys + 2, *whole = polys + 3;
    for (size_t i = 0; i < G_N_ELEMENTS(polys); i++)
        fmpz_mpoly_init(polys + i, ctx);
    fmpz_mpoly_set_fmpz_poly(whole, f.product, 0, ctx);
    fmpz_mpoly_set_fmpz_poly(a, f.a, 0, ctx);
    fmpz_mpoly_set_str_pretty(b, "x1 + 2", NULL, ctx);
    pav_mpoly_mul(b, b, a, ctx);
    ck_assert(pav_mpoly_gcd_cofactors(gcd, a, b, whole, b, ctx));
    ck_assert_int_eq(b->length, 2);
    fmpz_mpoly_mul_johnson(a, a, gcd, ctx);
    ck_assert(fmpz_mpoly_equal(a, whole, ctx));
    for (size_t i = 0; i < G_N_ELEMENTS(polys); i++)
        fmpz_mpoly_clear(polys + i, ctx);
    fmpz_mpoly_ctx_clear(ctx);
    factors_clear(&f);
}
END_TEST

/* Of a y + 1 and y + b it is a b - 1, which FLINT 2.9 has wrong at 256 terms. */
TEST_CASES(a_resultant_is_right_or_refused, 2) {
    factors f = factors_of(1);
    set_ones(f.a, _i ? 256 : 4, 512, 1);
    set_ones(f.b, _i ? 256 : 4, 503, -1);
    fmpz_poly_mul_classical(f.product, f.a, f.b);
    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_ctx_init(ctx, 2, ORD_LEX);
    fmpz_mpoly_struct polys[3], *a = polys, *b = polys + 1, *y = polys + 2;
    for (size_t i = 0; i < G_N_ELEMENTS(polys); i++)
        fmpz_mpoly_init(polys + i, ctx);
    fmpz_mpoly_gen(y, 1, ctx);
    fmpz_mpoly_set_fmpz_poly(a, f.a, 0, ctx);
    fmpz_mpoly_set_fmpz_poly(b, f.b, 0, ctx);
    pav_mpoly_mul(a, a, y, ctx);
    fmpz_mpoly_add_ui(a, a, 1, ctx);
    fmpz_mpoly_add(b, b, y, ctx);
    bool able = pav_mpoly_resultant(y, a, b, 1, ctx);
    ck_assert(able || (_i && !pav_flint_is_sound()));
    fmpz_mpoly_add_ui(y, y, 1, ctx);
    fmpz_mpoly_set_fmpz_poly(a, f.product, 0, ctx);
    ck_assert(!able || fmpz_mpoly_equal(y, a, ctx));
    for (size_t i = 0; i < G_N_ELEMENTS(polys); i++)
        fmpz_mpoly_clear(polys + i, ctx);
    fmpz_mpoly_ctx_clear(ctx);
    factors_clear(&f);
}
END_TEST

/* The signs stay opposite when factoring makes both leading coefficients positive. */
static factors factors_of_opposite_signs(void) {
    factors f = factors_of(32);
    fmpz_neg(f.b->coeffs + 31, f.b->coeffs + 31);
    fmpz_poly_mul_classical(f.product, f.a, f.b);
    return f;
}

/* Unguarded, FLINT 2.9 takes the first product for irreducible, and hangs in the second's gcd. */
TEST_CASES(factors_and_gcds_are_found, 2) {
    factors f = _i ? factors_of(64) : factors_of_opposite_signs();
    fmpz_poly_scalar_mul_si(f.product, f.product, 6);
    fmpz_poly_factor_t found;
    fmpz_poly_factor_init(found);
    pav_poly_factor(found, f.product);
    ck_assert_int_eq(found->num, 2);
    fmpz_poly_mul_classical(f.found, found->p, found->p + 1);
    fmpz_poly_scalar_mul_fmpz(f.found, f.found, &found->c);
    ck_assert(fmpz_poly_equal(f.found, f.product));
    fmpz_poly_factor_clear(found);

    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_ctx_init(ctx, 2, ORD_LEX);
    fmpz_mpoly_t whole, back;
    fmpz_mpoly_factor_t parts;
    fmpz_mpoly_init(whole, ctx);
    fmpz_mpoly_init(back, ctx);
    fmpz_mpoly_factor_init(parts, ctx);
    fmpz_mpoly_set_fmpz_poly(whole, f.product, 1, ctx);
    fmpz_mpoly_set_str_pretty(back, "(x1 + x2)^2", NULL, ctx);
    fmpz_mpoly_mul_johnson(whole, whole, back, ctx);
    ck_assert(pav_mpoly_factor(parts, whole, ctx));
    ck_assert_int_eq(parts->num, 3);
    fmpz_mpoly_set_fmpz(back, parts->constant, ctx);
    for (slong i = 0; i < parts->num; i++)
        for (slong k = 0; k < parts->exp[i]; k++)
            fmpz_mpoly_mul_johnson(back, back, parts->poly + i, ctx);
    ck_assert(fmpz_mpoly_equal(back, whole, ctx));
    fmpz_mpoly_factor_clear(parts, ctx);
    fmpz_mpoly_clear(back, ctx);
    fmpz_mpoly_clear(whole, ctx);
    fmpz_mpoly_ctx_clear(ctx);

    fmpz_poly_set_str(f.found, "2  8 4");
    fmpz_poly_mul_classical(f.found, f.found, f.a);
    pav_poly_gcd(f.found, f.product, f.found);
    fmpz_poly_scalar_mul_si(f.a, f.a, 2);
    ck_assert(fmpz_poly_equal(f.found, f.a));
    factors_clear(&f);
}
END_TEST

TEST(a_root_gets_its_minimal_polynomial) {
    factors f = factors_of_opposite_signs();
    g_autoptr(GArray) roots = pav_real_roots(f.product, NULL, NULL);
    ck_assert_uint_ge(roots->len, 2);
    pav_real *root = &g_array_index(roots, pav_real, 0);
    ck_assert(pav_real_sign_of(f.a, root) == 0 || pav_real_sign_of(f.b, root) == 0);
    pav_scoped(fmpq_poly) element;
    fmpq_poly_init(element);
    fmpq_poly_set_coeff_si(element, 1, -1);
    g_auto(pav_real) opposite;
    pav_real_init(&opposite);
    pav_field_get_real(&opposite, element, root);
    for (slong i = 0; i < opposite.minimal->length; i += 2)
        fmpz_neg(opposite.minimal->coeffs + i, opposite.minimal->coeffs + i);
    ck_assert(fmpz_poly_equal(opposite.minimal, root->minimal));
    ck_assert_int_eq(root->minimal->length, 32);
    factors_clear(&f);
}
END_TEST
