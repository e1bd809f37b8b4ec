#include "base/arith/product.h"

#include "base/arith/flint_fault.h"
#include "base/arith/stretch.h"

#include <flint/fmpz.h>
#include <flint/fmpz_vec.h>
#include <flint/nmod.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>
#include <glib.h>
#include <stdlib.h>

/* FLINT uses its FFT only for products with coefficients of several words. */
bool pav_fault_can_reach(const fmpz *coefficients, slong count) {
    return !pav_flint_is_sound() && labs(_fmpz_vec_max_bits(coefficients, count)) > 2L * FLINT_BITS;
}

#define AT_RISK(a, b)                                                                              \
    (pav_fault_can_reach((a)->coeffs, (a)->length) || pav_fault_can_reach((b)->coeffs, (b)->length))

void pav_poly_mul(fmpz_poly_t out, const fmpz_poly_t a, const fmpz_poly_t b) {
    (AT_RISK(a, b) ? fmpz_poly_mul_KS : fmpz_poly_mul)(out, a, b);
}

void pav_mpoly_mul(fmpz_mpoly_t out, const fmpz_mpoly_t a, const fmpz_mpoly_t b,
                   const fmpz_mpoly_ctx_t ctx) {
    (AT_RISK(a, b) ? fmpz_mpoly_mul_johnson : fmpz_mpoly_mul)(out, a, b, ctx);
}

void pav_poly_pow(fmpz_poly_t out, const fmpz_poly_t base, ulong exponent) {
    fmpz_poly_t power;
    fmpz_poly_init(power);
    fmpz_poly_one(power);
    for (ulong bit = FLINT_BIT_COUNT(exponent); bit-- > 0;) {
        pav_poly_mul(power, power, power);
        if (exponent >> bit & 1)
            pav_poly_mul(power, power, base);
    }
    fmpz_poly_swap(out, power);
    fmpz_poly_clear(power);
}

void pav_poly_div(fmpz_poly_t out, const fmpz_poly_t a, const fmpz_poly_t b) {
    (AT_RISK(a, b) ? fmpz_poly_div_basecase : fmpz_poly_div)(out, a, b);
}

void pav_qpoly_mul(fmpq_poly_t out, const fmpq_poly_t a, const fmpq_poly_t b) {
    fmpz_poly_t product, factor;
    fmpz_t den;
    fmpz_poly_init(product);
    fmpz_poly_init(factor);
    fmpz_init(den);
    fmpq_poly_get_numerator(product, a);
    fmpq_poly_get_numerator(factor, b);
    fmpz_mul(den, a->den, b->den);
    pav_poly_mul(product, product, factor);
    fmpq_poly_set_fmpz_poly(out, product);
    fmpq_poly_scalar_div_fmpz(out, out, den);
    fmpz_clear(den);
    fmpz_poly_clear(factor);
    fmpz_poly_clear(product);
}

void pav_qpoly_rem(fmpq_poly_t a, const fmpz_poly_t modulus) {
    if (a->length < modulus->length)
        return;
    fmpz_poly_t whole, quotient, rest;
    fmpz_t den;
    fmpz_poly_init(whole);
    fmpz_poly_init(quotient);
    fmpz_poly_init(rest);
    fmpz_init(den);
    fmpq_poly_get_numerator(whole, a);
    ulong scalings = 0;
    fmpz_poly_pseudo_divrem_basecase(quotient, rest, &scalings, whole, modulus);
    fmpz_pow_ui(den, fmpz_poly_lead(modulus), scalings);
    fmpz_mul(den, den, a->den);
    fmpq_poly_set_fmpz_poly(a, rest);
    fmpq_poly_scalar_div_fmpz(a, a, den);
    fmpz_clear(den);
    fmpz_poly_clear(rest);
    fmpz_poly_clear(quotient);
    fmpz_poly_clear(whole);
}

bool pav_mpoly_gcd(fmpz_mpoly_t gcd, const fmpz_mpoly_t a, const fmpz_mpoly_t b,
                   const fmpz_mpoly_ctx_t ctx) {
    if (!AT_RISK(a, b))
        return fmpz_mpoly_gcd(gcd, a, b, ctx);
    fmpz_t content;
    fmpz_init(content);
    _fmpz_vec_content(content, a->coeffs, a->length);
    for (slong i = 0; i < b->length; i++)
        fmpz_gcd(content, content, b->coeffs + i);
    g_autofree ulong *by = pav_stretch_new(ctx);
    fmpz_mpoly_t other;
    fmpz_mpoly_init(other, ctx);
    pav_mpoly_stretch(other, b, by, ctx);
    pav_mpoly_stretch(gcd, a, by, ctx);
    bool able = fmpz_mpoly_gcd(gcd, gcd, other, ctx);
    pav_unstretch(gcd, by, ctx);
    fmpz_mpoly_scalar_mul_fmpz(gcd, gcd, content, ctx);
    fmpz_mpoly_clear(other, ctx);
    fmpz_clear(content);
    return able;
}

