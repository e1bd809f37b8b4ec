#include "numerics/roundoff/band.h"

static double mul_down(double a, double b) {
    return -pav_mul_up(-a, b);
}

pav_band pav_band_mul(pav_band a, pav_band b) {
    if (a.high <= 0) {
        a = pav_band_neg(a);
        b = pav_band_neg(b);
    }
    if (a.low >= 0)
        return (pav_band){mul_down(b.low >= 0 ? a.low : a.high, b.low),
                          pav_mul_up(b.high >= 0 ? a.high : a.low, b.high)};
    pav_band by_low = {mul_down(a.low, b.high), pav_mul_up(a.low, b.low)};
    pav_band by_high = {mul_down(a.high, b.low), pav_mul_up(a.high, b.high)};
    return pav_band_hull(by_low, by_high);
}

pav_band pav_band_div(pav_band a, pav_band b) {
    if (b.high <= 0) {
        a = pav_band_neg(a);
        b = pav_band_neg(b);
    }
    if (b.low < 0 || b.high == 0)
        return PAV_WHOLE_LINE;
    return (pav_band){-pav_div_up(-a.low, a.low >= 0 ? b.high : b.low),
                      pav_div_up(a.high, a.high >= 0 ? b.low : b.high)};
}

/* Has the sign of root^2 - x. */
static double excess(double root, double x) {
    return fma(root * pav_lift(x), root, -x * pav_lift(x));
}

pav_band pav_band_sqrt(pav_band a) {
    double low = sqrt(a.low), high = sqrt(a.high);
    return (pav_band){excess(low, a.low) <= 0 ? low : -pav_next_up(-low),
                      excess(high, a.high) >= 0 ? high : pav_next_up(high)};
}

static pav_band point_power(double x, unsigned exponent) {
    pav_band power = {1, 1};
    for (unsigned i = 0; i < exponent; i++)
        power = pav_band_mul(power, pav_band_point(x));
    return power;
}

pav_band pav_band_power(pav_band a, unsigned exponent) {
    if (exponent % 2 == 0)
        a = pav_band_abs(a);
    return (pav_band){point_power(a.low, exponent).low, point_power(a.high, exponent).high};
}
