#include "claims/audit/number.h"

#include "base/arith/product.h"

#include <flint/fmpz_vec.h>

enum {
    VAST_SPAN = 1 << 30,
    MAX_EXACT_BITS = 1 << 17,
    MAX_ROOT = 1 << 10,
    CLOSE_BITS = 100,
    FUNCTION_COST = 8
};

static void clear_number(void *number) {
    pav_number *x = number;
    if (x->kind == PAV_IS_RATIONAL)
        fmpq_clear(&x->rational);
    else if (x->kind == PAV_IS_ALGEBRAIC)
        fmpq_poly_clear(&x->polynomial);
    else
        arb_clear(&x->ball);
}

void pav_numbers_reset(pav_numbers *n) {
    g_clear_pointer(&n->made, g_ptr_array_unref);
    pav_arena_clear(&n->arena);
    n->root = NULL;
}

/* A rational 0, which the caller may change. */
static pav_number *new_number(pav_numbers *n) {
    pav_number *x = pav_arena_zeros(&n->arena, sizeof *x);
    fmpq_init(&x->rational);
    if (!n->made)
        n->made = g_ptr_array_new_with_free_func(clear_number);
    g_ptr_array_add(n->made, x);
    return x;
}

bool pav_numbers_pay(pav_numbers *n, double operations, double bits) {
    double words = bits / 256, cost = operations * (1 + words * sqrt(words));
    if (cost > (double)n->work)
        return false;
    n->work -= (int64_t)cost;
    return true;
}

double pav_function_cost(const pav_function *f) {
    enum { SPECIAL_COST = 6 };
    if (f->steps)
        return 1.0 / FUNCTION_COST;
    for (const pav_function *const *family =
             (const pav_function *[]){pav_special_functions, pav_higher_functions, NULL};
         *family; family++)
        for (const pav_function *other = *family; other->name; other++)
            if (other == f)
                return SPECIAL_COST;
    return 1;
}

static double height(const fmpq_t x) {
    return (double)(fmpz_bits(fmpq_numref(x)) + fmpz_bits(fmpq_denref(x)));
}

const pav_number *pav_number_rational(pav_numbers *n, const fmpq_t value) {
    pav_number *x = new_number(n);
    fmpq_set(&x->rational, value);
    return x;
}

const pav_number *pav_number_integer(pav_numbers *n, slong value) {
    pav_number *x = new_number(n);
    fmpq_set_si(&x->rational, value, 1);
    return x;
}

static void note_size(pav_numbers *n, const arb_t x) {
    if (arb_is_finite(x) && !arb_contains_zero(x))
        n->span = MAX(n->span, MIN(labs(arf_abs_bound_lt_2exp_si(arb_midref(x))), VAST_SPAN));
}

const pav_number *pav_number_ball(pav_numbers *n, const arb_t ball) {
    pav_number *x = new_number(n);
    if (!arb_is_finite(ball) || pav_arb_get_rational(&x->rational, ball))
        return arb_is_finite(ball) ? x : NULL;
    note_size(n, ball);
    if (n->supposing && arb_contains_zero(ball)) {
        slong bits = -(slong)MAX(mag_get_d_log2_approx(arb_radref(ball)), -1e9) - 1;
        if (bits - CLOSE_BITS >= n->span) {
            n->agreement = MIN(n->agreement, bits - n->span);
            return x;
        }
    }
    x->kind = PAV_IS_BALL;
    arb_init(&x->ball);
    arb_set(&x->ball, ball);
    return x;
}

