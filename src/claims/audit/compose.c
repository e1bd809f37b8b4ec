#include "claims/audit/compose.h"

enum { ROUGH = 64, FEWEST_POWERS = 4, MAX_SQUARED_POWER = 16, LEAST_RADIUS = -12, MAX_RADII = 80 };

static void power_series(arb_poly_struct *out, const arb_poly_struct *arguments, slong length,
                         slong precision) {
    pav_scoped(arb) exponent;
    arb_init(exponent);
    arb_poly_get_coeff_arb(exponent, arguments, 0);
    if (arb_equal_si(exponent, -1))
        arb_poly_inv_series(out, arguments + 1, length, precision);
    else
        arb_poly_pow_arb_series(out, arguments + 1, exponent, length, precision);
}

/* Of the exponent and then the base. */
static const pav_function power_function = {.values = {.arity = 2}, .series = power_series};

static void apply_series(arb_poly_t out, pav_reach *r, const pav_function *function,
                         const pav_germ *const *arguments, const arb_poly_t last, slong length,
                         slong precision) {
    arb_poly_struct series[PAV_MAX_ARITY];
    size_t others = function->values.arity - 1;
    for (size_t i = 0; i < others; i++) {
        arb_poly_init(series + i);
        arb_poly_one(series + i);
        pav_germ_enclose(series[i].coeffs, r->germs, arguments[i]);
        _arb_poly_normalise(series + i);
    }
    series[others] = *last;
    double cost = (double)length * (1 + (double)MIN(length, 2 * last->length) / 12);
    if (pav_reach_needs(r, pav_numbers_pay(&r->germs->numbers, cost * pav_function_cost(function),
                                           (double)precision / 2)))
        function->series(out, series, length, precision);
    pav_reach_needs(r, _arb_vec_is_finite(out->coeffs, out->length));
    for (size_t i = 0; i < others; i++)
        arb_poly_clear(series + i);
}

/* Taylor's coefficients at all points of the ball. */
static void coefficients_at(arb_poly_t out, pav_reach *r, const pav_function *function,
                            const pav_germ *const *arguments, const arb_t at, slong length,
                            slong precision) {
    pav_scoped(arb_poly) line;
    arb_poly_init(line);
    arb_poly_set_coeff_arb(line, 0, at);
    arb_poly_set_coeff_si(line, 1, 1);
    apply_series(out, r, function, arguments, line, length, precision);
}

static const pav_germ *head_of(pav_reach *r, const pav_function *function,
                               const pav_germ *const *arguments, const pav_germ *last) {
    const pav_germ *all[PAV_MAX_ARITY] = {NULL};
    for (size_t i = 0; i < function->values.arity; i++)
        all[i] = i + 1 < function->values.arity ? arguments[i] : last;
    if (!pav_germ_core(r->germs, last))
        return NULL;
    return function == &power_function ? pav_germ_power(r->germs, last, arguments[0])
                                       : pav_germ_apply(r->germs, function, all);
}

/* With the sizes of all coefficients in their place, `outer` of `inner` less its constant is a
 * polynomial M without negative coefficients. Its powers from n on come to no more than
 * t^n M(R)/R^n, for any R >= t. */
static void bound_high_powers(mag_t out, pav_reach *r, const arb_poly_t outer,
                              const arb_poly_t inner) {
    pav_scoped(mag) radius, size, bound, factor;
    mag_ptr all[] = {radius, size, bound, factor};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        mag_init(all[i]);
    mag_set_ui_2exp_si(radius, 1, LEAST_RADIUS);
    mag_max(radius, radius, r->step);
    mag_inf(out);
    for (int i = 0; i < MAX_RADII; i++) {
        pav_polynomial_bound(size, inner, 1, radius);
        mag_mul(size, size, radius);
        pav_polynomial_bound(bound, outer, 1, size);
        mag_mul(bound, bound, size);
        mag_pow_ui_lower(factor, radius, (ulong)r->order);
        mag_div(bound, bound, factor);
        if (mag_cmp(bound, out) >= 0)
            break;
        mag_set(out, bound);
        mag_set_ui_2exp_si(factor, 3, -1);
        mag_mul(radius, radius, factor);
    }
}

