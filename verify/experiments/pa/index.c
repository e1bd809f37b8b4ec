#include "experiments/pa/experiments.h"

const pav_experiment pav_pa_experiments[] = {
    {"pa_histories", "scope holds where term steps i j", false, pav_pa_try_histories},
    {"pa_exponent", "of measure exponent tolerance steps i j p q i_share j_share", false,
     pav_pa_try_exponent},
    {"pa_constant", "of limit tolerance steps i j xi_in xi_out", false, pav_pa_try_constant},
    {"pa_compensator", "of fault steps runs i j", true, pav_pa_try_compensator},
    {"pa_extremes", "least greatest batch steps runs", true, pav_pa_try_extremes},
    {"pa_exceeds", "than steps runs", true, pav_pa_try_exceeds},
    {"pa_frequency", "event at_least earlier steps runs i j", true, pav_pa_try_frequency},
    {"pa_ratio", "top bottom at_least at_most earlier steps runs i j", true, pav_pa_try_ratio},
    {0},
};
