#include "experiments/dmpa/gauge.h"

#include <math.h>

pav_gauge *pav_gauges_add(pav_gauges *gauges, double limit, double bias, double spread,
                          const char *subject_format, ...) {
    pav_gauge *gauge = &gauges->items[gauges->count++];
    double reach = 5 * spread + 3 * bias;
    *gauge = (pav_gauge){.limit = limit, .bias = bias, .low = limit - reach, .high = limit + reach};
    va_list arguments;
    va_start(arguments, subject_format);
    g_vsnprintf(gauge->subject, sizeof gauge->subject, subject_format, arguments);
    va_end(arguments);
    return gauge;
}

void pav_gauge_take(pav_gauge *gauge, double value) {
    pav_sample_add(&gauge->sample, fmin(fmax(value, gauge->low), gauge->high));
}

void pav_gauges_conclude(pav_finding *finding, const pav_gauges *gauges, double level) {
    pav_comparison comparisons[PAV_MAX_GAUGES];
    for (size_t i = 0; i < gauges->count; i++) {
        const pav_gauge *gauge = &gauges->items[i];
        double noise = pav_mean_radius(&gauge->sample, gauge->high - gauge->low,
                                       level / (double)gauges->count);
        comparisons[i] = (pav_comparison){.subject = gauge->subject,
                                          .samples = gauge->sample.count,
                                          .estimate = gauge->sample.mean,
                                          .limit = gauge->limit,
                                          .bias = gauge->bias,
                                          .noise = noise};
    }
    pav_conclude_limits(finding, comparisons, gauges->count, level, "simulation against a limit");
}
