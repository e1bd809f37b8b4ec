/* Only correctly rounded operations are used, so every machine takes the same path. */
#include "claims/search/boxes/steer.h"

#include <math.h>

/* A double with an exponent of its own. */
typedef struct {
    double fraction;
    slong exponent;
} wide;

static wide wide_from(const fmpz_t value) {
    wide out;
    out.fraction = fmpz_get_d_2exp(&out.exponent, value);
    return out;
}

static wide wide_times(wide a, double fraction, slong exponent) {
    int shift = 0;
    double product = frexp(a.fraction * fraction, &shift);
    return (wide){product, a.exponent + exponent + shift};
}

/* The denominator of a finite end. An infinite one is weighed so that the cut lies midway. */
static wide end_weight(const pav_axis *axis, bool upper) {
    if (!fmpz_is_zero(&axis->ends[upper][1]))
        return wide_from(&axis->ends[upper][1]);
    const fmpz *other = axis->ends[!upper];
    slong magnitude = (slong)fmpz_bits(other) - (slong)fmpz_bits(other + 1);
    return (wide){1, -MAX(magnitude, 0)};
}

/* The true Bernstein coefficients, scaled so that the greatest is near 1. */
static double *bernstein_values(const pav_patch *patch) {
    g_autofree wide *values = g_new0(wide, (size_t)patch->size);
    values[0] = (wide){1, 0};
    for (slong a = 0; a < patch->axis_count; a++) {
        const pav_axis *axis = &patch->axes[a];
        wide low = end_weight(axis, false), high = end_weight(axis, true);
        for (slong i = 0; i < axis->degree; i++) {
            double ratio = (double)(i + 1) / (double)(axis->degree - i);
            for (slong j = i * axis->stride; j < (i + 1) * axis->stride; j++)
                values[j + axis->stride] = wide_times(
                    values[j], ratio * low.fraction / high.fraction, low.exponent - high.exponent);
        }
    }
    slong top = WORD_MIN / 2;
    for (slong i = 0; i < patch->size; i++) {
        wide coefficient = wide_from(patch->coefficients + i);
        values[i] = wide_times(values[i], coefficient.fraction, coefficient.exponent);
        if (coefficient.fraction != 0)
            top = MAX(top, values[i].exponent);
    }
    double *scaled = g_new0(double, (size_t)patch->size);
    for (slong i = 0; i < patch->size; i++)
        scaled[i] = ldexp(values[i].fraction, (int)CLAMP(values[i].exponent - top, -1000, 0));
    return scaled;
}

static pav_signs corner_signs(const pav_patch *patch, slong a, slong index) {
    if (a == patch->axis_count)
        return pav_sign_of(fmpz_sgn(patch->coefficients + index));
    const pav_axis *axis = &patch->axes[a];
    return corner_signs(patch, a + 1, index) |
           corner_signs(patch, a + 1, index + axis->degree * axis->stride);
}

/* How far the coefficient at `index` is from the chord along the axis: what cutting can gain. */
static double sag(const double *values, const pav_axis *axis, slong index) {
    slong i = pav_axis_index(axis, index);
    double first = values[index - i * axis->stride];
    double last = values[index + (axis->degree - i) * axis->stride];
    double along = (double)i / (double)axis->degree;
    return fabs(first * (1 - along) + last * along - values[index]);
}

/* How much the coefficients vary along the axis through `index`. */
static double spread(const double *values, const pav_axis *axis, slong index) {
    const double *line = values + index - pav_axis_index(axis, index) * axis->stride;
    double widest = 0;
    for (slong i = 0; i <= axis->degree; i++)
        widest = fmax(widest, fabs(line[i * axis->stride] - values[index]));
    return widest;
}

pav_advice pav_patch_advise(const pav_patch *patch, const pav_range *box) {
    g_autofree double *values = bernstein_values(patch);
    pav_signs corners = corner_signs(patch, 0, 0);
    pav_advice advice = {.corners_differ = (corners | PAV_ZERO) == PAV_ANY_SIGN};
    for (slong i = 1; i < patch->size; i++) {
        advice.least = values[i] < values[advice.least] ? i : advice.least;
        advice.greatest = values[i] > values[advice.greatest] ? i : advice.greatest;
    }
    slong stray = corners & PAV_NEGATIVE ? advice.greatest : advice.least;
    double best = -1;
    for (slong a = 0; a < patch->axis_count; a++) {
        const pav_axis *axis = &patch->axes[a];
        const pav_range *range = &box[axis->variable];
        double gain = !advice.corners_differ ? sag(values, axis, stray)
                                             : spread(values, axis, advice.least) +
                                                   spread(values, axis, advice.greatest);
        if (pav_range_is_line(range))
            gain = INFINITY;
        if (gain > best && !pav_range_is_point(range)) {
            best = gain;
            advice.variable = axis->variable;
        }
    }
    return advice;
}

void pav_patch_locate(mpq_t *point, const pav_patch *patch, slong index, const pav_range *box) {
    for (slong a = 0; a < patch->axis_count; a++) {
        const pav_axis *axis = &patch->axes[a];
        const pav_range *range = &box[axis->variable];
        slong i = pav_axis_index(axis, index);
        if (i % axis->degree == 0 && pav_range_has_end(range, i > 0))
            mpq_set(point[axis->variable], i > 0 ? range->high : range->low);
        else
            pav_range_middle(point[axis->variable], range);
    }
}
