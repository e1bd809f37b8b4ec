/* Tests of counts, by Chernoff bounds in relative entropy. */
#include "base/stats/stats.h"

#include <math.h>

/* share log(share/chance) - share + chance. These terms are never negative, and their sum over the
 * cells is the relative entropy, in which a rounding error in a chance has no first-order effect.
 */
static double entropy_term(double share, double chance) {
    if (share == 0)
        return chance;
    if (chance == 0)
        return INFINITY;
    return share * log(share / chance) - (share - chance);
}

static double binary_entropy(double share, double chance) {
    return entropy_term(share, chance) + entropy_term(1 - share, 1 - chance);
}

/* The chance, from `share` towards `end`, past which the relative entropy exceeds `bound`. */
static double farthest_chance(double share, double end, double bound) {
    for (double inside = share;;) {
        double middle = (inside + end) / 2;
        if (middle == inside || middle == end)
            return end;
        *(binary_entropy(share, middle) <= bound ? &inside : &end) = middle;
    }
}

pav_bounds pav_binomial_interval(uint64_t hits, uint64_t trials, double level) {
    if (trials == 0)
        return (pav_bounds){0, 1};
    double share = (double)hits / (double)trials, bound = log(2 / level) / (double)trials;
    return (pav_bounds){farthest_chance(share, 0, bound), farthest_chance(share, 1, bound)};
}

pav_test pav_binomial_test(uint64_t hits, uint64_t trials, double chance, double level) {
    if (trials == 0)
        return (pav_test){.p_value = 1, .detectable = INFINITY};
    double n = (double)trials, share = (double)hits / n, bound = log(2 / level) / n;
    /* Bernstein's radius, past which the relative entropy exceeds the bound. */
    double radius = sqrt(2 * chance * (1 - chance) * bound) + 2 * bound / 3;
    return (pav_test){.samples = trials,
                      .p_value = pav_p_value(2 * exp(-n * binary_entropy(share, chance))),
                      .observed = share - chance,
                      .detectable = 2 * radius};
}

/* Bounds the chance that draws times the relative entropy reaches x, with `freedom` + 1 cells. */
static double entropy_tail(double x, double freedom) {
    if (isinf(x))
        return 0;
    return x > freedom && freedom > 0 ? exp(freedom * (1 + log(x / freedom)) - x) : 1;
}

/* Half of the level goes to the cells one by one, which sees a fault in a few of them, and half to
 * the whole table, which sees small faults in many. */
pav_test pav_counts_test(const uint64_t *counts, const double *chances, size_t cells,
                         double level) {
    uint64_t draws = 0;
    double possible = 0;
    for (size_t i = 0; i < cells; i++) {
        draws += counts[i];
        possible += chances[i] > 0;
    }
    if (draws == 0)
        return (pav_test){.p_value = 1, .detectable = INFINITY};
    pav_test test = {.samples = draws, .p_value = INFINITY};
    double entropy = 0;
    for (size_t i = 0; i < cells; i++) {
        pav_test cell = pav_binomial_test(counts[i], draws, chances[i], level / (2 * possible));
        if (cell.p_value < test.p_value) {
            test.p_value = cell.p_value;
            test.observed = cell.observed;
        }
        test.detectable = fmax(test.detectable, cell.detectable);
        entropy += entropy_term((double)counts[i], (double)draws * chances[i]);
    }
    test.p_value = fmin(1, 2 * fmin(possible * test.p_value, entropy_tail(entropy, possible - 1)));
    return test;
}
