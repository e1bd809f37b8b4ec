#include "claims/calculus/integrals/expansion.h"

#include <string.h>

enum { MAX_EXPANDED_POWER = 24, SUMMAND_WORK = 200 };

static const pav_expr *raised_term(pav_workshop *w, pav_raised factor) {
    if (factor.base->op != PAV_OP_EXP)
        return pav_workshop_join(w, factor.base, '^', factor.exponent);
    return pav_expr_unary(w->pool, PAV_OP_EXP,
                          pav_workshop_join(w, factor.exponent, '*', factor.base->a));
}

static const pav_expr *product_term(pav_workshop *w, const pav_summand *s) {
    const pav_expr *product = w->one;
    for (size_t i = 0; i < s->count; i++)
        product = pav_workshop_join(w, product, '*', raised_term(w, s->factors[i]));
    return product;
}

const pav_expr *pav_summand_term(pav_workshop *w, const pav_summand *s) {
    return pav_workshop_join(w, s->coefficient, '*', product_term(w, s));
}

const pav_expr *pav_summand_exponent(const pav_workshop *w, const pav_summand *s,
                                     const pav_expr *base) {
    for (size_t i = 0; i < s->count; i++)
        if (s->factors[i].base == base)
            return s->factors[i].exponent;
    return w->zero;
}

static void multiply(pav_workshop *w, pav_summand *s, const pav_expr *base, char op,
                     const pav_expr *exponent) {
    exponent = pav_workshop_reckon(w, pav_summand_exponent(w, s, base), op, exponent);
    pav_summand old = *s;
    size_t i = 0;
    for (s->count = 0; i < old.count && old.factors[i].base->id < base->id; i++)
        s->count++;
    if (exponent != w->zero && s->count < PAV_MAX_FACTORS)
        s->factors[s->count++] = (pav_raised){base, exponent};
    for (; i < old.count && s->count < PAV_MAX_FACTORS; i++)
        if (old.factors[i].base != base)
            s->factors[s->count++] = old.factors[i];
}

const pav_expr *pav_summand_take(pav_workshop *w, pav_summand *s, size_t index,
                                 const pav_expr *exponent) {
    pav_raised taken = {s->factors[index].base, exponent};
    multiply(w, s, taken.base, '-', exponent);
    return raised_term(w, taken);
}

static pav_summand times(pav_workshop *w, pav_summand s, char op, const pav_summand *by) {
    s.coefficient = pav_workshop_reckon(w, s.coefficient, op, by->coefficient);
    for (size_t i = 0; i < by->count; i++)
        multiply(w, &s, by->factors[i].base, op == '*' ? '+' : '-', by->factors[i].exponent);
    return s;
}

static pav_summand lone(const pav_expr *coefficient, const pav_expr *base,
                        const pav_expr *exponent) {
    return (pav_summand){coefficient, base != NULL, {{base, exponent}}, 0};
}

pav_summand *pav_expansion_find(const GArray *expansion, const pav_summand *like) {
    for (guint i = 0; i < expansion->len; i++) {
        pav_summand *s = pav_summand_at(expansion, i);
        if (s->count == like->count &&
            memcmp(s->factors, like->factors, s->count * sizeof(pav_raised)) == 0)
            return s;
    }
    return NULL;
}

static void add(pav_workshop *w, GArray *sum, pav_summand s) {
    pav_summand *alike = pav_expansion_find(sum, &s);
    pav_algebra_charge(&w->algebra, SUMMAND_WORK);
    if (alike) {
        alike->coefficient = pav_workshop_reckon(w, alike->coefficient, '+', s.coefficient);
        if (alike->coefficient == w->zero)
            g_array_remove_index(sum, (guint)(alike - pav_summand_at(sum, 0)));
    } else if (s.coefficient != w->zero && sum->len < PAV_MAX_SUMMANDS) {
        g_array_append_val(sum, s);
    }
}

static GArray *empty(pav_workshop *w) {
    return pav_workshop_array(w, sizeof(pav_summand));
}

static GArray *single(pav_workshop *w, pav_summand s) {
    GArray *sum = empty(w);
    add(w, sum, s);
    return sum;
}

static GArray *product(pav_workshop *w, const GArray *a, const GArray *b) {
    GArray *sum = empty(w);
    for (guint i = 0; i < a->len && w->algebra.ring.work > 0; i++)
        for (guint j = 0; j < b->len; j++)
            add(w, sum, times(w, *pav_summand_at(a, i), '*', pav_summand_at(b, j)));
    return sum;
}

