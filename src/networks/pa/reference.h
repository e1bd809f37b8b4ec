/* The reference model of directed preferential attachment, verify/models/pa.claims, parsed once. */
#ifndef PAV_NETWORKS_PA_REFERENCE_H
#define PAV_NETWORKS_PA_REFERENCE_H

#include "claims/document/model.h"
#include "networks/pa/params.h"

enum { PAV_PA_ALPHA, PAV_PA_BETA, PAV_PA_DELTA_IN, PAV_PA_DELTA_OUT, PAV_PA_INPUT_COUNT };
enum { PAV_PA_C1, PAV_PA_C2, PAV_PA_OUTPUT_COUNT };

const pav_model *pav_pa_reference(void);

/* Its inputs, for pav_model_run. */
void pav_pa_point(mpq_srcptr point[PAV_PA_INPUT_COUNT], const pav_pa_params *params);

/* c1 and c2 exactly, after pav_pa_params_check. */
pav_status pav_pa_rates_exact(mpq_ptr c1, mpq_ptr c2, const pav_pa_params *params,
                              pav_error *error);

#endif
