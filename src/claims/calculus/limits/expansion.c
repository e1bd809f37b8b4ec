/* Series of germs, and what leads them. */
#include "claims/calculus/limits/hardy.h"

#include "claims/lower/operation.h"

static const pav_powers *of_germ(pav_hardy *g, pav_element a, const pav_scale_member *member,
                                 size_t precision);

static bool is_allowed(pav_hardy *g, size_t precision) {
    g->too_coarse |= precision > g->path.precision;
    return precision <= g->path.precision;
}

static size_t of_remainder(pav_element *taylor, size_t count, pav_hardy *g, pav_hardy_atom atom) {
    pav_field *f = &g->field;
    for (long k = 0; k < (long)count; k++) {
        long first = k - atom.order;
        taylor[k] = first > 0 ? pav_remainder_coefficient(g, atom.pattern, first) : f->zero;
        for (long i = first; i < k; i++)
            taylor[k] = pav_times(f, taylor[k], pav_field_integer(f, -i));
    }
    return count;
}

/* These give how many coefficients there are, which is `count` at most. */
static size_t taylor_of_function(pav_element *taylor, size_t count, pav_hardy *g,
                                 const pav_expr *pattern, pav_element at) {
    pav_field *f = &g->field;
    taylor[0] = pav_hardy_smooth(g, pattern, at);
    size_t place = pattern->a == g->dummy   ? 0
                   : pattern->b == g->dummy ? 1
                   : pattern->c == g->dummy ? 2
                                            : 3;
    const pav_node *slope = pav_function_properties(pav_function_of(pattern))->slopes[place];
    if (count == 1 || !taylor[0] || !slope)
        return 1;
    pav_element next = pav_plus(f, at, pav_over(f, f->one, g->scale->value));
    pav_element germ =
        pav_hardy_read(g, pav_lower_property(f->pool, slope, pattern), g->dummy, next).value;
    const pav_powers *s = of_germ(g, germ, g->scale, count - 1);
    const pav_powers *poles = pav_powers_select(f, s, PAV_POSITIVE, f->zero);
    s = poles && !poles->count ? s : NULL;
    for (long k = 1; k < (long)count; k++) {
        s = pav_powers_take(f, &taylor[k], s, pav_field_integer(f, 1 - k));
        if (!(taylor[k] = pav_over(f, taylor[k], pav_field_integer(f, k))))
            return (size_t)k;
    }
    return count;
}

static size_t taylor_of_atom(pav_element *taylor, size_t count, pav_hardy *g, pav_hardy_atom atom,
                             pav_element at) {
    pav_field *f = &g->field;
    if (atom.kind == PAV_HARDY_FUNCTION)
        return taylor_of_function(taylor, count, g, atom.pattern, at);
    pav_element factor = atom.kind == PAV_HARDY_EXP ? pav_hardy_exp(g, at) : f->one;
    for (long k = 0; k < (long)count; k++) {
        taylor[k] = factor;
        if (atom.kind == PAV_HARDY_LOG) {
            taylor[k] = k ? pav_over(f, factor, pav_field_integer(f, -k)) : pav_hardy_log(g, at);
            factor = pav_over(f, factor, pav_minus(f, f->zero, at));
            continue;
        }
        if (atom.kind == PAV_HARDY_REMAINDER) {
            pav_hardy_atom derived = {atom.kind, .argument = at, .pattern = atom.pattern,
                                      .order = atom.order + k};
            taylor[k] = pav_times(f, factor, pav_hardy_atom_of(g, derived));
        }
        factor = pav_over(f, factor, pav_field_integer(f, k + 1));
    }
    return count;
}

static const pav_powers *of_polynomial(pav_hardy *g, pav_element p, const pav_scale_member *member,
                                       size_t precision);

typedef struct {
    pav_element power, coefficient;
    const pav_powers *rest; /* NULL where no term is left */
} top_term;

/* The leading term of a polynomial in the member, at a precision that shows it. With `least`, terms
 * below that power do not count, and the one at that power may be zero. `lead` gets the
 * coefficient's lead, unless it is that one. */
