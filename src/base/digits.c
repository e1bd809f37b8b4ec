/* A scaled remainder tree (Bernstein; Bouvier and Zimmermann), which multiplies and never divides.
 */
#include "base/digits.h"

#include <stdlib.h>
#include <string.h>

enum { LEAF_DIGITS = 400, LEAST_DIGITS = 1000, MOST_EXPONENT = 1000, GUARD_BITS = 64 };

static mp_bitcnt_t bits_for(size_t digits) {
    return digits * 3322 / 1000 + GUARD_BITS;
}

static void write_padded(char *out, size_t count, mpz_srcptr value) {
    char text[LEAF_DIGITS + 3];
    size_t length = strlen(mpz_get_str(text, 10, value));
    memset(out, '0', count - length);
    memcpy(out + count - length, text,
           length); // NOLINT(bugprone-not-null-terminated-result): a part
}

/* The first digits of fraction/2^bits < 1, which is spoilt. Each level of the tree drops less than
 * 2^-62 of a unit in the last place. That could change a first half only where the second starts
 * with a run of zeros, and then the result is false. */
static bool write_fraction(char *out, size_t count, mpz_ptr fraction, mp_bitcnt_t bits) {
    mpz_tdiv_q_2exp(fraction, fraction, bits - bits_for(count));
    bits = bits_for(count);
    mpz_t rest, power;
    mpz_inits(rest, power, NULL);
    bool written = true;
    if (count <= LEAF_DIGITS) {
        mpz_ui_pow_ui(power, 5, count);
        mpz_mul(rest, fraction, power);
        mpz_tdiv_q_2exp(rest, rest, bits - count);
        write_padded(out, count, rest);
    } else {
        size_t first = count / 2;
        mpz_ui_pow_ui(power, 5, first);
        mpz_tdiv_r_2exp(rest, fraction, bits - first);
        mpz_mul(rest, rest, power);
        mpz_tdiv_r_2exp(rest, rest, bits - first);
        written = mpz_sizeinbase(rest, 2) + GUARD_BITS / 2 > bits - first &&
                  write_fraction(out, first, fraction, bits) &&
                  write_fraction(out + first, count - first, rest, bits - first);
    }
    mpz_clears(rest, power, NULL);
    return written;
}

static bool write_by_tree(char *digits, size_t count, mpfr_srcptr size, mpfr_exp_t exponent) {
    mpz_t whole;
    mpfr_t scaled;
    mpz_init(whole);
    mpfr_init2(scaled, (mpfr_prec_t)bits_for(count));
    mpz_ui_pow_ui(whole, 10, (unsigned long)labs(exponent));
    (exponent < 0 ? mpfr_mul_z : mpfr_div_z)(scaled, size, whole, MPFR_RNDZ);
    mpfr_mul_2ui(scaled, scaled, bits_for(count), MPFR_RNDZ);
    mpfr_get_z(whole, scaled, MPFR_RNDZ);
    bool written = write_fraction(digits, count, whole, bits_for(count)) && digits[0] != '0';
    digits[count] = '\0';
    mpfr_clear(scaled);
    mpz_clear(whole);
    return written;
}

mpfr_exp_t pav_leading_digits(char *digits, size_t count, mpfr_srcptr x) {
    mpfr_t size;
    mpfr_custom_init_set(size, MPFR_REGULAR_KIND, mpfr_get_exp(x), mpfr_get_prec(x),
                         mpfr_custom_get_significand(x));
    mpfr_exp_t exponent = 0;
    if (count >= LEAST_DIGITS) {
        mpfr_get_str(digits, &exponent, 10, 2, size, MPFR_RNDZ);
        if (labs(exponent) <= MOST_EXPONENT && write_by_tree(digits, count, size, exponent))
            return exponent;
    }
    mpfr_get_str(digits, &exponent, 10, count, size, MPFR_RNDZ);
    return exponent;
}
