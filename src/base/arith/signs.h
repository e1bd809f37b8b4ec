/* Sets of signs: those that a value may have, or those that make a comparison true. */
#ifndef PAV_BASE_ARITH_SIGNS_H
#define PAV_BASE_ARITH_SIGNS_H

#include <stdbool.h>

typedef unsigned pav_signs;
enum {
    PAV_NEGATIVE = 1,
    PAV_ZERO = 2,
    PAV_POSITIVE = 4,
    PAV_NONPOSITIVE = PAV_NEGATIVE | PAV_ZERO,
    PAV_NONNEGATIVE = PAV_ZERO | PAV_POSITIVE,
    PAV_NONZERO = PAV_NEGATIVE | PAV_POSITIVE,
    PAV_ANY_SIGN = PAV_NONZERO | PAV_ZERO
};

static inline pav_signs pav_sign_of(int comparison) {
    return comparison < 0 ? PAV_NEGATIVE : comparison > 0 ? PAV_POSITIVE : PAV_ZERO;
}

/* True of the empty set too. */
static inline bool pav_is_one_sign(pav_signs signs) {
    return (signs & (signs - 1)) == 0;
}

static inline pav_signs pav_signs_negated(pav_signs signs) {
    return (signs & PAV_ZERO) | (signs & PAV_NEGATIVE ? PAV_POSITIVE : 0) |
           (signs & PAV_POSITIVE ? PAV_NEGATIVE : 0);
}

static inline pav_signs pav_signs_times(pav_signs a, pav_signs b) {
    return (a & PAV_ZERO) | (a & PAV_POSITIVE ? b : 0) |
           (a & PAV_NEGATIVE ? pav_signs_negated(b) : 0);
}

/* `exponent` is not 0. */
static inline pav_signs pav_signs_raised(pav_signs signs, unsigned long exponent) {
    return exponent % 2 ? signs : (signs & PAV_ZERO) | (signs & PAV_NONZERO ? PAV_POSITIVE : 0);
}

#endif
