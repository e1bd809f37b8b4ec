/* MPFR sums Stirling's series, whose Bernoulli numbers take it a minute at 10,000 digits. Far to
 * the right the series needs fewer, so the arguments are moved there by Gamma(x + 1) = x Gamma(x).
 */
#include "networks/graph/gamma_ratio.h"

#include "base/scoped.h"

#include <glib.h>

enum { BLOCK = 32, BITS_SQUARED_PER_BLOCK = 1 << 19 };

/* (x + first) ... (x + first + BLOCK - 1), whose coefficients are not negative. */
static void expand_block(mpz_t coefficients[BLOCK + 1], unsigned long first) {
    mpz_set_ui(coefficients[0], 1);
    for (unsigned long degree = 1; degree <= BLOCK; degree++) {
        mpz_set_ui(coefficients[degree], 1);
        for (unsigned long i = degree; i-- > 0;) {
            mpz_mul_ui(coefficients[i], coefficients[i], first + degree - 1);
            if (i > 0)
                mpz_add(coefficients[i], coefficients[i], coefficients[i - 1]);
        }
    }
}

/* A bound on x (x + 1) ... (x + blocks BLOCK - 1) for x > 0, in the direction of `rounding`. A
 * block takes one long product; the others are by short integers. */
static void bound_rising(mpfr_ptr out, mpfr_srcptr x, unsigned long blocks, mpfr_rnd_t rounding) {
    mpfr_t powers[BLOCK + 1];
    mpz_t coefficients[BLOCK + 1];
    for (unsigned long i = 0; i <= BLOCK; i++) {
        mpz_init(coefficients[i]);
        mpfr_init2(powers[i], mpfr_get_prec(out));
        mpfr_pow_ui(powers[i], x, i, rounding);
    }
    pav_scoped(mpfr) sum;
    pav_scoped(mpfr) term;
    mpfr_inits2(mpfr_get_prec(out), sum, term, (mpfr_ptr)NULL);
    mpfr_set_ui(out, 1, rounding);
    for (unsigned long block = 0; block < blocks; block++) {
        expand_block(coefficients, block * BLOCK);
        mpfr_set_zero(sum, 1);
        for (size_t i = 0; i <= BLOCK; i++) {
            mpfr_mul_z(term, powers[i], coefficients[i], rounding);
            mpfr_add(sum, sum, term, rounding);
        }
        mpfr_mul(out, out, sum, rounding);
    }
    for (size_t i = 0; i <= BLOCK; i++) {
        mpz_clear(coefficients[i]);
        mpfr_clear(powers[i]);
    }
}

/* Both factors rise with x, as log Gamma does from 2 on. */
static void enclose_log_gamma(mpfi_ptr out, mpfi_srcptr x) {
    unsigned long bits = (unsigned long)mpfi_get_prec(out);
    unsigned long blocks = 1 + bits * bits / BITS_SQUARED_PER_BLOCK;
    pav_scoped(mpfi) rising;
    mpfi_init2(rising, mpfi_get_prec(out));
    bound_rising(&rising->left, &x->left, blocks, MPFR_RNDD);
    bound_rising(&rising->right, &x->right, blocks, MPFR_RNDU);
    mpfi_log(rising, rising);
    mpfi_add_ui(out, x, blocks * BLOCK);
    mpfr_lngamma(&out->left, &out->left, MPFR_RNDD);
    mpfr_lngamma(&out->right, &out->right, MPFR_RNDU);
    mpfi_sub(out, out, rising);
}

void pav_gamma_ratio(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b) {
    pav_scoped(mpfi) below;
    mpfi_init2(below, mpfi_get_prec(out));
    enclose_log_gamma(below, b);
    enclose_log_gamma(out, a);
    mpfi_sub(out, out, below);
    mpfi_exp(out, out);
}
