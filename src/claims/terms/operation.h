/* The link from an arithmetic node to a number system's method. */
#ifndef PAV_CLAIMS_TERMS_OPERATION_H
#define PAV_CLAIMS_TERMS_OPERATION_H

#include "claims/terms/expr.h"

/* Applies the node's operation to the values of its operands. A comparison gives a - b. PAV_UNABLE
 * where the node is not arithmetic, or the system lacks the method. */
pav_outcome pav_operation_apply(void *out, const pav_expr *node,
                                const void *const operands[PAV_MAX_ARITY], pav_arith *arith);

#endif