static int by_product(const void *first, const void *second, void *w) {
    unsigned a = product_term(w, first)->id, b = product_term(w, second)->id;
    return (a > b) - (a < b);
}

const pav_expr *pav_expansion_term(pav_workshop *w, GArray *sum) {
    const pav_expr *term = w->zero;
    for (guint i = 0; i < sum->len; i++)
        product_term(w, pav_summand_at(sum, i));
    g_array_sort_with_data(sum, by_product, w);
    for (guint i = 0; i < sum->len; i++)
        term = pav_workshop_join(w, term, '+', pav_summand_term(w, pav_summand_at(sum, i)));
    return term;
}

static int exponent_order(pav_workshop *w, const pav_summand *a, const pav_summand *b,
                          const pav_expr *base) {
    return pav_workshop_sign(w, pav_workshop_reckon(w, pav_summand_exponent(w, a, base), '-',
                                                    pav_summand_exponent(w, b, base)));
}

/* The part of a sum that is made 1, so that 1 - exp(-x) and 1 + x stand for their multiples. */
static pav_summand leader(pav_workshop *w, const GArray *sum) {
    const pav_expr *exponential = pav_expr_unary(w->pool, PAV_OP_EXP, w->x);
    const pav_summand *best = pav_summand_at(sum, 0);
    for (guint i = 1; i < sum->len; i++) {
        const pav_summand *s = pav_summand_at(sum, i);
        int order = exponent_order(w, s, best, exponential);
        order = order ? order : exponent_order(w, best, s, w->x);
        best = order > 0 || (order == 0 && s->count < best->count) ? s : best;
    }
    pav_summand part = lone(best->coefficient, NULL, NULL);
    multiply(w, &part, w->x, '+', pav_summand_exponent(w, best, w->x));
    multiply(w, &part, exponential, '+', pav_summand_exponent(w, best, exponential));
    return part;
}

/* A sum as one product. Unless it is for a whole power, the coefficient is not negative. */
static pav_summand gathered(pav_workshop *w, GArray *sum, bool whole) {
    if (sum->len == 0)
        return lone(w->zero, NULL, NULL);
    pav_summand *only = pav_summand_at(sum, 0);
    if (sum->len == 1)
        return whole || pav_workshop_sign(w, only->coefficient) > 0
                   ? *only
                   : lone(w->one, pav_summand_term(w, only), w->one);
    pav_summand part = leader(w, sum);
    int sign = pav_workshop_sign(w, part.coefficient);
    if (sign == 0)
        part.coefficient = w->one;
    else if (sign < 0 && !whole)
        part.coefficient = pav_workshop_reckon(w, w->zero, '-', part.coefficient);
    GArray *rest = empty(w);
    for (guint i = 0; i < sum->len; i++)
        add(w, rest, times(w, *pav_summand_at(sum, i), '/', &part));
    multiply(w, &part, pav_expansion_term(w, rest), '+', w->one);
    return part;
}

static GArray *power(pav_workshop *w, GArray *sum, const pav_expr *exponent) {
    long count = 0;
    GArray *result = single(w, lone(w->one, NULL, NULL));
    if (pav_expr_get_long(&count, exponent) && count >= 0 && count <= MAX_EXPANDED_POWER) {
        while (count--)
            result = product(w, result, sum);
        return result;
    }
    pav_summand s = gathered(w, sum, exponent->whole);
    s.coefficient = pav_workshop_reckon(w, s.coefficient, '^', exponent);
    for (size_t i = 0; i < s.count; i++)
        s.factors[i].exponent = pav_workshop_reckon(w, s.factors[i].exponent, '*', exponent);
    return single(w, s);
}

static GArray *exponential(pav_workshop *w, const GArray *sum) {
    GArray *result = single(w, lone(w->one, NULL, NULL));
    for (guint i = 0; i < sum->len; i++) {
        const pav_summand *s = pav_summand_at(sum, i);
        const pav_expr *argument = product_term(w, s), *c = s->coefficient;
        const pav_expr *base = pav_expr_unary(w->pool, PAV_OP_EXP, s->count ? argument : c);
        result = product(w, result,
                         argument->op == PAV_OP_LOG ? power(w, pav_expansion_of(w, argument->a), c)
                                                    : single(w, s->count ? lone(w->one, base, c)
                                                                         : lone(base, NULL, NULL)));
    }
    return result;
}

