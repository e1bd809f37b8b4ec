#include "claims/audit/envelope.h"

enum { MAX_TERMS = 200, TERM_COST = 12 };

static void clear_term(void *term) {
    arb_poly_clear(((pav_term *)term)->polynomial);
}

static void free_envelope(void *envelope) {
    pav_envelope *f = envelope;
    g_array_unref(f->terms);
    mag_clear(f->error);
    g_free(f);
}

pav_envelope *pav_envelope_new(pav_reach *r) {
    pav_envelope *f = g_new(pav_envelope, 1);
    f->terms = g_array_new(FALSE, FALSE, sizeof(pav_term));
    g_array_set_clear_func(f->terms, clear_term);
    mag_init(f->error);
    f->error_scale = pav_scale_plain(r, 0, 0);
    if (!r->made)
        r->made = g_ptr_array_new_with_free_func(free_envelope);
    g_ptr_array_add(r->made, f);
    return f;
}

static bool pay(pav_reach *r, slong operations) {
    return pav_reach_needs(
        r, pav_numbers_pay(&r->germs->numbers, (double)operations / 2, (double)r->precision / 2));
}

void pav_polynomial_bound(mag_t out, const arb_poly_t polynomial, slong first, const mag_t t) {
    pav_scoped(mag) size;
    mag_init(size);
    mag_zero(out);
    for (slong i = polynomial->length; i-- > first;) {
        arb_get_mag(size, polynomial->coeffs + i);
        mag_mul(out, out, t);
        mag_add(out, out, size);
    }
}

void pav_envelope_add_error(pav_reach *r, pav_envelope *f, const mag_t size, pav_scale scale) {
    if (mag_is_zero(size) || !pav_reach_needs(r, mag_is_finite(size)))
        return;
    pav_scoped(mag) ratio;
    mag_init(ratio);
    if (!mag_is_zero(f->error) && pav_scale_compare(r, scale, f->error_scale) <= 0) {
        pav_scale_bound(ratio, r, pav_scale_of(r, scale, '/', f->error_scale));
        mag_addmul(f->error, size, ratio);
        return;
    }
    if (!mag_is_zero(f->error))
        pav_scale_bound(ratio, r, pav_scale_of(r, f->error_scale, '/', scale));
    mag_mul(f->error, f->error, ratio);
    mag_add(f->error, f->error, size);
    f->error_scale = scale;
}

/* The terms' part of the bound. */
static void add_terms_bound(pav_reach *r, pav_envelope *f, const mag_t size,
                            const pav_envelope *other, pav_scale scale) {
    pav_scoped(mag) bound;
    mag_init(bound);
    for (guint i = 0; i < other->terms->len && !mag_is_zero(size); i++) {
        const pav_term *term = pav_term_at(other, i);
        pav_polynomial_bound(bound, term->polynomial, 0, r->step);
        mag_mul(bound, bound, size);
        pav_envelope_add_error(r, f, bound, pav_scale_of(r, term->scale, '*', scale));
    }
}

void pav_envelope_add_bound(pav_reach *r, pav_envelope *f, const mag_t size,
                            const pav_envelope *other, pav_scale scale) {
    pav_scoped(mag) bound;
    mag_init(bound);
    add_terms_bound(r, f, size, other, scale);
    mag_mul(bound, size, other->error);
    pav_envelope_add_error(r, f, bound, pav_scale_of(r, other->error_scale, '*', scale));
}

static const pav_germ *shifted_head(pav_reach *r, const pav_germ *head, slong power) {
    head = head ? head : pav_germ_cut(r->germs, r->one, 1, 0);
    return power ? pav_germ_of(r->germs, head, '*', pav_germ_step(r->germs, 1, 1, power)) : head;
}

/* At whole x, a frequency counts only up to multiples of 2 pi. */
static const pav_germ *reduced_frequency(pav_reach *r, const pav_germ *frequency, bool *vanishes) {
    const pav_number *turns = frequency->number->over_pi;
    if (!r->whole || !turns)
        return frequency;
    pav_scoped(fmpq) rest;
    pav_scoped(fmpz) period;
    fmpq_init(rest);
    fmpz_init(period);
    fmpq_set(rest, &turns->rational);
    fmpz_mul_2exp(period, fmpq_denref(rest), 1);
    fmpz_smod(fmpq_numref(rest), fmpq_numref(rest), period);
    *vanishes &= fmpz_is_one(fmpq_denref(rest));
    return pav_reach_of(r, pav_germ_number(r->germs, pav_number_pi(&r->germs->numbers)), '*',
                        pav_germ_rational(r->germs, rest));
}

