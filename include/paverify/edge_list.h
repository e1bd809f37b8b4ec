/* Edge lists read from files as they are published: SNAP, KONECT, Matrix Market, CSV and TSV, plain
 * or gzip. */
#ifndef PAVERIFY_EDGE_LIST_H
#define PAVERIFY_EDGE_LIST_H

#include <paverify/graph.h>

/* All zeros, like NULL, finds the columns by their names, or else takes the first two. A column is
 * given by its name or by its number from 1. */
typedef struct {
    const char *source, *target;
    const char *count; /* multiplicities, which are never guessed */
    const char *run;
    const char *source_group, *target_group;
    const char *node_file;    /* rows of node and group */
    const char *group_column; /* in the node file */
    const char *red;          /* the label of the red group; every other label is then blue */
    bool header, no_header;   /* settle whether the first row names the columns */
    bool words;               /* a stray word among numbered nodes, even NA, is a node */
    bool directed;            /* each row is one edge, whatever the file declares */
    bool drop_ungrouped;      /* leave out the nodes that have no group, and their edges */
    /* Without `time`, take KONECT's fourth column, or one named timestamp, date or time. */
    bool find_time;
    const char *time; /* numbers or ISO 8601 dates, by which each run's edges are put in order */
} pav_edge_format;

typedef struct pav_edge_list pav_edge_list;

/* "-" is standard input. Linear time; 8 bytes an edge, and the nodes' names. */
PAV_API pav_status pav_edge_list_read(pav_edge_list **list, const char *path,
                                      const pav_edge_format *format, const pav_control *control,
                                      pav_error *error);
PAV_API void pav_edge_list_free(pav_edge_list *list);

/* At least 1. Runs are in order of first appearance. */
PAV_API size_t pav_edge_list_runs(const pav_edge_list *list);

/* A run's edges in order of time, or else the file's, with its nodes numbered from 0 in order of
 * first appearance. The list owns the arrays, and all text below. */
PAV_API pav_graph pav_edge_list_graph(const pav_edge_list *list, size_t run);

/* How many of a run's rows have the time of the one before. They keep the file's order. */
PAV_API size_t pav_edge_list_ties(const pav_edge_list *list, size_t run);

/* NULL without a run column. */
PAV_API const char *pav_edge_list_run_name(const pav_edge_list *list, size_t run);

/* The line of the file, from 1, that holds an edge. */
PAV_API uint64_t pav_edge_list_line(const pav_edge_list *list, size_t run, size_t edge);

/* What was read, a sentence each, ended by NULL: the columns, the lines skipped and why. */
PAV_API const char *const *pav_edge_list_notes(const pav_edge_list *list);

/* Likewise for what puts a result in doubt, such as a header that declares other counts. */
PAV_API const char *const *pav_edge_list_warnings(const pav_edge_list *list);

#endif
