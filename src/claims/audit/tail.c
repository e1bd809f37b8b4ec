#include "claims/audit/tail.h"

enum { ROUGH = 64, MAX_ORDER = 120, STARTS = 8 };

/* Waves cannot cancel each other, unless at whole x their frequencies differ by 2 pi. That is ruled
 * out for rationals, and for multiples of pi, which are kept reduced. */
static bool swings(pav_reach *r, const pav_envelope *f, pav_scale top) {
    bool found = false, plain = true;
    for (guint i = 0; i < f->terms->len; i++) {
        const pav_term *term = pav_term_at(f, i);
        if (!term->frequency || pav_scale_compare(r, term->scale, top))
            continue;
        found |= !arb_contains_zero(term->polynomial->coeffs);
        plain &= !r->whole || term->frequency->number->over_pi || pav_germ_exact(term->frequency);
    }
    return found && plain &&
           (mag_is_zero(f->error) || pav_scale_compare(r, f->error_scale, top) < 0) && !r->failed;
}

bool pav_tail_reaches_top(pav_reach *r, const pav_envelope *f) {
    return !(pav_envelope_signs(r, f, true) & PAV_ZERO) || swings(r, f, pav_envelope_top(r, f));
}

pav_sense pav_tail_limit(pav_reach *r, const pav_envelope *f) {
    pav_scale top = pav_envelope_top(r, f);
    int trend = pav_scale_trend(r, top);
    const pav_term *steady = pav_envelope_term(r, f, top);
    pav_signs signs = pav_envelope_signs(r, f, true);
    if (trend > 0 && !(signs & PAV_ZERO))
        return pav_sense_divergent(signs);
    if (trend >= 0 && swings(r, f, top))
        return pav_sense_divergent(trend > 0 && steady ? PAV_ANY_SIGN : PAV_ZERO);
    bool settles = trend <= 0 && (mag_is_zero(f->error) || pav_scale_trend(r, f->error_scale) < 0);
    for (guint i = 0; i < f->terms->len; i++)
        settles &= pav_term_at(f, i) == steady || pav_scale_trend(r, pav_term_at(f, i)->scale) < 0;
    const pav_germ *value = pav_term_coefficient(r, trend ? NULL : steady, 0);
    return pav_sense_of(settles && !r->failed ? value : NULL);
}

/* Adds scale times polynomial times a ball. */
static void add_multiple(pav_reach *r, pav_envelope *f, pav_term term, const arb_t factor) {
    pav_scoped(arb_poly) multiple;
    arb_poly_init(multiple);
    arb_poly_scalar_mul(multiple, term.polynomial, factor, r->precision);
    *term.polynomial = *multiple;
    term.head = NULL;
    if (multiple->length)
        pav_envelope_add_term(r, f, term);
}

/* The term with each coefficient multiplied or divided by its power of x. */
static void by_own_powers(arb_poly_t out, pav_reach *r, const pav_term *term,
                          void (*op)(arb_ptr, arb_srcptr, arb_srcptr, slong)) {
    pav_scoped(arb) power;
    arb_init(power);
    pav_germ_enclose(power, r->germs, term->scale.rates[PAV_POWER]);
    arb_poly_set(out, term->polynomial);
    for (slong i = 0; i < out->length; i++, arb_sub_ui(power, power, 1, r->precision))
        if (!arb_is_zero(out->coeffs + i))
            op(out->coeffs + i, out->coeffs + i, power, r->precision);
    _arb_poly_normalise(out);
}

/* Of terms in powers and logarithms alone. */
static const pav_envelope *derivative(pav_reach *r, const pav_envelope *h) {
    pav_envelope *slope = pav_envelope_new(r);
    pav_scoped(arb_poly) polynomial;
    pav_scoped(arb) logs;
    arb_poly_init(polynomial);
    arb_init(logs);
    for (guint i = 0; i < h->terms->len; i++) {
        pav_term term = *pav_term_at(h, i);
        by_own_powers(polynomial, r, &term, arb_mul);
        pav_envelope_add_term(
            r, slope,
            (pav_term){.scale = pav_scale_shift(r, term.scale, -1), .polynomial = {*polynomial}});
        pav_germ_enclose(logs, r->germs, term.scale.rates[PAV_LOGS]);
        term.scale = pav_scale_of(r, term.scale, '/', pav_scale_plain(r, 1, 1));
        add_multiple(r, slope, term, logs);
    }
    pav_envelope_finish(r, slope);
    pav_reach_needs(r, mag_is_zero(slope->error));
    return slope;
}

