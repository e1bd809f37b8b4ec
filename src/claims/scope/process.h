/* A Markov chain, with all of its formulas unfolded. */
#ifndef PAV_CLAIMS_SCOPE_PROCESS_H
#define PAV_CLAIMS_SCOPE_PROCESS_H

#include "claims/syntax/node.h"

typedef struct {
    const pav_node *chance;
    const pav_node *const
        *next; /* for each variable of the state: itself, unless the line sets it */
} pav_process_line;

typedef struct {
    const char *name;
    size_t state_count, line_count;
    const pav_node *const *state, *const *start;
    const pav_process_line *lines;
    bool has_otherwise; /* the last line's chance is 1 less the others */
} pav_chain_rules;

/* `call` is the unfolded name of a process. The result lives in `tree`. */
pav_chain_rules pav_process_of(pav_tree *tree, const pav_node *call);

#endif