/* Where the terms of `f` are one polynomial in 1/x. `rough` has the coefficients on its range. */
static const pav_envelope *of_polynomial(pav_reach *r, const pav_function *function,
                                         const pav_germ *const *arguments, const pav_envelope *f,
                                         slong shift, const arb_poly_t rough) {
    pav_scoped(arb_poly) inner;
    pav_scoped(mag) size;
    arb_poly_init(inner);
    mag_init(size);
    const pav_term *given = f->terms->len ? pav_term_at(f, 0) : NULL;
    if (given)
        arb_poly_shift_left(inner, given->polynomial, shift);
    const pav_germ *head =
        !given ? r->zero
               : pav_germ_of(r->germs, given->head, '*', pav_germ_step(r->germs, 1, 1, shift));
    pav_term term = {
        .scale = pav_scale_plain(r, 0, 0),
        .head = pav_germ_cut(r->germs, head_of(r, function, arguments, head), 1, r->order)};
    arb_poly_init(term.polynomial);
    apply_series(term.polynomial, r, function, arguments, inner, r->order, r->precision);
    pav_envelope *result = pav_envelope_new(r);
    pav_envelope_add_term(r, result, term);
    arb_poly_clear(term.polynomial);
    bound_high_powers(size, r, rough, inner);
    pav_envelope_add_error(r, result, size, pav_scale_plain(r, -r->order, 0));
    if (rough->length > 1) {
        arb_get_mag(size, rough->coeffs + 1);
        mag_mul(size, size, f->error);
        pav_envelope_add_error(r, result, size, f->error_scale);
    }
    return pav_envelope_finish(r, result);
}

/* `f` without the first power of its term `first`, which may be NULL. */
static const pav_envelope *without_first(pav_reach *r, const pav_envelope *f,
                                         const pav_term *first) {
    pav_envelope *rest = pav_envelope_new(r);
    pav_scoped(arb_poly) later;
    arb_poly_init(later);
    for (guint i = 0; i < f->terms->len; i++) {
        pav_term term = *pav_term_at(f, i);
        if (pav_term_at(f, i) == first) {
            arb_poly_set(later, term.polynomial);
            arb_poly_set_coeff_si(later, 0, 0);
            *term.polynomial = *later;
            term.head = pav_germ_of(r->germs, term.head, '-', pav_germ_core(r->germs, term.head));
        }
        pav_envelope_add_term(r, rest, term);
    }
    pav_envelope_add_error(r, rest, f->error, f->error_scale);
    return pav_envelope_finish(r, rest);
}

/* Taylor's formula with Lagrange's remainder, by Horner's rule. */
static const pav_envelope *by_powers(pav_reach *r, const pav_function *function,
                                     const pav_germ *const *arguments, const pav_envelope *f,
                                     const arb_t range, const arb_poly_t rough) {
    pav_scale unit = pav_scale_plain(r, 0, 0);
    const pav_term *constant = pav_envelope_term(r, f, unit);
    const pav_germ *centre = pav_term_coefficient(r, constant, 0);
    const pav_envelope *rest = without_first(r, f, constant);
    double bits = -mag_get_d_log2_approx(arb_radref(range));
    slong count = (slong)MIN((double)r->order,
                             FEWEST_POWERS + (double)r->germs->numbers.accuracy / MAX(bits, 1));
    if (pav_scale_trend(r, pav_envelope_top(r, rest)) >= 0)
        count = 1;
    pav_scoped(arb) ball;
    pav_scoped(mag) size;
    arb_init(ball);
    mag_init(size);
    arb_poly_get_coeff_arb(ball, rough, count);
    arb_get_mag(size, ball);
    const pav_envelope *total = pav_envelope_slack(r, size, unit);
    pav_term taylor = {
        .head = head_of(r, function, arguments,
                        pav_germ_of(r->germs, centre, '+', pav_germ_step(r->germs, 1, 1, 1)))};
    arb_poly_init(taylor.polynomial);
    pav_germ_enclose(ball, r->germs, centre);
    coefficients_at(taylor.polynomial, r, function, arguments, ball, count, r->precision);
    for (slong k = count; k-- > 0 && !r->failed;)
        total = pav_envelope_of(r, pav_envelope_of(r, total, '*', rest), '+',
                                pav_envelope_constant(r, pav_term_coefficient(r, &taylor, k)));
    arb_poly_clear(taylor.polynomial);
    return total;
}