/* Adds minus an antiderivative of such a term, by parts until no logarithm is left. */
static void subtract_integral(pav_reach *r, pav_envelope *f, pav_term term) {
    pav_scoped(arb_poly) rest, piece;
    pav_scoped(arb) factor;
    arb_poly_init(rest);
    arb_poly_init(piece);
    arb_init(factor);
    arb_poly_neg(rest, term.polynomial);
    for (pav_scale scale = pav_scale_shift(r, term.scale, 1); rest->length && !r->failed;
         scale = pav_scale_of(r, scale, '/', pav_scale_plain(r, 0, 1))) {
        slong power = -1;
        if (pav_germ_get_small(&power, scale.rates[PAV_POWER]) && power >= 0 &&
            power < rest->length) {
            pav_scale logs = pav_scale_of(r, scale, '*', pav_scale_plain(r, -power, 1));
            pav_germ_enclose(factor, r->germs, pav_reach_of(r, r->one, '/', logs.rates[PAV_LOGS]));
            pav_reach_needs(r, arb_is_zero(rest->coeffs + power) ||
                                   arf_cmp_si(arb_midref(r->start), 2) >= 0);
            arb_poly_set_arb(piece, rest->coeffs + power);
            add_multiple(r, f, (pav_term){.scale = logs, .polynomial = {*piece}}, factor);
            arb_poly_set_coeff_si(rest, power, 0);
        }
        by_own_powers(piece, r, &(pav_term){.scale = scale, .polynomial = {*rest}}, arb_div);
        pav_envelope_add_term(r, f, (pav_term){.scale = scale, .polynomial = {*piece}});
        pav_germ_enclose(factor, r->germs, scale.rates[PAV_LOGS]);
        arb_neg(factor, factor);
        arb_poly_scalar_mul(rest, piece, factor, r->precision);
    }
}

/* The series in u of 1/(1 - exp(rate + u)) for sums, and of -1/(rate + u) for integrals. Where the
 * rate is zero, it is that without its first term, -1/u. */
static void get_weights(acb_poly_t out, pav_reach *r, const acb_t rate) {
    slong length = r->order + 2;
    acb_poly_zero(out);
    acb_poly_set_coeff_acb(out, 0, rate);
    acb_poly_set_coeff_si(out, 1, 1);
    if (r->whole) {
        acb_poly_exp_series(out, out, length, r->precision);
        acb_poly_add_si(out, out, -1, r->precision);
    }
    acb_poly_neg(out, out);
    acb_poly_shift_right(out, out, acb_is_zero(rate));
    acb_poly_inv_series(out, out, length - 1, r->precision);
    acb_poly_shift_right(out, out, acb_is_zero(rate));
    acb_poly_truncate(out, r->order);
    pav_reach_needs(r, pav_numbers_pay(&r->germs->numbers,
                                       r->whole ? (double)(length * length) / 2 : (double)length,
                                       (double)r->precision / 2));
}

/* By how much of the n-th derivative the first n weights miss. For sums, Taylor's remainder gives
 * |exp(rate)| times the sum of |a_j|/(n - j)!; for integrals it is |a_(n-1)|. */
static void get_miss(mag_t out, pav_reach *r, const acb_poly_t weights, const acb_t rate) {
    pav_scoped(mag) size, factor;
    pav_scoped(arb) growth;
    mag_init(size);
    mag_init(factor);
    arb_init(growth);
    mag_zero(out);
    if (acb_is_zero(rate))
        mag_rfac_ui(out, (ulong)r->order + 1);
    for (slong j = r->whole ? 0 : r->order - 1; j < weights->length; j++) {
        acb_get_mag(size, weights->coeffs + j);
        mag_rfac_ui(factor, (ulong)(r->order - j));
        mag_addmul(out, size, factor);
    }
    if (r->whole) {
        arb_exp(growth, acb_realref(rate), ROUGH);
        arb_get_mag(size, growth);
        mag_mul(out, out, size);
    }
}

