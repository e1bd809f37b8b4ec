#include "networks/graph/times.h"

#include "networks/graph/graph.h"

#include <math.h>

/* NaN unless it is a date. GLib wants a time of day, with its seconds. */
static double seconds_of(const char *written) {
    enum { MONTH = 7, DAY = 10, MINUTE = 16 }; /* where each ends in 2004-04-15T14:56:00 */
    g_autoptr(GString) text = g_string_new(written);
    g_strdelimit(text->str, "/", '-');
    if (text->len == MONTH)
        g_string_append(text, "-01");
    if (text->len == DAY)
        g_string_append(text, "T00:00");
    if (text->len >= MINUTE && text->str[MINUTE] != ':' && text->str[MINUTE - 3] == ':')
        g_string_insert(text, MINUTE, ":00");
    g_string_replace(text, " UTC", "Z", 1);
    g_autoptr(GTimeZone) zone = g_time_zone_new_utc();
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(text->str, zone);
    return moment ? (double)g_date_time_to_unix(moment) + g_date_time_get_microsecond(moment) / 1e6
                  : NAN;
}

pav_status pav_time_read(double *time, pav_clock *clock, pav_table *table, size_t column,
                         pav_error *error) {
    const pav_cell *cell = &pav_table_cells(table)[column];
    uint64_t integer = 0;
    if (pav_cell_integer(&integer, cell)) {
        *time = pav_time_of(clock, integer);
    } else if (pav_cell_is_number(cell)) {
        const char *number = NULL;
        char *end = NULL;
        PAV_TRY(pav_table_number(&number, table, column, error));
        double value = g_ascii_strtod(number, &end);
        *time = *end ? NAN : value - (double)clock->origin;
        clock->numbers = true;
    } else {
        *time = seconds_of(pav_table_cell(table, column));
        clock->dates = true;
    }
    if (!isfinite(*time))
        return pav_table_fail(
            error, table, column,
            "a time is a number, or is written like 2004-04-15 or 2004-04-15T14:56:00; for rows "
            "that are in order already, fit takes --no-time");
    if (clock->numbers && clock->dates)
        return pav_table_fail(error, table, column,
                              "these times mix numbers and dates; write a year as 2004-01");
    return PAV_OK;
}

/* A radix sort, by digits of keys that are in the order of the times. */
enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

typedef struct __attribute__((packed)) {
    uint64_t key;
    uint32_t row;
} entry;

static uint64_t key_of(double time) {
    uint64_t bits = 0, sign = UINT64_C(1) << 63;
    time += 0; /* -0 is 0 */
    memcpy(&bits, &time, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}

static void sort_by_digit(entry *sorted, const entry *entries, size_t count, int shift) {
    uint32_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(entries[i].key >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        sorted[starts[(entries[i].key >> shift) % DIGITS]++] = entries[i];
}

pav_status pav_times_sort(uint32_t *rows, size_t count, const double *times, pav_error *error) {
    g_autofree entry *both = pav_graph_zeros(2 * count, sizeof *both);
    PAV_TRY(pav_graph_memory(both, error));
    entry *entries = both;
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++) {
        entries[i] = (entry){key_of(times[rows[i]]), rows[i]};
        varying |= entries[i].key ^ entries[0].key;
    }
    while (varying) {
        int shift = __builtin_ctzll(varying);
        entry *sorted = entries == both ? both + count : both;
        sort_by_digit(sorted, entries, count, shift);
        entries = sorted;
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
    }
    for (size_t i = 0; i < count; i++)
        rows[i] = entries[i].row;
    return PAV_OK;
}

size_t pav_times_ties(const double *times, const uint32_t *rows, size_t first, size_t count) {
    size_t ties = 0;
    for (size_t i = first + 1; times && i < first + count; i++)
        ties += rows ? times[rows[i]] == times[rows[i - 1]] : times[i] == times[i - 1];
    return ties;
}