const pav_envelope *pav_compose(pav_reach *r, const pav_function *function,
                                const pav_germ *const *arguments, const pav_envelope *f) {
    pav_scoped(arb) range;
    pav_scoped(arb_poly) rough;
    arb_init(range);
    arb_poly_init(rough);
    pav_envelope_range(range, r, f);
    if (!pav_reach_needs(r, function->series != NULL))
        return f;
    coefficients_at(rough, r, function, arguments, range, r->order + 1, ROUGH);
    slong power = 0;
    const pav_term *term = f->terms->len ? pav_term_at(f, 0) : NULL;
    if (r->failed)
        return f;
    if (!term || (f->terms->len == 1 && !term->frequency &&
                  pav_scale_is_plain(r, term->scale, &power, 0) && -power < r->order))
        return of_polynomial(r, function, arguments, f, -power, rough);
    return by_powers(r, function, arguments, f, range, rough);
}

static const pav_envelope *named(pav_reach *r, const char *name, const pav_envelope *f) {
    return pav_compose(r, pav_function_find(name), (const pav_germ *[PAV_MAX_ARITY]){NULL}, f);
}

static pav_scale inverse_of(pav_reach *r, pav_scale scale) {
    return pav_scale_of(r, pav_scale_plain(r, 0, 0), '/', scale);
}

static const pav_envelope *negative(pav_reach *r, const pav_envelope *f) {
    return pav_envelope_of(r, pav_envelope_new(r), '-', f);
}

static const pav_envelope *alternation(pav_reach *r) {
    return pav_envelope_wave(r, r->one, pav_scale_plain(r, 0, 0),
                             pav_germ_number(r->germs, pav_number_pi(&r->germs->numbers)), false);
}

static bool is_whole(pav_reach *r, const pav_germ *x) {
    return pav_number_is_whole(&r->germs->numbers, x->number, true);
}

/* (-1)^exponent, for a whole exponent that is constant or linear. */
static const pav_envelope *parity(pav_reach *r, const pav_germ *slope, const pav_germ *offset) {
    const pav_germ *minus_one = pav_germ_integer(r->germs, -1);
    pav_reach_needs(r, is_whole(r, slope) && is_whole(r, offset) &&
                           (r->whole || !pav_reach_sign(r, slope)));
    const pav_envelope *sign =
        pav_envelope_constant(r, pav_germ_power(r->germs, minus_one, offset));
    return pav_reach_sign(r, pav_germ_power(r->germs, minus_one, slope)) < 0
               ? pav_envelope_of(r, sign, '*', alternation(r))
               : sign;
}

static const pav_envelope *by_squaring(pav_reach *r, const pav_envelope *f, slong exponent) {
    if (exponent <= 1)
        return exponent ? f : pav_envelope_constant(r, r->one);
    const pav_envelope *half = by_squaring(r, f, exponent / 2),
                       *square = pav_envelope_of(r, half, '*', half);
    return exponent % 2 ? pav_envelope_of(r, square, '*', f) : square;
}

