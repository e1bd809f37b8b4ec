#include "numerics/accuracy/precision.h"

#include "base/rational.h"

#include <stdlib.h>

enum {
    FEWEST_ROUNDED_DIGITS = 5,
    FEWEST_SHARED_DIGITS = 3,  /* where the outputs have as many */
    FEWEST_ROUNDED_PLACES = 2, /* "0.0" is how a program prints an exact zero */
    DROPPED_ZEROS = 2,         /* that the longest entry may have lost by chance */
    MOST_SHORT_DIGITS = 11,
    MOST_PLACES = 400,
    MOST_EXACT_DIGITS = 19, /* fewer fit in 63 bits */
    MOST_EXACT_POWER = 22,
    SHEET_WIDTH = 11, /* a spreadsheet's General format: 0.001234568, 1.23457E-05, 1234.567891 */
    SHEET_FEWEST_DIGITS = 6
};

/* Spares pow() the powers that are exact, and their inverses. */
static double power_of_ten(int exponent) {
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return abs(exponent) >= (int)G_N_ELEMENTS(exact) ? pow(10, exponent)
           : exponent < 0                            ? 1 / exact[-exponent]
                                                     : exact[exponent];
}

/* A number without its sign. */
typedef struct {
    pav_precision precision;
    uint64_t significand; /* with `precision.places`, its value; UINT64_MAX if it is not known */
    const char *end;      /* of its digits and their exponent */
} decimal;

/* The zeros that end a whole number, or its ".0", only give its size. A fraction, a hex float and a
 * zero with an exponent are exact. */
static decimal scan(const char *text) {
    const char *point = NULL, *first = text, *end = text;
    uint64_t significand = 0;
    for (; (*end >= '0' && *end <= '9') || *end == '.'; end++)
        if (*end == '.')
            point = end;
        else
            significand = 10 * significand + (uint64_t)(*end - '0');
    while (*first == '0' || *first == '.')
        first++;
    if (*end && (*end != 'e' || first == end))
        return (decimal){
            {.digits = *end == 'e' ? 0 : DBL_DECIMAL_DIG, .places = MOST_PLACES, .ragged = true},
            UINT64_MAX,
            end};
    long places = point ? end - point - 1 : 0;
    significand = end - first < MOST_EXACT_DIGITS ? significand : UINT64_MAX;
    bool whole = !point || (places == 1 && !*end && point[1] == '0');
    char *stop = (char *)end;
    places -= *end ? CLAMP(strtol(end + 1, &stop, 10), -MOST_PLACES, MOST_PLACES) : 0;
    while (first < end && whole && end[-1] <= '0')
        end--;
    long digits = end - first - (point && point > first && point < end);
    return (decimal){
        {.digits = (int)MIN(digits, DBL_DECIMAL_DIG), .places = (int)MIN(places, MOST_PLACES)},
        significand,
        stop};
}

/* The nearest double to a significand over a power of ten that is a double, or NaN in a close call.
 * strtod would take a third of the time of a whole check. */
static double quick_value(const decimal *number) {
    int places = number->precision.places;
    if (number->significand == UINT64_MAX || places < 0 || places > MOST_EXACT_POWER)
        return NAN;
    double scale = power_of_ten(places), high = (double)(int64_t)number->significand;
    double low = (double)((int64_t)number->significand - (int64_t)high), quotient = high / scale;
    if (low == 0)
        return quotient;
    double rest = (fma(-quotient, scale, high) + low) / scale;
    double above = quotient + rest * (1 + 0x1p-40), below = quotient + rest * (1 - 0x1p-40);
    return above == below ? above : NAN;
}

static void include(pav_precision *column, pav_precision own, long width) {
    column->ragged |= own.ragged || (column->width && own.places != column->places);
    column->scaled |= own.places < 0;
    if (own.digits > column->digits)
        column->longest_places = own.places;
    else if (own.digits == column->digits)
        column->longest_places = MAX(column->longest_places, own.places);
    if (own.digits <= MOST_SHORT_DIGITS)
        column->short_places = MAX(column->short_places, own.places);
    column->digits = MAX(column->digits, own.digits);
    column->places = column->width ? MAX(column->places, own.places) : own.places;
    column->width = MAX(column->width, (int)MIN(width, INT_MAX));
}

pav_status pav_precision_read(double *value, pav_precision *precision, pav_table *table,
                              size_t column, pav_error *error) {
    const char *text = NULL;
    pav_status status = pav_table_number(&text, table, column, error);
    if (status != PAV_OK) {
        *value = NAN;
        return *pav_table_cell(table, column) ? status : PAV_OK;
    }
    const char *digits = text + (*text == '-');
    const decimal number = scan(digits);
    *value = digits == text ? quick_value(&number) : -quick_value(&number);
    if (*number.end == '/') {
        pav_scoped(mpq) fraction;
        mpq_init(fraction);
        pav_error cause;
        if (pav_rational_parse(fraction, text, &cause) != PAV_OK)
            return pav_table_fail(error, table, column, "%s", cause.message);
        *value = pav_rational_nearest_double(fraction);
    } else if (isnan(*value)) {
        *value = g_ascii_strtod(text, NULL);
    }
    if (isfinite(*value))
        include(precision, number.precision, number.end - digits);
    return PAV_OK;
}

