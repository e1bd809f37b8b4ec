/* What a case knows of signs, and what follows from the signs of factors. */
#include "claims/search/cases/case.h"

static guint fact_index(pav_case *c, const pav_poly *poly) {
    pav_algebra_charge(c->algebra, c->facts->len);
    for (guint i = 0; i < c->facts->len; i++)
        if (pav_case_fact(c, i)->poly == poly)
            return i;
    pav_sign_fact fact = {poly, PAV_ANY_SIGN, PAV_ANY_SIGN, 0};
    g_array_append_val(c->facts, fact);
    return c->facts->len - 1;
}

/* A threshold moves into the box, after which its fact is no longer active. */
static void examine_threshold(pav_case *c, pav_sign_fact *fact) {
    fact->possible = pav_case_threshold_signs(c, fact->poly);
    if (pav_fact_is_active(fact) && pav_fact_signs(fact)) {
        pav_case_narrow(c, fact->poly, pav_fact_signs(fact));
        fact->possible = pav_case_threshold_signs(c, fact->poly);
    }
}

static pav_signs examine(pav_case *c, guint index) {
    pav_sign_fact *fact = pav_case_fact(c, index);
    if (fact->examined != c->epoch && !c->empty) {
        fact->examined = c->epoch;
        if (pav_poly_is_threshold(c->algebra, fact->poly))
            examine_threshold(c, fact);
        else if (!pav_is_one_sign(fact->possible))
            fact->possible &= pav_case_bounded_signs(c, fact->poly);
    }
    c->empty |= pav_fact_signs(fact) == 0;
    return pav_fact_signs(fact);
}

pav_signs pav_case_poly_signs(pav_case *c, const pav_poly *poly) {
    return examine(c, fact_index(c, poly));
}

void pav_case_assume_poly(pav_case *c, const pav_poly *poly, pav_signs signs) {
    guint index = fact_index(c, poly);
    pav_sign_fact *fact = pav_case_fact(c, index);
    if (!(pav_fact_signs(fact) & ~signs))
        return;
    fact->required &= signs;
    c->empty |= pav_fact_signs(fact) == 0;
    if (pav_poly_is_threshold(c->algebra, poly)) {
        fact->examined = 0;
        examine(c, index);
    } else if (pav_poly_is_bound(c->algebra, poly)) {
        c->epoch++;
    }
}

void pav_case_forget(pav_case *c, const pav_poly *poly) {
    g_array_remove_index(c->facts, fact_index(c, poly));
    c->epoch++;
}

void pav_case_forget_slot(pav_case *c, int slot) {
    for (guint i = c->facts->len; i-- > 0;)
        if (pav_case_fact(c, i)->poly->slots & pav_slot(slot))
            g_array_remove_index(c->facts, i);
    g_hash_table_remove_all(c->read);
    g_hash_table_remove_all(c->factored);
    c->epoch++;
}

/* The signs of the product without its factor number `but`. */
static pav_signs signs_without(pav_case *c, const pav_product *product, size_t but) {
    pav_signs signs = pav_sign_of(product->sign);
    for (size_t i = 0; i < product->count; i++)
        if (i != but)
            signs = pav_signs_times(
                signs, pav_signs_raised(pav_case_poly_signs(c, product->powers[i].base),
                                        product->powers[i].exponent));
    return signs;
}

/* Rules out the signs of each factor that no choice for the others would suit. False once the
 * constraint follows from the facts. */
static bool constrain(pav_case *c, pav_constraint constraint) {
    const pav_product *product = constraint.product;
    for (size_t i = 0; i < product->count && !c->empty; i++) {
        pav_signs others = signs_without(c, product, i), allowed = 0;
        for (pav_signs s = PAV_NEGATIVE; s <= PAV_POSITIVE; s *= 2)
            if (pav_signs_times(others, pav_signs_raised(s, product->powers[i].exponent)) &
                constraint.signs)
                allowed |= s;
        pav_case_assume_poly(c, product->powers[i].base, allowed);
    }
    if (c->empty)
        return false;
    pav_signs signs = signs_without(c, product, product->count);
    c->empty |= !(signs & constraint.signs);
    return (signs & ~constraint.signs) != 0;
}

void pav_case_assume_product(pav_case *c, const pav_product *product, pav_signs signs) {
    if (!product || c->empty || signs == PAV_ANY_SIGN)
        return;
    pav_constraint constraint = {product, signs};
    if (product->count == 0)
        c->empty |= !(signs & pav_sign_of(product->sign));
    else if (signs == PAV_NONZERO)
        for (size_t i = 0; i < product->count; i++)
            pav_case_assume_poly(c, product->powers[i].base, signs);
    else if (product->count == 1 && product->powers[0].exponent % 2)
        pav_case_assume_poly(c, product->powers[0].base,
                             pav_signs_times(pav_sign_of(product->sign), signs));
    else
        g_array_append_val(c->constraints, constraint);
}

const pav_product *pav_case_factors(pav_case *c, const pav_ratfun *value) {
    if (!value)
        return NULL;
    const pav_product *den = pav_product_of(c->algebra, value->den);
    pav_case_assume_product(c, den, PAV_NONZERO);
    return pav_product_times(c->algebra, den, pav_product_lazily(c->algebra, value->num));
}