/* Of a positive base. A linear exponent of its leading coefficient goes into a scale exactly. */
static const pav_envelope *positive_power(pav_reach *r, const pav_envelope *base,
                                          const pav_envelope *exponent) {
    const pav_germ *slope = NULL, *offset = NULL;
    if (!pav_envelope_is_linear(r, exponent, &slope, &offset))
        return pav_compose_exp(r, pav_envelope_of(r, exponent, '*', pav_compose_log(r, base)));
    pav_scale top = pav_envelope_top(r, base), growth = pav_scale_plain(r, 0, 0);
    if (!pav_reach_sign(r, slope))
        return pav_envelope_scaled(r,
                                   pav_compose(r, &power_function, &offset,
                                               pav_envelope_scaled(r, base, inverse_of(r, top))),
                                   pav_scale_power(r, top, offset));
    const pav_germ *leading = pav_term_coefficient(r, pav_envelope_term(r, base, top), 0),
                   *unused = NULL;
    growth.base = leading;
    growth = pav_scale_power(r, growth, slope);
    const pav_envelope *part =
        pav_envelope_monomial(r, pav_germ_power(r->germs, leading, offset), growth);
    if (pav_envelope_is_linear(r, base, &slope, &unused) && !pav_reach_sign(r, slope))
        return part;
    base = pav_envelope_of(r, base, '*',
                           pav_envelope_constant(r, pav_germ_of(r->germs, r->one, '/', leading)));
    return pav_envelope_of(
        r, part, '*',
        pav_compose_exp(r, pav_envelope_of(r, exponent, '*', pav_compose_log(r, base))));
}

const pav_envelope *pav_compose_power(pav_reach *r, const pav_envelope *base,
                                      const pav_envelope *exponent) {
    const pav_germ *slope = NULL, *offset = NULL;
    bool linear = pav_envelope_is_linear(r, exponent, &slope, &offset);
    slong small = 0;
    if (linear && !pav_reach_sign(r, slope) && pav_germ_get_small(&small, offset) && small >= 0 &&
        (small <= MAX_SQUARED_POWER || pav_envelope_signs(r, base, false) == PAV_ANY_SIGN))
        return by_squaring(r, base, small);
    pav_signs signs = pav_envelope_signs(r, base, false);
    if (signs == PAV_POSITIVE)
        return positive_power(r, base, exponent);
    if (signs == PAV_ZERO) {
        pav_reach_needs(r, pav_envelope_signs(r, exponent, false) == PAV_POSITIVE);
        return base;
    }
    if (!pav_reach_needs(r, linear && signs == PAV_NEGATIVE))
        return base;
    return pav_envelope_of(r, parity(r, slope, offset), '*',
                           positive_power(r, negative(r, base), exponent));
}

const pav_envelope *pav_compose_quotient(pav_reach *r, const pav_envelope *a,
                                         const pav_envelope *b) {
    if (r->whole && pav_envelope_signs(r, b, false) == PAV_ANY_SIGN) {
        a = pav_envelope_of(r, a, '*', alternation(r));
        b = pav_envelope_of(r, b, '*', alternation(r));
    }
    return pav_envelope_of(
        r, a, '*',
        pav_compose_power(r, b, pav_envelope_constant(r, pav_germ_integer(r->germs, -1))));
}

static pav_scale logarithm_of_rate(pav_reach *r, int kind) {
    static const slong powers[][2] = {{2, 0}, {1, 1}, {1, 0}, {0, 1}};
    return pav_scale_plain(r, powers[kind][0], powers[kind][1]);
}

/* Takes the logarithm of a scale off `f`, as far as that goes, and returns the scale. */
static pav_scale take_growth(pav_reach *r, const pav_envelope **f) {
    pav_scale growth = pav_scale_plain(r, 0, 0);
    for (int kind = 0; kind < PAV_LOGS && !r->both_sides; kind++) {
        const pav_term *term = pav_envelope_term(r, *f, logarithm_of_rate(r, kind));
        growth.rates[kind] = pav_term_coefficient(r, term, 0);
        *f = term ? without_first(r, *f, term) : *f;
    }
    return growth;
}

static bool is_bounded(pav_reach *r, const pav_envelope *f) {
    return pav_scale_trend(r, pav_envelope_top(r, f)) <= 0;
}

/* Scales with a logarithm are positive and rise only from x = 1 on. */
static const pav_envelope *times_logarithm(pav_reach *r, const pav_germ *rate, int kind) {
    pav_reach_needs(r, arf_cmp_si(arb_midref(r->start), 2) >= 0);
    return pav_envelope_monomial(r, rate, logarithm_of_rate(r, kind));
}

