/* Formats that declare themselves above the first row. */
#include "networks/graph/reader/reader.h"

#include <inttypes.h>

#define MATRIX "^%*\\s*MatrixMarket\\b"
#define UNDIRECTED MATRIX ".*(symmetric|hermitian)|^%\\s*sym(\\s|$)|^#\\s*undirected(?! edges)"
#define FOREIGN(format) "this is " format ", which is not read; export it as a list of edges"
#define BIPARTITE "this graph is bipartite: its two columns number different nodes"

static const char *const refusals[][2] = {
    {"^\\*(vertices|network|arcs|edges)", FOREIGN("Pajek's format")},
    {"^(?-i)(Creator\\s+\"|graph\\s*(\\[|$))", FOREIGN("GML")},
    {"^<(\\?xml|graphml|gexf)\\b", FOREIGN("GraphML or other XML")},
    {"^(strict\\s+)?(di)?graph(\\s+\\S+)?\\s*\\{(?![}'])", FOREIGN("Graphviz's DOT")},
    {MATRIX "(?!.*coordinate)", "this matrix is dense; save it in coordinate form"},
    {"^%\\s*bip(\\s|$)", BIPARTITE},
    {"^%\\s*a?sym\\s+dynamic", "a dynamic network's rows of -1 remove edges; list what remains"}};

/* Reads the numbers that the pattern's groups capture, if it matches. */
static bool scan(const char *line, const char *pattern, uint64_t *const numbers[3]) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool found = g_regex_match(regex, line, 0, &match);
    for (int group = 1, at = 0; found && group <= 3; group++)
        if (numbers[group - 1] && g_match_info_fetch_pos(match, group, &at, NULL) && at >= 0)
            *numbers[group - 1] = g_ascii_strtoull(line + at, NULL, 10);
    return found;
}

bool pav_reader_preamble(void *data, const char *line) {
    enum { MOST_LINES = 100 }; /* after which comments are only comments */
    pav_reader *reader = data;
    uint64_t *nodes = &reader->declared.nodes, *rows = &reader->declared.rows, columns = 0;
    bool comment = pav_is_comment_mark(*line);
    reader->declared.lines += comment;
    if (comment && (reader->declared.lines > MOST_LINES || reader->declared.sizes_follow))
        return false;
    if (reader->declared.sizes_follow && !reader->declared.refusal) {
        reader->declared.sizes_follow = false;
        if (!scan(line, "^(\\d+)\\s+(\\d+)\\s+(\\d+)$", (uint64_t *[3]){nodes, &columns, rows}))
            reader->declared.refusal = "Matrix Market's line of sizes is missing";
        else if (*nodes != columns)
            reader->declared.refusal = BIPARTITE ", or Matrix Market's line of sizes is missing";
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++)
        if (pav_text_matches(line, refusals[i][0]))
            reader->declared.refusal = refusals[i][1];
    reader->declared.undirected |= pav_text_matches(line, UNDIRECTED);
    reader->declared.sizes_follow = pav_text_matches(line, MATRIX);
    if (reader->declared.sizes_follow)
        reader->declared.format = MATRIX_MARKET;
    else if (pav_text_matches(line, "^%\\s*a?sym(\\s|$)"))
        reader->declared.format = KONECT;
    else if (reader->declared.format == KONECT && reader->declared.lines == 2)
        scan(line, "^%\\s*(\\d+)(?:\\s+(\\d+)\\s+\\d+)?$", (uint64_t *[3]){rows, nodes});
    else /* SNAP's */
        scan(line, "^#(?=.*nodes:\\s*(\\d+))?(?=.*edges:\\s*(\\d+))?",
             (uint64_t *[3]){nodes, rows});
    return !comment && reader->declared.sizes_follow;
}

pav_status pav_reader_compare_sizes(const pav_reader *reader, pav_error *error) {
    pav_edge_list *list = reader->list;
    uint64_t rows = reader->declared.rows, nodes = reader->declared.nodes;
    if (reader->declared.format == MATRIX_MARKET &&
        (reader->file_rows > rows || (!reader->format->node_file && reader->ids.highest > nodes)))
        return pav_fail(error, PAV_INVALID, "%s: the entries exceed the line of sizes", list->path);
    bool rows_differ = rows && rows != reader->file_rows;
    if (rows_differ)
        pav_remark(list->warnings,
                   "the header declares %" PRIu64 " edges, but the file has %" PRIu64 "%s", rows,
                   reader->file_rows, reader->file_rows < rows ? ": it may be truncated" : "");
    /* Nodes without edges explain a greater count. */
    if (nodes && nodes != list->node_count)
        pav_remark(rows_differ || nodes < list->node_count ? list->warnings : list->notes,
                   "the header declares %" PRIu64 " nodes, but %zu have edges", nodes,
                   list->node_count);
    return PAV_OK;
}
