/* Turns the cells that name nodes into tokens: small integers, equal where the nodes are. */
#ifndef PAV_NETWORKS_GRAPH_READER_IDS_H
#define PAV_NETWORKS_GRAPH_READER_IDS_H

#include "base/table/table.h"
#include "networks/graph/reader/names.h"

/* Start from {0}. */
typedef struct {
    uint32_t *tokens; /* one for each cell read; a small integer is its own until pav_ids_finish */
    size_t count, room, bound; /* the last is of the settled tokens, and of the order of `count` */
    pav_node_names names;
    GString *copy;                    /* scratch, or NULL */
    uint32_t highest;                 /* of the integers that are their own token */
    size_t words, missing, last_word; /* cells that are no integers; those like NA; an index */
    pav_error first_word;   /* its refusal, should the other nodes turn out to be numbers */
    bool respelled, padded; /* some integer was written as 1e+05 or 7.0; some name is like 007 */
    bool normalised;        /* some name had a combining accent or a no-break space */
    char *look_alikes;      /* after pav_ids_finish, as pav_names_look_alikes gives them */
} pav_ids;

pav_status pav_ids_read(pav_ids *ids, pav_table *table, size_t column, pav_error *error);

/* Adds the nodes in two columns of rows of integers. */
pav_status pav_ids_add_pairs(pav_ids *ids, const uint64_t *sources, const uint64_t *targets,
                             size_t rows, size_t columns, pav_error *error);

pav_status pav_ids_finish(pav_ids *ids, pav_error *error);
void pav_ids_clear(pav_ids *ids);

/* Reads a number of the form that pav_table_number gives, if it is whole and at most 2^53. */
bool pav_whole_number(uint64_t *value, const char *text);

/* Composes accents and makes no-break spaces plain. Says whether that changed the name. */
bool pav_name_normalise(GString *name);

/* Whether a cell is what programs write for a missing value. */
bool pav_cell_is_missing(const pav_cell *cell);

#endif
