/* How finely a column of numbers was printed, and so how far rounding can have moved each.
 * docs/accuracy.md states the rules. */
#ifndef PAV_NUMERICS_ACCURACY_PRECISION_H
#define PAV_NUMERICS_ACCURACY_PRECISION_H

#include "base/table/table.h"
#include "numerics/accuracy/floats.h"

enum { PAV_FEWEST_CHECKING_DIGITS = 2 };

/* What a column's entries show. Zeros are a fair start. */
typedef struct {
    int digits;         /* the most significant digits in an entry, up to 17 */
    int places;         /* the most places after the point */
    int longest_places; /* those of an entry with the most digits */
    int short_places;   /* the most in an entry that has far fewer digits than a double */
    int width;          /* the most characters, the sign aside; 0 before the first entry */
    bool ragged;        /* the entries differ in their places */
    bool scaled;        /* an entry ends before the units, as 1.5e+08 does */
} pav_precision;

/* Reads a cell as the nearest double, and lets it count towards its column's precision. An empty
 * cell is NaN, which is how pandas writes one. */
pav_status pav_precision_read(double *value, pav_precision *precision, pav_table *table,
                              size_t column, pav_error *error);

/* How a column was rounded in print. Zeros stand for not at all. */
typedef struct {
    int digits;
    bool to_sheet; /* or to the width of a spreadsheet's cell */
    bool to_places;
    int places;
    bool padded;    /* all entries have those places, so that there is no doubt of it */
    bool whole;     /* the numbers are whole */
    bool by_chance; /* nothing bears its places out: dropped zeros may make it look rounded to them
                     */
} pav_printing;

pav_printing pav_output_printing(const pav_precision *output, const pav_floats *floats);
pav_printing pav_input_printing(const pav_precision *input, bool whole,
                                const pav_precision *outputs, size_t output_count,
                                const pav_floats *floats);

/* A pass must be shown with the margins that are sure, and a failure with all that are possible. */
typedef enum { PAV_SURE, PAV_POSSIBLE } pav_margin;

/* How far printing can have moved a finite number, by pav_margin. */
void pav_printing_errors(double errors[2], double value, const pav_printing *printing);

/* Whether a number keeps two digits through an error of that size. */
static inline bool pav_keeps_two_digits(double value, double error) {
    return fabs(value) > 19 * error;
}

/* The most that it can be for an input. */
double pav_greatest_input_error(double value);

/* Half a unit in that significant digit. */
double pav_half_unit(double value, int digit);

#endif