void pav_number_enclose(arb_t out, pav_numbers *n, const pav_number *x) {
    if (x->kind == PAV_IS_RATIONAL) {
        arb_set_fmpq(out, &x->rational, n->precision);
        n->span = MAX(n->span, (slong)height(&x->rational));
    } else if (x->kind == PAV_IS_ALGEBRAIC) {
        const fmpq_poly_struct *p = &x->polynomial;
        pav_scoped(arb) root;
        arb_init(root);
        pav_number_enclose(root, n, n->root);
        _arb_fmpz_poly_evaluate_arb(out, p->coeffs, p->length, root, n->precision);
        arb_div_fmpz(out, out, p->den, n->precision);
        n->span = MAX(n->span, (slong)fmpz_bits(p->den));
    } else {
        arb_set(out, &x->ball);
    }
}

static int sign_at(const fmpz_poly_t polynomial, const fmpq_t x) {
    pav_scoped(fmpq) value;
    fmpq_init(value);
    fmpz_poly_evaluate_fmpq(value, polynomial, x);
    return fmpq_sgn(value);
}

/* Newton's step on the whole ball keeps its roots; where that does not narrow it, one half with a
 * change of sign is kept. Nothing rests on the polynomial being irreducible. */
void pav_numbers_set_root(pav_numbers *n, const fmpz_poly_t polynomial, const fmpq_t low,
                          const fmpq_t high) {
    n->polynomial = polynomial;
    pav_scoped(fmpq) from, to, middle;
    fmpq_init(from);
    fmpq_init(to);
    fmpq_init(middle);
    fmpq_set(from, low);
    fmpq_set(to, high);
    int first = sign_at(polynomial, from);
    if (first * sign_at(polynomial, to) >= 0)
        return;
    pav_scoped(fmpz_poly) slope;
    pav_scoped(arb) root, centre, step, rate;
    fmpz_poly_init(slope);
    fmpz_poly_derivative(slope, polynomial);
    arb_ptr balls[] = {root, centre, step, rate};
    for (size_t i = 0; i < G_N_ELEMENTS(balls); i++)
        arb_init(balls[i]);
    slong bits = 2 * n->precision + labs(fmpz_poly_max_bits(polynomial));
    arb_indeterminate(root);
    while (arb_rel_accuracy_bits(root) < n->precision) {
        if (!pav_numbers_pay(n, 4 * (double)polynomial->length, (double)bits))
            return;
        slong before = arb_rel_accuracy_bits(root);
        arb_get_mid_arb(centre, root);
        arb_fmpz_poly_evaluate_arb(step, polynomial, centre, bits);
        arb_fmpz_poly_evaluate_arb(rate, slope, root, bits);
        arb_div(step, step, rate, bits);
        arb_sub(root, centre, step, bits);
        if (arb_is_finite(root) && arb_rel_accuracy_bits(root) > MAX(before, 0))
            continue;
        fmpq_add(middle, from, to);
        fmpq_div_2exp(middle, middle, 1);
        fmpq_set(sign_at(polynomial, middle) == first ? from : to, middle);
        arb_set_fmpq(root, from, bits);
        arb_set_fmpq(step, to, bits);
        arb_union(root, root, step, bits);
    }
    n->root = pav_number_ball(n, root);
}

static const pav_number *of_polynomial(pav_numbers *n, fmpq_poly_t value) {
    pav_number *x = new_number(n);
    if (value->length > 1 && n->root)
        pav_qpoly_rem(value, n->polynomial);
    if (value->length <= 1) {
        fmpq_poly_get_coeff_fmpq(&x->rational, value, 0);
        return x;
    }
    x->kind = PAV_IS_ALGEBRAIC;
    fmpq_poly_init(&x->polynomial);
    fmpq_poly_swap(&x->polynomial, value);
    return n->root ? x : NULL;
}

const pav_number *pav_number_at_root(pav_numbers *n, const fmpq_poly_t value, slong radius_bits) {
    pav_scoped(fmpq_poly) copy;
    fmpq_poly_init(copy);
    fmpq_poly_set(copy, value);
    const pav_number *x = of_polynomial(n, copy);
    if (!x || !radius_bits)
        return x;
    pav_scoped(arb) ball;
    arb_init(ball);
    slong span = n->span;
    pav_number_enclose(ball, n, x);
    n->span = span;
    arb_add_error_2exp_si(ball, -radius_bits);
    return pav_number_ball(n, ball);
}

