#include "claims/audit/scale.h"

enum { ROUGH = 64, MAX_DOUBLINGS = 200, SPARE_BITS = 64, VALUE_COST = 8 };

void pav_reach_init(pav_reach *r, pav_germs *germs, const arb_t start, slong order) {
    *r = (pav_reach){.germs = germs,
                     .order = order,
                     .precision = germs->numbers.accuracy + germs->numbers.span + SPARE_BITS,
                     .zero = pav_germ_integer(germs, 0),
                     .one = pav_germ_integer(germs, 1)};
    r->precision = MIN(r->precision, germs->numbers.precision);
    arb_init(r->start);
    arb_get_lbound_arf(arb_midref(r->start), start, ROUGH);
    mag_init(r->step);
    arb_get_mag_lower(r->step, r->start);
    mag_inv(r->step, r->step);
    r->failed = !arb_is_positive(r->start) || order == 0;
}

void pav_reach_clear(pav_reach *r) {
    g_clear_pointer(&r->made, g_ptr_array_unref);
    g_clear_pointer(&r->forms, g_hash_table_unref);
    arb_clear(r->start);
    mag_clear(r->step);
}

const pav_germ *pav_reach_number(pav_reach *r, const pav_germ *x) {
    return pav_reach_needs(r, x && x->level == 0) ? x : r->one;
}

/* offset + multiple*atom, for rationals and a ball. Rates are kept so, that they may cancel. */
typedef struct {
    const pav_germ *offset, *multiple, *atom;
} linear_form;

static linear_form form_of(const pav_reach *r, const pav_germ *x) {
    const linear_form *known = r->forms ? g_hash_table_lookup(r->forms, x) : NULL;
    return known               ? *known
           : pav_germ_exact(x) ? (linear_form){x, r->zero, NULL}
                               : (linear_form){r->zero, r->one, x};
}

const pav_germ *pav_reach_of(pav_reach *r, const pav_germ *a, char op, const pav_germ *b) {
    bool additive = op == '+' || op == '-';
    if (b == (additive ? r->zero : r->one))
        return pav_reach_number(r, a);
    const pav_germ *x = pav_reach_number(r, pav_germ_of(r->germs, a, op, b));
    if (pav_germ_exact(x) || x == a || x == b)
        return x;
    linear_form first = form_of(r, op == '*' && pav_germ_exact(a) ? b : a),
                second = form_of(r, op == '*' && pav_germ_exact(a) ? a : b);
    if (second.atom && (!additive || (first.atom && first.atom != second.atom)))
        return x;
    linear_form form = {
        pav_germ_of(r->germs, first.offset, op, second.offset),
        pav_germ_of(r->germs, first.multiple, op, additive ? second.multiple : second.offset),
        first.atom ? first.atom : second.atom};
    if (pav_germ_signs(r->germs, form.multiple) == PAV_ZERO)
        return pav_reach_number(r, form.offset);
    if (!r->forms)
        r->forms = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(r->forms, (void *)x,
                        pav_arena_copy(&r->germs->numbers.arena, &form, sizeof form));
    return x;
}

int pav_reach_sign(pav_reach *r, const pav_germ *x) {
    pav_signs signs = pav_germ_signs(r->germs, x);
    pav_reach_needs(r, !(signs & (signs - 1)));
    return (signs == PAV_POSITIVE) - (signs == PAV_NEGATIVE);
}

pav_scale pav_scale_plain(pav_reach *r, slong power, slong logs) {
    return (pav_scale){{r->zero, r->zero, r->zero,
                        power ? pav_germ_integer(r->germs, power) : r->zero,
                        logs ? pav_germ_integer(r->germs, logs) : r->zero},
                       r->one};
}

pav_scale pav_scale_of(pav_reach *r, pav_scale a, char op, pav_scale b) {
    for (int i = 0; i < PAV_RATES; i++)
        a.rates[i] = pav_reach_of(r, a.rates[i], op == '*' ? '+' : '-', b.rates[i]);
    a.base = op == '/' && a.base == b.base ? r->one : pav_reach_of(r, a.base, op, b.base);
    return a;
}

pav_scale pav_scale_power(pav_reach *r, pav_scale a, const pav_germ *exponent) {
    for (int i = 0; i < PAV_RATES; i++)
        a.rates[i] = pav_reach_of(r, a.rates[i], '*', exponent);
    if (a.base != r->one)
        a.base = pav_reach_number(r, pav_germ_power(r->germs, a.base, exponent));
    if (!pav_germ_exact(a.base)) {
        a.rates[PAV_LINEAR] = pav_scale_linear_rate(r, a);
        a.base = r->one;
    }
    return a;
}

pav_scale pav_scale_shift(pav_reach *r, pav_scale a, slong power) {
    if (power)
        a.rates[PAV_POWER] =
            pav_reach_of(r, a.rates[PAV_POWER], '+', pav_germ_integer(r->germs, power));
    return a;
}

const pav_germ *pav_scale_linear_rate(pav_reach *r, pav_scale a) {
    if (a.base == r->one)
        return a.rates[PAV_LINEAR];
    return pav_reach_of(r, a.rates[PAV_LINEAR], '+',
                        pav_germ_apply(r->germs, pav_function_find("log"), &a.base));
}

static const pav_germ *rate_of(pav_reach *r, pav_scale a, int kind) {
    return kind == PAV_LINEAR ? pav_scale_linear_rate(r, a) : a.rates[kind];
}

int pav_scale_kind(pav_reach *r, pav_scale a) {
    int kind = 0;
    while (kind < PAV_RATES && !pav_reach_sign(r, rate_of(r, a, kind)))
        kind++;
    return kind;
}

