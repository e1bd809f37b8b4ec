/* Random values for one input, of the kinds at which floating-point code goes wrong. */
#ifndef PAV_NUMERICS_ACCURACY_HUNT_NUMBERS_H
#define PAV_NUMERICS_ACCURACY_HUNT_NUMBERS_H

#include "numerics/accuracy/floats.h"

/* The values of a type from `low` to `high`, both included; or the whole numbers among them. */
typedef struct {
    const pav_floats *floats;
    double low, high;
    bool whole;
} pav_number_range;

/* The value in the range that is nearest to x. */
double pav_number_fit(const pav_number_range *range, double x);

/* Of moderate size, or uniform where the range is short. */
double pav_number_ordinary(const pav_number_range *range, pav_random *random);

/* Any bit pattern or size; next to an end, or to a limit of the type; or next to one of `marks`,
 * to its negative or to its inverse. */
double pav_number_hard(const pav_number_range *range, const double *marks, size_t mark_count,
                       pav_random *random);

/* The k-th of a few values that every hunt should try, or NaN if the range lacks it. */
double pav_number_special(const pav_number_range *range, size_t k);

/* x moved by between 2^least and 2^most steps of its type, and by at least 1 if it is whole. */
double pav_number_moved(const pav_number_range *range, double x, int least, int most,
                        pav_random *random);

/* The value that has as many of the type between it and a as between it and b. */
double pav_number_between(const pav_number_range *range, double a, double b);

#endif