static const pav_number *times_pi(pav_numbers *n, const pav_number *multiple) {
    if (!multiple || fmpq_is_zero(&multiple->rational))
        return multiple;
    pav_number *x = new_number(n);
    x->kind = PAV_IS_BALL;
    x->over_pi = multiple;
    arb_init(&x->ball);
    arb_const_pi(&x->ball, n->precision);
    arb_mul_fmpz(&x->ball, &x->ball, fmpq_numref(&multiple->rational), n->precision);
    arb_div_fmpz(&x->ball, &x->ball, fmpq_denref(&multiple->rational), n->precision);
    n->span = MAX(n->span, (slong)height(&multiple->rational));
    return x;
}

const pav_number *pav_number_pi(pav_numbers *n) {
    return times_pi(n, pav_number_integer(n, 1));
}

static double get_polynomial(fmpq_poly_t out, const pav_number *x) {
    fmpq_poly_init(out);
    if (x->kind == PAV_IS_RATIONAL)
        fmpq_poly_set_fmpq(out, &x->rational);
    else
        fmpq_poly_set(out, &x->polynomial);
    return (double)fmpz_bits(out->den) + (double)labs(_fmpz_vec_max_bits(out->coeffs, out->length));
}

/* NULL where the operands are too long, or a divisor has no inverse. */
static const pav_number *algebraic_of(pav_numbers *n, const pav_number *a, char op,
                                      const pav_number *b) {
    pav_scoped(fmpq_poly) first, second, modulus, gcd, inverse, unused;
    fmpq_poly_init(modulus);
    fmpq_poly_init(gcd);
    fmpq_poly_init(inverse);
    fmpq_poly_init(unused);
    double bits = get_polynomial(first, a) + get_polynomial(second, b);
    double degree = (double)fmpz_poly_degree(n->polynomial);
    bool inverts = op == '/' && second->length > 1;
    if (bits * (inverts ? degree : 1) > MAX_EXACT_BITS ||
        !pav_numbers_pay(n, degree * degree, bits * (inverts ? degree : 1)))
        return NULL;
    if (op == '/') {
        fmpq_poly_set_fmpz_poly(modulus, n->polynomial);
        fmpq_poly_xgcd(gcd, inverse, unused, second, modulus);
        fmpq_poly_swap(second, inverse);
        if (!fmpq_poly_is_one(gcd))
            return NULL;
    }
    (op == '+' ? fmpq_poly_add : op == '-' ? fmpq_poly_sub : pav_qpoly_mul)(first, first, second);
    return of_polynomial(n, first);
}

static const pav_number *rational_of(pav_numbers *n, const fmpq *a, char op, const fmpq *b) {
    double bits = height(a) + height(b);
    if (bits > MAX_EXACT_BITS || (op == '/' && fmpq_is_zero(b)) || !pav_numbers_pay(n, 1, bits))
        return NULL;
    pav_number *x = new_number(n);
    (op == '+'   ? fmpq_add
     : op == '-' ? fmpq_sub
     : op == '*' ? fmpq_mul
                 : fmpq_div)(&x->rational, a, b);
    return x;
}

typedef void ball_operation(arb_ptr out, arb_srcptr a, arb_srcptr b, slong precision);

static const pav_number *on_balls(pav_numbers *n, ball_operation *operation, const pav_number *a,
                                  const pav_number *b, double cost) {
    if (!a || !b || !pav_numbers_pay(n, cost, (double)n->precision))
        return NULL;
    pav_scoped(arb) first, second;
    arb_init(first);
    arb_init(second);
    pav_number_enclose(first, n, a);
    pav_number_enclose(second, n, b);
    operation(first, first, second, n->precision);
    return pav_number_ball(n, first);
}

