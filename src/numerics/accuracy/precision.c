#include "numerics/accuracy/precision.h"

#include "base/rational.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    FEWEST_ROUNDED_DIGITS = 5,
    FEWEST_SHARED_DIGITS = 3, /* where the outputs have as many */
    MOST_ROUNDED_DIGITS = DBL_DIG,
    FEWEST_ROUNDED_DECIMALS = 2, /* "0.0" is how a program prints an exact zero */
    MOST_DECIMALS = 400,
    SHEET_WIDTH = 11, /* a spreadsheet's General format: 0.001234568, 1.23457E-05, 1234.567891 */
    SHEET_FEWEST_DIGITS = 6
};

/* The precision of one number without its sign. The zeros that end a whole number only give its
 * size. A fraction or a hex float is exact. */
static pav_precision precision_of(const char *text) {
    const char *point = NULL, *first = NULL, *end = text;
    for (; g_ascii_isdigit(*end) || *end == '.'; end++) {
        point = *end == '.' ? end : point;
        first = !first && *end > '0' ? end : first;
    }
    if (*end && *end != 'e')
        return (pav_precision){
            .digits = DBL_DECIMAL_DIG, .decimals = MOST_DECIMALS, .ragged = true};
    long decimals = point ? end - point - 1 : 0;
    decimals -= *end ? CLAMP(strtol(end + 1, NULL, 10), -MOST_DECIMALS, MOST_DECIMALS) : 0;
    while (first && !point && end[-1] == '0')
        end--;
    long digits = first ? end - first - (point && point > first) : 0;
    return (pav_precision){.digits = (int)MIN(digits, DBL_DECIMAL_DIG),
                           .decimals = (int)MIN(decimals, MOST_DECIMALS)};
}

/* Whether the column was not rounded at all, whatever else it holds. */
static bool is_full(const pav_precision *column) {
    return column->digits == DBL_DECIMAL_DIG && column->decimals > DBL_DIG && column->ragged;
}

static void include(pav_precision *column, const char *text, const char *end) {
    text += *text == '-';
    pav_precision own = precision_of(text);
    column->ragged |= own.ragged || (column->width && own.decimals != column->decimals);
    column->has_short |= own.digits <= MOST_ROUNDED_DIGITS;
    column->digits = MAX(column->digits, own.digits);
    column->decimals = MAX(column->decimals, own.decimals);
    column->width = MAX(column->width, (int)(end - text));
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
        pav_scoped(mpq) fraction;
        mpq_init(fraction);
        pav_error cause;
        if (pav_rational_parse(fraction, text, &cause) != PAV_OK)
            return pav_table_fail(error, table, column, "%s", cause.message);
        *value = pav_rational_nearest_double(fraction);
        end += strlen(end);
    }
    if (isfinite(*value) && !is_full(precision))
        include(precision, text, end);
    return PAV_OK;
}

static bool has_fixed_places(const pav_precision *precision) {
    return !precision->ragged && precision->has_short;
}

void pav_precision_classify(pav_precision *input, const pav_precision *outputs, size_t count) {
    int digits = 0, decimals = 0;
    bool shortened = false;
    for (size_t o = 0; o < count; o++) {
        digits = MAX(digits, outputs[o].digits);
        decimals = MAX(decimals, outputs[o].decimals);
        shortened |= outputs[o].digits <= MOST_ROUNDED_DIGITS;
    }
    bool same_places =
        shortened && input->decimals == decimals && decimals >= FEWEST_ROUNDED_DECIMALS;
    bool same_digits = input->digits == digits && digits >= FEWEST_SHARED_DIGITS;
    if (input->digits > MOST_ROUNDED_DIGITS)
        same_places = (same_places && !is_full(input)) || has_fixed_places(input);
    input->rounding =
        input->digits < DBL_DECIMAL_DIG && (input->digits >= FEWEST_ROUNDED_DIGITS || same_digits)
            ? PAV_TO_DIGITS
        : same_places ? PAV_TO_PLACES
                      : PAV_NOT_ROUNDED;
}

static double half_ulp(double value) {
    return value == 0 ? 0 : MAX(ldexp(DBL_EPSILON / 2, ilogb(value)), DBL_TRUE_MIN);
}

/* Spares pow() the powers that are exact, and their inverses. */
static double power_of_ten(int exponent) {
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return abs(exponent) >= (int)G_N_ELEMENTS(exact) ? pow(10, exponent)
           : exponent < 0                            ? 1 / exact[-exponent]
                                                     : exact[exponent];
}

/* The digits before the point, or minus the zeros after it. A power of ten has its own, even where
 * its double falls short of it. */
static int magnitude(double value) {
    if (value == 0 || !isfinite(value))
        return 0;
    int least = (int)floor(ilogb(value) * G_LOG_2_BASE_10) + 1;
    return least + (fabs(value) * (1 + DBL_EPSILON) >= power_of_ten(least));
}

/* Half a unit in that significant digit. */
static double half_unit(double value, int digit) {
    return value == 0 ? 0 : power_of_ten(magnitude(value) - digit) / 2;
}

static double half_place(const pav_precision *precision) {
    return power_of_ten(-precision->decimals) / 2;
}

static int digits_in_sheet(double value) {
    int size = magnitude(value);
    return size > SHEET_WIDTH ? SHEET_FEWEST_DIGITS
           : size > 0         ? MAX(size, SHEET_WIDTH - 1)
                              : MAX(SHEET_WIDTH - 2 + size, SHEET_FEWEST_DIGITS);
}

/* A column may be rounded to so many digits, to so many places, or to a spreadsheet's width.
 * Whichever it was, the largest of the errors covers it. */
static double printing_error(double value, const pav_precision *precision) {
    bool by_places = precision->decimals >= FEWEST_ROUNDED_DECIMALS && !is_full(precision);
    int digits = precision->digits;
    if (precision->width == SHEET_WIDTH && precision->ragged && digits < DBL_DECIMAL_DIG)
        digits = MIN(digits, digits_in_sheet(value));
    return MAX(half_unit(value, digits), by_places ? half_place(precision) : 0);
}

double pav_input_radius(double value, const pav_precision *precision) {
    return half_ulp(value) + (precision->rounding == PAV_TO_DIGITS
                                  ? printing_error(value, precision)
                              : precision->rounding == PAV_TO_PLACES ? half_place(precision)
                                                                     : 0);
}

double pav_largest_input_radius(double value) {
    return pav_input_radius(value, &(pav_precision){.rounding = PAV_TO_DIGITS,
                                                    .digits = FEWEST_SHARED_DIGITS,
                                                    .decimals = FEWEST_ROUNDED_DECIMALS});
}

double pav_output_tolerance(double value, const pav_precision *precision) {
    return half_unit(value, PAV_DIGITS_JUDGED) + printing_error(value, precision) + DBL_MIN;
}

double pav_least_output_tolerance(double value) {
    return fabs(value) * 5e-10;
}
