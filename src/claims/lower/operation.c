#include "claims/lower/operation.h"

#include <string.h>

/* The functions that the number systems and the search know as operations of their own. */
static const char *const native[] = {
    [PAV_OP_SQRT] = "sqrt", [PAV_OP_EXP] = "exp", [PAV_OP_LOG] = "log",    [PAV_OP_ABS] = "abs",
    [PAV_OP_MIN] = "min",   [PAV_OP_MAX] = "max", [PAV_OP_GAMMA] = "Gamma"};

const pav_function *pav_function_of(const pav_expr *e) {
    return e->op < G_N_ELEMENTS(native) && native[e->op] ? pav_function_find(native[e->op])
                                                         : e->function;
}

static const pav_expr *instantiate(pav_pool *pool, const pav_node *node,
                                   const pav_expr *const *arguments) {
    if (node->kind == PAV_NODE_PARAMETER)
        return arguments[node->variable->rank];
    const pav_expr *operands[4] = {NULL};
    for (size_t i = 0; i < node->count; i++)
        operands[i] = instantiate(pool, node->operands[i], arguments);
    return pav_lower_operation(pool, node, operands);
}

const pav_expr *pav_lower_property(pav_pool *pool, const pav_node *property, const pav_expr *e) {
    return instantiate(pool, property, (const pav_expr *[]){e->a, e->b, e->c, e->d});
}

static const pav_expr *application(pav_pool *pool, const pav_function *f,
                                   const pav_expr *const *arguments) {
    const pav_expr *operands[PAV_MAX_ARITY] = {NULL};
    memcpy(operands, arguments, f->values.arity * sizeof(void *));
    pav_expr shape = {.a = operands[0], .b = operands[1], .c = operands[2], .d = operands[3]};
    for (shape.op = PAV_OP_SQRT; shape.op < G_N_ELEMENTS(native); shape.op++)
        if (strcmp(native[shape.op], f->name) == 0)
            return pav_expr_make(pool, shape);
    const pav_properties *known = pav_function_properties(f);
    if (f->steps && f->whole && operands[0]->whole)
        return operands[0];
    if (known->definition)
        return instantiate(pool, known->definition, operands);
    if (!known->domain || !f->values.enclose)
        return pav_expr_failure(pool, PAV_UNABLE);
    shape.op = PAV_OP_FUNCTION;
    shape.function = f;
    const pav_expr *value =
        pav_lower_choice(pool, instantiate(pool, known->domain, operands),
                         pav_expr_make(pool, shape), pav_expr_failure(pool, PAV_OUTSIDE));
    if (*f->domain == '\0')
        return value;
    /* An argument that fails is the cause, whatever the domain makes of the others. */
    const pav_expr *all = pav_expr_integer(pool, 0);
    for (size_t i = 0; i < f->values.arity; i++)
        all = pav_expr_tidy(pool, PAV_OP_ADD, all,
                            pav_expr_provided(pool, pav_expr_integer(pool, 0), operands[i]));
    return pav_expr_provided(pool, value, all);
}

const pav_expr *pav_lower_operation(pav_pool *pool, const pav_node *node,
                                    const pav_expr *const *operands) {
    static const pav_op ops[] = {
        [PAV_NODE_PI] = PAV_OP_PI,           [PAV_NODE_NEG] = PAV_OP_NEG,
        [PAV_NODE_ADD] = PAV_OP_ADD,         [PAV_NODE_SUB] = PAV_OP_SUB,
        [PAV_NODE_MUL] = PAV_OP_MUL,         [PAV_NODE_DIV] = PAV_OP_DIV,
        [PAV_NODE_POW] = PAV_OP_POW,         [PAV_NODE_COMPARE] = PAV_OP_COMPARE,
        [PAV_NODE_NOT] = PAV_OP_NOT,         [PAV_NODE_AND] = PAV_OP_AND,
        [PAV_NODE_OR] = PAV_OP_OR,           [PAV_NODE_IFF] = PAV_OP_IFF,
        [PAV_NODE_IMPLIES] = PAV_OP_IMPLIES,
    };
    switch (node->kind) {
    case PAV_NODE_NUMBER:
        return pav_expr_rational(pool, node->value);
    case PAV_NODE_FUNCTION:
        return application(pool, node->function, operands);
    case PAV_NODE_IF:
        return pav_lower_choice(pool, operands[0], operands[1], operands[2]);
    case PAV_NODE_DIGITS:
        return pav_expr_binary(pool, PAV_OP_AND,
                               pav_expr_compare(pool, operands[0], PAV_NONNEGATIVE, operands[2]),
                               pav_expr_compare(pool, operands[0], PAV_NONPOSITIVE, operands[3]));
    default:
        return pav_expr_make(pool, (pav_expr){.op = ops[node->kind],
                                              .signs = node->signs,
                                              .a = node->count > 0 ? operands[0] : NULL,
                                              .b = node->count > 1 ? operands[1] : NULL});
    }
}

/* Below, a truth is a term that is 1 for true and -1 for false. */

static const pav_expr *constant(pav_pool *pool, bool truth) {
    return pav_expr_integer(pool, truth ? 1 : -1);
}

static const pav_expr *has_signs(pav_pool *pool, const pav_expr *e, pav_signs signs) {
    return pav_expr_if(pool, e, signs, constant(pool, true), constant(pool, false));
}