/* Makes the frequency positive or NULL. Returns the factor that this puts on the term. */
static int normalise_wave(pav_reach *r, pav_term *term) {
    if (!term->frequency)
        return 1;
    bool vanishes = term->sine && r->whole && term->frequency->number->over_pi;
    term->frequency = reduced_frequency(r, term->frequency, &vanishes);
    int sign = pav_reach_sign(r, term->frequency);
    if (sign <= 0)
        term->frequency = sign ? pav_reach_of(r, r->zero, '-', term->frequency) : NULL;
    return vanishes ? 0 : term->sine ? sign : 1;
}

static bool same_wave(pav_reach *r, const pav_term *a, const pav_term *b) {
    if (!a->frequency || !b->frequency)
        return a->frequency == b->frequency;
    return a->sine == b->sine &&
           !pav_reach_sign(r, pav_reach_of(r, a->frequency, '-', b->frequency));
}

static void merge(pav_reach *r, pav_term *into, pav_term *term, slong gap) {
    if (gap > 0) {
        pav_term larger = *term;
        *term = *into;
        *into = larger;
    }
    arb_poly_shift_left(term->polynomial, term->polynomial, labs(gap));
    arb_poly_add(into->polynomial, into->polynomial, term->polynomial, r->precision);
    into->head = pav_germ_of(r->germs, shifted_head(r, into->head, 0), '+',
                             shifted_head(r, term->head, labs(gap)));
}

/* Takes over the term's polynomial. */
static void take_term(pav_reach *r, pav_envelope *f, pav_term term) {
    int factor = normalise_wave(r, &term);
    if (factor < 0) {
        arb_poly_neg(term.polynomial, term.polynomial);
        term.head = pav_germ_of(r->germs, r->zero, '-', term.head);
    }
    bool is_new = factor && pay(r, TERM_COST + term.polynomial->length / 2) &&
                  pav_reach_needs(r, f->terms->len < MAX_TERMS);
    for (guint i = 0; i < f->terms->len && is_new; i++) {
        pav_term *other = pav_term_at(f, i);
        slong gap = 0;
        is_new = !same_wave(r, other, &term) ||
                 !pav_scale_is_plain(r, pav_scale_of(r, term.scale, '/', other->scale), &gap, 0);
        if (!is_new)
            merge(r, other, &term, gap);
    }
    if (is_new)
        g_array_append_val(f->terms, term);
    else
        clear_term(&term);
}

void pav_envelope_add_term(pav_reach *r, pav_envelope *f, pav_term term) {
    pav_term copy = term;
    arb_poly_init(copy.polynomial);
    arb_poly_set(copy.polynomial, term.polynomial);
    take_term(r, f, copy);
}

/* Puts in the head's rationals, and moves zeros at the start into the scale. */
static void sharpen(pav_reach *r, pav_term *term) {
    arb_poly_struct *p = term->polynomial;
    const pav_germ *exact = NULL;
    for (slong i = 0; i < p->length && (exact = pav_germ_term(r->germs, term->head, 1, i)); i++)
        if (exact->number->kind == PAV_IS_RATIONAL)
            arb_set_fmpq(p->coeffs + i, &exact->number->rational, r->precision);
    _arb_poly_normalise(p);
    pav_reach_needs(r, _arb_vec_is_finite(p->coeffs, p->length));
    slong zeros = r->both_sides ? 0 : arb_poly_valuation(p);
    if (zeros <= 0)
        return;
    arb_poly_shift_right(p, p, zeros);
    term->scale = pav_scale_shift(r, term->scale, -zeros);
    term->head = shifted_head(r, term->head, -zeros);
    if (term->head && term->head->first < 0)
        term->head = NULL;
}

static void cut(pav_reach *r, pav_envelope *f, pav_term *term, slong length) {
    if (length >= term->polynomial->length)
        return;
    pav_scoped(mag) size;
    mag_init(size);
    pav_polynomial_bound(size, term->polynomial, length, r->step);
    pav_envelope_add_error(r, f, size, pav_scale_shift(r, term->scale, -length));
    arb_poly_truncate(term->polynomial, length);
    term->head = pav_germ_cut(r->germs, term->head, 1, length);
}

