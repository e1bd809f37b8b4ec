/* Files that can be read as an edge list, but may well mean something else. Each is refused with
 * the option that settles it. */
#include "base/table/number.h"
#include "networks/graph/dyads.h"
#include "networks/graph/reader/reader.h"

enum {
    MOST_UNNAMED_COLUMNS = 8,
    MOST_STRAY_WORDS = 2,
    /* In smaller files, these patterns arise by accident. */
    CELLS_AROUND_STRAYS = 40,
    ROWS_WITH_ONE_DUPLICATE = 10,
    ROWS_BELOW_SIZES = 5,
    ROWS_BESIDE_A_WORD = 3
};

pav_status pav_doubt_columns(const pav_reader *reader, pav_error *error) {
    const pav_table *table = reader->table;
    const pav_edge_format *format = reader->format;
    size_t filler = pav_table_filler(table), columns = pav_table_columns(table);
    if (pav_table_has_header(table) || format->source || format->target ||
        reader->preamble.matrix || reader->preamble.konect)
        return PAV_OK;
    /* An adjacency matrix has no column of multiplicities, runs or groups. */
    bool has_roles = format->count || format->run || format->source_group;
    if (columns > MOST_UNNAMED_COLUMNS || (pav_table_is_matrix(table) && !has_roles))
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
 * and so does a number beside them. */
static bool could_name_columns(const pav_reader *reader) {
    const size_t *ends = reader->columns;
    for (size_t i = 0; i < pav_table_columns(reader->table); i++)
        if (cell_matches(reader, i,
                         i == ends[0] || i == ends[1] ? "[#@3-9]|\\d.|^\\d" : "^[-+]?[\\d.,]+$"))
            return false;
    return true;
}

/* pandas' 0,1,2 above two columns of integers and one of fractions is also an edge of weight 2. */
static bool header_could_be_edge(const pav_reader *reader) {
    const pav_table *table = reader->table;
    const pav_cell *cells = pav_table_cells(table);
    uint64_t node = 0;
    return !reader->format->header && pav_table_columns(table) == 3 &&
           strcmp(pav_table_name(table, 0), "0") == 0 &&
           strcmp(pav_table_name(table, 2), "2") == 0 && pav_cell_integer(&node, &cells[0]) &&
           pav_cell_integer(&node, &cells[1]) && pav_cell_is_number(&cells[2]);
}

pav_status pav_doubt_first_row(pav_reader *reader, pav_error *error) {
    pav_table *table = reader->table;
    const pav_cell *cells = pav_table_cells(table);
    size_t source = reader->columns[PAV_COLUMN_SOURCE], columns = pav_table_columns(table);
    if (!cells[source].quoted && cell_matches(reader, source, "^[([][^])]*$"))
        return pav_table_fail(error, table, source,
                              "this bracket is not closed in its cell; write edges without "
                              "brackets, or put quotes around a name that has them");
    if (header_could_be_edge(reader))
        return pav_table_fail(error, table, PAV_NO_COLUMN,
                              "is the 0,1,2 above this row the header, or an edge of weight 2? "
                              "Give --header or --no-header");
    if (pav_table_has_header(table) || reader->format->no_header)
        return PAV_OK;
    pav_first_row *first = &reader->first_row;
    pav_table_blame(&first->question, table, PAV_NO_COLUMN,
                    "is this the header, or an edge? Give --header or --no-header");
    first->names_columns = could_name_columns(reader);
    if (reader->preamble.lines)
        return PAV_OK;
    first->numbers_columns = pav_cells_count_from(0, cells, columns);
    if (!pav_cell_integer(&first->last_cell, &cells[columns - 1]))
        first->last_cell = 0;
    return PAV_OK;
}

static pav_status ask_of_first_row(const pav_reader *reader, const char *evidence,
                                   pav_error *error) {
    return pav_fail(error, PAV_INVALID, "%s\n%s", reader->first_row.question.message, evidence);
}

static bool first_edge_stands_alone(const pav_reader *reader) {
    const uint32_t *tokens = reader->ids.tokens;
    for (size_t i = 2; i < 2 * reader->rows; i++)
        if (tokens[i] == tokens[0] || tokens[i] == tokens[1])
            return false;
    return reader->rows > 1 && tokens[0] != tokens[1];
}

static bool is_sorted_by(const pav_reader *reader, size_t end) {
    const uint32_t *tokens = reader->ids.tokens;
    for (size_t i = 4 + end; i < 2 * reader->rows; i += 2)
        if (tokens[i] < tokens[i - 2])
            return false;
    return true;
}

/* A list starts with the edge 0,1 because it is sorted, or numbers its nodes as they appear. */
static bool first_edge_is_out_of_place(const pav_reader *reader) {
    const uint32_t *tokens = reader->ids.tokens;
    return reader->rows > 1 && MIN(tokens[2], tokens[3]) > 2 &&
           (first_edge_stands_alone(reader) ||
            !(is_sorted_by(reader, 0) || is_sorted_by(reader, 1)));
}

static bool first_row_gives_sizes(const pav_reader *reader) {
    const uint32_t *tokens = reader->ids.tokens;
    bool fits = reader->rows > ROWS_BELOW_SIZES &&
                reader->first_row.last_cell == reader->rows - 1 && tokens[0] <= reader->ids.highest;
    for (size_t i = 2; fits && i < 2 * reader->rows; i++)
        fits = tokens[i] <= tokens[0];
    return fits;
}

pav_status pav_doubt_numbers(const pav_reader *reader, pav_error *error) {
    if (reader->first_row.numbers_columns && first_edge_is_out_of_place(reader))
        return ask_of_first_row(
            reader, "pandas numbers columns so, and the rows below do not go on from it.", error);
    if (first_row_gives_sizes(reader))
        return ask_of_first_row(reader, "It could count the nodes and the edges below it.", error);
    return PAV_OK;
}

static pav_status doubt_duplicate(const pav_reader *reader, pav_error *error) {
    pav_graph graph = {.edges = (const void *)reader->ids.tokens,
                       .edge_count = reader->rows,
                       .node_count = reader->tokens};
    size_t copies = 0;
    for (size_t i = 0; i < graph.edge_count && copies <= 2; i++)
        copies += memcmp(&graph.edges[i], graph.edges, sizeof *graph.edges) == 0;
    pav_census census = {0};
    if (copies == 2 && reader->rows >= ROWS_WITH_ONE_DUPLICATE)
        PAV_TRY(pav_dyads_census(&census, &graph, error));
    if (census.edges - census.distinct_edges == 1)
        return ask_of_first_row(
            reader, "pandas numbers columns so, and no other edge is listed twice.", error);
    pav_remark(reader->list->notes,
               "took the first row for an edge; give --header if it is pandas' header of numbers");
    return PAV_OK;
}

pav_status pav_doubt_nodes(const pav_reader *reader, pav_error *error) {
    const pav_ids *ids = &reader->ids;
    const pav_first_row *first = &reader->first_row;
    if (first->numbers_columns)
        PAV_TRY(doubt_duplicate(reader, error));
    if (ids->words && first->names_columns && first_edge_stands_alone(reader))
        return ask_of_first_row(reader, "Its nodes are in no other row.", error);
    if (!ids->words || reader->format->words)
        return PAV_OK;
    bool at_top = ids->last_word < 2;
    bool alone = reader->rows > ROWS_BESIDE_A_WORD &&
                 (at_top ? !reader->format->no_header : ids->words == 1);
    if (alone && at_top && *first->question.message && !ids->missing)
        return ask_of_first_row(reader, "The nodes of all other rows are numbers.", error);
    bool few = ids->words <= MOST_STRAY_WORDS && (ids->remark || ids->count >= CELLS_AROUND_STRAYS);
    if (alone || few || ids->missing == ids->words)
        return pav_fail(error, PAV_INVALID, "%s", ids->first_word.message);
    return PAV_OK;
}