/* Adds exp(rate x) times the weight times h: the real part of that, or for a sine the imaginary. */
static void add_weighted(pav_reach *r, pav_envelope *f, const pav_term *like, pav_scale growth,
                         const acb_t weight, const pav_envelope *h) {
    pav_scoped(arb) other;
    arb_init(other);
    (like->sine ? arb_set : arb_neg)(other, acb_imagref(weight));
    for (guint i = 0; i < h->terms->len && !acb_is_zero(weight); i++) {
        pav_term term = *pav_term_at(h, i);
        term.scale = pav_scale_of(r, term.scale, '*', growth);
        term.frequency = like->frequency;
        term.sine = like->sine;
        add_multiple(r, f, term, acb_realref(weight));
        term.sine = !like->sine;
        if (like->frequency)
            add_multiple(r, f, term, other);
    }
}

/* The term is exp(rate x) h(x). Its primitive is exp(rate x) times a sum of derivatives of h, as in
 * the formulas of Euler-Maclaurin and Boole. What that misses of the term is added to `missed`. */
static void add_primitive(pav_reach *r, pav_envelope *f, pav_envelope *missed,
                          const pav_term *term) {
    pav_scale plain = pav_scale_plain(r, 0, 0), growth = plain;
    growth.rates[PAV_LINEAR] = term->scale.rates[PAV_LINEAR];
    growth.base = term->scale.base;
    plain.rates[PAV_POWER] = term->scale.rates[PAV_POWER];
    plain.rates[PAV_LOGS] = term->scale.rates[PAV_LOGS];
    pav_term bare = {.scale = plain, .polynomial = {*term->polynomial}};
    pav_scoped(acb) rate;
    pav_scoped(acb_poly) weights;
    pav_scoped(mag) miss;
    acb_init(rate);
    acb_poly_init(weights);
    mag_init(miss);
    pav_germ_enclose(acb_realref(rate), r->germs, pav_scale_linear_rate(r, growth));
    pav_germ_enclose(acb_imagref(rate), r->germs, term->frequency ? term->frequency : r->zero);
    if (acb_is_zero(rate))
        subtract_integral(r, f, bare);
    if (acb_is_zero(rate) && !r->whole)
        return;
    get_weights(weights, r, rate);
    pav_envelope *first = pav_envelope_new(r), *bound = pav_envelope_new(r);
    pav_envelope_add_term(r, first, bare);
    const pav_envelope *h = first;
    for (slong j = 0; j < r->order && h->terms->len; j++, h = derivative(r, h))
        if (j < weights->length)
            add_weighted(r, f, term, growth, weights->coeffs + j, h);
    get_miss(miss, r, weights, rate);
    pav_envelope_add_bound(r, bound, miss, h, pav_scale_plain(r, 0, 0));
    /* Between x and x + 1 the derivative is bounded by its bound at x. */
    pav_reach_needs(r, pav_scale_decay(acb_realref(rate), r, bound->error_scale));
    pav_envelope_add_error(r, missed, bound->error,
                           pav_scale_of(r, bound->error_scale, '*', growth));
}

static bool has_primitive(pav_reach *r, const pav_term *term) {
    slong logs = -1, power = 0;
    int kind = pav_scale_kind(r, term->scale);
    if (kind <= PAV_LINEAR || term->frequency)
        return kind >= PAV_LINEAR;
    return (pav_germ_get_small(&logs, term->scale.rates[PAV_LOGS]) && logs >= 0) ||
           (pav_germ_get_small(&power, term->scale.rates[PAV_POWER]) && power == -1 &&
            term->polynomial->length == 1);
}

