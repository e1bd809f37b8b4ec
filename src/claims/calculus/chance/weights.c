#include "claims/calculus/chance/chance.h"

const pav_expr *pav_drop_weighting(pav_context *context, const pav_node *node) {
    const pav_expr *weight = pav_context_lower(context, node->operands[0]),
                   *e = pav_context_lower(context, node->operands[1]);
    const pav_expr *zero = pav_expr_integer(context->pool, 0);
    bool plain =
        e->total ||
        pav_context_has_signs(context, pav_expr_provided(context->pool, zero, e), PAV_ZERO) ||
        pav_context_has_signs(context, weight, PAV_POSITIVE);
    return plain ? pav_expr_binary(context->pool, PAV_OP_MUL, weight, e) : NULL;
}
