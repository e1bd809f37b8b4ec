#ifndef PAV_NETWORKS_DMPA_PARAMS_H
#define PAV_NETWORKS_DMPA_PARAMS_H

#include <paverify/dmpa.h>

#include "base/settings.h"

enum { PAV_DMPA_PARAM_COUNT = 11 };

/* Names and places of the parameters, in the order of the struct and of dmpa_general.claims. */
void pav_dmpa_slots(pav_param_slot slots[PAV_DMPA_PARAM_COUNT], const pav_dmpa_params *params);

/* The length of the longer of the numerator and the denominator. */
long pav_dmpa_param_bits(mpq_srcptr value);

/* What exact work on F asks: the domain, a limit on length, and births. */
pav_status pav_dmpa_check_for_algebra(const pav_dmpa_params *params, bool without_deltas,
                                      pav_error *error);

/* For a model whose F is defined nowhere. */
pav_status pav_dmpa_refuse_endless(const pav_dmpa_params *params, pav_error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_dmpa_params, pav_dmpa_params_clear)

#endif