void pav_case_assume(pav_case *c, const pav_ratfun *value, pav_signs signs) {
    if (!c->empty && signs != PAV_ANY_SIGN)
        pav_case_assume_product(c, pav_case_factors(c, value), signs);
}

void pav_case_assume_ordered(pav_case *c, pav_end low, pav_end high) {
    pav_case_assume(c, pav_value_of(c->algebra, high.at, '-', low.at),
                    low.open || high.open ? PAV_POSITIVE : PAV_NONNEGATIVE);
}

void pav_case_assume_range(pav_case *c, const pav_ratfun *value, const pav_range *range) {
    pav_end inside = {value, false}; /* the ends are read first, as `range` may be narrowed */
    pav_end low = pav_case_end(c, range->low, range->low_open);
    pav_end high = pav_case_end(c, range->high, range->high_open);
    pav_case_assume_ordered(c, low, inside);
    pav_case_assume_ordered(c, inside, high);
}

pav_signs pav_case_product_signs(pav_case *c, const pav_product *product) {
    return product ? signs_without(c, product, product->count) : PAV_ANY_SIGN;
}

pav_signs pav_case_signs(pav_case *c, const pav_ratfun *value) {
    return pav_case_product_signs(c, pav_case_factors(c, value));
}

void pav_case_ask_product(pav_case *c, const pav_product *product, pav_signs signs) {
    for (int turn = signs == pav_signs_negated(signs); turn < 2; turn++)
        for (size_t i = 0; i < product->count; i++) {
            pav_signs known = pav_case_poly_signs(c, product->powers[i].base);
            bool changes_sign =
                (known & PAV_NONZERO) == PAV_NONZERO && product->powers[i].exponent % 2;
            if (turn == 0 ? changes_sign : (known & PAV_ZERO) && known != PAV_ZERO) {
                c->question = product->powers[i].base;
                c->answer = turn == 0 ? PAV_POSITIVE : PAV_NONZERO;
                return;
            }
        }
}

void pav_case_ask(pav_case *c, const pav_ratfun *value, pav_signs signs) {
    pav_case_ask_product(c, pav_case_factors(c, value), signs);
}

/* An integer is given a value only in terms of integers, so that its range is not lost. */
static int plainly_solved_slot(pav_case *c, const pav_poly *poly) {
    pav_slots reals = poly->slots & ~c->integers;
    if (poly->slots & ~c->search->variables)
        return -1;
    int x = pav_main_slot(reals ? reals : poly->slots);
    if (pav_poly_degree(c->algebra, poly, x) != 1)
        return -1;
    return pav_value_slots(c->algebra, pav_poly_coefficient(c->algebra, poly, x, 1)) ? -1 : x;
}

static bool bind_one(pav_case *c) {
    PAV_EACH_SLOT(x, pav_case_free_slots(c)) {
        const pav_range *range = &c->box[x];
        if (range->low && range->high && mpq_equal(range->low, range->high)) {
            pav_case_bind(c, x, pav_value_rational(c->algebra, range->low));
            return true;
        }
    }
    for (guint i = 0; i < c->facts->len; i++) {
        const pav_sign_fact *fact = pav_case_fact(c, i);
        int x = pav_fact_signs(fact) == PAV_ZERO ? plainly_solved_slot(c, fact->poly) : -1;
        const pav_ratfun *value = x < 0 ? NULL : pav_poly_zero(c->algebra, fact->poly, x);
        if (value) {
            pav_case_bind(c, x, value);
            return true;
        }
    }
    return false;
}

void pav_case_propagate(pav_case *c) {
    while (!c->empty && c->algebra->ring.work > 0 && bind_one(c))
        continue;
}

/* Grows whenever a sign is ruled out or a fact is added. */
static unsigned knowledge(const pav_case *c) {
    unsigned sum = c->epoch;
    for (guint i = 0; i < c->facts->len; i++)
        sum += 3U - (unsigned)__builtin_popcount(pav_fact_signs(pav_case_fact(c, i)));
    return sum;
}

static void examine_all(pav_case *c, bool thresholds) {
    for (guint i = 0; i < c->facts->len; i++) {
        const pav_sign_fact *fact = pav_case_fact(c, i);
        if (pav_fact_is_active(fact) && pav_poly_is_threshold(c->algebra, fact->poly) == thresholds)
            examine(c, i);
    }
}

void pav_case_settle(pav_case *c) {
    unsigned epoch = 0, known = 0;
    while (!c->empty && c->algebra->ring.work > 0 && (epoch != c->epoch || known != knowledge(c))) {
        pav_case_propagate(c);
        epoch = c->epoch;
        known = knowledge(c);
        examine_all(c, true);
        pav_case_order_bounds(c);
        for (guint i = c->constraints->len; i-- > 0 && !c->empty;)
            if (!constrain(c, g_array_index(c->constraints, pav_constraint, i)))
                g_array_remove_index(c->constraints, i);
        if (epoch == c->epoch)
            examine_all(c, false);
    }
}
