/* The reference models of DMPA in verify/models/, each parsed once. */
#ifndef PAV_NETWORKS_DMPA_REFERENCE_H
#define PAV_NETWORKS_DMPA_REFERENCE_H

#include <paverify/formulas.h>

#include "claims/document/model.h"
#include "networks/dmpa/params.h"

/* The inputs are the parameters in the order of pav_dmpa_slots, then theta. */
enum {
    PAV_DMPA_R,
    PAV_DMPA_P,
    PAV_DMPA_Q,
    PAV_DMPA_RHO_RED,                         /* + event */
    PAV_DMPA_RHO_BLUE = PAV_DMPA_RHO_RED + 3, /* + event */
    PAV_DMPA_DELTA = PAV_DMPA_RHO_BLUE + 3,   /* + direction */
    PAV_DMPA_THETA = PAV_DMPA_DELTA + 2,      /* + direction */
    PAV_DMPA_INPUT_COUNT = PAV_DMPA_THETA + 2
};

/* The outputs. A row of J means something only where its component of F is defined. */
enum {
    PAV_DMPA_F,                      /* + direction */
    PAV_DMPA_J = PAV_DMPA_F + 2,     /* + 2*row + column */
    PAV_DMPA_ALPHA = PAV_DMPA_J + 4, /* + 2*group + direction */
    PAV_DMPA_OUTPUT_COUNT = PAV_DMPA_ALPHA + 4
};

/* dmpa_general.claims. */
const pav_model *pav_dmpa_reference(void);

/* Its inputs, for pav_model_run. */
void pav_dmpa_point(mpq_srcptr point[PAV_DMPA_INPUT_COUNT], const pav_dmpa_params *params,
                    mpq_srcptr theta_in, mpq_srcptr theta_out);

/* A special case in dmpa_cases.claims. The inputs are r, p, q and delta, even where q is unused. */
enum {
    PAV_CASE_THETA,                      /* + direction */
    PAV_CASE_ALPHA = PAV_CASE_THETA + 2, /* + 2*group + direction */
    PAV_CASE_OUTPUT_COUNT = PAV_CASE_ALPHA + 4
};
const pav_model *pav_dmpa_case_reference(pav_dmpa_case special);

static inline bool pav_dmpa_case_reads_q(pav_dmpa_case special) {
    return special == PAV_CASE_UNBIASED || special == PAV_CASE_MIXED;
}

#endif
