#include "claims/audit/germ.h"

enum { ENDLESS = 1 << 28, MAX_SQUARED_POWER = 1 << 12 };

const pav_germ *pav_germ_number(pav_germs *g, const pav_number *number) {
    return number
               ? pav_arena_copy(&g->numbers.arena, &(pav_germ){.number = number}, sizeof(pav_germ))
               : NULL;
}

const pav_germ *pav_germ_integer(pav_germs *g, slong value) {
    return pav_germ_number(g, pav_number_integer(&g->numbers, value));
}

const pav_germ *pav_germ_rational(pav_germs *g, const fmpq_t value) {
    return pav_germ_number(g, pav_number_rational(&g->numbers, value));
}

const pav_germ *pav_germ_ball(pav_germs *g, const arb_t value) {
    return pav_germ_number(g, pav_number_ball(&g->numbers, value));
}

void pav_germ_enclose(arb_t out, pav_germs *g, const pav_germ *x) {
    slong span = g->numbers.span;
    pav_number_enclose(out, &g->numbers, x->number);
    g->numbers.span = span;
}

const fmpq *pav_germ_exact(const pav_germ *x) {
    return x && x->level == 0 && x->number->kind == PAV_IS_RATIONAL ? &x->number->rational : NULL;
}

bool pav_germ_get_small(slong *out, const pav_germ *x) {
    const fmpq *exact = pav_germ_exact(x);
    bool small = exact && fmpz_is_one(fmpq_denref(exact)) && fmpz_bits(fmpq_numref(exact)) <= 20;
    if (small)
        *out = fmpz_get_si(fmpq_numref(exact));
    return small;
}

static bool is_zero(const pav_germ *x) {
    return pav_germ_exact(x) && fmpq_is_zero(pav_germ_exact(x));
}

static pav_germ new_series(pav_germs *g, int level, slong first, slong count, bool complete) {
    return (pav_germ){.level = level,
                      .first = first,
                      .count = count,
                      .terms = pav_arena_zeros(&g->numbers.arena, (size_t)count * sizeof(void *)),
                      .complete = complete};
}

/* Drops the zeros at its ends, and what is not known or not kept. */
static const pav_germ *finished(pav_germs *g, pav_germ s) {
    for (; s.count > 0 && is_zero(s.terms[0]); s.count--, s.terms++)
        s.first++;
    while (s.complete && s.count > 0 && is_zero(s.terms[s.count - 1]))
        s.count--;
    for (slong i = 0; i < s.count; i++)
        if (!s.terms[i] || i == g->length) {
            s.count = i;
            s.complete = false;
        }
    if (s.complete && s.count <= (s.first == 0))
        return s.count ? s.terms[0] : pav_germ_integer(g, 0);
    return labs(s.first) < ENDLESS / 4 ? pav_arena_copy(&g->numbers.arena, &s, sizeof s) : NULL;
}

/* `x` as a series of that level, which is its own or a higher one. */
static pav_germ as_series(pav_germs *g, const pav_germ *x, int level) {
    if (x->level == level)
        return *x;
    pav_germ s = new_series(g, level, 0, 1, true);
    s.terms[0] = x;
    return s;
}

static slong known_up_to(pav_germ s) {
    return s.complete ? ENDLESS : s.first + s.count;
}

static const pav_germ *term_of(pav_germs *g, pav_germ s, slong power) {
    if (power >= s.first && power < s.first + s.count)
        return s.terms[power - s.first];
    return power < known_up_to(s) ? pav_germ_integer(g, 0) : NULL;
}

const pav_germ *pav_germ_term(pav_germs *g, const pav_germ *x, int level, slong power) {
    return x ? term_of(g, as_series(g, x, level), power) : NULL;
}

const pav_germ *pav_germ_cut(pav_germs *g, const pav_germ *x, int level, slong power) {
    if (!x)
        return NULL;
    pav_germ s = as_series(g, x, level);
    slong first = MIN(s.first, power), end = MIN(MIN(known_up_to(s), power), first + g->length);
    pav_germ kept = new_series(g, level, first, end - first, false);
    for (slong i = 0; i < kept.count; i++)
        kept.terms[i] = term_of(g, s, first + i);
    return finished(g, kept);
}

const pav_germ *pav_germ_core(pav_germs *g, const pav_germ *x) {
    while (x && x->level > 0)
        x = x->first < 0 ? NULL : term_of(g, *x, 0);
    return x;
}

const pav_germ *pav_germ_step(pav_germs *g, int level, int side, slong power) {
    pav_germ s = new_series(g, level, power, 1, true);
    s.terms[0] = pav_germ_integer(g, side);
    return finished(g, s);
}

