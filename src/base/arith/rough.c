#include "base/arith/rough.h"

#include "base/rational.h"

#include <math.h>

/* No coefficient passes through more than 26 roundings in one operation, nor a norm through more
 * than 25: ROUNDING bounds their effect in any rounding mode, and TINY that of underflow. */
static const double ROUNDING = 0x1p-47, TINY = 0x1p-900;

/* `size` bounds the sum of the terms' sizes, and `carried` the effect of the operands' errors. */
static void set_bounds(pav_rough_poly *out, double size, double carried) {
    out->norm = 0;
    for (int i = 0; i <= out->degree[0]; i++)
        for (int j = 0; j <= out->degree[1]; j++)
            out->norm += fabs(out->c[i][j]);
    out->error = (carried + ROUNDING * size) * (1 + 4 * ROUNDING) + TINY;
}

static bool multiply(pav_rough_poly *out, const pav_rough_poly *a, const pav_rough_poly *b) {
    *out = (pav_rough_poly){.degree = {a->degree[0] + b->degree[0], a->degree[1] + b->degree[1]}};
    if (MAX(out->degree[0], out->degree[1]) > PAV_ROUGH_DEGREE)
        return false;
    for (int i = 0; i <= a->degree[0]; i++)
        for (int j = 0; j <= a->degree[1]; j++)
            for (int k = 0; k <= b->degree[0]; k++)
                for (int l = 0; l <= b->degree[1]; l++)
                    out->c[i + k][j + l] += a->c[i][j] * b->c[k][l];
    set_bounds(out, a->norm * b->norm, a->norm * b->error + (b->norm + b->error) * a->error);
    return true;
}

/* The product of two factors, each of which is 1 where it is NULL. */
static bool product(pav_rough_poly *out, const pav_rough_poly *a, const pav_rough_poly *b) {
    if (a && b)
        return multiply(out, a, b);
    if (a || b)
        *out = a ? *a : *b;
    return true;
}

static const pav_rough_poly *denominator(const pav_rough *x) {
    return x->whole ? NULL : &x->den;
}

static pav_outcome add_multiple(pav_rough *out, const pav_rough *a, const pav_rough *b,
                                double sign) {
    pav_rough_poly *sum = &out->num, other;
    out->whole = a->whole && b->whole;
    if (!product(sum, &a->num, denominator(b)) || !product(&other, &b->num, denominator(a)) ||
        !product(&out->den, denominator(a), denominator(b)))
        return PAV_UNABLE;
    for (int axis = 0; axis < 2; axis++)
        sum->degree[axis] = MAX(sum->degree[axis], other.degree[axis]);
    for (int i = 0; i <= other.degree[0]; i++)
        for (int j = 0; j <= other.degree[1]; j++)
            sum->c[i][j] += sign * other.c[i][j];
    set_bounds(sum, sum->norm + other.norm, sum->error + other.error);
    return PAV_DEFINED;
}

static pav_outcome rough_add(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return add_multiple(out, a, b, 1);
}

static pav_outcome rough_sub(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    return add_multiple(out, a, b, -1);
}

static pav_outcome rough_mul(void *result, const void *left, const void *right, PAV_NO_CONTEXT) {
    pav_rough *out = result;
    const pav_rough *a = left, *b = right;
    out->whole = a->whole && b->whole;
    bool fits =
        multiply(&out->num, &a->num, &b->num) && product(&out->den, denominator(a), denominator(b));
    return fits ? PAV_DEFINED : PAV_UNABLE;
}

static pav_outcome rough_div(void *result, const void *left, const void *right, PAV_NO_CONTEXT) {
    pav_rough *out = result;
    const pav_rough *a = left, *b = right;
    out->whole = false;
    out->num = a->num;
    return b->whole && product(&out->den, denominator(a), &b->num) ? PAV_DEFINED : PAV_UNABLE;
}

static pav_outcome rough_set(void *out, const void *a, PAV_NO_CONTEXT) {
    *(pav_rough *)out = *(const pav_rough *)a;
    return PAV_DEFINED;
}

/* A value owns no memory, so this both starts and ends its life. */
static void rough_reset(void *value, PAV_NO_CONTEXT) {
    *(pav_rough *)value = (pav_rough){.whole = true};
}

static void rough_set_rational(void *result, mpq_srcptr value, pav_arith *arith) {
    pav_rough *out = result;
    rough_reset(out, arith);
    if (mpq_sgn(value) == 0)
        return;
    out->num.c[0][0] = pav_rational_nearest_double(value);
    set_bounds(&out->num, fabs(out->num.c[0][0]), 0);
}

static pav_signs rough_signs(const void *value, PAV_NO_CONTEXT) {
    const pav_rough *x = value;
    const pav_rough_poly *poly = &x->num;
    bool known = x->whole && poly->degree[0] + poly->degree[1] == 0 &&
                 (poly->norm > poly->error || poly->error == 0);
    return known ? pav_sign_of((poly->c[0][0] > 0) - (poly->c[0][0] < 0)) : PAV_ANY_SIGN;
}

void pav_rough_set_variable(pav_rough *out, int axis) {
    rough_reset(out, NULL);
    out->num.degree[axis] = 1;
    out->num.c[axis == 0][axis == 1] = out->num.norm = 1;
}

pav_arith pav_arith_rough(void) {
    static const pav_methods methods = {.size = sizeof(pav_rough),
                                        .init = rough_reset,
                                        .clear = rough_reset,
                                        .set_rational = rough_set_rational,
                                        .signs = rough_signs,
                                        .set = rough_set,
                                        .add = rough_add,
                                        .sub = rough_sub,
                                        .mul = rough_mul,
                                        .div = rough_div};
    return (pav_arith){.methods = &methods};
}
