#include "numerics/accuracy/hunt/numbers.h"

#include <glib.h>

enum { ATTEMPTS = 8, SHORT_RANGE = 4096, SMALL_WHOLE_NUMBERS = 200, SPECIALS = 20 };

double pav_number_fit(const pav_number_range *range, double x) {
    double nearest = pav_floats_nearest(range->floats, range->whole ? round(x) : x);
    return fmin(fmax(nearest, range->low), range->high) + 0.0; /* never -0 */
}

static double either_sign(double x, pav_random *random) {
    return pav_random_below(random, 2) ? x : -x;
}

/* Even over the binades from 2^least to 2^most. */
static double of_any_size(int least, int most, pav_random *random) {
    int binade = least + (int)pav_random_below(random, (uint64_t)(most - least));
    return ldexp(1 + pav_random_unit(random), binade);
}

static double uniform(const pav_number_range *range, pav_random *random) {
    double share = (double)pav_random_bits(random) * 0x1p-64;
    return range->low * (1 - share) + range->high * share;
}

static uint64_t steps_between(const pav_floats *floats, double low, double high) {
    return (uint64_t)pav_floats_rank(floats, high) - (uint64_t)pav_floats_rank(floats, low);
}

static double any_bit_pattern(const pav_number_range *range, pav_random *random) {
    uint64_t steps =
        pav_random_below(random, steps_between(range->floats, range->low, range->high) + 1);
    double half_way = pav_floats_step(range->floats, range->low, (int64_t)(steps / 2));
    return pav_floats_step(range->floats, half_way, (int64_t)(steps - steps / 2));
}

double pav_number_between(const pav_number_range *range, double a, double b) {
    double low = MIN(a, b), high = MAX(a, b);
    double middle = pav_number_fit(
        range, pav_floats_step(range->floats, low,
                               (int64_t)(steps_between(range->floats, low, high) / 2)));
    return low < middle && middle < high ? middle : pav_number_fit(range, low / 2 + high / 2);
}

double pav_number_ordinary(const pav_number_range *range, pav_random *random) {
    if (range->high - range->low <= SHORT_RANGE)
        return pav_number_fit(range, uniform(range, random));
    double size = of_any_size(range->whole ? -1 : -4, 6, random), x = either_sign(size, random);
    return pav_number_fit(range, x < range->low    ? range->low + size
                                 : x > range->high ? range->high - size
                                                   : x);
}

double pav_number_moved(const pav_number_range *range, double x, int least, int most,
                        pav_random *random) {
    double steps = either_sign(of_any_size(least, most, random), random);
    double moved = pav_floats_step(range->floats, x, (int64_t)steps);
    return pav_number_fit(range,
                          range->whole && fabs(moved - x) < 1 ? x + copysign(1, steps) : moved);
}

double pav_number_special(const pav_number_range *range, size_t k) {
    const pav_floats *floats = range->floats;
    const double sizes[] = {1,
                            floats->least,
                            floats->least_normal,
                            sqrt(floats->least_normal),
                            pav_floats_spacing(floats, 0.5),
                            0.5,
                            2,
                            ldexp(1, floats->bits),
                            sqrt(floats->greatest),
                            floats->greatest};
    _Static_assert(2 * G_N_ELEMENTS(sizes) == SPECIALS, "each size has two signs");
    if (k == 0 || k > SPECIALS)
        return k ? NAN : pav_number_fit(range, 0);
    double x = (k % 2 ? 1 : -1) * sizes[(k - 1) / 2], inside = pav_number_fit(range, x);
    /* The greatest stand for the ends of the range. */
    return inside == pav_floats_nearest(floats, x) || k > SPECIALS - 2 ? inside : NAN;
}

static double near_an_end(const pav_number_range *range, pav_random *random) {
    double length = MIN(range->high - range->low, SHORT_RANGE);
    double step = length * of_any_size(-range->floats->bits - 12, 0, random);
    return pav_random_below(random, 2) ? range->low + step : range->high - step;
}

static double near(const pav_number_range *range, double x, pav_random *random) {
    bool inside = x >= range->low && x <= range->high;
    return !inside || pav_random_below(random, 4) == 0
               ? x
               : pav_number_moved(range, pav_number_fit(range, x), 0, range->floats->bits, random);
}

static double near_a_mark(const pav_number_range *range, double mark, pav_random *random) {
    switch (pav_random_below(random, 6)) {
    case 0:
        return near(range, -mark, random);
    case 1:
        return near(range, 1 / mark, random);
    case 2:
        return mark + either_sign(of_any_size(-2, 10, random), random);
    default:
        return near(range, mark, random);
    }
}

static double of_some_kind(const pav_number_range *range, const double *marks, size_t mark_count,
                           pav_random *random) {
    int bits = range->floats->bits;
    uint64_t kind = pav_random_below(random, mark_count ? 16 : 13);
    if (kind < 3 && !range->whole)
        return any_bit_pattern(range, random);
    if (kind < 8) {
        int most = kind < 5 ? bits + bits / 4 : kind < 7 ? bits / 2 : 11;
        return either_sign(of_any_size(range->whole ? -1 : -most, most, random), random);
    }
    switch (kind) {
    case 8:
        return uniform(range, random);
    case 9:
    case 10:
        return near_an_end(range, random);
    case 11:
        return near(range, pav_number_special(range, pav_random_below(random, SPECIALS + 1)),
                    random);
    case 12:
        kind = pav_random_below(random,
                                1 + pav_random_below(random, 2 * (uint64_t)SMALL_WHOLE_NUMBERS));
        return near(range, either_sign((double)kind / 2, random), random);
    default:
        return near_a_mark(range, marks[pav_random_below(random, mark_count)], random);
    }
}

double pav_number_hard(const pav_number_range *range, const double *marks, size_t mark_count,
                       pav_random *random) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        double x = of_some_kind(range, marks, mark_count, random);
        /* A size that the range has with the other sign. */
        x = x < range->low || x > range->high ? -x : x;
        if (x >= range->low && x <= range->high)
            return pav_number_fit(range, x);
    }
    return pav_number_fit(range, uniform(range, random));
}
