#ifndef PAV_BASE_DIGITS_H
#define PAV_BASE_DIGITS_H

#include "base/status.h"

#include <mpfr.h>

/* Writes `count` decimal digits, the first not 0, and returns the e for which 0.DIGITS times 10^e
 * is at most |x| and within 1.001 units in its last place. `x` is finite and not zero, and `digits`
 * has room for count + 7 bytes. For thousands of digits it is a third cheaper than mpfr_get_str. */
mpfr_exp_t pav_leading_digits(char *digits, size_t count, mpfr_srcptr x);

#endif
