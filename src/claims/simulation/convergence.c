#include "claims/simulation/convergence.h"

#include "base/stats/stats.h"

#include <float.h>
#include <glib.h>
#include <stdbool.h>

/* A run has come nearer if this part of its distance is left: a rate of n^-0.06. */
static const double NEARER = 0.85;

/* Distances below this part of the value are rounding errors. */
static const double ROUNDING = 0x1p-40;

/* A run is far away beyond FAR median distances, and FEW such runs are let pass. The runs may be
 * REACH times as far from the value as they seem set to travel. */
enum { FAR = 10, FEW = 20, REACH = 2, BOUNDS = 8, MAX_SHIFTS = 200 };

static double distance(double a, double b, double floor) {
    double size = fabs(a - b);
    return isnan(size) ? INFINITY : size > floor ? size : 0;
}

/* The median of the distances at that time from `others`, or from the value if that is NULL: a
 * confidence interval, which is one number if `margin` is 0. */
static pav_bounds median_distance(const pav_paths *paths, size_t time, const double *others,
                                  double value, size_t margin) {
    g_autofree double *sizes = g_new(double, paths->runs);
    for (size_t i = 0; i < paths->runs; i++)
        sizes[i] =
            distance(paths->values[time][i], others ? others[i] : value, ROUNDING * fabs(value));
    pav_sort_doubles(sizes, paths->runs);
    return (pav_bounds){sizes[paths->runs / 2 - margin], sizes[paths->runs / 2 + margin]};
}

static bool is_majority(size_t hits, size_t trials, double level) {
    return 2 * hits > trials && pav_binomial_test(hits, trials, 0.5, level).p_value <= level;
}

/* If moves keep shrinking by the ratio of the last two, what is left is a geometric series. */
static bool stops_short(const pav_paths *paths, double value, double level) {
    /* Hoeffding's bound on how many ranks a sample's median is off. */
    size_t margin = (size_t)ceil(sqrt((double)paths->runs * log(1 / level) / 2));
    double first = median_distance(paths, PAV_MIDDLE, paths->values[PAV_EARLY], value, margin).low;
    double last = median_distance(paths, PAV_LATE, paths->values[PAV_MIDDLE], value, margin).high;
    double left = median_distance(paths, PAV_LATE, NULL, value, margin).low;
    return last < first && left > REACH * last * last / (first - last) + ROUNDING * fabs(value);
}

pav_course pav_course_towards(const pav_paths *paths, double value) {
    double level = paths->level / BOUNDS, floor = ROUNDING * fabs(value);
    double far = FAR * median_distance(paths, PAV_MIDDLE, NULL, value, 0).low;
    size_t nearer = 0, stayed = 0, returned = 0, left = 0;
    for (size_t i = 0; i < paths->runs; i++) {
        double before = distance(paths->values[PAV_MIDDLE][i], value, floor);
        double now = distance(paths->values[PAV_LATE][i], value, floor);
        nearer += now < INFINITY && now <= NEARER * before;
        stayed += before > far && now > far;
        returned += before > far && now <= far;
        left += before <= far && now > far;
    }
    if (far == INFINITY || !is_majority(nearer, paths->runs, level))
        return PAV_NOT_NEARER;
    if (stops_short(paths, value, level))
        return PAV_STOPPING;
    bool thinning =
        2 * (stayed + left) <= stayed + returned && is_majority(returned, returned + left, level);
    return stayed + left <= FEW || thinning ? PAV_CLOSING_IN : PAV_STRAYING;
}

double pav_least_rejected_shift(const pav_paths *paths, double value) {
    double widest = 0;
    for (size_t time = 0; time < PAV_TIMES; time++)
        widest = fmax(widest, median_distance(paths, time, NULL, value, 0).low);
    double least = fmax(4 * ROUNDING * fabs(value), DBL_MIN);
    /* Most runs cannot come nearer by a part of a distance that is far beyond their moves. */
    double shift = fmax(64 * fmin(widest, DBL_MAX / 128), least);
    for (int i = 0; i < MAX_SHIFTS && shift > least; i++) {
        double next = shift / G_SQRT2;
        if (pav_course_towards(paths, value + next) == PAV_CLOSING_IN ||
            pav_course_towards(paths, value - next) == PAV_CLOSING_IN)
            break;
        shift = next;
    }
    return shift;
}

double pav_least_rejected_share(const pav_paths *paths) {
    return pav_binomial_interval(FEW, paths->runs, paths->level / BOUNDS).high;
}

double pav_paths_quantile(const pav_paths *paths, size_t time, double share) {
    g_autofree double *values = g_new(double, paths->runs);
    for (size_t i = 0; i < paths->runs; i++)
        values[i] = isnan(paths->values[time][i]) ? INFINITY : paths->values[time][i];
    pav_sort_doubles(values, paths->runs);
    return values[(size_t)(share * (double)paths->runs)];
}
