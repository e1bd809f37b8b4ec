/* How finely a column of numbers was printed, and so how far rounding can have moved each. */
#ifndef PAV_NUMERICS_ACCURACY_PRECISION_H
#define PAV_NUMERICS_ACCURACY_PRECISION_H

#include "base/table/table.h"

enum { PAV_DIGITS_JUDGED = 9 };

typedef enum { PAV_NOT_ROUNDED, PAV_TO_DIGITS, PAV_TO_PLACES } pav_print_rounding;

/* Zeros are a fair start. */
typedef struct {
    int digits;                  /* the most significant digits in an entry, up to 17 */
    int decimals;                /* the most places after the point */
    int width;                   /* the most characters, the sign aside; 0 before the first entry */
    bool ragged;                 /* the entries differ in their places */
    bool has_short;              /* some entry has at most 15 digits */
    pav_print_rounding rounding; /* of an input column, from pav_precision_classify */
} pav_precision;

/* Reads a cell as the nearest double, and lets it count towards its column's precision. An empty
 * cell is NaN, which is how pandas writes one. */
pav_status pav_precision_read(double *value, pav_precision *precision, pav_table *table,
                              size_t column, pav_error *error);

/* Decides whether an input column was rounded in print, as one of 5 to 16 digits is. With more its
 * entries name doubles, unless fixed places have cut the small ones. With fewer they were typed,
 * unless they stop just where the outputs do, as when a whole table is printed with %.4f. */
void pav_precision_classify(pav_precision *input, const pav_precision *outputs, size_t count);

/* How far the input that the user's code had can be from `value`; and the same over all columns. */
double pav_input_radius(double value, const pav_precision *precision);
double pav_largest_input_radius(double value);

/* How far a right output can be from the exact value; and the least of that over all columns. */
double pav_output_tolerance(double value, const pav_precision *precision);
double pav_least_output_tolerance(double value);

#endif
