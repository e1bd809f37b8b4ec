#include "claims/terms/builtin.h"

#include "claims/terms/limit.h"
#include "claims/terms/walk.h"

#include <string.h>

const pav_builtin pav_builtins[] = {
    {"sqrt", "sqrt(x)", PAV_OP_SQRT, 1, 1},
    {"exp", "exp(x)", PAV_OP_EXP, 1, 1},
    {"log", "log(x), the natural logarithm", PAV_OP_LOG, 1, 1},
    {"abs", "abs(x)", PAV_OP_ABS, 1, 1},
    {"Gamma", "Gamma(x)", PAV_OP_GAMMA, 1, 1},
    {"min", "min(a, b)", PAV_OP_MIN, 2, SIZE_MAX},
    {"max", "max(a, b)", PAV_OP_MAX, 2, SIZE_MAX},
    {"weighted", "weighted(weight, value)", PAV_OP_IF_ZERO, 2, 2},
    {"partial", "partial(formula, variable)", PAV_OP_DEFERRED, 2, 2},
    {"diff", "diff(formula, variable)", PAV_OP_DEFERRED, 2, 2},
    {"limit", "limit(formula, variable, value)", PAV_OP_DEFERRED, 3, 3},
    {0},
};

const pav_builtin *pav_builtin_find(const char *name) {
    for (const pav_builtin *builtin = pav_builtins; builtin->name; builtin++)
        if (strcmp(builtin->name, name) == 0)
            return builtin;
    return NULL;
}

const pav_expr *pav_expr_named(pav_pool *pool, const char *name, const pav_expr *body,
                               const pav_expr *const *arguments, size_t count) {
    const pav_expr *list = NULL;
    while (count-- > 0)
        list = pav_expr_binary(pool, PAV_OP_ARGUMENTS, arguments[count], list);
    return pav_expr_make(pool, (pav_expr){.op = PAV_OP_NAMED, .name = name, .a = body, .b = list});
}

bool pav_expr_is_derivative(const pav_expr *e) {
    return e->op == PAV_OP_NAMED &&
           (strcmp(e->name, "partial") == 0 || strcmp(e->name, "diff") == 0);
}

typedef struct {
    pav_pool *pool;
    const char **problem;
} resolver;

static const pav_expr *differentiate(const resolver *r, const pav_expr *e, const pav_expr *by) {
    const pav_expr *slope = pav_expr_derivative(r->pool, e, by);
    *r->problem = "Gamma can be differentiated only once";
    if (!slope)
        return NULL;
    /* The derivative of log(x) is 1/x only where log(x) is defined. Even a polynomial stays, since
     * a call or a binding may yet put log(y) for a variable that has dropped out. */
    const pav_expr *zero_where_defined =
        pav_expr_binary(r->pool, PAV_OP_MUL, pav_expr_integer(r->pool, 0), e->plain);
    return pav_expr_tidy(r->pool, PAV_OP_ADD, slope, zero_where_defined);
}

static const pav_expr *resolve(const pav_expr *old, const pav_expr *call, void *data);

static const pav_expr *put_arguments(resolver *r, const pav_expr *e,
                                     const pav_expr *const *parameters,
                                     const pav_expr *const *arguments, size_t count) {
    g_autoptr(GHashTable) images = pav_images_new(parameters, arguments, count);
    return pav_rewriting_apply(r->pool, e, &(pav_rewriting){images, true, resolve, r});
}

static const pav_expr *take(const resolver *r, const pav_expr *call) {
    const pav_expr *by = call->b->plain;
    if (strcmp(call->name, "limit") == 0)
        return pav_expr_limit(r->pool, call->a, by, call->c, r->problem);
    const pav_expr *slope = differentiate(r, call->a, by);
    return slope && call->c ? pav_expr_substitute(r->pool, slope, &by, &call->c, 1) : slope;
}

/* A call by a parameter is by a variable of its own, which no argument can use. It still waits for
 * the other arguments, since they may be undefined, or hold derivatives. */
