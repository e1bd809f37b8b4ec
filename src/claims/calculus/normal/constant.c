/* Constants: their signs, a zero test for algebraic ones, and relations among their logarithms and
 * arc tangents. Those are guessed from digits, and then checked exactly. */
#include "claims/calculus/normal/nf.h"

#include <flint/fmpz_lll.h>
#include <flint/fmpz_mat.h>

enum {
    BITS = 192,
    MAX_BITS = 1 << 16,
    LATTICE_BITS = 128,
    MAX_RELATED = 12,
    MAX_COEFFICIENT = 250
};

static bool enclose_term(mpfi_t out, pav_nf *n, const pav_expr *term) {
    mpfr_prec_t precision = mpfi_get_prec(out);
    g_autoptr(pav_evaluator) evaluator =
        pav_evaluator_new(pav_arith_interval(precision), &term, 1, NULL, 0);
    if (!pav_algebra_spend(&n->algebra,
                           10 * (double)precision * (double)pav_evaluator_size(evaluator)) ||
        pav_evaluator_run(evaluator) != PAV_DEFINED)
        return false;
    mpfi_set(out, pav_evaluator_root(evaluator, 0)->value);
    return mpfi_bounded_p(out);
}

bool pav_nf_enclose(mpfi_t out, pav_nf *n, pav_nf_value a) {
    const pav_expr *above = pav_nf_write_expanded(n, a->num);
    return enclose_term(
        out, n, pav_expr_tidy(n->pool, PAV_OP_DIV, above, pav_nf_write_expanded(n, a->den)));
}

/* As an atom's, for a polynomial in algebraic atoms. The last bit allows for rounding. */
double pav_nf_height(pav_nf *n, const fmpz_mpoly_t p) {
    double greatest = 0;
    for (slong i = 0; i < p->length; i++) {
        double height = (double)fmpz_bits(p->coeffs + i);
        PAV_EACH_SLOT(x, n->algebraic)
        height += n->atoms[x].height * (double)fmpz_mpoly_get_term_var_exp_ui(p, i, x, n->ctx);
        greatest = MAX(greatest, height);
    }
    return greatest + g_bit_storage((gulong)p->length) + 1;
}

/* 1 if it is shown to be below 2^-gap in size, -1 if it is shown not to be zero, and else 0. */
static int smallness(pav_nf *n, const fmpz_mpoly_t p, long precision, long gap) {
    mpfi_t x;
    mpfi_init2(x, precision);
    int found = 0;
    if (enclose_term(x, n, pav_nf_write_expanded(n, p))) {
        mpfi_abs(x, x);
        found = !mpfi_has_zero(x) ? -1 : mpfr_cmp_ui_2exp(&x->right, 1, -gap) < 0;
    }
    mpfi_clear(x);
    return found;
}

/* The conjugates of an algebraic integer that is not zero have a product of at least 1 in size. */
static bool is_algebraic_zero(pav_nf *n, const fmpz_mpoly_t p, pav_slots slots) {
    pav_slots tower = 0;
    PAV_EACH_SLOT(x, slots)
    tower |= n->atoms[x].tower;
    double gap = pav_nf_height(n, p);
    PAV_EACH_SLOT(x, tower)
    gap *= (double)n->atoms[x].degree;
    return gap < MAX_BITS && smallness(n, p, BITS, (long)gap + 1) >= 0 &&
           smallness(n, p, 2 * (long)gap + BITS, (long)gap + 1) > 0;
}

static bool vanishes(pav_nf *n, const fmpz_mpoly_t p) {
    pav_slots slots = pav_mpoly_slots(&n->algebra, p);
    if (!(slots & n->algebraic))
        return p->length == 0;
    if (!(slots & ~n->algebraic))
        return is_algebraic_zero(n, p, slots);
    slong x = pav_main_slot(slots & ~n->algebraic);
    fmpz_mpoly_t coefficient;
    fmpz_mpoly_init(coefficient, n->ctx);
    bool zero = true;
    for (ulong k = 0; zero && (slong)k <= fmpz_mpoly_degree_si(p, x, n->ctx); k++) {
        fmpz_mpoly_get_coeff_vars_ui(coefficient, p, &x, &k, 1, n->ctx);
        zero = vanishes(n, coefficient);
    }
    fmpz_mpoly_clear(coefficient, n->ctx);
    return zero;
}

bool pav_nf_is_zero(pav_nf *n, pav_nf_value a) {
    return a && vanishes(n, a->num);
}

