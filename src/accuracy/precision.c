#include "accuracy/precision.h"

#include "base/rational.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    FEWEST_ROUNDED_DIGITS = 5,
    MOST_ROUNDED_DIGITS = DBL_DIG,
    FEWEST_ROUNDED_DECIMALS = 2, /* "0.0" is how a program prints an exact zero */
    MOST_DECIMALS = 400
};

/* The precision of one decimal. The zeros that end a whole number only give its size. */
static pav_precision precision_of(const char *text) {
    const char *first = text + strspn(text, "-0."), *end = first + strcspn(first, "e");
    const char *point = strchr(text, '.');
    long decimals = point ? end - point - 1 : 0;
    decimals -= *end ? CLAMP(strtol(end + 1, NULL, 10), -MOST_DECIMALS, MOST_DECIMALS) : 0;
    while (!point && end > first && end[-1] == '0')
        end--;
    long digits = end - first - (point && point > first);
    return (pav_precision){.digits = (int)MIN(digits, DBL_DECIMAL_DIG),
                           .decimals = (int)MIN(decimals, MOST_DECIMALS)};
}

static void include(pav_precision *column, const char *text) {
    bool exact = strpbrk(text, "/xX");
    pav_precision own = exact ? (pav_precision){.digits = DBL_DECIMAL_DIG} : precision_of(text);
    column->ragged |= exact || (column->started && own.decimals != column->decimals);
    column->has_short |= own.digits <= MOST_ROUNDED_DIGITS;
    column->digits = MAX(column->digits, own.digits);
    column->decimals = MAX(column->decimals, own.decimals);
    column->started = true;
}

pav_status pav_precision_read(double *value, pav_precision *precision, pav_table *table,
                              size_t column, pav_error *error) {
    const char *text = NULL;
    pav_status status = pav_table_number(&text, table, column, error);
    if (status != PAV_OK) {
        *value = NAN;
        return *pav_table_cell(table, column) ? status : PAV_OK;
    }
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    if (*end == '/') {
        pav_auto_mpq fraction;
        mpq_init(fraction);
        pav_error cause;
        if (pav_rational_parse(fraction, text, &cause) != PAV_OK)
            return pav_table_fail(error, table, column, "%s", cause.message);
        *value = pav_rational_nearest_double(fraction);
    }
    if (isfinite(*value) && !(precision->digits == DBL_DECIMAL_DIG && precision->ragged))
        include(precision, text);
    return PAV_OK;
}

static bool has_fixed_places(const pav_precision *precision) {
    return !precision->ragged && precision->has_short;
}

bool pav_precision_is_rounded(const pav_precision *precision) {
    return precision->digits >= FEWEST_ROUNDED_DIGITS &&
           (precision->digits <= MOST_ROUNDED_DIGITS || has_fixed_places(precision));
}

static double half_ulp(double value) {
    return value == 0 ? 0 : MAX(ldexp(DBL_EPSILON / 2, ilogb(value)), DBL_TRUE_MIN);
}

/* Half a unit in that significant digit. */
static double half_unit(double value, int digit) {
    return value == 0 ? 0 : pow(10, floor(log10(fabs(value)) + DBL_EPSILON) + 1 - digit) / 2;
}

/* A column may be rounded to so many digits, or to so many places. Whichever it was, the other
 * reading gives a smaller error, so the larger is right. */
static double printing_error(double value, const pav_precision *precision) {
    bool by_places = precision->decimals >= FEWEST_ROUNDED_DECIMALS &&
                     (precision->digits < DBL_DECIMAL_DIG || has_fixed_places(precision));
    return MAX(half_unit(value, precision->digits),
               by_places ? pow(10, -precision->decimals) / 2 : 0);
}

double pav_input_radius(double value, const pav_precision *precision) {
    return half_ulp(value) +
           (pav_precision_is_rounded(precision) ? printing_error(value, precision) : 0);
}

double pav_largest_input_radius(double value) {
    return pav_input_radius(value, &(pav_precision){.digits = FEWEST_ROUNDED_DIGITS,
                                                    .decimals = FEWEST_ROUNDED_DECIMALS});
}

double pav_output_tolerance(double value, const pav_precision *precision) {
    return half_unit(value, PAV_DIGITS_JUDGED) + printing_error(value, precision) + DBL_MIN;
}

double pav_least_output_tolerance(double value) {
    return fabs(value) * 5e-10;
}