/* About how many of the term's powers are larger than the error, and no more. */
static slong length_above_error(pav_reach *r, const pav_envelope *f, const pav_term *term) {
    pav_scale ratio = pav_scale_of(r, term->scale, '/', f->error_scale);
    if (pav_scale_trend(r, ratio) <= 0)
        return 0;
    if (pav_scale_kind(r, ratio) < PAV_POWER)
        return r->order;
    pav_scoped(arb) power;
    arb_init(power);
    pav_germ_enclose(power, r->germs, ratio.rates[PAV_POWER]);
    double gap = MIN(arf_get_d(arb_midref(power), ARF_RND_DOWN), (double)r->order);
    return (slong)(pav_reach_sign(r, ratio.rates[PAV_LOGS]) > 0 ? floor(gap) + 1 : ceil(gap));
}

const pav_envelope *pav_envelope_finish(pav_reach *r, pav_envelope *f) {
    for (guint i = 0; i < f->terms->len; i++) {
        sharpen(r, pav_term_at(f, i));
        cut(r, f, pav_term_at(f, i), r->order);
    }
    for (guint i = f->terms->len; i-- > 0;) {
        pav_term *term = pav_term_at(f, i);
        if (!mag_is_zero(f->error))
            cut(r, f, term, length_above_error(r, f, term));
        if (r->failed || !term->polynomial->length)
            g_array_remove_index(f->terms, i);
    }
    return f;
}

const pav_envelope *pav_envelope_wave(pav_reach *r, const pav_germ *coefficient, pav_scale scale,
                                      const pav_germ *frequency, bool sine) {
    pav_term term = {scale, frequency, sine, .head = pav_reach_number(r, coefficient)};
    arb_poly_init(term.polynomial);
    arb_poly_one(term.polynomial);
    pav_germ_enclose(term.polynomial->coeffs, r->germs, term.head);
    pav_envelope *f = pav_envelope_new(r);
    take_term(r, f, term);
    return pav_envelope_finish(r, f);
}

const pav_envelope *pav_envelope_monomial(pav_reach *r, const pav_germ *coefficient,
                                          pav_scale scale) {
    return pav_envelope_wave(r, coefficient, scale, NULL, false);
}

const pav_envelope *pav_envelope_constant(pav_reach *r, const pav_germ *value) {
    return pav_envelope_monomial(r, value, pav_scale_plain(r, 0, 0));
}

const pav_envelope *pav_envelope_variable(pav_reach *r, const pav_germ *at, int side) {
    if (!at)
        return pav_envelope_monomial(r, pav_germ_integer(r->germs, side), pav_scale_plain(r, 1, 0));
    pav_term term = {.scale = pav_scale_plain(r, 0, 0)};
    at = pav_reach_number(r, at);
    if (!r->both_sides)
        term.head = pav_germ_of(r->germs, at, '+', pav_germ_step(r->germs, 1, side, 1));
    arb_poly_init(term.polynomial);
    arb_poly_set_coeff_si(term.polynomial, 1, side);
    pav_germ_enclose(term.polynomial->coeffs, r->germs, at);
    pav_envelope *f = pav_envelope_new(r);
    take_term(r, f, term);
    return pav_envelope_finish(r, f);
}

const pav_envelope *pav_envelope_slack(pav_reach *r, const mag_t size, pav_scale scale) {
    pav_envelope *f = pav_envelope_new(r);
    pav_envelope_add_error(r, f, size, scale);
    return f;
}

static void add_terms(pav_reach *r, pav_envelope *f, const pav_envelope *other, bool negate) {
    for (guint i = 0; i < other->terms->len; i++) {
        pav_term term = *pav_term_at(other, i);
        arb_poly_init(term.polynomial);
        (negate ? arb_poly_neg : arb_poly_set)(term.polynomial, pav_term_at(other, i)->polynomial);
        term.head = negate ? pav_germ_of(r->germs, r->zero, '-', term.head) : term.head;
        take_term(r, f, term);
    }
    pav_envelope_add_error(r, f, other->error, other->error_scale);
}

