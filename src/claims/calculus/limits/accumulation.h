/* How a sum or an integral grows as an end of its range goes to infinity. */
#ifndef PAV_CLAIMS_CALCULUS_LIMITS_ACCUMULATION_H
#define PAV_CLAIMS_CALCULUS_LIMITS_ACCUMULATION_H

#include "claims/calculus/limits/limits.h"

/* Binds each sum and integral under the binder whose range alone moves along the way, to a term
 * that it equals in the end, with that many leading terms at most. That term has variables for what
 * is not known, which `unknowns` gains. False where there was none to bind. */
bool pav_bind_accumulations(pav_context *context, const pav_node *binder, pav_way way, int terms,
                            GPtrArray *unknowns);

#endif
