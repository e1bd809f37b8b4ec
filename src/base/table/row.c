#include "base/table/row.h"

static inline bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

static inline bool parts_cells(char c, char separator) {
    return c == separator || (separator == ' ' && c == '\t');
}

/* The next separator or line break, eight bytes at a time. The lowest flag marks the first byte
 * that is the separator or at most '\r'; flags above it may be borrows. */
static inline const char *find_stop(const char *at, char separator) {
    for (;; at++) {
        uint64_t word = pav_load_word(at), other = word ^ PAV_EACH_BYTE(separator);
        uint64_t low = (word - PAV_EACH_BYTE('\r' + 1)) & ~word;
        uint64_t flags = (low | ((other - PAV_EACH_BYTE(1)) & ~other)) & PAV_EACH_BYTE(0x80);
        at += flags ? __builtin_ctzll(flags) / 8 : 7;
        if (flags && (parts_cells(*at, separator) || is_line_break(*at)))
            return at;
    }
}

static inline const char *skip_blanks(const char *at, char separator) {
    while (*at == ' ' || (*at == '\t' && separator != '\t'))
        at++;
    return at;
}

static inline void add_cell(pav_row *row, const char *text, const char *end, bool quoted) {
    while (end > text && pav_is_blank(end[-1]))
        end--;
    if (G_UNLIKELY(row->count == row->capacity)) {
        row->capacity = 2 * row->capacity + 8;
        row->cells = g_renew(pav_cell, row->cells, row->capacity);
    }
    row->cells[row->count++] = (pav_cell){text, (uint32_t)(end - text), quoted};
    if (end > text)
        row->width = row->count;
}

/* Returns the separator or line break after the cell. */
static const char *add_quoted_cell(pav_row *row, const char *quote, const char *end,
                                   char separator) {
    const char *at = quote + 1;
    for (; at < end && (*at != '"' || at[1] == '"'); at += 1 + (*at == '"'))
        row->lines += *at == '\n' || (*at == '\r' && at[1] != '\n');
    add_cell(row, skip_blanks(quote + 1, ' '), at, true);
    const char *stop = at < end ? find_stop(at, separator) : end;
    if (!row->fault && (at >= end || skip_blanks(at + 1, separator) < stop))
        row->fault = quote;
    return stop;
}

void pav_row_split(pav_row *row, const char *start, const char *end, char separator) {
    row->count = row->width = 0;
    row->start = start;
    row->fault = NULL;
    row->lines = 1;
    const char *at = start;
    for (;; at++) {
        const char *text = at = skip_blanks(at, separator);
        if (G_UNLIKELY(*at == '"')) {
            at = add_quoted_cell(row, at, end, separator);
        } else if (separator == ' ' && row->count && (is_line_break(*at) || *at == '{')) {
            /* Blanks at the end part nothing, and networkx ends a row with a dictionary. */
            at = pav_line_end(at);
            if (at > text)
                add_cell(row, text, at, false);
        } else {
            at = find_stop(at, separator);
            add_cell(row, text, at, false);
        }
        if (is_line_break(*at))
            break;
    }
    row->next = pav_next_line(at);
}

size_t pav_rows_of_integers(uint64_t *values, size_t most, size_t columns, const char **start,
                            const char *end, char separator) {
    const char *at = *start;
    for (size_t rows = 0; rows < most; rows++, *start = at) {
        for (size_t i = 0; i < columns; i++, at++) {
            uint64_t value = 0;
            size_t length = pav_read_integer(&value, at);
            *values++ = value;
            at += length;
            if (!length || !(i + 1 < columns ? parts_cells(*at, separator) : is_line_break(*at)))
                return rows;
        }
        at = pav_next_line(at - 1);
        if (at >= end)
            return rows;
    }
    return most;
}

const char *pav_cell_copy(GString *copy, const pav_cell *cell) {
    g_string_append_len(g_string_truncate(copy, 0), cell->text, cell->length);
    if (!cell->quoted)
        return copy->str;
    size_t length = 0;
    for (size_t i = 0; i < cell->length; i += cell->text[i] == '"' ? 2 : 1)
        copy->str[length++] = cell->text[i];
    return g_string_truncate(copy, length)->str;
}

static int fold(char c) {
    return c == ' ' || c == '.' || c == '-' ? '_' : g_ascii_tolower(c);
}

bool pav_name_matches(const char *text, size_t length, const char *name) {
    size_t same = 0;
    while (same < length && fold(text[same]) == fold(name[same]))
        same++;
    return same == length && !name[same];
}