pav_printing pav_output_printing(const pav_precision *output, const pav_floats *floats) {
    if (!output->ragged && output->places >= FEWEST_ROUNDED_PLACES)
        return (pav_printing){
            .digits = output->digits, .to_places = true, .places = output->places, .padded = true};
    bool full = output->ragged && output->digits >= floats->digits_of_full;
    bool cut = full ? output->places <= DBL_DIG && output->short_places >= FEWEST_ROUNDED_PLACES &&
                          output->short_places + DROPPED_ZEROS >= output->places
                    : output->digits > 0;
    return (pav_printing){
        .digits = output->digits,
        .to_sheet = output->ragged && output->width == SHEET_WIDTH && output->digits <= SHEET_WIDTH,
        .to_places = cut && output->longest_places + DROPPED_ZEROS >= output->places,
        .places = output->places};
}

/* Short inputs were typed, unless they stop just where the outputs do. */
pav_printing pav_input_printing(const pav_precision *input, bool whole,
                                const pav_precision *outputs, size_t output_count,
                                const pav_floats *floats) {
    pav_printing printing = pav_output_printing(input, floats);
    int digits = 0;
    bool same_places = false;
    for (size_t o = 0; o < output_count; o++) {
        digits = MAX(digits, outputs[o].digits);
        same_places |= outputs[o].places == input->places && printing.to_places &&
                       pav_output_printing(&outputs[o], floats).to_places;
    }
    bool rounded = input->digits >= FEWEST_ROUNDED_DIGITS ||
                   (input->digits == digits && digits >= FEWEST_SHARED_DIGITS);
    printing.to_places &= input->places >= FEWEST_ROUNDED_PLACES && !whole;
    printing.whole = whole;
    printing.by_chance = !same_places;
    if (rounded && input->digits < floats->digits_unique && (!whole || input->scaled))
        return printing;
    /* Otherwise only its places can have cut it. */
    printing.digits = DBL_DECIMAL_DIG;
    printing.to_sheet = false;
    bool cut = printing.to_places && (same_places || rounded);
    return cut ? printing : (pav_printing){.whole = whole};
}

/* The digits before the point, or minus the zeros after it. A power of ten has its own, even where
 * its double falls short of it. */
static int magnitude(double value) {
    if (value == 0 || !isfinite(value))
        return 0;
    int binade = fabs(value) < DBL_MIN
                     ? ilogb(value)
                     : (int)(pav_bits_of(fabs(value)) >> (DBL_MANT_DIG - 1)) - (DBL_MAX_EXP - 1);
    int least = (int)(binade * G_LOG_2_BASE_10 + MOST_PLACES) - MOST_PLACES + 1;
    return least + (fabs(value) * (1 + DBL_EPSILON) >= power_of_ten(least));
}

double pav_half_unit(double value, int digit) {
    return value == 0 ? 0 : power_of_ten(magnitude(value) - digit) / 2;
}

static int digits_in_sheet(double value) {
    int size = magnitude(value);
    return size > SHEET_WIDTH ? SHEET_FEWEST_DIGITS
           : size > 0         ? MAX(size, SHEET_WIDTH - 1)
                              : MAX(SHEET_WIDTH - 2 + size, SHEET_FEWEST_DIGITS);
}

/* Rounding that leaves fewer than two digits is no check, unless the column makes it certain. */
void pav_printing_errors(double errors[2], double value, const pav_printing *printing) {
    double by_places = printing->to_places ? power_of_ten(-printing->places) / 2 : 0;
    int digits =
        printing->to_sheet ? MIN(printing->digits, digits_in_sheet(value)) : printing->digits;
    double by_digits = printing->padded || !digits ? 0 : pav_half_unit(value, digits);
    by_digits = printing->whole && by_digits < 1 ? 0 : by_digits;
    errors[PAV_POSSIBLE] = MAX(by_digits, by_places);
    errors[PAV_SURE] =
        printing->digits < PAV_FEWEST_CHECKING_DIGITS ? 0
        : printing->padded || (!printing->by_chance && pav_keeps_two_digits(value, by_places))
            ? errors[PAV_POSSIBLE]
            : by_digits;
}

double pav_greatest_input_error(double value) {
    return MAX(pav_half_unit(value, FEWEST_SHARED_DIGITS),
               power_of_ten(-FEWEST_ROUNDED_PLACES) / 2);
}
