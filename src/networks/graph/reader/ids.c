#include "networks/graph/reader/ids.h"

#include "base/rational.h"
#include "base/table/row.h"
#include "networks/graph/graph.h"

/* Until pav_ids_finish, an integer below this is its own token, and other names count up from it.
 */
#define NAMED (UINT32_C(1) << 31)

/* Doubling stops here, so that a list which fits in memory is not refused. */
enum { LARGEST_GROWTH = 1 << 26 };
enum { DENSE_SLACK = 1 << 16, LEAST_ROUNDED_EXPONENT = 5 };

bool pav_whole_number(uint64_t *value, const char *text) {
    pav_scoped(mpq) number;
    mpq_init(number);
    if (pav_rational_parse(number, text, NULL) != PAV_OK ||
        mpz_cmp_ui(mpq_denref(number), 1) != 0 || mpq_sgn(number) < 0 ||
        mpq_cmp_ui(number, PAV_GRAPH_MAX_TOTAL, 1) > 0)
        return false;
    *value = mpz_get_ui(mpq_numref(number));
    return true;
}

bool pav_cell_is_missing(const pav_cell *cell) {
    static const char *const marks[] = {"NA",   "N/A",   "n/a",     "NaN",    "nan",
                                        "NULL", "null",  "None",    "<NA>",   "#N/A",
                                        "\\N",  "#REF!", "#VALUE!", "#DIV/0!"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (*cell->text == *marks[i] && cell->length == strlen(marks[i]) &&
            memcmp(cell->text, marks[i], cell->length) == 0)
            return true;
    return cell->length == 0;
}

static inline pav_status add_integer(pav_ids *ids, uint64_t value, pav_error *error) {
    size_t place = ids->count++;
    ids->tokens[place] = (uint32_t)MIN(value, NAMED);
    if (value >= NAMED)
        return pav_graph_memory(pav_names_ask_integer(&ids->names, ids->tokens, place, value),
                                error);
    ids->highest = MAX(ids->highest, (uint32_t)value);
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

static void blame_first_word(pav_ids *ids, pav_table *table, size_t column) {
    const pav_cell *cell = &pav_table_cells(table)[column];
    g_autofree char *word = g_strndup(cell->text, cell->length);
    ids->remark = g_regex_match_simple("\\b(total|sum)\\b|^\\d+\\s+#", word,
                                       G_REGEX_CASELESS | G_REGEX_RAW, 0);
    pav_table_blame(&ids->first_word, table, column,
                    "%.60s is %s, among nodes that are numbers; give --words if it is a node", word,
                    ids->missing ? "a missing value" : "no whole number");
}

static inline void count_word(pav_ids *ids, pav_table *table, size_t column) {
    /* Once some word is a name, NA may be one too. */
    if (ids->missing == ids->words)
        ids->missing += pav_cell_is_missing(&pav_table_cells(table)[column]);
    ids->last_word = ids->count;
    if (ids->words++ == 0)
        blame_first_word(ids, table, column);
}

static pav_status add_text(pav_ids *ids, const char *text, size_t length, pav_error *error) {
    ids->tokens[ids->count] = NAMED;
    return pav_graph_memory(
        pav_names_ask_text(&ids->names, ids->tokens, ids->count++, text, length), error);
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
                              "this node's number has been rounded, so that nodes may have merged; "
                              "save the column as integers or text");
    uint64_t value = 0;
    if (digits && is_respelled(&value, text, digits)) {
        ids->respelled |= digits < length;
        return add_integer(ids, value, error);
    }
    ids->padded |= digits == length && *text == '0';
    if (digits < length)
        count_word(ids, table, column);
    return add_text(ids, text, length, error);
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

static pav_status add_other(pav_ids *ids, pav_table *table, const pav_cell *cell, size_t column,
                            pav_error *error) {
    if (!cell->length)
        return pav_table_fail(error, table, column, "this cell is empty, and needs a node");
    if (!is_plain_word(cell))
        return add_copy(ids, table, column, error);
    count_word(ids, table, column);
    return add_text(ids, cell->text, cell->length, error);
}

static inline pav_status make_room(pav_ids *ids, size_t more, pav_error *error) {
    if (G_LIKELY(ids->count + more <= ids->room))
        return PAV_OK;
    size_t needed = ids->count + more;
    if (needed >= NAMED)
        return pav_fail(
            error, PAV_LIMIT,
            "an edge list must have fewer than 2^30 rows; an undirected row counts twice");
    ids->room = MIN(needed + MIN(needed, LARGEST_GROWTH), NAMED - 1);
    uint32_t *moved = pav_graph_can_fill((ids->room - ids->count) * sizeof *moved)
                          ? g_try_renew(uint32_t, ids->tokens, ids->room)
                          : NULL;
    PAV_TRY(pav_graph_memory(moved, error));
    ids->tokens = moved;
    return PAV_OK;
}

pav_status pav_ids_read(pav_ids *ids, pav_table *table, size_t column, pav_error *error) {
    PAV_TRY(make_room(ids, 1, error));
    uint64_t value = 0;
    const pav_cell *cell = &pav_table_cells(table)[column];
    return pav_cell_integer(&value, cell) ? add_integer(ids, value, error)
                                          : add_other(ids, table, cell, column, error);
}

pav_status pav_ids_add_pairs(pav_ids *ids, const uint64_t *sources, const uint64_t *targets,
                             size_t rows, size_t columns, pav_error *error) {
    PAV_TRY(make_room(ids, 2 * rows, error));
    uint32_t *tokens = ids->tokens + ids->count;
    uint64_t highest = ids->highest;
    for (size_t row = 0; row < rows; row++) {
        uint64_t source = sources[row * columns], target = targets[row * columns];
        tokens[2 * row] = (uint32_t)source;
        tokens[2 * row + 1] = (uint32_t)target;
        highest = MAX(highest, MAX(source, target));
    }
    if (highest < NAMED) {
        ids->highest = (uint32_t)highest;
        ids->count += 2 * rows;
        return PAV_OK;
    }
    for (size_t at = 0; at < rows * columns; at += columns) {
        PAV_TRY(add_integer(ids, sources[at], error));
        PAV_TRY(add_integer(ids, targets[at], error));
    }
    return PAV_OK;
}

pav_status pav_ids_finish(size_t *bound, pav_ids *ids, pav_error *error) {
    bool dense = ids->highest < ids->count + DENSE_SLACK, allocated = true;
    for (size_t i = 0; !dense && allocated && i < ids->count; i++) {
        uint32_t value = ids->tokens[i];
        if (value < NAMED) {
            ids->tokens[i] = NAMED;
            allocated = pav_names_ask_integer(&ids->names, ids->tokens, i, value);
        }
    }
    PAV_TRY(pav_graph_memory(allocated && pav_names_flush(&ids->names, ids->tokens), error));
    ids->look_alikes = ids->words ? pav_names_look_alikes(&ids->names) : NULL;
    pav_names_clear(&ids->names);
    uint32_t first_name = dense ? ids->highest + 1 : 0;
    for (size_t i = 0; ids->names.count && i < ids->count; i++)
        ids->tokens[i] -= ids->tokens[i] >= NAMED ? NAMED - first_name : 0;
    *bound = (size_t)first_name + ids->names.count;
    return PAV_OK;
}

void pav_ids_clear(pav_ids *ids) {
    pav_names_clear(&ids->names);
    g_free(ids->tokens);
    g_free(ids->look_alikes);
    if (ids->copy)
        g_string_free(ids->copy, TRUE);
}