pav_signs pav_germ_signs(pav_germs *g, const pav_germ *x) {
    if (!x || x->level == 0)
        return pav_number_signs(&g->numbers, x ? x->number : NULL);
    if (x->first != 0)
        g->edges |= 1U << x->level;
    pav_signs signs = pav_germ_signs(g, x->count ? x->terms[0] : NULL);
    return signs & PAV_ZERO ? PAV_ANY_SIGN : signs;
}

static const pav_germ *sum(pav_germs *g, pav_germ a, char op, pav_germ b) {
    slong first = MIN(a.first, b.first), last = MAX(a.first + a.count, b.first + b.count);
    slong end = MIN(MIN(known_up_to(a), known_up_to(b)), MIN(last, first + 2 * g->length));
    pav_germ s =
        new_series(g, a.level, first, end - first, a.complete && b.complete && end == last);
    for (slong i = 0; i < s.count; i++)
        s.terms[i] = pav_germ_of(g, term_of(g, a, first + i), op, term_of(g, b, first + i));
    return finished(g, s);
}

static const pav_germ *product(pav_germs *g, pav_germ a, pav_germ b) {
    slong all = a.count + b.count - 1;
    slong count = MIN(a.complete ? ENDLESS : a.count, b.complete ? ENDLESS : b.count);
    count = MIN(count == ENDLESS ? all : count, g->length);
    pav_germ s =
        new_series(g, a.level, a.first + b.first, count, a.complete && b.complete && count == all);
    for (slong k = 0; k < count; k++) {
        s.terms[k] = pav_germ_integer(g, 0);
        for (slong i = MAX(0, k - b.count + 1); i <= MIN(k, a.count - 1); i++)
            s.terms[k] =
                pav_germ_of(g, s.terms[k], '+', pav_germ_of(g, a.terms[i], '*', b.terms[k - i]));
    }
    return finished(g, s);
}

/* By long division. It ends only where the divisor is a single term. */
static const pav_germ *quotient(pav_germs *g, pav_germ a, pav_germ b) {
    bool ends = a.complete && b.complete && b.count == 1;
    slong count = MIN(a.complete && !ends ? g->length : a.count, b.complete ? g->length : b.count);
    pav_germ s = new_series(g, a.level, a.first - b.first, count, ends);
    for (slong k = 0; k < count; k++) {
        const pav_germ *rest = term_of(g, a, a.first + k);
        for (slong i = 1; i <= MIN(k, b.count - 1); i++)
            rest = pav_germ_of(g, rest, '-', pav_germ_of(g, b.terms[i], '*', s.terms[k - i]));
        s.terms[k] = pav_germ_of(g, rest, '/', b.terms[0]);
    }
    return finished(g, s);
}

const pav_germ *pav_germ_of(pav_germs *g, const pav_germ *a, char op, const pav_germ *b) {
    if (!a || !b || g->numbers.work <= 0 || (op == '/' && (pav_germ_signs(g, b) & PAV_ZERO)))
        return NULL;
    bool additive = op == '+' || op == '-';
    if (additive ? is_zero(b) : is_zero(a))
        return a;
    if ((op == '+' && is_zero(a)) || (op == '*' && is_zero(b)))
        return b;
    int level = MAX(a->level, b->level);
    if (level == 0)
        return pav_germ_number(g, pav_number_of(&g->numbers, a->number, op, b->number));
    if (a == b && op == '-')
        return pav_germ_integer(g, 0);
    pav_germ first = as_series(g, a, level), second = as_series(g, b, level);
    return additive ? sum(g, first, op, second)
                    : (op == '*' ? product : quotient)(g, first, second);
}

/* Multiplies or divides each coefficient by its power. */
static const pav_germ *by_own_powers(pav_germs *g, const pav_germ *x, char op) {
    pav_germ s = new_series(g, x->level, x->first, x->count, x->complete);
    for (slong i = 0; i < s.count; i++)
        s.terms[i] = x->terms[i]->level
                         ? NULL
                         : pav_germ_of(g, x->terms[i], op, pav_germ_integer(g, x->first + i));
    return finished(g, s);
}

const pav_germ *pav_germ_integral(pav_germs *g, const pav_germ *f, const pav_germ *x) {
    const pav_germ *scaled = pav_germ_of(g, f, '*', by_own_powers(g, x, '*'));
    if (!scaled || is_zero(scaled))
        return scaled;
    return scaled->level == x->level && scaled->first > 0 ? by_own_powers(g, scaled, '/') : NULL;
}

/* The Taylor coefficient of that order, at arguments of which only the last may be a series:
 * it is the sum over k of binomial(order + k, k) times that of order + k at the constant term,
 * times the k-th power of the rest. */
