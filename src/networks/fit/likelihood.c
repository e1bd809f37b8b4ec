#include "networks/fit/likelihood.h"

#include <glib.h>
#include <math.h>

/* The likelihood need not have one peak, so it is first taken at 0, at each power of 4 from
 * 2^-38 to 2^40, and at infinity. */
enum { LEAST_POWER = -40, GRID = 42, MOST_TRIES = 80 };

/* Each adds weight * log(value + delta) to the log-likelihood. The weights sum to 0. */
typedef struct {
    double value, weight;
} term;

/* A bin becomes two terms with its mean and its variance. */
static void add_terms(GArray *terms, const pav_bin *bins, double sign) {
    for (size_t i = 0; i < PAV_BINS; i++) {
        if (bins[i].count == 0)
            continue;
        double mean = bins[i].sum / bins[i].count, centre = pav_bin_edge(i) + mean;
        double spread = sqrt(fmax(bins[i].squares / bins[i].count - mean * mean, 0));
        double weight = sign * bins[i].count / (spread > 0 ? 2 : 1);
        const term pair[] = {{centre - spread, weight}, {centre + spread, weight}};
        g_array_append_vals(terms, pair, spread > 0 ? 2 : 1);
    }
}

/* Against that of infinity, where every node is as likely. */
static double log_likelihood(const GArray *terms, double delta) {
    double sum = 0;
    for (guint i = 0; i < terms->len; i++) {
        term next = g_array_index(terms, term, i);
        sum += next.weight * (delta > 0 ? log1p(next.value / delta) : log(next.value));
    }
    return sum;
}

/* Has the sign of the derivative. */
static double slope(const GArray *terms, double delta) {
    double sum = 0;
    for (guint i = 0; i < terms->len; i++) {
        term next = g_array_index(terms, term, i);
        sum -= next.weight * next.value / (next.value + delta);
    }
    return sum;
}

static double grid_point(int index) {
    return index == 0 ? 0 : index == GRID - 1 ? INFINITY : ldexp(1, LEAST_POWER + 2 * index);
}

/* Where the function falls through `level`, on the way from `above` to `below`. This is false
 * position, with the Illinois rule that halves the gap of an end that stays. */
static double crossing(double (*function)(const GArray *, double), const GArray *terms,
                       double level, double above, double below) {
    double ends[] = {above, below};
    double gaps[] = {function(terms, above) - level, function(terms, below) - level};
    for (int i = 0, last = -1; i < MOST_TRIES && fabs(ends[1] - ends[0]) > 1e-10 * ends[1]; i++) {
        double share = gaps[0] / (gaps[0] - gaps[1]);
        double next = ends[0] + (share > 0 && share < 1 ? share : 0.5) * (ends[1] - ends[0]);
        double gap = function(terms, next) - level;
        if (gap == 0)
            return next;
        int moved = gap < 0;
        gaps[!moved] /= moved == last ? 2 : 1;
        ends[last = moved] = next;
        gaps[moved] = gap;
    }
    return ends[1];
}

/* The farthest delta from the peak, going up (1) or down (-1), that is still at `level`. */
static double limit(const GArray *terms, const double *heights, double level, double peak,
                    int way) {
    int outer = way > 0 ? GRID - 1 : 0;
    if (heights[outer] >= level)
        return grid_point(outer);
    while (heights[outer - way] < level && way * grid_point(outer - way) > way * peak)
        outer -= way;
    double inner = way * fmax(way * grid_point(outer - way), way * peak);
    return crossing(log_likelihood, terms, level, inner, grid_point(outer));
}

pav_estimate pav_likelihood_estimate(const pav_likelihood *likelihood) {
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(term));
    add_terms(terms, likelihood->degrees, 1);
    add_terms(terms, likelihood->means, -1);
    double heights[GRID], lowest = 0, steps = 0;
    for (size_t i = 0; i < PAV_BINS; i++)
        steps += likelihood->means[i].count;
    int best = 0;
    for (int i = 0; i < GRID; i++) {
        heights[i] = log_likelihood(terms, grid_point(i));
        best = heights[i] > heights[best] ? i : best;
        lowest = fmin(lowest, heights[i]);
    }
    /* An end wins unless rounding cannot explain the difference. */
    double rounding = 1e-12 * steps, peak = NAN;
    if (heights[best] - lowest <= rounding)
        return (pav_estimate){NAN, 0, INFINITY};
    if (heights[best] - fmax(heights[0], heights[GRID - 1]) <= rounding)
        peak = heights[0] > heights[GRID - 1] ? 0 : INFINITY;
    else
        peak = crossing(slope, terms, 0, grid_point(best - 1), grid_point(best + 1));
    double level = log_likelihood(terms, peak) - PAV_FIT_Z * PAV_FIT_Z / 2;
    return (pav_estimate){peak, limit(terms, heights, level, peak, -1),
                          limit(terms, heights, level, peak, 1)};
}