/* The powers of the product from the order on go into the error. */
static void add_overflow(pav_reach *r, pav_envelope *f, const arb_poly_t a, const arb_poly_t b,
                         pav_scale scale) {
    pav_scoped(mag) total, rest, size;
    mag_init(total);
    mag_init(rest);
    mag_init(size);
    for (slong i = 1; i < a->length; i++) {
        mag_mul(rest, rest, r->step);
        if (r->order - i < b->length) {
            arb_get_mag(size, b->coeffs + r->order - i);
            mag_add(rest, rest, size);
        }
        arb_get_mag(size, a->coeffs + i);
        mag_addmul(total, size, rest);
    }
    pav_envelope_add_error(r, f, total, pav_scale_shift(r, scale, -r->order));
}

static void negate_term(pav_reach *r, pav_term *term) {
    arb_poly_neg(term->polynomial, term->polynomial);
    term->head = pav_germ_of(r->germs, r->zero, '-', term->head);
}

static void add_product(pav_reach *r, pav_envelope *f, const pav_term *a, const pav_term *b) {
    const pav_term *wave = a->frequency ? a : b;
    pav_term term = {pav_scale_of(r, a->scale, '*', b->scale), wave->frequency, wave->sine,
                     .head = pav_germ_of(r->germs, a->head, '*', b->head)};
    arb_poly_init(term.polynomial);
    arb_poly_mullow(term.polynomial, a->polynomial, b->polynomial, r->order, r->precision);
    if (a->polynomial->length + b->polynomial->length > r->order + 1) {
        add_overflow(r, f, a->polynomial, b->polynomial, term.scale);
        term.head = pav_germ_cut(r->germs, term.head, 1, r->order);
    }
    if (a->frequency && b->frequency) {
        _arb_vec_scalar_mul_2exp_si(term.polynomial->coeffs, term.polynomial->coeffs,
                                    term.polynomial->length, -1);
        term.head = pav_germ_of(r->germs, term.head, '/', pav_germ_integer(r->germs, 2));
        term.sine = a->sine != b->sine;
        const pav_term *first = b->sine ? b : a, *second = b->sine ? a : b;
        term.frequency = pav_reach_of(r, first->frequency, '-', second->frequency);
        pav_envelope_add_term(r, f, term);
        term.frequency = pav_reach_of(r, a->frequency, '+', b->frequency);
        if (a->sine && b->sine)
            negate_term(r, &term);
    }
    take_term(r, f, term);
}

const pav_envelope *pav_envelope_of(pav_reach *r, const pav_envelope *a, char op,
                                    const pav_envelope *b) {
    pav_envelope *f = pav_envelope_new(r);
    if (op != '*') {
        add_terms(r, f, a, false);
        add_terms(r, f, b, op == '-');
        return pav_envelope_finish(r, f);
    }
    for (guint i = 0; i < a->terms->len; i++)
        for (guint k = 0;
             k < b->terms->len && pay(r, pav_term_at(a, i)->polynomial->length *
                                             pav_term_at(b, k)->polynomial->length / 8);
             k++)
            add_product(r, f, pav_term_at(a, i), pav_term_at(b, k));
    pav_envelope_add_bound(r, f, a->error, b, a->error_scale);
    add_terms_bound(r, f, b->error, a, b->error_scale);
    return pav_envelope_finish(r, f);
}

const pav_envelope *pav_envelope_scaled(pav_reach *r, const pav_envelope *f, pav_scale scale) {
    return pav_scale_kind(r, scale) == PAV_RATES
               ? f
               : pav_envelope_of(r, f, '*', pav_envelope_monomial(r, r->one, scale));
}

pav_scale pav_envelope_top(pav_reach *r, const pav_envelope *f) {
    pav_scale top = f->error_scale;
    for (guint i = 0; i < f->terms->len; i++)
        if ((i == 0 && mag_is_zero(f->error)) ||
            pav_scale_compare(r, pav_term_at(f, i)->scale, top) > 0)
            top = pav_term_at(f, i)->scale;
    return top;
}

const pav_term *pav_envelope_term(pav_reach *r, const pav_envelope *f, pav_scale scale) {
    for (guint i = 0; i < f->terms->len; i++)
        if (!pav_term_at(f, i)->frequency && !pav_scale_compare(r, pav_term_at(f, i)->scale, scale))
            return pav_term_at(f, i);
    return NULL;
}

