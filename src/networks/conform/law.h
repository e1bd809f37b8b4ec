/* One step of either model. pa is DMPA with every node red and every link accepted. */
#ifndef PAV_NETWORKS_CONFORM_LAW_H
#define PAV_NETWORKS_CONFORM_LAW_H

#include "base/status.h"

#include <paverify/dmpa.h>
#include <paverify/pa.h>

/* DMPA's events 1, 2 and 3; pa's alpha, gamma and beta. */
typedef enum {
    PAV_SOURCE_IS_NEW,
    PAV_TARGET_IS_NEW,
    PAV_NO_NEW_NODE,
    PAV_STEP_KINDS
} pav_step_kind;

/* A chance is 0 here exactly where it is 0 in the model. */
typedef struct {
    bool grouped;
    double event[PAV_STEP_KINDS];
    double birth[2];                     /* by pav_group */
    double accept[PAV_STEP_KINDS][2][2]; /* then by the target's group, and by the source's */
    double delta[2];                     /* by pav_direction */
} pav_step_law;

pav_status pav_step_law_of_pa(pav_step_law *law, const pav_pa_params *params, pav_error *error);
pav_status pav_step_law_of_dmpa(pav_step_law *law, const pav_dmpa_params *params, pav_error *error);

#endif