static const pav_germ *taylor(pav_germs *g, const pav_function *f, const pav_germ *const *arguments,
                              slong order) {
    const pav_germ *inner[PAV_MAX_ARITY] = {NULL};
    const pav_number *numbers[PAV_MAX_ARITY] = {NULL};
    size_t count = f->values.arity;
    for (size_t i = 0; i < count; i++) {
        if (!(inner[i] = arguments[i]) || (inner[i]->level > 0 && i + 1 < count))
            return NULL;
        numbers[i] = inner[i]->number;
    }
    const pav_germ *x = count ? inner[count - 1] : NULL;
    if (!x || x->level == 0)
        return pav_germ_number(g, pav_number_apply(&g->numbers, f, numbers, order));
    inner[count - 1] = x->first < 0 ? NULL : term_of(g, *x, 0);
    pav_germ rest = *x;
    if (rest.first == 0 && rest.count > 0)
        rest = (pav_germ){x->level, NULL, 1, x->count - 1, x->terms + 1, x->complete};
    const pav_germ *step = finished(g, rest), *power = pav_germ_integer(g, 1);
    const pav_germ *total = finished(g, new_series(g, x->level, g->length, 0, false));
    for (slong k = 0; k < g->length && total; k++) {
        total =
            pav_germ_of(g, total, '+', pav_germ_of(g, taylor(g, f, inner, order + k), '*', power));
        power = pav_germ_of(
            g, pav_germ_of(g, power, '*', step), '*',
            pav_germ_of(g, pav_germ_integer(g, order + k + 1), '/', pav_germ_integer(g, k + 1)));
    }
    return total;
}

const pav_germ *pav_germ_apply(pav_germs *g, const pav_function *f,
                               const pav_germ *const *arguments) {
    return taylor(g, f, arguments, 0);
}

static const pav_germ *by_squaring(pav_germs *g, const pav_germ *base, slong exponent) {
    if (exponent <= 0)
        return exponent
                   ? pav_germ_of(g, pav_germ_integer(g, 1), '/', by_squaring(g, base, -exponent))
                   : pav_germ_integer(g, 1);
    const pav_germ *half = by_squaring(g, base, exponent / 2);
    const pav_germ *square = pav_germ_of(g, half, '*', half);
    return exponent % 2 ? pav_germ_of(g, square, '*', base) : square;
}

static const pav_germ *by_logarithm(pav_germs *g, const pav_germ *base, const pav_germ *exponent) {
    if (pav_germ_signs(g, pav_germ_core(g, base)) != PAV_POSITIVE)
        return NULL;
    const pav_germ *logarithm = pav_germ_apply(g, pav_function_find("log"), &base);
    const pav_germ *scaled = pav_germ_of(g, exponent, '*', logarithm);
    return pav_germ_apply(g, pav_function_find("exp"), &scaled);
}

/* (c t^n (1 + ...))^p is c^p t^(n p) (1 + ...)^p, which is a series if n p is whole. */
static const pav_germ *by_leading_term(pav_germs *g, const pav_germ *base,
                                       const pav_germ *exponent) {
    const fmpq *order =
        pav_germ_exact(pav_germ_of(g, exponent, '*', pav_germ_integer(g, base->first)));
    if (!base->count || !order || !fmpz_is_one(fmpq_denref(order)) ||
        fmpz_bits(fmpq_numref(order)) > 20)
        return NULL;
    const pav_germ *leading =
        pav_germ_of(g, base->terms[0], '*', pav_germ_step(g, base->level, 1, base->first));
    const pav_germ *scale = pav_germ_of(g, pav_germ_power(g, base->terms[0], exponent), '*',
                                        pav_germ_step(g, base->level, 1, *fmpq_numref(order)));
    return pav_germ_of(g, scale, '*',
                       by_logarithm(g, pav_germ_of(g, base, '/', leading), exponent));
}

const pav_germ *pav_germ_power(pav_germs *g, const pav_germ *base, const pav_germ *exponent) {
    if (!base || !exponent)
        return NULL;
    const fmpq *p = pav_germ_exact(exponent);
    if (p && !pav_germ_exact(base) && fmpz_is_one(fmpq_denref(p)) &&
        fabs(fmpq_get_d(p)) <= MAX_SQUARED_POWER)
        return by_squaring(g, base, *fmpq_numref(p));
    if (exponent->level > 0)
        return by_logarithm(g, base, exponent);
    return base->level > 0
               ? by_leading_term(g, base, exponent)
               : pav_germ_number(g, pav_number_power(&g->numbers, base->number, exponent->number));
}
