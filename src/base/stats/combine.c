#include "base/stats/stats.h"

#include <math.h>

pav_test pav_tests_combine(const pav_test *tests, size_t count) {
    pav_test worst = tests[0];
    double detectable = worst.detectable;
    for (size_t i = 1; i < count; i++) {
        if (tests[i].p_value < worst.p_value)
            worst = tests[i];
        detectable = fmax(detectable, tests[i].detectable);
    }
    worst.p_value = pav_p_value((double)count * worst.p_value);
    worst.detectable = detectable;
    return worst;
}
