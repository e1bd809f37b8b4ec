/* Experiments that hold the double kernels against multiprecision. */
#ifndef PAV_EXPERIMENTS_KERNEL_H
#define PAV_EXPERIMENTS_KERNEL_H

#include <paverify/formulas_d.h>

#include "experiments/experiment.h"
#include "numerics/accuracy/kernels.h"

/* The kernel that the key `kernel` names, in a call without a model. */
pav_status pav_call_kernel(const pav_kernel **kernel, const pav_call *call, pav_error *error);

pav_status pav_run_double_accuracy(pav_finding *finding, const pav_call *call, pav_error *error);
pav_status pav_run_double_bound(pav_finding *finding, const pav_call *call, pav_error *error);
pav_status pav_run_double_solver(pav_finding *finding, const pav_call *call, pav_error *error);
pav_status pav_run_double_regimes(pav_finding *finding, const pav_call *call, pav_error *error);

/* double_bound, for any definitions in place of the kernel's own. */
pav_status pav_judge_bound(pav_finding *finding, const pav_call *call, const pav_kernel *kernel,
                           const pav_formulas *definitions, pav_error *error);

typedef pav_status pav_classifier_d(pav_pa_regime *regime, const pav_pa_params_d *params,
                                    pav_error *error);

/* double_regimes, for any classifier in place of pav_pa_classify_d. */
pav_status pav_judge_classifier(pav_finding *finding, const pav_call *call,
                                pav_classifier_d *classify, pav_error *error);

#endif