static const pav_expr *by_parameter(resolver *r, const pav_expr *call) {
    const pav_expr *parameter = call->b->plain;
    if (!pav_expr_uses(call->a, parameter)) {
        *r->problem = "the first argument does not use this parameter; name a declared variable "
                      "in its place";
        return NULL;
    }
    pav_expr waiting = *call;
    waiting.b = pav_expr_variable(r->pool, pav_pool_variable(r->pool, parameter->variable->name));
    waiting.a = put_arguments(r, call->a->plain, &parameter, &waiting.b, 1);
    waiting.c = strcmp(call->name, "limit") == 0 ? call->c : parameter;
    return waiting.a ? resolve(NULL, pav_expr_make(r->pool, waiting), r) : NULL;
}

const pav_expr *pav_expr_bind_later(pav_pool *pool, const pav_expr *e, const pav_expr *variable,
                                    const pav_expr *value) {
    return pav_expr_make(pool,
                         (pav_expr){.op = PAV_OP_DEFERRED, .a = e, .b = variable, .c = value});
}

const pav_expr *pav_expr_refuse_later(pav_pool *pool, const pav_expr *e, const char *problem) {
    return pav_expr_make(pool, (pav_expr){.op = PAV_OP_DEFERRED, .name = problem, .a = e});
}

static const pav_expr *bind_or_refuse(const resolver *r, const pav_expr *step) {
    if (step->a->plain->has_parameters)
        return step;
    if (step->b)
        return pav_expr_substitute(r->pool, step->a, &step->b, &step->c, 1);
    *r->problem = step->name;
    return NULL;
}

/* A derivative or limit by a declared variable waits for a definition's arguments, so that
 * `let slope(e) = partial(e, x)` works. */
static const pav_expr *resolve(const pav_expr *old G_GNUC_UNUSED, const pav_expr *call,
                               void *data) {
    resolver *r = data;
    if (call->op != PAV_OP_DEFERRED)
        return call;
    if (!call->name || !call->b)
        return bind_or_refuse(r, call);
    const pav_expr *by = call->b->plain;
    if (by->op != PAV_OP_VARIABLE || (by->variable->integer && strcmp(call->name, "limit") != 0)) {
        *r->problem = "the second argument must be a real variable";
        return NULL;
    }
    if (by->has_parameters)
        return by_parameter(r, call);
    return call->a->plain->has_parameters ? call : take(r, call);
}

/* The sign does not matter: a rational function has the same limit at both infinities, or none. */
static bool is_infinite(const pav_expr *e) {
    return (e->op == PAV_OP_NEG ? e->a : e)->op == PAV_OP_INFINITY;
}

const pav_expr *pav_builtin_call(pav_pool *pool, const pav_builtin *builtin,
                                 const pav_expr *const *arguments, size_t count,
                                 const char **problem) {
    const pav_expr *e = arguments[0];
    if (builtin->op == PAV_OP_IF_ZERO) {
        e = pav_expr_if_zero(pool, e, pav_expr_integer(pool, 0),
                             pav_expr_binary(pool, PAV_OP_MUL, e, arguments[1]));
    } else if (builtin->op == PAV_OP_DEFERRED) {
        pav_expr call = {.op = PAV_OP_DEFERRED,
                         .name = builtin->name,
                         .a = e,
                         .b = arguments[1],
                         .c = count > 2 && !is_infinite(arguments[2]) ? arguments[2] : NULL};
        e = resolve(NULL, pav_expr_make(pool, call), &(resolver){pool, problem});
    } else {
        for (size_t i = 1; i < count; i++)
            e = pav_expr_binary(pool, builtin->op, e, arguments[i]);
        return count == 1 ? pav_expr_unary(pool, builtin->op, e) : e;
    }
    return e ? pav_expr_named(pool, builtin->name, e, arguments, count) : NULL;
}

const pav_expr *pav_definition_call(pav_pool *pool, const char *name, const pav_expr *body,
                                    const pav_expr *const *parameters,
                                    const pav_expr *const *arguments, size_t count,
                                    const char **problem) {
    const pav_expr *e =
        put_arguments(&(resolver){pool, problem}, body, parameters, arguments, count);
    return e ? pav_expr_named(pool, name, e, arguments, count) : NULL;
}