const pav_germ *pav_term_coefficient(pav_reach *r, const pav_term *term, slong power) {
    if (!term || power >= term->polynomial->length)
        return r->zero;
    const pav_germ *exact = pav_germ_term(r->germs, term->head, 1, power);
    return pav_reach_number(r, exact ? exact
                                     : pav_germ_ball(r->germs, term->polynomial->coeffs + power));
}

/* Adds `size` times a bound on scale/unit to the ball's radius. */
static void widen(arb_t ball, pav_reach *r, const mag_t size, pav_scale scale, pav_scale unit,
                  bool in_the_end) {
    pav_scoped(mag) bound;
    mag_init(bound);
    if (!mag_is_zero(size) && (!in_the_end || !pav_scale_compare(r, scale, unit)))
        pav_scale_bound(bound, r, pav_scale_of(r, scale, '/', unit));
    mag_addmul(arb_radref(ball), size, bound);
}

/* The values of f/unit. */
static void enclose(arb_t out, pav_reach *r, const pav_envelope *f, pav_scale unit,
                    bool in_the_end) {
    const pav_term *constant = pav_envelope_term(r, f, unit);
    pav_scoped(mag) size, step;
    mag_init(size);
    mag_init(step);
    if (!in_the_end)
        mag_set(step, r->step);
    arb_zero(out);
    if (constant)
        arb_set(out, constant->polynomial->coeffs);
    for (guint i = 0; i < f->terms->len; i++) {
        const pav_term *term = pav_term_at(f, i);
        pav_polynomial_bound(size, term->polynomial, term == constant, step);
        if (term == constant)
            mag_mul(size, size, step);
        widen(out, r, size, term->scale, unit, in_the_end);
    }
    widen(out, r, f->error, f->error_scale, unit, in_the_end);
}

void pav_envelope_range(arb_t out, pav_reach *r, const pav_envelope *f) {
    enclose(out, r, f, pav_scale_plain(r, 0, 0), false);
}

bool pav_envelope_is_linear(pav_reach *r, const pav_envelope *f, const pav_germ **slope,
                            const pav_germ **offset) {
    const pav_term *term = f->terms->len ? pav_term_at(f, 0) : NULL;
    slong power = 0;
    if (!mag_is_zero(f->error) || f->terms->len > 1 ||
        (term && (term->frequency || !pav_scale_is_plain(r, term->scale, &power, 0) || power > 1 ||
                  term->polynomial->length > power + 1)))
        return false;
    *slope = power ? pav_term_coefficient(r, term, 0) : r->zero;
    *offset = pav_term_coefficient(r, term, power);
    return true;
}

pav_signs pav_envelope_signs(pav_reach *r, const pav_envelope *f, bool in_the_end) {
    if (!f->terms->len && mag_is_zero(f->error))
        return r->failed ? PAV_ANY_SIGN : PAV_ZERO;
    pav_scoped(arb) range;
    arb_init(range);
    enclose(range, r, f, pav_envelope_top(r, f), in_the_end);
    return r->failed || arb_contains_zero(range) ? PAV_ANY_SIGN
                                                 : pav_sign_of(arf_sgn(arb_midref(range)));
}

void pav_envelope_value(arb_t out, pav_reach *r, const pav_envelope *f, const arb_t x) {
    pav_scoped(arb) value, factor;
    arb_init(value);
    arb_init(factor);
    pav_scale_value(out, r, f->error_scale, x, r->precision);
    arb_zero(value);
    mag_set(arb_radref(value), f->error);
    arb_mul(out, out, value, r->precision);
    for (guint i = 0; i < f->terms->len && pay(r, pav_term_at(f, i)->polynomial->length); i++) {
        const pav_term *term = pav_term_at(f, i);
        arb_inv(factor, x, r->precision);
        arb_poly_evaluate(value, term->polynomial, factor, r->precision);
        if (term->frequency) {
            pav_germ_enclose(factor, r->germs, term->frequency);
            arb_mul(factor, factor, x, r->germs->numbers.precision);
            (term->sine ? arb_sin : arb_cos)(factor, factor, r->precision);
            arb_mul(value, value, factor, r->precision);
        }
        pav_scale_value(factor, r, term->scale, x, r->precision);
        arb_addmul(out, value, factor, r->precision);
    }
}
