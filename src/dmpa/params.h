#ifndef PAV_DMPA_PARAMS_H
#define PAV_DMPA_PARAMS_H

#include <paverify/dmpa.h>

#include "base/settings.h"

enum { PAV_DMPA_PARAM_COUNT = 11 };

/* Names and places of the parameters, in the order of the struct and of dmpa_general.claims. */
void pav_dmpa_slots(pav_slot slots[PAV_DMPA_PARAM_COUNT], const pav_dmpa_params *params);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_dmpa_params, pav_dmpa_params_clear)

#endif