int pav_scale_trend(pav_reach *r, pav_scale a) {
    int sign = 0;
    for (int kind = 0; kind < PAV_RATES && !sign; kind++)
        sign = pav_reach_sign(r, rate_of(r, a, kind));
    return sign;
}

int pav_scale_compare(pav_reach *r, pav_scale a, pav_scale b) {
    return pav_scale_trend(r, pav_scale_of(r, a, '/', b));
}

bool pav_scale_is_plain(pav_reach *r, pav_scale a, slong *power, slong logs) {
    slong found = 0;
    return pav_germ_get_small(power, a.rates[PAV_POWER]) &&
           pav_germ_get_small(&found, a.rates[PAV_LOGS]) && found == logs &&
           pav_scale_kind(r, a) >= PAV_POWER;
}

/* Adds the rate times `factor`. */
static void add_rate(arb_t out, pav_reach *r, const pav_germ *rate, const arb_t factor,
                     slong precision) {
    pav_scoped(arb) ball;
    arb_init(ball);
    pav_germ_enclose(ball, r->germs, rate);
    if (!arb_is_zero(ball))
        arb_addmul(out, ball, factor, precision);
}

void pav_scale_value(arb_t out, pav_reach *r, pav_scale a, const arb_t x, slong precision) {
    slong power = 0;
    if (pav_scale_is_plain(r, a, &power, 0)) {
        arb_pow_fmpz(out, x, &power, precision);
        return;
    }
    pav_reach_needs(r, pav_numbers_pay(&r->germs->numbers, VALUE_COST, (double)precision));
    pav_scoped(arb) logarithm, factor;
    arb_init(logarithm);
    arb_init(factor);
    arb_log(logarithm, x, precision);
    arb_zero(out);
    arb_sqr(factor, x, precision);
    add_rate(out, r, a.rates[PAV_SQUARE], factor, precision);
    arb_mul(factor, x, logarithm, precision);
    add_rate(out, r, a.rates[PAV_X_LOG_X], factor, precision);
    add_rate(out, r, pav_scale_linear_rate(r, a), x, precision);
    add_rate(out, r, a.rates[PAV_POWER], logarithm, precision);
    arb_log(factor, logarithm, precision);
    add_rate(out, r, a.rates[PAV_LOGS], factor, precision);
    arb_exp(out, out, precision);
}

/* Bounds x (log a)' = 2 a x^2 + b x (log x + 1) + c x + p + m/log x by Horner's rule. Each factor
 * rises with x, so while the sum is not positive it is greatest at the start. */
static bool decays_from(arb_t s, pav_reach *r, pav_scale a, const arb_t x) {
    arb_ptr factors = _arb_vec_init(PAV_RATES), rate = factors;
    arb_log(factors + PAV_LOGS, x, ROUGH);
    arb_add_ui(factors + PAV_LINEAR, factors + PAV_LOGS, 1, ROUGH);
    arb_div(factors + PAV_X_LOG_X, x, factors + PAV_LINEAR, ROUGH);
    arb_set(factors + PAV_POWER, x);
    pav_germ_enclose(s, r->germs, a.rates[PAV_SQUARE]);
    arb_mul_2exp_si(s, s, 1);
    bool falls = arb_is_zero(s) || arf_cmp_si(arb_midref(x), 1) >= 0;
    for (int kind = PAV_X_LOG_X; kind <= PAV_POWER; kind++) {
        falls &= arb_is_nonpositive(s);
        pav_germ_enclose(rate, r->germs, rate_of(r, a, kind));
        if (!arb_is_zero(s))
            arb_addmul(rate, s, factors + kind, ROUGH);
        arb_swap(s, rate);
    }
    if (pav_germ_signs(r->germs, a.rates[PAV_LOGS]) & PAV_POSITIVE) {
        pav_germ_enclose(rate, r->germs, a.rates[PAV_LOGS]);
        arb_abs(rate, rate);
        arb_div(rate, rate, factors + PAV_LOGS, ROUGH);
        arb_add(s, s, rate, ROUGH);
    }
    _arb_vec_clear(factors, PAV_RATES);
    arb_neg(s, s);
    return falls && arb_is_nonnegative(s);
}

bool pav_scale_decay(arb_t s, pav_reach *r, pav_scale a) {
    return decays_from(s, r, a, r->start);
}

/* Up to where it falls, it is enclosed piece by piece. */
void pav_scale_bound(mag_t out, pav_reach *r, pav_scale a) {
    slong power = 0;
    if (pav_scale_is_plain(r, a, &power, 0) && power <= 0) {
        mag_pow_ui(out, r->step, (ulong)-power);
        return;
    }
    pav_scoped(arb) x, piece, value;
    pav_scoped(mag) size;
    arb_init(x);
    arb_init(piece);
    arb_init(value);
    mag_init(size);
    mag_zero(out);
    arb_set(x, r->start);
    slong precision = ROUGH + (pav_scale_kind(r, a) < PAV_POWER
                                   ? 2 * MAX(arf_abs_bound_lt_2exp_si(arb_midref(x)), 0)
                                   : 0);
    bool falls = !pav_reach_needs(r, pav_scale_trend(r, a) < 0);
    for (int i = 0; !falls && pav_reach_needs(r, i < MAX_DOUBLINGS); i++) {
        falls = decays_from(value, r, a, x);
        arb_set(piece, x);
        arb_mul_2exp_si(x, x, 1);
        if (!falls)
            arb_union(piece, piece, x, ROUGH);
        pav_scale_value(value, r, a, piece, precision);
        arb_get_mag(size, value);
        mag_max(out, out, size);
    }
}
