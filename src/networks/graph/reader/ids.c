#include "networks/graph/reader/ids.h"

#include "networks/graph/graph.h"

/* Until pav_ids_finish, an integer below this is its own token, and names count up from it. */
#define NAMED (UINT32_C(1) << 31)

enum { LARGEST_GROWTH = 1 << 26, DENSE_SLACK = 1 << 16, LEAST_ROUNDED_EXPONENT = 5 };

bool pav_whole_number(uint64_t *value, const char *text) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    *value = number >= 0 && number <= (double)PAV_GRAPH_MAX_TOTAL ? (uint64_t)number : 0;
    return !*end && (double)*value == number;
}

bool pav_cell_is_missing(const pav_cell *cell) {
    static const char *const marks[] = {"",     "NA",   "N/A",   "n/a",     "NaN",
                                        "nan",  "NULL", "null",  "None",    "<NA>",
                                        "#N/A", "\\N",  "#REF!", "#VALUE!", "#DIV/0!"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (pav_cell_is(cell, marks[i]))
            return true;
    return false;
}

/* As in pav_names_ask. */
static pav_status add_name(pav_ids *ids, size_t place, const void *text, size_t length,
                           pav_error *error) {
    ids->tokens[place] = NAMED;
    return pav_graph_memory(pav_names_ask(&ids->names, ids->tokens, place, text, length), error);
}

static inline pav_status add_integer(pav_ids *ids, uint64_t value, pav_error *error) {
    if (G_UNLIKELY(value >= NAMED))
        return add_name(ids, ids->count++, &(uint64_t){value}, 0, error);
    ids->highest = MAX(ids->highest, (uint32_t)value);
    ids->tokens[ids->count++] = (uint32_t)value;
    return PAV_OK;
}

/* pandas writes 7.0, R 1e+05, and numpy 7.000000000000000000e+00. 1e5 and 1.5 are names. */
static bool is_respelled(uint64_t *value, const char *text, size_t digits) {
    const char *rest = text + digits;
    if (!*rest || (rest[0] == '.' && rest[1] == '0' && !rest[1 + strspn(rest + 1, "0")]))
        return pav_read_integer(value, text) && (!*rest || *value <= PAV_GRAPH_MAX_TOTAL);
    return digits == 1 && strchr(rest, '+') && pav_whole_number(value, text);
}

/* Whether a number with one digit before its point has lost some: a double does above 2^53, %g
 * gives 1.23457e+06, and a spreadsheet 1.23457E+11. R's 1.2e+07 is exact, and is written only where
 * it is shorter than the integer. */
static bool is_rounded(const char *text) {
    size_t decimals = text[1] == '.' ? strspn(text + 2, "0123456789") : 0;
    const char *mark = text + 1 + (text[1] == '.') + decimals;
    guint64 exponent = 0;
    if ((*mark != 'e' && *mark != 'E') || mark[1] != '+' ||
        !g_ascii_string_to_unsigned(mark + 2, 10, LEAST_ROUNDED_EXPONENT, G_MAXINT, &exponent,
                                    NULL))
        return false;
    return g_ascii_strtod(text, NULL) > (double)PAV_GRAPH_MAX_TOTAL ||
           (decimals < exponent && (strlen(text) > exponent || (*mark == 'E' && exponent >= 11)));
}

/* The bytes sought start the no-break space, combining accents, Hangul jamo and kana's voicing
 * marks. */
bool pav_name_normalise(GString *name) {
    if (!strpbrk(name->str, "\xC2\xCC\xCD\xE1\xE3") || !g_utf8_validate(name->str, -1, NULL))
        return false;
    g_autofree char *composed = g_utf8_normalize(name->str, -1, G_NORMALIZE_NFC);
    g_autoptr(GString) normal = g_string_new(composed);
    g_string_replace(normal, "\u00A0", " ", 0);
    g_strstrip(normal->str);
    bool differs = *normal->str && strcmp(normal->str, name->str) != 0;
    if (differs)
        g_string_assign(name, normal->str);
    return differs;
}

static inline void count_word(pav_ids *ids, pav_table *table, size_t column) {
    /* Once some word is a name, NA may be one too. */
    if (ids->missing == ids->words)
        ids->missing += pav_cell_is_missing(&pav_table_cells(table)[column]);
    ids->last_word = ids->count;
    if (ids->words++ == 0)
        pav_table_blame(&ids->first_word, table, column,
                        "%.60s is %s, among nodes that are numbers; give --words if it is a node%s",
                        pav_table_cell(table, column),
                        ids->missing ? "a missing value" : "no whole number",
                        ids->count < 2 ? ", or --header if this row names the columns" : "");
}

/* A cell that may be a number, or not be its node's name byte for byte. */
static pav_status add_copy(pav_ids *ids, pav_table *table, size_t column, pav_error *error) {
    ids->copy = ids->copy ? ids->copy : g_string_new(NULL);
    pav_cell_copy(ids->copy, &pav_table_cells(table)[column]);
    ids->normalised |= pav_name_normalise(ids->copy);
    size_t length = ids->copy->len;
    const char *text = g_string_set_size(ids->copy, length + sizeof(uint64_t))->str;
    size_t digits = strspn(text, "0123456789");
    if (digits == 1 && is_rounded(text))
        return pav_table_fail(error, table, column,
                              "this node's number has been rounded; save it as an integer or text");
    uint64_t value = 0;
    if (digits && is_respelled(&value, text, digits)) {
        ids->respelled |= digits < length;
        return add_integer(ids, value, error);
    }
    ids->padded |= digits == length && *text == '0';
    if (digits < length)
        count_word(ids, table, column);
    return add_name(ids, ids->count++, text, length, error);
}

static bool is_plain_word(const pav_cell *cell) {
    size_t digits = 0;
    while (g_ascii_isdigit(cell->text[digits]))
        digits++;
    const char *rest = cell->text + digits;
    bool numeric = digits >= cell->length || (digits && (*rest == '.' || rest[1] == '+'));
    return !numeric && pav_is_ascii(cell->text, cell->length) &&
           !(cell->quoted && memchr(cell->text, '"', cell->length));
}

static inline pav_status make_room(pav_ids *ids, size_t more, pav_error *error) {
    if (G_LIKELY(ids->count + more <= ids->room))
        return PAV_OK;
    if (ids->count + more >= NAMED)
        return pav_fail(error, PAV_LIMIT, "an edge list must have fewer than 2^30 directed edges");
    bool fits = true;
    ids->room = MIN(ids->count + more + MIN(ids->count, LARGEST_GROWTH), NAMED - 1);
    ids->tokens = pav_graph_grow(ids->tokens, ids->room, sizeof *ids->tokens, &fits);
    return pav_graph_memory(fits, error);
}

pav_status pav_ids_read(pav_ids *ids, pav_table *table, size_t column, pav_error *error) {
    PAV_TRY(make_room(ids, 1, error));
    uint64_t value = 0;
    const pav_cell *cell = &pav_table_cells(table)[column];
    if (pav_cell_integer(&value, cell))
        return add_integer(ids, value, error);
    if (!cell->length)
        return pav_table_fail(error, table, column, "this cell is empty, and needs a node");
    if (!is_plain_word(cell))
        return add_copy(ids, table, column, error);
    count_word(ids, table, column);
    return add_name(ids, ids->count++, cell->text, cell->length, error);
}

pav_status pav_ids_add_pairs(pav_ids *ids, const uint64_t *sources, const uint64_t *targets,
                             size_t rows, size_t columns, pav_error *error) {
    PAV_TRY(make_room(ids, 2 * rows, error));
    for (size_t at = 0; at < rows * columns; at += columns) {
        PAV_TRY(add_integer(ids, sources[at], error));
        PAV_TRY(add_integer(ids, targets[at], error));
    }
    return PAV_OK;
}

pav_status pav_ids_finish(pav_ids *ids, pav_error *error) {
    bool dense = ids->highest < ids->count + DENSE_SLACK;
    for (size_t i = 0; !dense && i < ids->count; i++)
        if (ids->tokens[i] < NAMED)
            PAV_TRY(add_name(ids, i, &(uint64_t){ids->tokens[i]}, 0, error));
    PAV_TRY(pav_graph_memory(pav_names_flush(&ids->names, ids->tokens), error));
    ids->look_alikes = ids->words ? pav_names_look_alikes(&ids->names) : NULL;
    g_clear_pointer(&ids->names.records, g_free);
    g_clear_pointer(&ids->names.slots, g_free);
    uint32_t first_name = dense ? ids->highest + 1 : 0;
    for (size_t i = 0; ids->names.count && i < ids->count; i++)
        ids->tokens[i] -= ids->tokens[i] >= NAMED ? NAMED - first_name : 0;
    ids->bound = (size_t)first_name + ids->names.count;
    return PAV_OK;
}

void pav_ids_clear(pav_ids *ids) {
    g_free(ids->names.records);
    g_free(ids->names.slots);
    g_free(ids->tokens);
    g_free(ids->look_alikes);
    if (ids->copy)
        g_string_free(ids->copy, TRUE);
}
