/* Smirnov's test. With n values in each sample and no ties, the first leads the second by k with
 * chance C(2n, n - k)/C(2n, n), by reflection. Ties only hide leads. */
#include "base/stats/stats.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void pav_sort_doubles(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
}

static size_t greatest_lead(const double *first, const double *second, size_t count) {
    size_t i = 0, j = 0, greatest = 0;
    while (i < count && j < count) {
        double value = fmin(first[i], second[j]);
        while (i < count && first[i] <= value)
            i++;
        while (j < count && second[j] <= value)
            j++;
        greatest = MAX(greatest, MAX(i, j) - MIN(i, j));
    }
    return greatest;
}

/* The chance of a lead of k + 1, over that of a lead of k. */
static double next_lead(size_t count, size_t k) {
    return (double)(count - k) / (double)(count + k + 1);
}

pav_test pav_two_sample_test(double *first, double *second, size_t count, double level) {
    if (count == 0)
        return (pav_test){.p_value = 1, .detectable = INFINITY};
    pav_sort_doubles(first, count);
    pav_sort_doubles(second, count);
    size_t lead = greatest_lead(first, second, count), critical = 0;
    double bound = 2, tail = 2;
    for (size_t k = 0; k < lead; k++)
        bound *= next_lead(count, k);
    while (tail > level)
        tail *= next_lead(count, critical++);
    return (pav_test){.samples = 2 * count,
                      .p_value = fmin(1, bound),
                      .observed = (double)lead / (double)count,
                      .detectable = 2 * (double)critical / (double)count};
}
