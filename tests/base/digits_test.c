#include "support/test.h"

#include "base/digits.h"

#include <string.h>

/* Random digits with a run of zeros or of nines, anywhere or just where the tree splits. */
static const char *random_decimal(pav_random *random, size_t count, int trial) {
    char *digits = g_strnfill(count + 30, '0');
    for (size_t i = 0; digits[i]; i++)
        digits[i] = (char)('1' + pav_random_below(random, 9));
    size_t start = trial % 3 ? count >> (1 + trial % 2) : 1 + pav_random_below(random, count - 50);
    memset(digits + start, trial % 5 < 3 ? '0' : '9', pav_random_below(random, 40));
    return test_keep(digits);
}

TEST(test_digits_are_those_of_the_decimal) {
    pav_random random = test_random(0);
    for (int trial = 0; trial < test_count(300); trial++) {
        size_t count = 900 + pav_random_below(&random, 3000);
        long exponent = (long)pav_random_below(&random, 2400) - 1200;
        const char *decimal = random_decimal(&random, count, trial);
        mpfr_t x;
        mpfr_init2(x, (mpfr_prec_t)(4 * count));
        mpfr_set_str(x, test_format("%s0.%se%ld", trial % 2 ? "-" : "", decimal, exponent), 10,
                     MPFR_RNDN);
        g_autofree char *digits = g_malloc(count + 7);
        require(pav_leading_digits(digits, count, x) == exponent && strlen(digits) == count &&
                    strncmp(digits, decimal, count) == 0,
                "trial %d", trial);
        mpfr_clear(x);
    }
}
END_TEST

TEST(test_a_power_of_ten_starts_with_one) {
    MPFR_DECL_INIT(x, 53);
    mpfr_set_ui(x, 100, MPFR_RNDN);
    char digits[2007];
    ck_assert_int_eq(pav_leading_digits(digits, 2000, x), 3);
    ck_assert(digits[0] == '1' && strspn(digits + 1, "0") == 1999);
}
END_TEST