/* NULL unless the result is a rational, or pi times one, because the operands are. */
static const pav_number *with_pi(pav_numbers *n, const pav_number *a, char op,
                                 const pav_number *b) {
    const pav_number *first = a->over_pi ? a->over_pi : a, *second = b->over_pi ? b->over_pi : b;
    bool both = (a->over_pi || (op == '-' && pav_number_signs(n, a) == PAV_ZERO)) && b->over_pi;
    if (MAX(first->kind, second->kind) != PAV_IS_RATIONAL || (op == '*'   ? both
                                                              : op == '/' ? !a->over_pi
                                                                          : !both))
        return NULL;
    const pav_number *x = rational_of(n, &first->rational, op, &second->rational);
    return op == '/' && both ? x : times_pi(n, x);
}

const pav_number *pav_number_of(pav_numbers *n, const pav_number *a, char op, const pav_number *b) {
    if (!a || !b)
        return NULL;
    if (a == b && op == '-')
        return pav_number_integer(n, 0);
    const pav_number *x = NULL;
    if (MAX(a->kind, b->kind) == PAV_IS_RATIONAL)
        x = rational_of(n, &a->rational, op, &b->rational);
    else if (MAX(a->kind, b->kind) == PAV_IS_ALGEBRAIC)
        x = algebraic_of(n, a, op, b);
    else
        x = with_pi(n, a, op, b);
    return x ? x
             : on_balls(n,
                        op == '+'   ? arb_add
                        : op == '-' ? arb_sub
                        : op == '*' ? arb_mul
                                    : arb_div,
                        a, b, 1);
}

const pav_number *pav_number_either(pav_numbers *n, const pav_number *a, const pav_number *b) {
    return on_balls(n, arb_union, a, b, 1);
}

static bool has_root(fmpz_t root, const fmpz_t x, slong degree) {
    pav_scoped(fmpz) power;
    fmpz_init(power);
    fmpz_root(root, x, degree);
    fmpz_pow_ui(power, root, (ulong)degree);
    return fmpz_equal(power, x);
}

static const pav_number *exact_power(pav_numbers *n, const fmpq *base, const fmpq *exponent) {
    if (fmpq_is_zero(base) ? fmpq_sgn(exponent) < 0
                           : fmpq_sgn(base) < 0 && !fmpz_is_one(fmpq_denref(exponent)))
        return NULL;
    pav_number *x = new_number(n);
    fmpq *out = &x->rational;
    const fmpz *degree = fmpq_denref(exponent);
    double bits = (height(base) - 2) * fabs(fmpq_get_d(exponent));
    if (!(bits <= MAX_EXACT_BITS) || fmpz_cmp_ui(degree, MAX_ROOT) > 0 ||
        !pav_numbers_pay(n, 2, MAX(bits, height(base))))
        return NULL;
    bool exact = has_root(fmpq_numref(out), fmpq_numref(base), *degree) &&
                 has_root(fmpq_denref(out), fmpq_denref(base), *degree) &&
                 fmpq_pow_fmpz(out, out, fmpq_numref(exponent));
    return exact ? x : NULL;
}

/* Arb would take a vast power of 2 by logarithms, and so lose that it is whole. */
static void ball_power(arb_ptr out, arb_srcptr base, arb_srcptr exponent, slong precision) {
    pav_scoped(fmpq) whole;
    fmpq_init(whole);
    if (arb_equal_si(base, 2) && arb_is_int(exponent) && pav_arb_get_rational(whole, exponent)) {
        arb_one(out);
        arb_mul_2exp_fmpz(out, out, fmpq_numref(whole));
    } else {
        arb_pow(out, base, exponent, precision);
    }
}

