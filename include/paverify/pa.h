/* Parameters of the directed preferential attachment model (arXiv:2103.07424, Section 1.1). */
#ifndef PAVERIFY_PA_H
#define PAVERIFY_PA_H

#include <paverify/base.h>

typedef struct {
    mpq_t alpha, beta, gamma, delta_in, delta_out;
    const char *adjusted; /* the parameter that was moved to make the sum 1, or NULL */
} pav_pa_params;

PAV_API void pav_pa_params_init(pav_pa_params *params);
PAV_API void pav_pa_params_clear(pav_pa_params *params);

/* Sets and checks every parameter. Two of alpha, beta and gamma are enough; of three that sum to 1
 * within 1e-12, the largest is adjusted. delta sets both delta_in and delta_out. */
PAV_API pav_status pav_pa_params_set(pav_pa_params *params, const pav_setting *settings,
                                     size_t count, pav_error *error);

/* The same from text: "alpha=0.1 beta=0.8 delta_in=2 delta_out=1". */
PAV_API pav_status pav_pa_params_parse(pav_pa_params *params, const char *text, pav_error *error);

/* Checks the domain: probabilities that sum to 1, beta < 1 and deltas of 0 or more. */
PAV_API pav_status pav_pa_params_check(const pav_pa_params *params, pav_error *error);

#endif
