#include "networks/graph/reader/reader.h"

#include <inttypes.h>

/* Reads up to three whole numbers that make up the text, and says how many there were. */
static size_t read_sizes(uint64_t *sizes, const char *text) {
    size_t count = 0;
    for (char *end = NULL; count < 3 && g_ascii_isdigit(text[strspn(text, " \t")]); text = end)
        sizes[count++] = g_ascii_strtoull(text, &end, 10);
    return *text ? 0 : count;
}

static void read_labelled(uint64_t *value, const char *text, const char *label) {
    const char *found = strstr(text, label);
    if (found)
        *value = g_ascii_strtoull(found + strlen(label), NULL, 10);
}

static void read_banner(pav_preamble *preamble, const char *text) {
    if (g_str_has_prefix(text, "%%matrixmarket")) {
        preamble->matrix = true;
        preamble->dense = !strstr(text, "coordinate");
    }
    preamble->undirected = preamble->matrix ? !strstr(text, "general")
                                            : g_str_has_prefix(text, "% sym ") ||
                                                  g_str_has_prefix(text, "# undirected");
    preamble->bipartite = g_str_has_prefix(text, "% bip ");
    preamble->konect = g_str_has_prefix(text, "% asym ") || g_str_has_prefix(text, "% sym ");
}

void pav_preamble_read(void *data, const char *text) {
    pav_preamble *preamble = data;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    uint64_t sizes[3] = {0};
    if (preamble->lines++ == 0)
        read_banner(preamble, lower);
    if (preamble->matrix && read_sizes(sizes, text) == 3) {
        preamble->bipartite = sizes[0] != sizes[1];
        preamble->nodes = sizes[0];
        preamble->rows = sizes[2];
    } else if (preamble->konect && preamble->lines == 2 && read_sizes(sizes, text + 1)) {
        preamble->rows = sizes[0];
        preamble->nodes = sizes[1];
    } else if (*text == '#') {
        read_labelled(&preamble->nodes, lower, "nodes:");
        read_labelled(&preamble->rows, lower, "edges:");
    }
}

pav_status pav_preamble_check(const pav_reader *reader, pav_error *error) {
    const char *path = reader->list->path;
    if (reader->preamble.dense)
        return pav_fail(error, PAV_INVALID,
                        "%s:1: this matrix is dense; save it in coordinate form", path);
    if (reader->preamble.bipartite)
        return pav_fail(error, PAV_INVALID,
                        "%s:1: the header declares a bipartite graph, whose two columns number "
                        "different nodes; it has no reciprocity",
                        path);
    return PAV_OK;
}

void pav_preamble_compare(const pav_reader *reader) {
    const pav_preamble *declared = &reader->preamble;
    pav_edge_list *list = reader->list;
    bool rows_differ = declared->rows && declared->rows != reader->file_rows;
    if (rows_differ)
        pav_remark(list->warnings,
                   "the header declares %" PRIu64 " edges, but the file has %" PRIu64 "%s",
                   declared->rows, reader->file_rows,
                   reader->file_rows < declared->rows ? ": it may be truncated" : "");
    /* Nodes without edges explain a greater count. */
    size_t nodes = pav_list_nodes(list);
    if (declared->nodes && declared->nodes != nodes)
        pav_remark(rows_differ || declared->nodes < nodes ? list->warnings : list->notes,
                   "the header declares %" PRIu64 " nodes, but %zu have edges", declared->nodes,
                   nodes);
    if (declared->matrix)
        pav_remark(list->notes, "read a Matrix Market file, with its line of sizes");
    if (reader->undirected_rows)
        pav_remark(list->notes,
                   "rows that the file declares undirected or symmetric, and that gave an edge in "
                   "each direction: %" PRIu64,
                   reader->undirected_rows);
}
