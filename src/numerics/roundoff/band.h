/* Intervals of doubles, rounded outward. A result that is a double comes out exactly, and an end
 * may be infinite. The processor must round to nearest: each operation finds the sign of its own
 * error, and steps outward where that is needed. */
#ifndef PAV_NUMERICS_ROUNDOFF_BAND_H
#define PAV_NUMERICS_ROUNDOFF_BAND_H

#include "base/arith/signs.h"
#include "base/lanes.h"

#include <float.h>
#include <glib.h>
#include <math.h>

typedef struct {
    double low, high;
} pav_band;

#define PAV_WHOLE_LINE ((pav_band){-INFINITY, INFINITY})

/* The next double above `x` if `needed`, which is not for -0. A branch here would be a coin toss.
 */
static inline double pav_raised_if(bool needed, double x) {
    uint64_t bits = pav_bits_of(x), step = 1 - 2 * (bits >> 63);
    return pav_real_of(bits + (step & -(uint64_t)(needed & (x < INFINITY))));
}

static inline double pav_next_up(double x) {
    return pav_raised_if(true, x == 0 ? 0 : x);
}

/* A factor that keeps the error of a product or quotient of this size from underflowing. */
static inline double pav_lift(double size) {
    return fabs(size) < 0x1p-900 ? 0x1p200 : 1;
}

static inline double pav_add_up(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return pav_raised_if(!((a - (sum - from_b)) + (b - from_b) <= 0), sum);
}

/* Zero times infinity is zero. */
static inline double pav_mul_up(double a, double b) {
    if (a == 0 || b == 0)
        return 0;
    double product = a * b, lift = pav_lift(product);
    if (product == 0)
        return signbit(product) ? 0 : DBL_TRUE_MIN;
    return pav_raised_if(!(fma(a * lift, b, -product * lift) <= 0), product);
}

/* `b` is not negative. Zero over zero is zero. */
static inline double pav_div_up(double a, double b) {
    if (a == 0 || b == 0 || isinf(b))
        return a == 0 || (isinf(b) && a < INFINITY) ? 0 : a > 0 ? INFINITY : -DBL_MAX;
    double quotient = a / b, lift = pav_lift(a);
    return pav_raised_if(!(fma(-quotient * lift, b, a * lift) <= 0), quotient);
}

static inline pav_band pav_band_point(double x) {
    return (pav_band){x, x};
}

static inline pav_band pav_band_around_zero(double size) {
    return (pav_band){-size, size};
}

/* The greatest and the least absolute value. */
static inline double pav_band_most(pav_band a) {
    return MAX(-a.low, a.high);
}

static inline double pav_band_least(pav_band a) {
    return a.low > 0 ? a.low : a.high < 0 ? -a.high : 0;
}

static inline double pav_band_width(pav_band a) {
    return pav_add_up(a.high, -a.low);
}

static inline pav_band pav_band_hull(pav_band a, pav_band b) {
    return (pav_band){MIN(a.low, b.low), MAX(a.high, b.high)};
}

/* Empty, with low > high, where they do not meet. */
static inline pav_band pav_band_meet(pav_band a, pav_band b) {
    return (pav_band){MAX(a.low, b.low), MIN(a.high, b.high)};
}

/* The signs that a - b can have. */
static inline pav_signs pav_band_order(pav_band a, pav_band b) {
    return (a.low < b.high ? PAV_NEGATIVE : 0u) | (a.high > b.low ? PAV_POSITIVE : 0u) |
           (a.low <= b.high && b.low <= a.high ? PAV_ZERO : 0u);
}

static inline pav_band pav_band_neg(pav_band a) {
    return (pav_band){-a.high, -a.low};
}

static inline pav_band pav_band_abs(pav_band a) {
    return (pav_band){pav_band_least(a), pav_band_most(a)};
}

static inline pav_band pav_band_add(pav_band a, pav_band b) {
    return (pav_band){-pav_add_up(-a.low, -b.low), pav_add_up(a.high, b.high)};
}

/* 1 - a. */
static inline pav_band pav_band_complement(pav_band a) {
    return pav_band_add(pav_band_point(1), pav_band_neg(a));
}

pav_band pav_band_mul(pav_band a, pav_band b);

/* Holds the quotients by every member of `b` but zero. */
pav_band pav_band_div(pav_band a, pav_band b);

/* `a` is not negative. */
pav_band pav_band_sqrt(pav_band a);

pav_band pav_band_power(pav_band a, unsigned exponent);

/* At least e^x - 1, for x >= 0. It is sharp for small x, and infinite from 1 on. */
static inline double pav_expm1_up(double x) {
    return x < 1 ? pav_add_up(x, pav_mul_up(x, x)) : INFINITY;
}

#endif
