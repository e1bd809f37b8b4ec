#include "claims/calculus/sums/unify.h"

static const pav_ratfun *applied(pav_summing *s, const pav_unifier *u, const pav_ratfun *value) {
    for (int x = 1; x < s->atom_count; x++)
        if (u->values[x])
            value = pav_value_substitute(&s->algebra, value, x, u->values[x]);
    return value;
}

static bool assign(pav_summing *s, pav_unifier *u, int slot, const pav_ratfun *value) {
    for (int x = 1; x < s->atom_count; x++)
        if (u->values[x] &&
            !(u->values[x] = pav_value_substitute(&s->algebra, u->values[x], slot, value)))
            return false;
    u->open &= ~pav_slot(slot);
    return (u->values[slot] = value);
}

/* A rational root if there is one. Else the root is undefined where the value is negative. */
static const pav_ratfun *square_root(pav_summing *s, const pav_ratfun *value) {
    const pav_ratfun *den = pav_value_poly(&s->algebra, value->den);
    const pav_ratfun *square = pav_calc(s, pav_value_poly(&s->algebra, value->num), '*', den),
                     *root = NULL;
    fmpz_mpoly_t exact;
    fmpz_mpoly_init(exact, s->algebra.ring.ctx);
    if (square && fmpz_mpoly_sqrt(exact, square->num, s->algebra.ring.ctx))
        root = pav_calc(s, pav_value_poly(&s->algebra, exact), '/', den);
    fmpz_mpoly_clear(exact, s->algebra.ring.ctx);
    if (root || pav_summing_sign(s, value, PAV_NONNEGATIVE) != PAV_YES)
        return root;
    return pav_summing_read(s, pav_term_call(s->pool, "sqrt", pav_summing_write(s, value), NULL));
}

/* For an equation without moving slots. */
static bool solve(pav_summing *s, pav_unifier *u, const pav_ratfun *zero) {
    zero = applied(s, u, zero);
    if (!zero || pav_is_zero(zero))
        return zero;
    zero = pav_value_poly(&s->algebra, zero->num);
    pav_slots open = pav_value_slots(&s->algebra, zero) & u->open;
    PAV_EACH_SLOT(x, open & ~u->reserved ? open & ~u->reserved : open) {
        long degree = pav_summing_degree(s, zero, x);
        const pav_ratfun *root = pav_calc(s, pav_summing_coefficient(s, zero, x, 0), '/',
                                          pav_summing_coefficient(s, zero, x, degree));
        root = pav_calc(s, pav_whole(s, 0), '-', root);
        if (degree == 1)
            return assign(s, u, x, root);
        if (degree == 2 && root && open == pav_slot(x) &&
            pav_is_zero(pav_summing_coefficient(s, zero, x, 1)))
            return assign(s, u, x, square_root(s, root));
    }
    return false;
}

static bool vanishes(pav_summing *s, pav_unifier *u, const pav_ratfun *polynomial) {
    pav_slots moving = polynomial ? pav_value_slots(&s->algebra, polynomial) & s->moving : 0;
    if (!moving)
        return solve(s, u, polynomial);
    int slot = pav_main_slot(moving);
    for (long i = pav_summing_degree(s, polynomial, slot); i >= 0; i--)
        if (!vanishes(s, u, pav_summing_coefficient(s, polynomial, slot, i)))
            return false;
    return true;
}

bool pav_unify(pav_summing *s, pav_unifier *u, const pav_ratfun *pattern, const pav_ratfun *value) {
    const pav_ratfun *gap = pav_calc(s, applied(s, u, pattern), '-', value);
    return gap && vanishes(s, u, pav_value_poly(&s->algebra, gap->num));
}

bool pav_unify_atoms(pav_summing *s, pav_unifier *u, int pattern, int value) {
    const pav_summing_atom *a = &s->atoms[pattern], *b = &s->atoms[value];
    bool agree =
        a->term->op == b->term->op && a->term->function == b->term->function && a->operands[0];
    for (int i = 0; i < 4 && a->operands[i] && agree; i++)
        agree = pav_unify(s, u, a->operands[i], b->operands[i]);
    return agree;
}
