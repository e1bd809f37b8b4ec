#include "base/table/number.h"

static const char *skip_digits(const char *at, const char *end) {
    while (at < end && g_ascii_isdigit(*at))
        at++;
    return at;
}

static const char *take_sign(GString *out, const char *at, const char *end) {
    size_t length = end - at >= 3 && memcmp(at, "\u2212", 3) == 0 ? 3 : at < end && *at == '-';
    if (!length)
        return at + (at < end && *at == '+');
    g_string_append_c(out, '-');
    return at + length;
}

static bool take_word(GString *out, const char *at, const char *end) {
    size_t length = (size_t)(end - at);
    if (pav_name_matches(at, length, "nan") || pav_name_matches(at, length, "na"))
        return g_string_assign(out, "nan");
    if (pav_name_matches(at, length, "inf") || pav_name_matches(at, length, "infinity"))
        return g_string_append(out, "inf");
    return false;
}

static bool take_hex_float(GString *out, const char *at, const char *end) {
    if (end - at < 3 || at[0] != '0' || (at[1] != 'x' && at[1] != 'X'))
        return false;
    char *stop = NULL;
    g_ascii_strtod(g_string_append_len(out, at, end - at)->str, &stop);
    return !*stop;
}

/* An exponent, with Fortran's D too, or a denominator, or nothing. */
static bool take_tail(GString *out, const char *at, const char *end, bool whole) {
    if (at == end)
        return true;
    if (*at == '/' && whole) {
        g_string_append_c(out, *at++);
    } else if (strchr("eEdD", *at)) {
        g_string_append_c(out, 'e');
        at = take_sign(out, at + 1, end);
    } else {
        return false;
    }
    g_string_append_len(out, at, end - at);
    return at < end && skip_digits(at, end) == end;
}

/* `groups` says that the mark could part thousands, as in 1,234. */
static pav_number_kind judge_mark(pav_decimal_marks *marks, char mark, bool groups) {
    if (mark == '.') {
        marks->point |= !groups;
        return groups && marks->comma ? PAV_NUMBER_AMBIGUOUS : PAV_NUMBER;
    }
    if (groups && (marks->point || !(marks->comma || marks->semicolons)))
        return PAV_NUMBER_AMBIGUOUS;
    marks->comma = true;
    return PAV_NUMBER;
}

pav_number_kind pav_number_normalise(GString *out, pav_decimal_marks *marks, const pav_cell *cell) {
    const char *end = cell->text + cell->length;
    const char *digits = take_sign(g_string_truncate(out, 0), cell->text, end);
    const char *mark = skip_digits(digits, end);
    bool has_mark = mark < end && (*mark == '.' || *mark == ',');
    const char *tail = skip_digits(mark + has_mark, end);
    ptrdiff_t before = mark - digits, after = tail - mark - has_mark;
    if (before + after == 0)
        return take_word(out, digits, end) ? PAV_NUMBER : PAV_NOT_A_NUMBER;
    if (take_hex_float(out, digits, end))
        return PAV_NUMBER;

    if (!before)
        g_string_append_c(out, '0');
    g_string_append_len(out, digits, (after ? tail : mark) - digits);
    if (after)
        out->str[out->len - (size_t)after - 1] = '.';
    if (!take_tail(out, tail, end, !has_mark) || (has_mark && *mark == ',' && !after))
        return PAV_NOT_A_NUMBER;
    bool groups = before >= 1 && before <= 3 && *digits != '0' && after == 3 && tail == end;
    return has_mark ? judge_mark(marks, *mark, groups) : PAV_NUMBER;
}

bool pav_cell_is_number(const pav_cell *cell) {
    g_autoptr(GString) text = g_string_new(NULL);
    return pav_number_normalise(text, &(pav_decimal_marks){0}, cell) != PAV_NOT_A_NUMBER &&
           strpbrk(text->str, "0123456789");
}
