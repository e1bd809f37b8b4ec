/* The floating-point types that can be judged. Their values are held in doubles. */
#ifndef PAV_NUMERICS_ACCURACY_FLOATS_H
#define PAV_NUMERICS_ACCURACY_FLOATS_H

#include <paverify/accuracy.h>

#include "base/lanes.h"

#include <float.h>
#include <math.h>

typedef struct {
    const char *plural;
    int bits;
    double least, least_normal, greatest;
    int digits_judged;  /* by the default rule */
    int digits_unique;  /* so many tell all values apart */
    int digits_of_full; /* a program that prints all that it has, prints at least so many */
} pav_floats;

static inline const pav_floats *pav_floats_of(pav_accuracy_type type) {
    static const pav_floats types[] = {
        {"doubles", DBL_MANT_DIG, DBL_TRUE_MIN, DBL_MIN, DBL_MAX, 9, DBL_DECIMAL_DIG, DBL_DIG},
        {"floats", FLT_MANT_DIG, FLT_TRUE_MIN, FLT_MIN, FLT_MAX, 4, FLT_DECIMAL_DIG, FLT_DIG + 1}};
    return &types[type == PAV_ACCURACY_FLOAT32];
}

static inline double pav_floats_nearest(const pav_floats *floats, double x) {
    return floats->bits == DBL_MANT_DIG ? x : (float)x;
}

/* The power of two at or below |x|, kept within the normal range. */
static inline double pav_floats_binade(const pav_floats *floats, double x) {
    double size = fabs(x) < floats->least_normal ? floats->least_normal
                  : fabs(x) < floats->greatest   ? fabs(x)
                                                 : floats->greatest;
    return pav_real_of(pav_bits_of(size) & pav_bits_of(INFINITY));
}

/* The step from |x| to the next value above. */
static inline double pav_floats_spacing(const pav_floats *floats, double x) {
    return pav_floats_binade(floats, x) *
           (floats->bits == DBL_MANT_DIG ? DBL_EPSILON : FLT_EPSILON);
}

/* Numbers the values in order, with 0 for zero. */
static inline int64_t pav_floats_rank(const pav_floats *floats, double x) {
    union {
        float real;
        int32_t bits;
    } narrow = {floats->bits == DBL_MANT_DIG ? 0 : fabsf((float)x)};
    int64_t size = floats->bits == DBL_MANT_DIG ? (int64_t)pav_bits_of(fabs(x)) : narrow.bits;
    return x < 0 ? -size : size;
}

/* The value `steps` places above x, or the last finite one on the way. */
static inline double pav_floats_step(const pav_floats *floats, double x, int64_t steps) {
    int64_t last = pav_floats_rank(floats, floats->greatest), rank = 0;
    if (__builtin_add_overflow(pav_floats_rank(floats, x), steps, &rank))
        rank = steps < 0 ? -last : last;
    int64_t size = rank < -last || rank > last ? last : rank < 0 ? -rank : rank;
    union {
        int32_t bits;
        float real;
    } narrow = {(int32_t)(size & INT32_MAX)};
    double value = floats->bits == DBL_MANT_DIG ? pav_real_of((uint64_t)size) : narrow.real;
    return rank < 0 ? -value : value;
}

#endif