/* A choice on a choice between the two truths is made at once. */
static const pav_expr *on_truth(pav_pool *pool, const pav_expr *truth, const pav_expr *then,
                                const pav_expr *otherwise) {
    if (truth->op == PAV_OP_IF && pav_expr_is(truth->b, 1) && pav_expr_is(truth->c, -1))
        return pav_expr_if(pool, truth->a, truth->signs, then, otherwise);
    return pav_expr_if(pool, truth, PAV_POSITIVE, then, otherwise);
}

/* `second` is looked at only where `first` is true. */
static const pav_expr *and_then(pav_pool *pool, const pav_expr *first, const pav_expr *second) {
    return pav_expr_is(second, 1) ? first : on_truth(pool, first, second, constant(pool, false));
}

/* The truth of a conjunction if `decisive` is false, and of a disjunction if it is true. Either
 * part settles it, even where the other is undefined. */
static const pav_expr *junction(pav_pool *pool, const pav_expr *a, const pav_expr *b,
                                bool decisive) {
    const pav_expr *settled = constant(pool, decisive);
    const pav_expr *a_first = on_truth(pool, a, decisive ? settled : b, decisive ? b : settled);
    const pav_expr *b_first = on_truth(pool, b, decisive ? settled : a, decisive ? a : settled);
    if (a->total || b->total)
        return a->total ? a_first : b_first;
    const pav_expr *neither = pav_expr_binary(pool, PAV_OP_MUL, a, b);
    return pav_lower_if_defined(pool, a, a_first, pav_lower_if_defined(pool, b, b_first, neither));
}

static const pav_expr *truth_of(pav_pool *pool, const pav_expr *condition, bool wanted) {
    g_assert(condition);
    if (condition->op == PAV_OP_COMPARE)
        return has_signs(pool, pav_expr_tidy(pool, PAV_OP_SUB, condition->a, condition->b),
                         wanted ? condition->signs : PAV_ANY_SIGN & ~condition->signs);
    pav_op op = condition->op;
    if (op == PAV_OP_NOT)
        return truth_of(pool, condition->a, !wanted);
    const pav_expr *b = truth_of(pool, condition->b, wanted);
    if (op == PAV_OP_IFF)
        return pav_expr_binary(pool, PAV_OP_MUL, truth_of(pool, condition->a, true), b);
    return junction(pool, truth_of(pool, condition->a, wanted != (op == PAV_OP_IMPLIES)), b,
                    wanted != (op == PAV_OP_AND));
}

const pav_expr *pav_lower_choice(pav_pool *pool, const pav_expr *condition, const pav_expr *then,
                                 const pav_expr *otherwise) {
    return on_truth(pool, truth_of(pool, condition, true), then, otherwise);
}

static const pav_expr *power_is_defined(pav_pool *pool, const pav_expr *base,
                                        const pav_expr *exponent) {
    const pav_expr *is_whole = constant(pool, true);
    if (!exponent->whole) {
        const pav_expr *below = application(pool, pav_function_find("floor"), &exponent);
        is_whole = has_signs(pool, pav_expr_binary(pool, PAV_OP_SUB, exponent, below), PAV_ZERO);
    }
    return pav_expr_if(pool, base, PAV_ZERO, has_signs(pool, exponent, PAV_NONNEGATIVE),
                       pav_expr_if(pool, base, PAV_POSITIVE, constant(pool, true), is_whole));
}

/* Whether an operation is defined, where its operands are. */
static const pav_expr *operation_is_defined(pav_pool *pool, const pav_expr *e) {
    if (e->op == PAV_OP_DIV)
        return has_signs(pool, e->b, PAV_NONZERO);
    if (e->op == PAV_OP_POW)
        return power_is_defined(pool, e->a, e->b);
    if (e->op == PAV_OP_FAILURE)
        return e->failure == PAV_UNABLE ? e : constant(pool, false);
    const pav_function *f = e->op == PAV_OP_FUNCTION ? NULL : pav_function_of(e);
    return f ? truth_of(pool, pav_lower_property(pool, pav_function_properties(f)->domain, e), true)
             : constant(pool, true);
}

static const pav_expr *is_defined(pav_pool *pool, const pav_expr *e, GHashTable *known) {
    if (!e || e->total)
        return constant(pool, true);
    const pav_expr *truth = g_hash_table_lookup(known, e);
    if (truth)
        return truth;
    const pav_expr *a = is_defined(pool, e->a, known), *b = is_defined(pool, e->b, known),
                   *c =
                       and_then(pool, is_defined(pool, e->c, known), is_defined(pool, e->d, known));
    if (e->op == PAV_OP_IF)
        truth = and_then(pool, a, b == c ? b : pav_expr_if(pool, e->a, e->signs, b, c));
    else
        truth =
            and_then(pool, b, and_then(pool, a, and_then(pool, c, operation_is_defined(pool, e))));
    g_hash_table_insert(known, (void *)e, (void *)truth);
    return truth;
}

const pav_expr *pav_lower_if_defined(pav_pool *pool, const pav_expr *e, const pav_expr *then,
                                     const pav_expr *otherwise) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    return on_truth(pool, is_defined(pool, e, known), then, otherwise);
}
