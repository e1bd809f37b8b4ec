/* The times of edges, which only put them in order. */
#ifndef PAV_NETWORKS_GRAPH_TIMES_H
#define PAV_NETWORKS_GRAPH_TIMES_H

#include "base/table/table.h"

/* Start from {0}. Nanoseconds since 1970 have more digits than a double, so where the first time is
 * that large, all are counted from it. */
typedef struct {
    bool numbers, dates; /* have been read */
    uint64_t origin;
} pav_clock;

static inline double pav_time_of(pav_clock *clock, uint64_t integer) {
    if (!clock->numbers && integer >> 53)
        clock->origin = integer;
    clock->numbers = true;
    return integer >= clock->origin ? (double)(integer - clock->origin)
                                    : -(double)(clock->origin - integer);
}

/* Reads a number, or an ISO 8601 date with or without a time, as seconds since 1970. */
pav_status pav_time_read(double *time, pav_clock *clock, pav_table *table, size_t column,
                         pav_error *error);

/* Sorts rows by their times, and keeps tied ones in order. Linear time; 28 bytes a row. */
pav_status pav_times_sort(uint32_t *rows, size_t count, const double *times, pav_error *error);

/* How many of `count` rows, from rows[first] on, have the time of the one before. Without `rows`
 * they are in their places, and without `times` none are tied. */
size_t pav_times_ties(const double *times, const uint32_t *rows, size_t first, size_t count);

#endif