const pav_number *pav_number_power(pav_numbers *n, const pav_number *base,
                                   const pav_number *exponent) {
    const pav_number *x = base && exponent && MAX(base->kind, exponent->kind) == PAV_IS_RATIONAL
                              ? exact_power(n, &base->rational, &exponent->rational)
                              : NULL;
    return x ? x : on_balls(n, ball_power, base, exponent, 2 * FUNCTION_COST);
}

static const pav_number *apply_exactly(pav_numbers *n, const pav_special *f,
                                       const pav_number *const *arguments) {
    fmpq values[PAV_MAX_ARITY];
    for (size_t i = 0; i < f->arity; i++) {
        if (arguments[i]->kind != PAV_IS_RATIONAL)
            return NULL;
        values[i] = arguments[i]->rational;
    }
    pav_number *x = new_number(n);
    return f->exact && f->exact(&x->rational, values) && pav_numbers_pay(n, 1, height(&x->rational))
               ? x
               : NULL;
}

static void get_coefficient(arb_t out, const pav_function *f, arb_srcptr arguments, slong order,
                            slong precision) {
    arb_poly_struct series[PAV_MAX_ARITY + 1];
    size_t count = f->values.arity;
    for (size_t i = 0; i <= count; i++)
        arb_poly_init(series + i);
    for (size_t i = 0; i < count; i++)
        arb_poly_set_coeff_arb(series + i, 0, arguments + i);
    arb_poly_set_coeff_si(series + count - 1, 1, 1);
    f->series(series + count, series, order + 1, precision);
    arb_poly_get_coeff_arb(out, series + count, order);
    for (size_t i = 0; i <= count; i++)
        arb_poly_clear(series + i);
}

const pav_number *pav_number_apply(pav_numbers *n, const pav_function *f,
                                   const pav_number *const *arguments, slong order) {
    const pav_number *x = order ? NULL : apply_exactly(n, &f->values, arguments);
    if (x || !(order ? f->series != NULL : f->values.enclose != NULL) ||
        !pav_numbers_pay(n, FUNCTION_COST * pav_function_cost(f) * (double)(order + 1),
                         2 * (double)n->precision))
        return x;
    slong count = (slong)f->values.arity;
    arb_ptr balls = _arb_vec_init(count + 1), value = balls + count;
    for (slong i = 0; i < count; i++)
        pav_number_enclose(balls + i, n, arguments[i]);
    /* A tiny slope shows that the value may be a tiny way from a plain one, as erf(30) is from 1.
     */
    if (n->supposing && f->series) {
        get_coefficient(value, f, balls, 1, FLINT_BITS);
        note_size(n, value);
    }
    if (order)
        get_coefficient(value, f, balls, order, n->precision);
    else if (f->at_multiple_of_pi && arguments[0]->over_pi)
        f->at_multiple_of_pi(value, &arguments[0]->over_pi->rational, n->precision);
    else
        f->values.enclose(value, balls, n->precision);
    x = pav_number_ball(n, value);
    _arb_vec_clear(balls, count + 1);
    return x;
}

pav_signs pav_number_signs(pav_numbers *n, const pav_number *x) {
    if (!x || x->kind == PAV_IS_RATIONAL)
        return x ? pav_sign_of(fmpq_sgn(&x->rational)) : PAV_ANY_SIGN;
    pav_scoped(arb) ball;
    arb_init(ball);
    pav_number_enclose(ball, n, x);
    return (arb_contains_negative(ball) ? PAV_NEGATIVE : 0U) |
           (arb_contains_zero(ball) ? PAV_ZERO : 0U) |
           (arb_contains_positive(ball) ? PAV_POSITIVE : 0U);
}

bool pav_number_is_whole(pav_numbers *n, const pav_number *x, bool whole) {
    if (x->kind == PAV_IS_RATIONAL)
        return fmpz_is_one(fmpq_denref(&x->rational)) == whole;
    pav_scoped(arb) ball;
    arb_init(ball);
    pav_number_enclose(ball, n, x);
    return whole ? arb_is_int(ball) : !arb_contains_int(ball);
}
