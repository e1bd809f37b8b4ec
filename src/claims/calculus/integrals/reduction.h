/* The search for a closed form. Nothing here is trusted but the table's instances. */
#ifndef PAV_CLAIMS_CALCULUS_INTEGRALS_REDUCTION_H
#define PAV_CLAIMS_CALCULUS_INTEGRALS_REDUCTION_H

#include "claims/calculus/integrals/table.h"

/* Proposes that `f` is out->integrand plus the derivative of out->antiderivative. The integral of
 * out->integrand over the range is out->value, by the table. Without a range both are 0. */
bool pav_reduce_integrand(pav_instance *out, pav_workshop *w, const pav_expr *f,
                          const pav_range_piece *range);

#endif