/* Where -f is at least s log x, exp(f) is at most x^-s. */
static const pav_envelope *exp_of_negative(pav_reach *r, const pav_envelope *f) {
    pav_scoped(arb) range;
    pav_scoped(mag) size;
    arb_init(range);
    mag_init(size);
    pav_reach_needs(r, pav_envelope_signs(r, f, false) == PAV_NEGATIVE);
    pav_envelope_range(range, r, pav_compose_quotient(r, times_logarithm(r, r->one, PAV_POWER), f));
    arb_get_mag(size, range);
    mag_inv_lower(size, size);
    arb_zero(range);
    arf_set_mag(arb_midref(range), size);
    pav_scale scale = pav_scale_plain(r, 0, 0);
    scale.rates[PAV_POWER] = pav_reach_of(r, r->zero, '-', pav_germ_ball(r->germs, range));
    mag_one(size);
    return pav_envelope_slack(r, size, scale);
}

const pav_envelope *pav_compose_exp(pav_reach *r, const pav_envelope *f) {
    const pav_envelope *rest = f;
    pav_scale growth = take_growth(r, &rest);
    return is_bounded(r, rest) ? pav_envelope_scaled(r, named(r, "exp", rest), growth)
                               : exp_of_negative(r, f);
}

const pav_envelope *pav_compose_log(pav_reach *r, const pav_envelope *f) {
    pav_scale top = pav_envelope_top(r, f);
    if (!pav_reach_needs(r, pav_envelope_signs(r, f, false) == PAV_POSITIVE &&
                                !pav_reach_sign(r, top.rates[PAV_LOGS])))
        return f;
    const pav_envelope *total = named(r, "log", pav_envelope_scaled(r, f, inverse_of(r, top)));
    top.rates[PAV_LINEAR] = pav_scale_linear_rate(r, top);
    for (int kind = 0; kind < PAV_LOGS; kind++)
        if (pav_germ_signs(r->germs, top.rates[kind]) != PAV_ZERO)
            total = pav_envelope_of(r, total, '+', times_logarithm(r, top.rates[kind], kind));
    return total;
}

static const pav_envelope *slack_of(pav_reach *r, double size) {
    pav_scoped(mag) bound;
    mag_init(bound);
    mag_set_d(bound, size);
    return pav_envelope_slack(r, bound, pav_scale_plain(r, 0, 0));
}

/* By the addition theorem, where `f` is a multiple of x and a bounded rest. */
static const pav_envelope *circular(pav_reach *r, const pav_envelope *f, bool sine) {
    const pav_term *line = pav_envelope_term(r, f, pav_scale_plain(r, 1, 0));
    const pav_envelope *rest = line ? without_first(r, f, line) : f;
    if (!is_bounded(r, rest))
        return slack_of(r, 1);
    if (!line)
        return named(r, sine ? "sin" : "cos", f);
    const pav_germ *frequency = pav_term_coefficient(r, line, 0);
    pav_scale unit = pav_scale_plain(r, 0, 0);
    return pav_envelope_of(r,
                           pav_envelope_of(r, pav_envelope_wave(r, r->one, unit, frequency, sine),
                                           '*', named(r, "cos", rest)),
                           sine ? '+' : '-',
                           pav_envelope_of(r, pav_envelope_wave(r, r->one, unit, frequency, !sine),
                                           '*', named(r, "sin", rest)));
}

const pav_envelope *pav_compose_sin(pav_reach *r, const pav_envelope *f) {
    return circular(r, f, true);
}

const pav_envelope *pav_compose_cos(pav_reach *r, const pav_envelope *f) {
    return circular(r, f, false);
}

