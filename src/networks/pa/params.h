#ifndef PAV_NETWORKS_PA_PARAMS_H
#define PAV_NETWORKS_PA_PARAMS_H

#include <paverify/pa.h>

#include "base/settings.h"

enum { PAV_PA_PARAM_COUNT = 5 };

/* alpha + beta + gamma may miss 1 by this power of ten. */
enum { PAV_PA_SUM_TOLERANCE_EXPONENT = -12 };

/* Names and places of the parameters, in the order of the struct. */
void pav_pa_slots(pav_param_slot slots[PAV_PA_PARAM_COUNT], const pav_pa_params *params);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_pa_params, pav_pa_params_clear)

#endif