static bool find_top(top_term *top, pav_lead *lead, pav_hardy *g, pav_element p,
                     const pav_scale_member *member, size_t precision, pav_element least) {
    pav_field *f = &g->field;
    for (; is_allowed(g, precision); precision *= 2) {
        const pav_powers *s = of_polynomial(g, p, member, precision);
        s = least ? pav_powers_select(f, s, PAV_NONNEGATIVE, least) : s;
        top->coefficient = f->zero;
        while (s && s->count) {
            top->power = pav_powers_greatest_power(f, s);
            s = top->rest = pav_powers_take(f, &top->coefficient, s, top->power);
            if (!s || !top->coefficient)
                break;
            if (least && pav_field_ask(f, pav_minus(f, top->power, least), PAV_ZERO) == PAV_ZERO) {
                top->power = least;
                return true;
            }
            if (!pav_hardy_lead(lead, g, top->coefficient))
                return false;
            if (lead->coefficient != f->zero)
                return true;
        }
        if (!s || !pav_field_goes_on(f))
            return false;
        if (!s->count && top->coefficient) {
            top->rest = NULL;
            return true;
        }
    }
    return false;
}

/* Of a polynomial that is to divide. */
static bool find_firm_top(top_term *top, pav_lead *lead, pav_hardy *g, const fmpz_mpoly_t p,
                          const pav_scale_member *member, size_t precision) {
    pav_field *f = &g->field;
    return find_top(top, lead, g, pav_value_poly(&f->algebra, p), member, precision, NULL) &&
           top->rest && !(pav_field_signs(f, lead->coefficient) & PAV_ZERO);
}

static const pav_powers *of_reciprocal(pav_hardy *g, const fmpz_mpoly_t p,
                                       const pav_scale_member *member, size_t precision) {
    pav_field *f = &g->field;
    top_term top;
    pav_lead lead;
    if (!find_firm_top(&top, &lead, g, p, member, precision))
        return NULL;
    pav_element taylor[PAV_MAX_PRECISION], minus_one = pav_field_integer(f, -1);
    for (size_t k = 0; k < precision; k++)
        taylor[k] = k % 2 ? minus_one : f->one;
    const pav_powers *inverse = pav_powers_single(f, pav_minus(f, f->zero, top.power),
                                                  pav_over(f, f->one, top.coefficient));
    return pav_powers_multiply(
        f, inverse,
        pav_powers_compose(f, taylor, precision, pav_powers_multiply(f, top.rest, inverse)));
}

/* Splits a germ that no positive power leads into its term without the member, and the rest. */
static const pav_powers *small_part(pav_element *start, pav_hardy *g, pav_element a,
                                    const pav_scale_member *member, size_t precision) {
    pav_field *f = &g->field;
    for (; is_allowed(g, precision) && pav_field_goes_on(f); precision *= 2) {
        const pav_powers *s = of_germ(g, a, member, precision);
        const pav_powers *large = pav_powers_select(f, s, PAV_NONNEGATIVE, f->zero);
        bool known = large;
        for (size_t i = 0; known && i < large->count; i++)
            known = large->terms[i].coefficient;
        if (known && pav_powers_take(f, start, large, f->zero))
            return pav_powers_select(f, s, PAV_NEGATIVE, f->zero);
    }
    return NULL;
}

static const pav_powers *of_atom_anew(pav_hardy *g, pav_hardy_atom atom, size_t precision) {
    pav_field *f = &g->field;
    if (atom.kind == PAV_HARDY_POWER)
        return pav_powers_single(f, atom.argument, f->one);
    pav_element taylor[PAV_MAX_PRECISION], start = NULL;
    bool remainder = atom.kind == PAV_HARDY_REMAINDER;
    const pav_powers *small = NULL;
    if (remainder) {
        pav_lead lead;
        if (!pav_hardy_lead(&lead, g, atom.argument))
            return NULL;
        pav_element power = lead.powers[atom.member - g->scale];
        if (power && pav_field_ask(f, power, PAV_ZERO) != PAV_ZERO) {
            small =
                small_part(&start, g, pav_over(f, f->one, atom.argument), atom.member, precision);
            return pav_powers_compose(f, taylor, of_remainder(taylor, precision, g, atom), small);
        }
    }
    if (!(small = small_part(&start, g, atom.argument, atom.member, precision)) || !start)
        return NULL;
    return pav_powers_compose(f, taylor, taylor_of_atom(taylor, precision, g, atom, start), small);
}

static const pav_powers *of_atom(pav_hardy *g, int slot, size_t precision) {
    pav_hardy_atom *atom = &g->atoms[slot];
    if (atom->precision < precision) {
        atom->series = of_atom_anew(g, *atom, precision);
        atom->precision = precision;
    }
    return atom->series;
}

