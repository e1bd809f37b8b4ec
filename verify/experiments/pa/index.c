#include "experiments/experiment.h"

const pav_experiment pav_pa_experiments[] = {
    {0},
};
