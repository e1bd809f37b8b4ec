#include "experiments/experiment.h"

const pav_experiment pav_kernel_experiments[] = {
    {0},
};