/* By Horner's rule in each atom of the member. */
static const pav_powers *of_polynomial(pav_hardy *g, pav_element p, const pav_scale_member *member,
                                       size_t precision) {
    pav_field *f = &g->field;
    if (!p || !pav_field_goes_on(f))
        return NULL;
    const pav_powers *s = pav_powers_empty(f, 0);
    pav_slots slots = pav_element_slots(f, p) & g->moving;
    while (slots && g->atoms[pav_main_slot(slots)].member != member)
        slots &= slots - 1;
    if (!slots)
        return p->num->length ? pav_powers_single(f, f->zero, p) : s;
    const fmpz_mpoly_ctx_struct *ctx = f->algebra.ring.ctx;
    const pav_powers *atom = of_atom(g, pav_main_slot(slots), precision);
    fmpz_mpoly_univar_t parts;
    fmpz_mpoly_univar_init(parts, ctx);
    fmpz_mpoly_to_univar(parts, p->num, pav_main_slot(slots), ctx);
    for (slong i = 0; i < parts->length && s; i++) {
        pav_element part = pav_value_poly(&f->algebra, parts->coeffs + i);
        s = pav_powers_add(f, s, of_polynomial(g, part, member, precision));
        slong next = i + 1 < parts->length ? fmpz_get_si(parts->exps + i + 1) : 0;
        for (slong k = fmpz_get_si(parts->exps + i); k > next; k--)
            s = pav_powers_multiply(f, s, atom);
    }
    fmpz_mpoly_univar_clear(parts, ctx);
    return s;
}

static const pav_powers *of_germ(pav_hardy *g, pav_element a, const pav_scale_member *member,
                                 size_t precision) {
    pav_field *f = &g->field;
    if (!a)
        return NULL;
    const pav_powers *s = of_polynomial(g, pav_value_poly(&f->algebra, a->num), member, precision);
    return pav_powers_multiply(f, s, of_reciprocal(g, a->den, member, precision));
}

bool pav_hardy_lead(pav_lead *lead, pav_hardy *g, pav_element a) {
    pav_field *f = &g->field;
    const pav_scale_member *member = pav_hardy_member(g, a);
    *lead = (pav_lead){.coefficient = f->zero};
    if (!member) {
        lead->coefficient = pav_field_ask(f, a, PAV_ZERO) == PAV_ZERO ? f->zero : a;
        return a && pav_field_goes_on(f);
    }
    top_term above, below;
    pav_lead divisor;
    if (!find_top(&above, lead, g, pav_value_poly(&f->algebra, a->num), member, 2, NULL) ||
        !find_firm_top(&below, &divisor, g, a->den, member, 2))
        return false;
    if (!above.rest)
        return true;
    lead->coefficient = pav_over(f, lead->coefficient, divisor.coefficient);
    lead->powers[member - g->scale] = above.power;
    divisor.powers[member - g->scale] = below.power;
    for (int i = 0; i < g->scale_count; i++) {
        pav_element power = pav_minus(f, lead->powers[i] ? lead->powers[i] : f->zero,
                                      divisor.powers[i] ? divisor.powers[i] : f->zero);
        lead->powers[i] = pav_element_is(f, power, 0) ? NULL : power;
    }
    return pav_field_goes_on(f);
}

pav_signs pav_hardy_signs(pav_hardy *g, pav_element a, pav_signs wanted) {
    if (!pav_hardy_member(g, a))
        return pav_field_ask(&g->field, a, wanted);
    pav_lead lead;
    if (!pav_hardy_lead(&lead, g, a))
        return PAV_ANY_SIGN;
    pav_signs signs = pav_field_ask(&g->field, lead.coefficient, wanted);
    return signs & PAV_ZERO && lead.coefficient != g->field.zero ? PAV_ANY_SIGN : signs;
}

pav_element pav_hardy_main_part(pav_hardy *g, pav_element a) {
    pav_field *f = &g->field;
    for (const pav_scale_member *member; (member = pav_hardy_member(g, a));) {
        top_term above, below;
        pav_lead lead;
        if (!find_firm_top(&below, &lead, g, a->den, member, 2) ||
            !find_top(&above, &lead, g, pav_value_poly(&f->algebra, a->num), member, 2,
                      below.power))
            return NULL;
        if (!above.rest)
            return f->zero;
        if (above.power != below.power)
            return a;
        a = pav_over(f, above.coefficient, below.coefficient);
    }
    return a;
}
