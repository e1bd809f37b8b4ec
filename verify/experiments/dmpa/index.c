#include "experiments/experiment.h"

const pav_experiment pav_dmpa_experiments[] = {
    {0},
};
