/* Turns the cells that name nodes into tokens: small integers, equal where the nodes are. */
#ifndef PAV_GRAPH_READER_IDS_H
#define PAV_GRAPH_READER_IDS_H

#include "graph/reader/names.h"
#include "table/table.h"

/* Start from {0}. */
typedef struct {
    uint32_t *tokens; /* one for each cell read */
    size_t count, room;
    pav_names names;
    uint32_t highest;        /* of the integers that are their own token */
    size_t words, missing;   /* cells that are no integers; those of them like NA */
    uint64_t first_word;     /* its line */
    pav_error first_missing; /* its message */
    bool respelled, padded;  /* some integer was written as 1e+05 or 7.0; some name is like 007 */
} pav_ids;

pav_status pav_ids_read(pav_ids *ids, pav_table *table, size_t column, pav_error *error);

/* Settles the tokens, all below *bound, which is at most of the order of their count. */
pav_status pav_ids_finish(size_t *bound, pav_ids *ids, pav_error *error);
void pav_ids_clear(pav_ids *ids);

/* Reads up to 19 digits with no leading zero. 8 bytes must be readable after the text. */
bool pav_plain_integer(uint64_t *value, const char *text, size_t length);

/* Reads a number of the form that pav_table_number gives, if it is whole and at most 2^53. */
bool pav_whole_number(uint64_t *value, const char *text);

/* Whether a cell is what programs write for a missing value. */
bool pav_cell_is_missing(const pav_cell *cell);

#endif
