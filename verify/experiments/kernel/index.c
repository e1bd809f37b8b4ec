#include "experiments/kernel/kernel.h"

/* None spends any of the error level: what they test holds at every input. */
const pav_experiment pav_kernel_experiments[] = {
    {"double_accuracy", "kernel samples climb max_ulp", false, pav_run_double_accuracy},
    {"double_bound", "kernel of roundings samples", false, pav_run_double_bound},
    {"double_solver", "samples max_steps", false, pav_run_double_solver},
    {"double_regimes", "samples", false, pav_run_double_regimes},
    {0},
};
