/* Files that can be read as an edge list, but may well mean something else. Each is refused with
 * the option that settles it. */
#include "graph/reader/reader.h"

enum {
    MOST_UNNAMED_COLUMNS = 8,
    MOST_STRAY_WORDS = 2,
    CELLS_AROUND_A_STRAY = 40 /* among fewer, a word is as likely to be a name */
};

pav_status pav_doubt_columns(const pav_reader *reader, pav_error *error) {
    const pav_table *table = reader->table;
    const pav_edge_format *format = reader->format;
    size_t filler = pav_table_filler(table), columns = pav_table_columns(table);
    if (pav_table_has_header(table) || format->source || format->target ||
        reader->preamble.matrix || reader->preamble.konect)
        return PAV_OK;
    if (columns > MOST_UNNAMED_COLUMNS)
        return pav_table_fail(error, table, PAV_NO_COLUMN,
                              "is this an adjacency matrix? Save it as an edge list, or give "
                              "--source and --target if two of its columns hold the nodes");
    if (columns < 3 || filler == PAV_NO_COLUMN ||
        (filler != reader->columns[PAV_COLUMN_SOURCE] &&
         filler != reader->columns[PAV_COLUMN_TARGET]))
        return PAV_OK;
    return pav_table_fail(error, table, filler,
                          "this column %s; does it hold nodes? Give --source and --target, such "
                          "as --source %d --target 3",
                          filler ? "repeats one word" : "counts the rows", filler ? 1 : 2);
}

static bool cell_matches(const pav_reader *reader, size_t column, const char *pattern) {
    return g_regex_match_simple(pattern, pav_table_cell(reader->table, column), G_REGEX_RAW, 0);
}

/* The names of columns may end in 0, 1 or 2, as V1 and user_2 do; other digits, # and @ mark data,
 * and so does a number beside them. pandas calls unnamed columns 0 and 1. */
static bool could_name_columns(const pav_reader *reader) {
    const size_t *ends = reader->columns;
    if (cell_matches(reader, ends[0], "^0$") && cell_matches(reader, ends[1], "^1$"))
        return true;
    for (size_t i = 0; i < pav_table_columns(reader->table); i++)
        if (cell_matches(reader, i,
                         i == ends[0] || i == ends[1] ? "[#@3-9]|\\d.|^\\d" : "^[-+]?[\\d.,]+$"))
            return false;
    return true;
}

pav_status pav_doubt_first_row(pav_reader *reader, pav_error *error) {
    pav_table *table = reader->table;
    size_t source = reader->columns[PAV_COLUMN_SOURCE];
    if (!pav_table_cells(table)[source].quoted && cell_matches(reader, source, "^[([][^])]*$"))
        return pav_table_fail(error, table, source,
                              "this bracket is not closed in its cell; write edges without "
                              "brackets, or put quotes around a name that has them");
    if (!pav_table_has_header(table) && !reader->format->no_header && could_name_columns(reader))
        pav_table_blame(&reader->header_doubt, table, PAV_NO_COLUMN,
                        "is this the header, or an edge whose nodes are in no other? Give --header "
                        "or --no-header");
    return PAV_OK;
}

static bool first_edge_stands_alone(const pav_reader *reader) {
    const uint32_t *tokens = reader->ids.tokens;
    for (size_t i = 2; i < 2 * reader->rows; i++)
        if (tokens[i] == tokens[0] || tokens[i] == tokens[1])
            return false;
    return reader->rows > 1 && tokens[0] != tokens[1];
}

pav_status pav_doubt_nodes(const pav_reader *reader, pav_error *error) {
    const pav_ids *ids = &reader->ids;
    if (ids->words && *reader->header_doubt.message && first_edge_stands_alone(reader))
        return pav_fail(error, PAV_INVALID, "%s", reader->header_doubt.message);
    if (!ids->words || reader->format->words)
        return PAV_OK;
    bool stray =
        ids->words <= MOST_STRAY_WORDS && (ids->total || ids->count >= CELLS_AROUND_A_STRAY);
    if (ids->missing == ids->words || stray)
        return pav_fail(error, PAV_INVALID, "%s", ids->first_word.message);
    return PAV_OK;
}
