/* The library's double kernels, each as a function with the inputs and outputs of its reference. */
#ifndef PAV_NUMERICS_ACCURACY_KERNELS_H
#define PAV_NUMERICS_ACCURACY_KERNELS_H

#include "networks/dmpa/reference.h"
#include "numerics/accuracy/oracle.h"

enum {
    PAV_KERNEL_COUNT = 6,
    PAV_KERNEL_MAX_INPUTS = PAV_DMPA_INPUT_COUNT,
    PAV_KERNEL_MAX_OUTPUTS = PAV_DMPA_OUTPUT_COUNT
};

typedef struct pav_kernel pav_kernel;
struct pav_kernel {
    const char *name;
    pav_model model;
    pav_shares shares;
    /* The outputs of a closed form count as one quantity, which has the kernel's name. */
    size_t quantity_count;
    const char *const *quantity_names;
    /* False where it refuses the inputs. */
    bool (*run)(double *outputs, const pav_kernel *kernel, const double *inputs);
    pav_dmpa_case special;
};

/* PAV_KERNEL_COUNT of them, which last as long as the process. */
const pav_kernel *pav_kernels(void);

/* A quantity's budget in ULP, from verify/accuracy/budgets.txt. */
double pav_kernel_budget(const char *quantity);

/* The inputs kept for a quantity in verify/accuracy/worst_cases.txt, end to end, as doubles. */
GArray *pav_kernel_worst_cases(const char *quantity);

#endif