static GArray *logarithm(pav_workshop *w, GArray *sum) {
    pav_summand s = gathered(w, sum, false);
    GArray *result =
        single(w, lone(pav_expr_unary(w->pool, PAV_OP_LOG, s.coefficient), NULL, NULL));
    for (size_t i = 0; i < s.count; i++) {
        pav_raised f = s.factors[i];
        if (f.base->op == PAV_OP_EXP)
            pav_expansion_add(w, result, pav_workshop_join(w, f.exponent, '*', f.base->a));
        else
            add(w, result, lone(f.exponent, pav_expr_unary(w->pool, PAV_OP_LOG, f.base), w->one));
    }
    return result;
}

static GArray *function(pav_workshop *w, const pav_expr *e) {
    pav_expr shape = *e;
    const pav_expr **operands[] = {&shape.a, &shape.b, &shape.c, &shape.d};
    for (size_t i = 0; i < G_N_ELEMENTS(operands) && *operands[i]; i++)
        *operands[i] = pav_expansion_term(w, pav_expansion_of(w, *operands[i]));
    return single(w, lone(w->one, pav_expr_make(w->pool, shape), w->one));
}

static GArray *of_power(pav_workshop *w, const pav_expr *base, const pav_expr *exponent) {
    if (!pav_workshop_varies(w, exponent))
        return power(w, pav_expansion_of(w, base), pav_workshop_reckon(w, exponent, '+', w->zero));
    GArray *log = pav_expansion_of(w, pav_expr_unary(w->pool, PAV_OP_LOG, base));
    return exponential(w, product(w, log, pav_expansion_of(w, exponent)));
}

GArray *pav_expansion_of(pav_workshop *w, const pav_expr *e) {
    if (!pav_workshop_varies(w, e) || !pav_algebra_spend(&w->algebra, SUMMAND_WORK + e->depth))
        return single(w, lone(pav_workshop_reckon(w, e, '+', w->zero), NULL, NULL));
    const pav_expr *minus_one = pav_expr_integer(w->pool, -1);
    GArray *sum = NULL;
    switch (e->op) {
    case PAV_OP_NEG:
        return product(w, pav_expansion_of(w, e->a), pav_expansion_of(w, minus_one));
    case PAV_OP_ADD:
    case PAV_OP_SUB:
        sum = pav_expansion_of(w, e->a);
        pav_expansion_add(w, sum,
                          e->op == PAV_OP_ADD ? e->b : pav_workshop_join(w, w->zero, '-', e->b));
        return sum;
    case PAV_OP_MUL:
        sum = pav_expansion_of(w, e->a);
        return product(w, sum, pav_expansion_of(w, e->b));
    case PAV_OP_DIV:
        /* A denominator's factors and powers are kept apart. */
        if (e->b->op == PAV_OP_MUL)
            return pav_expansion_of(
                w, pav_workshop_join(w, pav_workshop_join(w, e->a, '/', e->b->a), '/', e->b->b));
        sum = pav_expansion_of(w, e->a);
        return product(w, sum,
                       e->b->op == PAV_OP_POW
                           ? of_power(w, e->b->a, pav_workshop_join(w, w->zero, '-', e->b->b))
                           : of_power(w, e->b, minus_one));
    case PAV_OP_POW:
        return of_power(w, e->a, e->b);
    case PAV_OP_SQRT:
        return of_power(w, e->a, pav_workshop_join(w, w->one, '/', pav_expr_integer(w->pool, 2)));
    case PAV_OP_EXP:
        return exponential(w, pav_expansion_of(w, e->a));
    case PAV_OP_LOG:
        return logarithm(w, pav_expansion_of(w, e->a));
    case PAV_OP_IF: /* a guard, of which the usual side is taken */
        return pav_expansion_of(w,
                                e->signs == PAV_ZERO || e->b->op == PAV_OP_FAILURE ? e->c : e->b);
    case PAV_OP_PROVIDED:
        return pav_expansion_of(w, e->a);
    default:
        return function(w, e);
    }
}

void pav_expansion_add(pav_workshop *w, GArray *expansion, const pav_expr *e) {
    const GArray *more = pav_expansion_of(w, e);
    for (guint i = 0; i < more->len; i++)
        add(w, expansion, *pav_summand_at(more, i));
}
