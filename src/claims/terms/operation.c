#include "claims/terms/operation.h"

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
    default:
        return NULL;
    }
}

static pav_binary *binary_method(pav_op op, const pav_methods *methods) {
    switch (op) {
    case PAV_OP_ADD:
        return methods->add;
    case PAV_OP_SUB:
    case PAV_OP_COMPARE:
        return methods->sub;
    case PAV_OP_MUL:
        return methods->mul;
    case PAV_OP_DIV:
        return methods->div;
    case PAV_OP_POW:
        return methods->power;
    case PAV_OP_MIN:
        return methods->min;
    case PAV_OP_MAX:
        return methods->max;
    default:
        return NULL;
    }
}

pav_outcome pav_operation_apply(void *out, const pav_expr *node,
                                const void *const operands[PAV_MAX_ARITY], pav_arith *arith) {
    const pav_methods *methods = arith->methods;
    const void *a = operands[0];
    long exponent = 0;
    if (node->op == PAV_OP_POW && methods->power_integer && pav_expr_get_long(&exponent, node->b))
        return methods->power_integer(out, a, exponent, arith);
    pav_binary *binary = binary_method(node->op, methods);
    if (binary)
        return binary(out, a, operands[1], arith);
    if (node->op == PAV_OP_FUNCTION && methods->special)
        return methods->special(out, &node->function->values, operands, arith);
    if (node->op == PAV_OP_PI && methods->pi)
        return methods->pi(out, arith);
    pav_unary *unary = unary_method(node->op, methods);
    return unary ? unary(out, a, arith) : PAV_UNABLE;
}