/* Division by a heap multiplies no polynomials. */
bool pav_mpoly_gcd_cofactors(fmpz_mpoly_t gcd, fmpz_mpoly_t a_rest, fmpz_mpoly_t b_rest,
                             const fmpz_mpoly_t a, const fmpz_mpoly_t b,
                             const fmpz_mpoly_ctx_t ctx) {
    if (!AT_RISK(a, b))
        return fmpz_mpoly_gcd_cofactors(gcd, a_rest, b_rest, a, b, ctx);
    return pav_mpoly_gcd(gcd, a, b, ctx) &&
           fmpz_mpoly_divides_monagan_pearce(a_rest, a, gcd, ctx) &&
           fmpz_mpoly_divides_monagan_pearce(b_rest, b, gcd, ctx);
}

void pav_poly_gcd(fmpz_poly_t gcd, const fmpz_poly_t a, const fmpz_poly_t b) {
    if (!AT_RISK(a, b)) {
        fmpz_poly_gcd(gcd, a, b);
        return;
    }
    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_ctx_init(ctx, 1, ORD_LEX);
    fmpz_mpoly_t f, g;
    fmpz_mpoly_init(f, ctx);
    fmpz_mpoly_init(g, ctx);
    fmpz_mpoly_set_fmpz_poly(f, a, 0, ctx);
    fmpz_mpoly_set_fmpz_poly(g, b, 0, ctx);
    pav_mpoly_gcd(f, f, g, ctx); /* which gives up only on exponents of more than a word */
    fmpz_mpoly_get_fmpz_poly(gcd, f, 0, ctx);
    fmpz_mpoly_clear(g, ctx);
    fmpz_mpoly_clear(f, ctx);
    fmpz_mpoly_ctx_clear(ctx);
}

/* A resultant's coefficients grow long from any start, so it is checked instead: modulo a prime, at
 * one point. The fault adds 2^n + 1 to a coefficient, which no Mersenne prime above 3 divides. */
static nmod_t check_modulus(void) {
    nmod_t mod;
    nmod_init(&mod, (UWORD(1) << (FLINT_BITS == 64 ? 61 : 31)) - 1);
    return mod;
}

/* `poly` at the point, but for the variable `x`, if there is one. */
static void init_image(nmod_poly_t image, const fmpz_mpoly_t poly, slong x,
                       const fmpz_mpoly_ctx_t ctx) {
    nmod_t mod = check_modulus();
    nmod_poly_init(image, mod.n);
    slong count = fmpz_mpoly_ctx_nvars(ctx);
    g_autofree ulong *powers = g_new(ulong, (size_t)count);
    for (slong i = 0; i < poly->length; i++) {
        fmpz_mpoly_get_term_exp_ui(powers, poly, i, ctx);
        ulong term = fmpz_fdiv_ui(poly->coeffs + i, mod.n), coordinate = 1234567891;
        for (slong k = 0; k < count; k++) {
            coordinate = nmod_add(nmod_mul(coordinate, coordinate, mod), 1, mod);
            if (k != x && powers[k])
                term = nmod_mul(term, nmod_pow_ui(coordinate, powers[k], mod), mod);
        }
        slong place = x < 0 ? 0 : (slong)powers[x];
        term = nmod_add(term, nmod_poly_get_coeff_ui(image, place), mod);
        nmod_poly_set_coeff_ui(image, place, term);
    }
}

static ulong residue(const fmpz_mpoly_t poly, const fmpz_mpoly_ctx_t ctx) {
    nmod_poly_t image;
    init_image(image, poly, -1, ctx);
    ulong value = nmod_poly_get_coeff_ui(image, 0);
    nmod_poly_clear(image);
    return value;
}

bool pav_mpoly_resultant(fmpz_mpoly_t out, const fmpz_mpoly_t a, const fmpz_mpoly_t b, slong x,
                         const fmpz_mpoly_ctx_t ctx) {
    if (!(b ? fmpz_mpoly_resultant(out, a, b, x, ctx) : fmpz_mpoly_discriminant(out, a, x, ctx)))
        return false;
    if (pav_flint_is_sound())
        return true;
    nmod_poly_t f, g;
    init_image(f, a, x, ctx);
    init_image(g, b ? b : a, x, ctx);
    /* A resultant has an image only where the degrees stay. */
    bool comparable = nmod_poly_degree(f) == fmpz_mpoly_degree_si(a, x, ctx) &&
                      nmod_poly_degree(g) == fmpz_mpoly_degree_si(b ? b : a, x, ctx);
    bool right = comparable &&
                 residue(out, ctx) == (b ? nmod_poly_resultant(f, g) : nmod_poly_discriminant(f));
    nmod_poly_clear(g);
    nmod_poly_clear(f);
    return right;
}