const pav_envelope *pav_compose_floor(pav_reach *r, const pav_envelope *f) {
    const pav_function *floor = pav_function_find("floor");
    const pav_germ *slope = NULL, *offset = NULL;
    if (r->whole && pav_envelope_is_linear(r, f, &slope, &offset) && is_whole(r, slope))
        return pav_envelope_of(r, pav_envelope_monomial(r, slope, pav_scale_plain(r, 1, 0)), '+',
                               pav_envelope_constant(r, pav_germ_apply(r->germs, floor, &offset)));
    const pav_envelope *one = pav_envelope_constant(r, r->one);
    if (!is_bounded(r, f))
        return pav_envelope_of(
            r,
            pav_envelope_of(r, f, '-',
                            pav_envelope_constant(r, pav_germ_of(r->germs, r->one, '/',
                                                                 pav_germ_integer(r->germs, 2)))),
            '+', slack_of(r, 0.5));
    offset = pav_term_coefficient(r, pav_envelope_term(r, f, pav_scale_plain(r, 0, 0)), 0);
    offset = pav_reach_number(r, pav_germ_apply(r->germs, floor, &offset));
    const pav_envelope *below = pav_envelope_constant(r, offset);
    if (pav_envelope_signs(r, pav_envelope_of(r, f, '-', below), false) == PAV_NEGATIVE)
        below = pav_envelope_of(r, below, '-', one);
    const pav_envelope *part = pav_envelope_of(r, f, '-', below);
    pav_reach_needs(
        r, is_whole(r, offset) && !(pav_envelope_signs(r, part, false) & PAV_NEGATIVE) &&
               pav_envelope_signs(r, pav_envelope_of(r, part, '-', one), false) == PAV_NEGATIVE);
    return below;
}

static void stirling_coefficient(arb_t out, slong m, slong j, slong precision) {
    pav_scoped(arb) factor;
    arb_init(factor);
    arb_bernoulli_ui(out, (ulong)(2 * j), precision);
    arb_fac_ui(factor, (ulong)(2 * j + m - 1), precision);
    arb_mul(out, out, factor, precision);
    arb_fac_ui(factor, (ulong)(2 * j), precision);
    arb_div(out, out, factor, precision);
}

/* Of m, the first j that is left out, and 1/f. */
static void stirling_series(arb_poly_struct *out, const arb_poly_struct *arguments, slong length,
                            slong precision) {
    pav_scoped(arb) x;
    pav_scoped(arb_poly) sum, step;
    arb_init(x);
    arb_poly_init(sum);
    arb_poly_init(step);
    slong numbers[2];
    for (int i = 0; i < 2; i++) {
        arb_poly_get_coeff_arb(x, arguments + i, 0);
        numbers[i] = arf_get_si(arb_midref(x), ARF_RND_DOWN);
    }
    for (slong j = numbers[1]; j-- > 1;) {
        stirling_coefficient(x, numbers[0], j, precision);
        arb_poly_set_coeff_arb(sum, 2 * j, x);
    }
    arb_poly_get_coeff_arb(x, arguments + 2, 0);
    arb_poly_taylor_shift(sum, sum, x, precision);
    arb_poly_set(step, arguments + 2);
    arb_poly_set_coeff_si(step, 0, 0);
    arb_poly_compose_series(out, sum, step, length, precision);
}

/* The remainder is smaller than the first term that is left out (DLMF 5.11(ii)). */
const pav_envelope *pav_compose_stirling(pav_reach *r, slong m, const pav_envelope *f) {
    static const pav_function series = {.values = {.arity = 3}, .series = stirling_series};
    slong end = r->order / 2 + 1;
    const pav_germ *arguments[] = {pav_germ_integer(r->germs, m), pav_germ_integer(r->germs, end)};
    const pav_envelope *inverse = pav_compose_quotient(r, pav_envelope_constant(r, r->one), f);
    pav_scoped(arb) next;
    pav_scoped(mag) size, power;
    arb_init(next);
    mag_init(size);
    mag_init(power);
    pav_envelope *bound = pav_envelope_new(r);
    mag_one(size);
    pav_envelope_add_bound(r, bound, size, inverse, pav_scale_plain(r, 0, 0));
    stirling_coefficient(next, m, end, ROUGH);
    arb_get_mag(size, next);
    mag_pow_ui(power, bound->error, (ulong)(2 * end));
    mag_mul(size, size, power);
    return pav_envelope_of(
        r, pav_compose(r, &series, arguments, inverse), '+',
        pav_envelope_slack(
            r, size, pav_scale_power(r, bound->error_scale, pav_germ_integer(r->germs, 2 * end))));
}
