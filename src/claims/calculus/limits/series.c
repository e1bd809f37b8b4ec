#include "claims/calculus/limits/series.h"

enum { MAX_TERMS = 200 };

pav_powers *pav_powers_empty(pav_field *f, size_t capacity) {
    return pav_algebra_block(&f->algebra, sizeof(pav_powers) + capacity * sizeof(pav_powers_term));
}

const pav_powers *pav_powers_single(pav_field *f, pav_element power, pav_element coefficient) {
    pav_powers *s = pav_powers_empty(f, 1);
    s->terms[s->count++] = (pav_powers_term){power, coefficient};
    return power ? s : NULL;
}

static bool is_at_most(pav_field *f, pav_element a, pav_element b) {
    return !(pav_field_signs(f, pav_minus(f, a, b)) & PAV_POSITIVE);
}

static bool is_cut_off(pav_field *f, const pav_powers *s, pav_element power) {
    for (size_t i = 0; i < s->count; i++)
        if (!s->terms[i].coefficient && is_at_most(f, power, s->terms[i].power))
            return true;
    return false;
}

static void remove_term(pav_powers *s, size_t i) {
    s->terms[i] = s->terms[--s->count];
}

/* For a power that is not cut off. */
static void put(pav_field *f, pav_powers *s, pav_element power, pav_element coefficient) {
    for (size_t i = s->count; i-- > 0;) {
        pav_powers_term *term = &s->terms[i];
        if (!coefficient && is_at_most(f, term->power, power)) {
            remove_term(s, i);
        } else if (pav_value_equal(&f->algebra, term->power, power)) {
            term->coefficient = pav_plus(f, term->coefficient, coefficient);
            if (pav_element_is(f, term->coefficient, 0))
                remove_term(s, i);
            return;
        }
    }
    if (!pav_element_is(f, coefficient, 0))
        s->terms[s->count++] = (pav_powers_term){power, coefficient};
}

static const pav_powers *checked(const pav_field *f, const pav_powers *s) {
    return s->count <= MAX_TERMS && pav_field_goes_on(f) ? s : NULL;
}

const pav_powers *pav_powers_add(pav_field *f, const pav_powers *a, const pav_powers *b) {
    if (!a || !b)
        return NULL;
    pav_powers *sum = pav_powers_empty(f, a->count + b->count);
    for (; sum->count < a->count; sum->count++)
        sum->terms[sum->count] = a->terms[sum->count];
    for (size_t i = 0; i < b->count; i++)
        if (!is_cut_off(f, sum, b->terms[i].power))
            put(f, sum, b->terms[i].power, b->terms[i].coefficient);
    return checked(f, sum);
}

const pav_powers *pav_powers_multiply(pav_field *f, const pav_powers *a, const pav_powers *b) {
    if (!a || !b)
        return NULL;
    pav_powers *product = pav_powers_empty(f, a->count * b->count);
    /* What is cut off comes first, so that no coefficient is computed in vain. */
    for (int known = 0; known < 2; known++)
        for (size_t k = 0; k < a->count * b->count; k++) {
            pav_powers_term x = a->terms[k / b->count], y = b->terms[k % b->count];
            if (known != (x.coefficient && y.coefficient))
                continue;
            pav_element power = pav_plus(f, x.power, y.power);
            if (!power || !checked(f, product))
                return NULL;
            if (!is_cut_off(f, product, power))
                put(f, product, power, pav_times(f, x.coefficient, y.coefficient));
        }
    return checked(f, product);
}

const pav_powers *pav_powers_compose(pav_field *f, const pav_element *taylor, size_t count,
                                     const pav_powers *small) {
    const pav_powers *s = pav_powers_single(f, f->zero, NULL);
    while (count-- > 0)
        s = pav_powers_add(f, pav_powers_multiply(f, s, small),
                           pav_powers_single(f, f->zero, taylor[count]));
    return s;
}

const pav_powers *pav_powers_select(pav_field *f, const pav_powers *s, pav_signs signs,
                                    pav_element mark) {
    if (!s)
        return NULL;
    pav_powers *chosen = pav_powers_empty(f, s->count);
    for (size_t i = 0; i < s->count; i++) {
        pav_signs found = pav_field_ask(f, pav_minus(f, s->terms[i].power, mark), signs);
        if ((found & signs) && (found & ~signs))
            return NULL;
        if (found & signs)
            chosen->terms[chosen->count++] = s->terms[i];
    }
    return chosen;
}

const pav_powers *pav_powers_take(pav_field *f, pav_element *coefficient, const pav_powers *s,
                                  pav_element power) {
    const pav_powers *taken = pav_powers_select(f, s, PAV_ZERO, power);
    *coefficient = taken ? f->zero : NULL;
    for (size_t i = 0; taken && i < taken->count; i++)
        *coefficient = pav_plus(f, *coefficient, taken->terms[i].coefficient);
    return pav_powers_select(f, s, PAV_NONZERO, power);
}

pav_element pav_powers_greatest_power(pav_field *f, const pav_powers *s) {
    pav_element greatest = s->terms[0].power;
    /* What is known comes first, so that fewer cases are asked for. */
    for (size_t i = 1; i < s->count; i++)
        if (is_at_most(f, greatest, s->terms[i].power))
            greatest = s->terms[i].power;
    for (size_t i = 0; i < s->count; i++)
        if (pav_field_ask(f, pav_minus(f, s->terms[i].power, greatest), PAV_POSITIVE) &
            PAV_POSITIVE)
            greatest = s->terms[i].power;
    return pav_field_goes_on(f) ? greatest : NULL;
}
