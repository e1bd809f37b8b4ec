#include "formula/operation.h"

static pav_unary *unary_method(pav_op op, const pav_methods *methods) {
    switch (op) {
    case PAV_OP_NEG:
        return methods->neg;
    case PAV_OP_SQRT:
        return methods->sqrt;
    case PAV_OP_EXP:
        return methods->exp;
    case PAV_OP_LOG:
        return methods->log;
    case PAV_OP_ABS:
        return methods->abs;
    case PAV_OP_GAMMA:
        return methods->gamma;
    case PAV_OP_DIGAMMA:
        return methods->digamma;
    default:
        return NULL;
    }
}

pav_outcome pav_operation_apply(void *out, const pav_expr *node, const void *a, const void *b,
                                pav_arith *arith) {
    const pav_methods *methods = arith->methods;
    long exponent = 0;
    switch (node->op) {
    case PAV_OP_PI:
        return methods->pi ? methods->pi(out, arith) : PAV_UNABLE;
    case PAV_OP_ADD:
        return methods->add(out, a, b, arith);
    case PAV_OP_SUB:
    case PAV_OP_COMPARE:
        return methods->sub(out, a, b, arith);
    case PAV_OP_MUL:
        return methods->mul(out, a, b, arith);
    case PAV_OP_DIV:
        return methods->div(out, a, b, arith);
    case PAV_OP_KINK_DIV:
        return methods->div(out, a, b, arith) == PAV_DEFINED ? PAV_DEFINED : PAV_UNABLE;
    case PAV_OP_POW:
        if (pav_expr_get_long(&exponent, node->b))
            return methods->power_integer(out, a, exponent, arith);
        return methods->power ? methods->power(out, a, b, arith) : PAV_UNABLE;
    case PAV_OP_MIN:
        return methods->min(out, a, b, arith);
    case PAV_OP_MAX:
        return methods->max(out, a, b, arith);
    default: {
        pav_unary *method = unary_method(node->op, methods);
        return method ? method(out, a, arith) : PAV_UNABLE;
    }
    }
}
