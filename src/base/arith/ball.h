/* Balls around the sum of two doubles: rigorous, good to about 100 bits, and some ten times faster
 * than intervals on MPFR. Exponentials, logarithms and Gamma are good to about 80 bits. Other
 * functions, and numbers that are not of moderate size, are PAV_UNABLE.
 * proofs-notes/double-kernels.md bounds their errors. */
#ifndef PAV_BASE_ARITH_BALL_H
#define PAV_BASE_ARITH_BALL_H

#include "base/arith/arith.h"

/* Every number within `radius` of high + low, where `high` is that sum rounded to nearest. */
typedef struct {
    double high, low, radius;
} pav_ball;

/* Values are pav_ball. */
pav_arith pav_arith_ball(void);

/* a + b, exactly (Knuth). */
static inline pav_ball pav_ball_sum(double a, double b) {
    double sum = a + b, b_part = sum - a;
    return (pav_ball){sum, (a - (sum - b_part)) + (b - b_part), 0};
}

/* The nearest centre to `value`, with no radius. Past the range of doubles, `high` is infinite. */
pav_ball pav_ball_nearest(mpfr_srcptr value);

/* The centre, exactly. */
void pav_ball_get_rational(mpq_ptr centre, const pav_ball *ball);

#endif
