/* How finely a column of numbers was printed, and so how far rounding can have moved each. */
#ifndef PAV_ACCURACY_PRECISION_H
#define PAV_ACCURACY_PRECISION_H

#include "table/table.h"

enum { PAV_DIGITS_JUDGED = 9 };

/* Zeros are a fair start. */
typedef struct {
    int digits;   /* the most significant digits in an entry, up to 17 */
    int decimals; /* the most places after the point */
    bool started;
    bool ragged;    /* the entries differ in their places */
    bool has_short; /* some entry has at most 15 digits */
} pav_precision;

/* Reads a cell as the nearest double, and lets it count towards its column's precision. An empty
 * cell is NaN, which is how pandas writes one. */
pav_status pav_precision_read(double *value, pav_precision *precision, pav_table *table,
                              size_t column, pav_error *error);

/* Whether inputs printed so are taken to be rounded in print: from 5 to 15 digits. With fewer they
 * were typed, and with more they name a double, unless fixed places have cut the small ones. */
bool pav_precision_is_rounded(const pav_precision *precision);

/* How far the input that the user's code had can be from `value`; and the same over all columns. */
double pav_input_radius(double value, const pav_precision *precision);
double pav_largest_input_radius(double value);

/* How far a right output can be from the exact value; and the least of that over all columns. */
double pav_output_tolerance(double value, const pav_precision *precision);
double pav_least_output_tolerance(double value);

#endif
