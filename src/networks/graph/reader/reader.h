/* The stages of reading an edge list, and what they hand each other. */
#ifndef PAV_NETWORKS_GRAPH_READER_READER_H
#define PAV_NETWORKS_GRAPH_READER_READER_H

#include "networks/graph/edge_list.h"
#include "networks/graph/reader/ids.h"

/* An edge's index in the file's order is its row. */
typedef struct {
    uint64_t row, line; /* later rows follow on consecutive lines, until the next mark */
} pav_line_mark;

typedef struct {
    char *name;
    size_t first_edge, edge_count, first_node, node_count;
} pav_run;

struct pav_edge_list {
    char *path;
    pav_edge *edges; /* by run, like the next three */
    uint32_t *counts;
    uint8_t *groups;
    uint32_t *rows; /* NULL where runs are not interleaved */
    GArray *runs, *marks;
    GPtrArray *notes, *warnings;
    bool red_is_guessed;
};

typedef enum {
    PAV_COLUMN_SOURCE,
    PAV_COLUMN_TARGET,
    PAV_COLUMN_COUNT,
    PAV_COLUMN_RUN,
    PAV_COLUMN_SOURCE_GROUP,
    PAV_COLUMN_TARGET_GROUP,
    PAV_COLUMN_TYPE, /* Gephi's: Directed or Undirected */
    PAV_COLUMN_ROLES
} pav_column_role;

/* What the comments above the rows declare. A count that they do not give is 0. */
typedef struct {
    uint64_t nodes, rows;
    size_t lines;
    bool matrix, konect, dense, undirected, bipartite;
} pav_preamble;

typedef struct {
    uint32_t run, first_row;
} pav_segment;

/* What a first row that was read as an edge could be instead. All zeros where that is settled. */
typedef struct {
    pav_error question;
    bool names_columns, numbers_columns; /* as V1,V2 does; as 0,1 does */
    uint64_t last_cell;                  /* which in a line of sizes counts the edges */
} pav_first_row;

enum { PAV_NO_GROUP = 2 };

typedef struct {
    const pav_edge_format *format;
    pav_edge_list *list;
    pav_table *table;
    size_t columns[PAV_COLUMN_ROLES];
    pav_preamble preamble;
    pav_ids ids;   /* two tokens a row, then those of the node file */
    size_t tokens; /* a bound for them, once they are settled */
    size_t rows, room;
    uint64_t file_rows, zero_rows, undirected_rows;
    pav_first_row first_row;
    GHashTable *run_numbers; /* from a name to 1 + its index */
    GArray *segments;        /* stretches of rows in one run */
    /* A label is an index of `labels`, where 0 becomes red and 1 blue. */
    char *labels[2];
    uint8_t *end_labels;       /* by row: the source's, plus twice the target's */
    GByteArray *listed_labels; /* by row of the node file */
    uint8_t *token_labels;     /* from the node file, or PAV_NO_GROUP */
} pav_reader;

/* Appends a formatted sentence to the notes or the warnings. */
#define pav_remark(sentences, ...) g_ptr_array_add(sentences, g_strdup_printf(__VA_ARGS__))

/* columns.c. The names that mark a header; a column by name or number; each role's column. */
GPtrArray *pav_reader_known_names(const pav_edge_format *format);
pav_status pav_reader_column(size_t *column, const pav_table *table, const char *option,
                             const char *choice, pav_error *error);
pav_status pav_reader_choose_columns(pav_reader *reader, pav_error *error);

/* preamble.c. The table's comment callback; the refusal of what is no edge list; the comparison of
 * declared counts with those read. */
void pav_preamble_read(void *data, const char *text);
pav_status pav_preamble_check(const pav_reader *reader, pav_error *error);
void pav_preamble_compare(const pav_reader *reader);

/* doubts.c. Once the columns are chosen, at the first row, after the last, and once the tokens are
 * settled. */
pav_status pav_doubt_columns(const pav_reader *reader, pav_error *error);
pav_status pav_doubt_first_row(pav_reader *reader, pav_error *error);
pav_status pav_doubt_numbers(const pav_reader *reader, pav_error *error);
pav_status pav_doubt_nodes(const pav_reader *reader, pav_error *error);

/* rows.c. Reads every row of the table. */
pav_status pav_reader_read_rows(pav_reader *reader, const pav_control *control, pav_error *error);

/* groups.c, in the order of their use. */
pav_status pav_reader_label(uint8_t *label, pav_reader *reader, pav_table *table, size_t column,
                            pav_error *error);
pav_status pav_reader_read_node_file(pav_reader *reader, pav_error *error);
pav_status pav_reader_label_tokens(pav_reader *reader, pav_error *error);
pav_status pav_reader_name_groups(pav_reader *reader, pav_error *error);

/* runs.c. Puts each run's edges together, numbers its nodes and gives them their labels. */
pav_status pav_reader_build_runs(pav_reader *reader, pav_error *error);

static inline pav_run *pav_list_run(const pav_edge_list *list, size_t run) {
    return &g_array_index(list->runs, pav_run, run);
}

static inline size_t pav_list_nodes(const pav_edge_list *list) {
    const pav_run *last = pav_list_run(list, list->runs->len - 1);
    return last->first_node + last->node_count;
}

#endif
