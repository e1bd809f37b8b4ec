/* Directed rounding to a floating-point type, and the size of its rounding errors. */
#ifndef PAV_NUMERICS_ROUNDOFF_ROUNDING_H
#define PAV_NUMERICS_ROUNDOFF_ROUNDING_H

#include "numerics/accuracy/floats.h"
#include "numerics/roundoff/band.h"

/* u, which is half the spacing just above 1. */
static inline double pav_floats_unit(const pav_floats *floats) {
    return pav_floats_spacing(floats, 1) / 2;
}

static inline double pav_floats_up(const pav_floats *floats, double x) {
    double near = pav_floats_nearest(floats, x);
    return near < x ? nextafterf((float)near, INFINITY) : near;
}

static inline double pav_floats_after(const pav_floats *floats, double x) {
    return pav_floats_up(floats, pav_next_up(x));
}

static inline pav_band pav_floats_outward(const pav_floats *floats, pav_band a) {
    return (pav_band){-pav_floats_up(floats, -a.low), pav_floats_up(floats, a.high)};
}

/* The greatest spacing among the reals below that size. */
static inline double pav_floats_spacing_below(const pav_floats *floats, double size) {
    return pav_floats_spacing(floats, -pav_next_up(-size));
}

/* The most by which rounding moves a real of at most that size, short of overflow. */
static inline double pav_floats_rounding(const pav_floats *floats, double size) {
    double half = pav_floats_spacing_below(floats, size) / 2;
    return size == 0 ? 0 : MAX(half, DBL_TRUE_MIN);
}

#endif
