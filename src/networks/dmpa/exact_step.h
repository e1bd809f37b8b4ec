/* The three events of arXiv:2103.12149v1, Section 2.1, in exact arithmetic. */
#ifndef PAV_NETWORKS_DMPA_EXACT_STEP_H
#define PAV_NETWORKS_DMPA_EXACT_STEP_H

#include "networks/graph/growth/histories.h"

/* A pav_exact_step for pav_dmpa_params whose rejection loops all end. */
void pav_dmpa_exact_step(const void *params, const pav_candidate *candidates, uint32_t count,
                         pav_branch_visitor visit, void *data);

#endif
