/* fmpz_poly_mul_SS reads a coefficient's sign from its top word. That fails for a negative one
 * within about 2^-FLINT_BITS of the bound that sized the transform, which is the shorter length
 * times a power of two above each operand's coefficients. To come so near, every coefficient of the
 * shorter operand must start with almost a word of ones, so the leading one tells. */
#include "base/arith/product.h"

#include <flint/fmpz.h>
#include <flint/nmod.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>
#include <glib.h>
#include <stdlib.h>

enum { ONES = FLINT_BITS - 4 };

static bool starts_with_ones(const fmpz_t coefficient) {
    flint_bitcnt_t bits = fmpz_bits(coefficient);
    if (bits < ONES)
        return false;
    fmpz_t top;
    fmpz_init(top);
    fmpz_tdiv_q_2exp(top, coefficient, bits - ONES);
    fmpz_abs(top, top);
    bool ones = fmpz_equal_ui(top, (UWORD(1) << ONES) - 1);
    fmpz_clear(top);
    return ones;
}

void pav_poly_mul(fmpz_poly_t out, const fmpz_poly_t a, const fmpz_poly_t b) {
    bool at_risk = a->length && b->length &&
                   (starts_with_ones(fmpz_poly_lead(a)) || starts_with_ones(fmpz_poly_lead(b)));
    (at_risk ? fmpz_poly_mul_KS : fmpz_poly_mul)(out, a, b);
}

void pav_mpoly_mul(fmpz_mpoly_t out, const fmpz_mpoly_t a, const fmpz_mpoly_t b,
                   const fmpz_mpoly_ctx_t ctx) {
    bool at_risk =
        a->length && b->length && (starts_with_ones(a->coeffs) || starts_with_ones(b->coeffs));
    (at_risk ? fmpz_mpoly_mul_johnson : fmpz_mpoly_mul)(out, a, b, ctx);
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

/* A fast division multiplies by runs of the divisor's coefficients, which may start anywhere. */
static bool is_risky_divisor(const fmpz_poly_t divisor) {
    bool found = false;
    for (slong i = 0; i < divisor->length && !found; i++)
        found = starts_with_ones(divisor->coeffs + i);
    return found;
}

void pav_poly_div(fmpz_poly_t out, const fmpz_poly_t a, const fmpz_poly_t b) {
    (is_risky_divisor(b) ? fmpz_poly_div_basecase : fmpz_poly_div)(out, a, b);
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

/* The checks are made modulo a prime, at one point. The fault adds 2^n + 1 to a coefficient, which
 * no Mersenne prime above 3 divides. */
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

/* FLINT uses its FFT only for products with coefficients of several words. */
static bool is_long(const fmpz_mpoly_t poly) {
    return labs(fmpz_mpoly_max_bits(poly)) > 2L * FLINT_BITS;
}

bool pav_mpoly_gcd_cofactors(fmpz_mpoly_t gcd, fmpz_mpoly_t a_rest, fmpz_mpoly_t b_rest,
                             const fmpz_mpoly_t a, const fmpz_mpoly_t b,
                             const fmpz_mpoly_ctx_t ctx) {
    if (!is_long(a) && !is_long(b))
        return fmpz_mpoly_gcd_cofactors(gcd, a_rest, b_rest, a, b, ctx);
    ulong of_a = residue(a, ctx), of_b = residue(b, ctx);
    if (!fmpz_mpoly_gcd_cofactors(gcd, a_rest, b_rest, a, b, ctx))
        return false;
    ulong of_gcd = residue(gcd, ctx);
    return nmod_mul(of_gcd, residue(a_rest, ctx), check_modulus()) == of_a &&
           nmod_mul(of_gcd, residue(b_rest, ctx), check_modulus()) == of_b;
}

bool pav_mpoly_resultant(fmpz_mpoly_t out, const fmpz_mpoly_t a, const fmpz_mpoly_t b, slong x,
                         const fmpz_mpoly_ctx_t ctx) {
    if (!(b ? fmpz_mpoly_resultant(out, a, b, x, ctx) : fmpz_mpoly_discriminant(out, a, x, ctx)))
        return false;
    nmod_poly_t f, g;
    init_image(f, a, x, ctx);
    init_image(g, b ? b : a, x, ctx);
    /* A resultant has an image only where the degrees stay. */
    bool comparable = nmod_poly_degree(f) == fmpz_mpoly_degree_si(a, x, ctx) &&
                      nmod_poly_degree(g) == fmpz_mpoly_degree_si(b ? b : a, x, ctx);
    bool right = !comparable ||
                 residue(out, ctx) == (b ? nmod_poly_resultant(f, g) : nmod_poly_discriminant(f));
    nmod_poly_clear(g);
    nmod_poly_clear(f);
    return right;
}