pav_signs pav_nf_signs_of_constant(pav_nf *n, pav_nf_value a) {
    mpfi_t x;
    mpfi_init2(x, BITS);
    pav_signs signs = PAV_ANY_SIGN;
    if (pav_nf_enclose(x, n, a) && !mpfi_has_zero(x))
        signs = pav_sign_of(mpfr_sgn(&x->left));
    mpfi_clear(x);
    return signs == PAV_ANY_SIGN && pav_nf_is_zero(n, a) ? PAV_ZERO : signs;
}

/* Small whole numbers, the first not zero, with which the terms seem to add up to zero. If they
 * are found, the sum is certainly less than 1 in size. */
static bool guess_relation(long *weights, pav_nf *n, const pav_nf_atom *const *atoms, slong count) {
    fmpz_mat_t lattice;
    fmpz_mat_init(lattice, count, count + 1);
    mpfi_t x;
    mpfi_init2(x, BITS);
    pav_scoped(mpz) ends;
    mpz_init(ends);
    bool found = pav_algebra_spend(&n->algebra, 20000.0 * (double)(count * count));
    for (slong i = 0; i < count && found; i++) {
        found = enclose_term(x, n, atoms[i]->term);
        mpfi_mul_2ui(x, x, LATTICE_BITS);
        mpfr_get_z(ends, &x->left, MPFR_RNDD);
        fmpz_set_mpz(fmpz_mat_entry(lattice, i, count), ends);
        fmpz_one(fmpz_mat_entry(lattice, i, i));
        mpfi_sub_z(x, x, ends);
        found &= mpfr_cmp_ui(&x->right, 2) < 0;
    }
    fmpz_lll_t settings;
    fmpz_lll_context_init_default(settings);
    if (found)
        fmpz_lll(lattice, NULL, settings);
    for (slong i = 0; i <= count && found; i++) {
        const fmpz *entry = fmpz_mat_entry(lattice, 0, i);
        weights[i] = fmpz_fits_si(entry) ? fmpz_get_si(entry) : LONG_MAX;
        found = labs(weights[i]) <= MAX_COEFFICIENT * (i < count ? 1 : count);
    }
    mpfi_clear(x);
    fmpz_mat_clear(lattice);
    return found && weights[0] != 0;
}

/* A sum of logarithms is zero if the product is 1. A sum of arc tangents is a multiple of pi if the
 * product of the complex numbers is real. */
static bool relation_holds(pav_nf *n, const long *weights, const pav_nf_atom *const *atoms,
                           slong count) {
    pav_nf_value one = pav_nf_integer(n, 1), zero = pav_nf_integer(n, 0), sides[] = {one, one};
    pav_nf_turn product = {one, zero};
    for (slong i = 0; i < count; i++) {
        pav_nf_value *side = &sides[weights[i] < 0];
        if (atoms[i]->kind == PAV_NF_LOG)
            *side = pav_nf_of(n, *side, '*', pav_nf_raise(n, atoms[i]->a, labs(weights[i])));
        else if (atoms[i]->kind == PAV_NF_ATAN)
            product = pav_nf_turned(n, product, (pav_nf_turn){one, atoms[i]->a}, weights[i]);
    }
    return pav_nf_is_zero(n, product.sin) &&
           pav_nf_is_zero(n, pav_nf_of(n, sides[0], '-', sides[1]));
}

pav_nf_value pav_nf_related(pav_nf *n, pav_nf_atom atom) {
    if (!atom.term || pav_nf_slots(n, atom.a) & ~n->algebraic)
        return pav_nf_atom_of(n, atom);
    const pav_nf_atom *atoms[MAX_RELATED] = {&atom};
    slong count = 1;
    bool possible = atom.kind == PAV_NF_ATAN || pav_nf_slots(n, atom.a);
    if (atom.kind == PAV_NF_ATAN && !(atoms[count++] = pav_nf_as_atom(n, pav_nf_pi(n))))
        return NULL;
    PAV_NF_EACH_ATOM(earlier, n) {
        if (earlier->term == atom.term)
            return earlier->value;
        if (earlier->kind == atom.kind && count < MAX_RELATED &&
            !(pav_nf_slots(n, earlier->a) & ~n->algebraic)) {
            atoms[count++] = earlier;
            possible |= pav_nf_slots(n, earlier->a) != 0;
        }
    }
    long weights[MAX_RELATED + 1];
    if (!possible || count == 1 || !guess_relation(weights, n, atoms, count) ||
        !relation_holds(n, weights, atoms, count))
        return pav_nf_atom_of(n, atom);
    pav_nf_value sum = pav_nf_integer(n, 0);
    for (slong i = 1; i < count; i++)
        sum =
            pav_nf_of(n, sum, '-',
                      pav_nf_of(n, pav_nf_ratio(n, weights[i], weights[0]), '*', atoms[i]->value));
    return sum;
}