/* What falls as fast as x^-s has an integral from x on of at most x/(s - 1) times its value at x.
 */
const pav_envelope *pav_tail_primitive(pav_reach *r, const pav_envelope *f) {
    pav_envelope *primitive = pav_envelope_new(r), *missed = pav_envelope_new(r);
    pav_scoped(mag) size;
    pav_scoped(arb) decay;
    mag_init(size);
    arb_init(decay);
    pav_envelope_add_error(r, missed, f->error, f->error_scale);
    for (guint i = 0; i < f->terms->len && !r->failed; i++) {
        const pav_term *term = pav_term_at(f, i);
        pav_polynomial_bound(size, term->polynomial, 0, r->step);
        if (has_primitive(r, term))
            add_primitive(r, primitive, missed, term);
        else
            pav_envelope_add_error(r, missed, size, term->scale);
    }
    if (!mag_is_zero(missed->error)) {
        pav_scale scale = pav_scale_shift(r, missed->error_scale, 1);
        pav_reach_needs(r, pav_scale_decay(decay, r, scale));
        arb_get_mag_lower(size, decay);
        mag_inv(size, size);
        if (r->whole)
            mag_add(size, size, r->step);
        mag_mul(size, size, missed->error);
        pav_envelope_add_error(r, primitive, size, scale);
    }
    return pav_envelope_finish(r, primitive);
}

pav_sense pav_tail_converges(pav_reach *r, const pav_envelope *f, const pav_envelope **primitive) {
    pav_signs signs = pav_envelope_signs(r, f, true);
    if (!(signs & PAV_ZERO) &&
        pav_scale_compare(r, pav_envelope_top(r, f), pav_scale_plain(r, -1, -1)) >= 0 && !r->failed)
        return pav_sense_divergent(signs);
    bool persists =
        pav_scale_trend(r, pav_envelope_top(r, f)) >= 0 && pav_tail_reaches_top(r, f) && !r->failed;
    *primitive = pav_tail_primitive(r, f);
    pav_sense limit = pav_tail_limit(r, *primitive);
    if (limit.fate)
        return pav_sense_divergent(pav_signs_negated(limit.fate));
    if (limit.value && pav_germ_signs(r->germs, limit.value) == PAV_ZERO)
        return limit;
    return persists ? pav_sense_divergent(PAV_ANY_SIGN) : PAV_NOT_KNOWN;
}

bool pav_tail_find_start(arb_t x, pav_reach *r, const pav_envelope *f, const mag_t tolerance) {
    pav_scoped(arb) value;
    pav_scoped(mag) error;
    arb_init(value);
    mag_init(error);
    arb_set(x, r->start);
    for (int i = 0; !r->failed; i++) {
        pav_scale_value(value, r, f->error_scale, x, ROUGH);
        arb_get_mag(error, value);
        mag_mul(error, error, f->error);
        if (mag_cmp(error, tolerance) <= 0 || i == STARTS)
            break;
        arf_mul_ui(arb_midref(x), arb_midref(x), 9, 4, ARF_RND_UP);
        arb_mul_2exp_si(x, x, -3);
        if (r->whole)
            arb_ceil(x, x, ROUGH);
    }
    return !r->failed && mag_cmp(error, tolerance) <= 0;
}

bool pav_tail_is_slow(pav_reach *r, const pav_envelope *f) {
    return pav_scale_compare(r, f->error_scale, pav_scale_plain(r, -r->order / 2, 0)) > 0;
}

void pav_tail_tolerance(mag_t out, const pav_numbers *numbers, const arb_t size) {
    arb_get_mag_lower(out, size);
    if (mag_cmp_2exp_si(out, numbers->span) > 0)
        mag_mul_2exp_si(out, out, -numbers->span);
    else if (mag_is_zero(out) || mag_cmp_2exp_si(out, 0) > 0)
        mag_one(out);
    mag_mul_2exp_si(out, out, -numbers->accuracy);
}

slong pav_tail_order(const pav_numbers *numbers) {
    slong order = numbers->accuracy / 3 + 4;
    return order <= MAX_ORDER ? order : 0;
}
