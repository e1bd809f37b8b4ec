/* Means of bounded values, by Maurer and Pontil's empirical Bernstein bound. */
#include "base/stats/stats.h"

#include <math.h>

void pav_sample_add(pav_sample *sample, double value) {
    pav_sample_merge(sample, &(pav_sample){.count = 1, .mean = value});
}

void pav_sample_merge(pav_sample *sample, const pav_sample *other) {
    if (other->count == 0)
        return;
    double gap = other->mean - sample->mean;
    double weight = (double)other->count / (double)(sample->count + other->count);
    sample->squares += other->squares + gap * gap * weight * (double)sample->count;
    sample->mean += gap * weight;
    sample->count += other->count;
}

double pav_sample_variance(const pav_sample *sample) {
    return sample->count < 2 ? 0 : sample->squares / (double)(sample->count - 1);
}

/* The radius is spread x + reach x^2, where x^2 = log(4/level). */
static double spread(const pav_sample *sample) {
    return sqrt(2 * pav_sample_variance(sample) / (double)sample->count);
}

static double reach(const pav_sample *sample, double width) {
    return 7 * width / (3 * (double)(sample->count - 1));
}

double pav_mean_radius(const pav_sample *sample, double width, double level) {
    if (sample->count < 2)
        return INFINITY;
    double square = log(4 / level);
    return spread(sample) * sqrt(square) + reach(sample, width) * square;
}

/* A fault of d can add d width to the variance: solves d = 2 radius with that variance. */
static double detectable_fault(const pav_sample *sample, double width, double level) {
    double square = log(4 / level), c = 8 * square / (double)sample->count;
    double base = 2 * reach(sample, width) * square, half = c * width / 2;
    return base + half + sqrt(half * half + c * (pav_sample_variance(sample) + base * width));
}

pav_test pav_mean_test(const pav_sample *sample, double width, double mean, double level) {
    if (sample->count < 2)
        return (pav_test){.samples = sample->count, .p_value = 1, .detectable = INFINITY};
    double gap = fabs(sample->mean - mean), b = spread(sample);
    double x = gap == 0 ? 0 : 2 * gap / (b + sqrt(b * b + 4 * reach(sample, width) * gap));
    return (pav_test){.samples = sample->count,
                      .p_value = pav_p_value(4 * exp(-x * x)),
                      .observed = sample->mean - mean,
                      .detectable = detectable_fault(sample, width, level)};
}
