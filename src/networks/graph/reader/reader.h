/* The stages of reading an edge list, and what they hand each other. */
#ifndef PAV_NETWORKS_GRAPH_READER_READER_H
#define PAV_NETWORKS_GRAPH_READER_READER_H

#include <paverify/edge_list.h>

#include "networks/graph/reader/ids.h"
#include "networks/graph/times.h"

/* An edge's index in the file's order is its row. */
typedef struct {
    uint64_t row, line; /* later rows follow on consecutive lines, until the next mark */
} pav_line_mark;

typedef struct {
    char *name;
    size_t first_edge, edge_count, first_node, node_count, ties;
} pav_run;

struct pav_edge_list {
    char *path;
    pav_edge *edges; /* by run, like the next two */
    uint32_t *counts;
    uint32_t *rows; /* NULL where every row is in its place */
    uint8_t *groups;
    size_t node_count; /* of all runs */
    GArray *runs, *marks;
    GPtrArray *notes, *warnings;
    bool red_is_guessed;
};

/* What a column holds. The last is Gephi's Directed or Undirected. */
enum { SOURCE, TARGET, COUNT, TIME, RUN, SOURCE_GROUP, TARGET_GROUP, EDGE_TYPE, ROLES };
enum { NO_GROUP = 2 };

#define PAV_WHICH_COLUMNS                                                                          \
    "which columns hold the nodes? Give --source and --target, or save an adjacency matrix as "    \
    "edges"

typedef struct {
    const pav_edge_format *format;
    pav_edge_list *list;
    pav_table *table;
    size_t columns[ROLES];
    struct {
        enum { UNDECLARED, KONECT, MATRIX_MARKET } format;
        const char *refusal; /* why that is no list of edges */
        uint64_t lines, nodes, rows;
        bool undirected, sizes_follow;
    } declared;
    pav_ids ids;        /* two tokens a row, then those of the node file */
    GByteArray *labels; /* beside the tokens: an index of `label_names`, or NO_GROUP */
    char *label_names[2];
    size_t rows, room;
    uint32_t run, *row_runs; /* 1 + the last row's run; each row's, if there are two */
    double *row_times;
    pav_clock clock;
    GHashTable *run_numbers;                                   /* from a name to 1 + its index */
    uint64_t file_rows, zero_rows, undirected_rows, ungrouped; /* the last are nodes */
    struct pav_shape *shape; /* NULL where options or the file itself settle every doubt */
} pav_reader;

/* formats.c. The table's preamble callback; the comparison of what it declares with the rows. */
bool pav_reader_preamble(void *data, const char *line);
pav_status pav_reader_compare_sizes(const pav_reader *reader, pav_error *error);

/* columns.c. The names that mark a header; a column by name or number; each role's column. */
GPtrArray *pav_reader_known_names(const pav_edge_format *format);
pav_status pav_reader_column(size_t *column, const pav_table *table, const char *option,
                             const char *choice, pav_error *error);
pav_status pav_reader_choose_columns(pav_reader *reader, pav_error *error);

/* shape.c. At the first row; at every row, or rows of `values`; and once the tokens are settled. */
pav_status pav_shape_start(pav_reader *reader, pav_error *error);
void pav_shape_add(pav_reader *reader, const uint64_t *values, size_t rows);
pav_status pav_shape_judge(const pav_reader *reader, pav_error *error);

/* rows.c. Reads every row of the table. */
pav_status pav_reader_read_rows(pav_reader *reader, const pav_control *control, pav_error *error);

/* groups.c, in the order of their use. The first appends a cell's label. */
pav_status pav_reader_label(pav_reader *reader, pav_table *table, size_t column, pav_error *error);
pav_status pav_reader_read_node_file(pav_reader *reader, pav_error *error);
pav_status pav_reader_label_ends(pav_reader *reader, pav_error *error);
pav_status pav_reader_name_groups(pav_reader *reader, pav_error *error);

/* runs.c. Puts the edges in order of run and time, numbers the nodes and gives them groups. */
pav_status pav_reader_build_runs(pav_reader *reader, pav_error *error);

static inline bool pav_reader_has(const pav_reader *reader, int role) {
    return reader->columns[role] != PAV_NO_COLUMN;
}

/* ROLES for a column that has none. */
static inline int pav_reader_role(const pav_reader *reader, size_t column) {
    int role = 0;
    while (role < ROLES && reader->columns[role] != column)
        role++;
    return role;
}

static inline pav_run *pav_list_run(const pav_edge_list *list, size_t run) {
    return &g_array_index(list->runs, pav_run, run);
}

#endif
