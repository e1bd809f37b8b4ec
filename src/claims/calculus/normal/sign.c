/* Signs of values, and whether they are whole. What is not plain is put to the solver. */
#include "claims/calculus/normal/nf.h"

enum { QUERY_WORK = 500000, SETUP_WORK = 20000 };

/* A mark in the case's table: the solver has been asked. */
enum { ASKED = 8 };

bool pav_nf_excludes(pav_nf *n, const pav_expr *condition) {
    pav_context *context = n->known->context;
    pav_algebra_charge(&n->algebra, SETUP_WORK);
    int64_t work = MIN(QUERY_WORK, pav_nf_settle(n));
    const pav_expr *zero = pav_expr_integer(n->pool, 0);
    pav_context_assume(context, condition);
    bool excluded =
        !n->again && pav_context_proves_within(
                         context, pav_expr_compare(n->pool, zero, PAV_NONZERO, zero), work);
    g_ptr_array_set_size(context->assumptions, (gint)context->assumptions->len - 1);
    return excluded;
}

bool pav_nf_is_whole(pav_nf *n, pav_nf_value a) {
    return a && fmpz_mpoly_is_one(a->den, n->ctx) && !(pav_nf_slots(n, a) & ~n->whole);
}

const pav_expr *pav_nf_literal(pav_nf *n, pav_nf_value a, const pav_expr *term, pav_signs signs) {
    bool tighten = (signs == PAV_POSITIVE || signs == PAV_NEGATIVE) && pav_nf_is_whole(n, a);
    return pav_expr_compare(n->pool, term, tighten ? signs | PAV_ZERO : signs,
                            pav_expr_integer(n->pool, !tighten                ? 0
                                                      : signs == PAV_POSITIVE ? 1
                                                                              : -1));
}

void pav_nf_ask(pav_nf *n, pav_nf_value a, pav_signs signs) {
    if (a && pav_nf_slots(n, a) & n->varying)
        g_array_append_val(n->questions, ((pav_nf_question){a, signs}));
}

/* What is left of it without the parts that are rational multiples of whole values. */
static pav_nf_value real_part(pav_nf *n, pav_nf_value a) {
    pav_nf_value sum = pav_nf_integer(n, 0);
    for (const pav_nf_part *part = pav_nf_parts(n, a); part->unit; part++)
        if (!pav_nf_is_whole(n, part->unit))
            sum = pav_nf_of(n, sum, '+', pav_nf_scaled(n, part->unit, part->amount));
    return sum;
}

/* Whether a value that is no whole number is a multiple of `a` plus a whole value. */
static bool is_tied_to_fraction(pav_nf *n, pav_nf_value a, bool by_whole_multiple) {
    for (guint i = 0; i < n->fractions->len; i++) {
        pav_nf_value fraction = n->fractions->pdata[i];
        mpq_srcptr multiple =
            pav_nf_constant(n, pav_nf_of(n, real_part(n, fraction), '/', real_part(n, a)));
        if (multiple && (!by_whole_multiple || pav_nf_is_integer(multiple)) &&
            pav_nf_is_whole(n, pav_nf_of(n, fraction, '-', pav_nf_scaled(n, a, multiple))))
            return true;
    }
    return false;
}

/* Whether it lies in [low, low + 1] for a small whole `low`. */
typedef struct {
    bool found, reaches_low, reaches_high;
    long low;
} bracket;

static bracket bracket_of(pav_nf *n, pav_nf_value a) {
    const long reach = PAV_NF_MAX_LISTED + 1;
    long low = 0;
    while (low > -reach && pav_nf_signs(n, pav_nf_plus(n, a, -low)) & PAV_NEGATIVE &&
           (low == 0 || !(pav_nf_signs(n, pav_nf_plus(n, a, -low)) & PAV_POSITIVE)))
        low--;
    for (; low <= reach; low++) {
        pav_signs below = pav_nf_signs(n, pav_nf_plus(n, a, -low));
        if (below & PAV_NEGATIVE)
            break;
        pav_signs above = pav_nf_signs(n, pav_nf_plus(n, a, -low - 1));
        if (!(above & PAV_POSITIVE))
            return (bracket){true, below & PAV_ZERO, above & PAV_ZERO, low};
    }
    return (bracket){0};
}

/* Of a constant, if digits show it. They show that it is not whole, too. */
static pav_nf_value floor_of_constant(pav_nf *n, pav_nf_value a) {
    mpfi_t x;
    mpfi_init2(x, 256);
    mpq_ptr below = pav_algebra_number(&n->algebra);
    bool found = pav_nf_enclose(x, n, a) && !mpfr_integer_p(&x->left);
    if (found) {
        mpfr_get_z(mpq_numref(below), &x->left, MPFR_RNDD);
        mpfi_sub_q(x, x, below);
        found = mpfr_cmp_ui(&x->right, 1) < 0;
    }
    mpfi_clear(x);
    return found ? pav_nf_rational(n, below) : NULL;
}

/* As much of it as is whole by its form. */
static pav_nf_value whole_part(pav_nf *n, pav_nf_value a) {
    pav_nf_value sum = pav_nf_integer(n, 0);
    mpq_ptr times = pav_algebra_number(&n->algebra);
    for (const pav_nf_part *part = pav_nf_parts(n, a); part->unit; part++) {
        mpz_fdiv_q(mpq_numref(times), mpq_numref(part->amount), mpq_denref(part->amount));
        if (pav_nf_is_whole(n, part->unit))
            sum = pav_nf_of(n, sum, '+', pav_nf_scaled(n, part->unit, times));
    }
    return sum;
}

bool pav_nf_is_fraction(pav_nf *n, pav_nf_value a) {
    pav_nf_value rest = a ? pav_nf_of(n, a, '-', whole_part(n, a)) : NULL;
    if (!rest || !pav_nf_slots(n, rest))
        return rest && rest->num->length;
    if (!(pav_nf_slots(n, rest) & n->varying))
        return floor_of_constant(n, rest);
    if (is_tied_to_fraction(n, rest, true))
        return true;
    bracket b = bracket_of(n, rest);
    return b.found && !b.reaches_low && !b.reaches_high;
}

static pav_nf_value floor_of_rest(pav_nf *n, pav_nf_value a) {
    if (!a || !pav_nf_slots(n, a))
        return a ? pav_nf_integer(n, 0) : NULL;
    pav_nf_value value = pav_nf_slots(n, a) & n->varying ? NULL : floor_of_constant(n, a);
    if (value)
        return value;
    bool fraction = pav_nf_is_fraction(n, a);
    bracket b = bracket_of(n, a);
    if (b.found && (fraction || !b.reaches_high))
        return pav_nf_integer(n, b.low);
    if (fraction && fmpz_sgn(a->num->coeffs) < 0 && fmpz_mpoly_is_fmpz(a->den, n->ctx))
        return pav_nf_plus(n, pav_nf_negated(n, pav_nf_floor(n, pav_nf_negated(n, a))), -1);
    if (!fraction)
        pav_nf_ask(n, a, 0);
    return pav_nf_atom_of(
        n,
        (pav_nf_atom){PAV_NF_FLOOR, pav_nf_write_call(n, pav_function_find("floor"), &a), .a = a});
}

pav_nf_value pav_nf_floor(pav_nf *n, pav_nf_value a) {
    pav_nf_value whole = whole_part(n, a);
    return pav_nf_of(n, whole, '+', floor_of_rest(n, pav_nf_of(n, a, '-', whole)));
}

static pav_signs signs_of_sine(pav_nf *n, pav_nf_value half_turns) {
    bracket b = bracket_of(n, half_turns);
    bool nonzero = b.found ? !b.reaches_low && !b.reaches_high : pav_nf_is_fraction(n, half_turns);
    return (!b.found    ? PAV_NONZERO
            : b.low % 2 ? PAV_NEGATIVE
                        : PAV_POSITIVE) |
           (nonzero ? 0 : PAV_ZERO);
}

static pav_signs signs_of_atom(pav_nf *n, const pav_nf_atom *atom) {
    switch (atom->kind) {
    case PAV_NF_ROOT:
        return pav_nf_signs(n, atom->a) & PAV_NONNEGATIVE;
    case PAV_NF_ATAN:
    case PAV_NF_LAMBERT:
        return pav_nf_signs(n, atom->a);
    case PAV_NF_LOG:
        return pav_nf_signs(n, pav_nf_plus(n, atom->a, -1));
    case PAV_NF_GAMMA:
        return atom->b || pav_nf_signs(n, atom->a) & PAV_NEGATIVE ? atom->signs : PAV_POSITIVE;
    case PAV_NF_SINE:
    case PAV_NF_COSINE:
        return signs_of_sine(n, pav_nf_of(n, pav_nf_of(n, atom->a, '/', pav_nf_pi(n)), '+',
                                          pav_nf_ratio(n, atom->kind == PAV_NF_COSINE, 2)));
    default:
        return atom->signs;
    }
}

/* Of a polynomial in sines and cosines whose terms do not differ in sign. The solver would not know
 * the signs of those. */
static pav_signs signs_of_sum(pav_nf *n, pav_nf_value a) {
    pav_signs any = 0, all = PAV_ANY_SIGN;
    for (const pav_nf_part *part = pav_nf_parts(n, a); part->unit; part++) {
        if (part->unit->num->length > 1)
            return PAV_ANY_SIGN;
        pav_signs own = pav_nf_signs(n, pav_nf_scaled(n, part->unit, part->amount));
        any |= own;
        all &= own;
    }
    return (any & PAV_NONZERO) == PAV_NONZERO ? PAV_ANY_SIGN
                                              : (any & PAV_NONZERO) | (all & PAV_ZERO);
}

/* Sets `final` where the solver could add nothing. */
static pav_signs plain_signs(pav_nf *n, pav_nf_value a, bool *final) {
    pav_slots slots = pav_nf_slots(n, a);
    bool circular = false;
    *final = true;
    if (!(slots & n->varying))
        return pav_nf_signs_of_constant(n, a);
    PAV_EACH_SLOT(x, slots) {
        const pav_nf_atom *atom = &n->atoms[x];
        circular |= atom->kind == PAV_NF_SINE || atom->kind == PAV_NF_COSINE;
        if (atom->kind == PAV_NF_CHOICE)
            return PAV_ANY_SIGN;
        mpq_srcptr scale =
            atom->kind != PAV_NF_FLOOR
                ? NULL
                : pav_nf_constant(n, pav_nf_of(n, a, '/', pav_nf_of(n, atom->a, '-', atom->value)));
        if (scale)
            return pav_sign_of(mpq_sgn(scale)) | (pav_nf_is_fraction(n, atom->a) ? 0 : PAV_ZERO);
    }
    const pav_nf_atom *atom = pav_nf_as_atom(n, a);
    pav_signs signs = atom ? signs_of_atom(n, atom)
                      : circular && a->num->length > 1 && fmpz_mpoly_is_one(a->den, n->ctx)
                          ? signs_of_sum(n, a)
                          : PAV_ANY_SIGN;
    *final = atom && atom->kind != PAV_NF_OTHER && atom->kind != PAV_NF_FLOOR &&
             atom->kind != PAV_NF_POWER;
    return is_tied_to_fraction(n, a, false) ? signs & PAV_NONZERO : signs;
}

static pav_signs recalled(const pav_nf_case *c, const pav_expr *term) {
    void *signs = NULL;
    if (c && g_hash_table_lookup_extended(c->signs, term, NULL, &signs))
        return GPOINTER_TO_UINT(signs);
    return c ? recalled(c->outer, term) & PAV_ANY_SIGN : PAV_ANY_SIGN;
}

static void note_divisors(pav_nf *n) {
    while (n->divisors->len) {
        mpq_srcptr constant = NULL;
        pav_nf_value divisor = g_ptr_array_steal_index(n->divisors, n->divisors->len - 1);
        for (const pav_nf_factor *f = pav_nf_factors(n, divisor, &constant); f->base; f++)
            g_hash_table_insert(
                n->known->signs, (void *)f->term,
                GUINT_TO_POINTER(recalled(n->known, f->term) & ~(unsigned)PAV_ZERO));
    }
}

static pav_signs signs_among(pav_nf *n, pav_nf_value a, const pav_expr *term, pav_signs possible) {
    pav_signs signs = recalled(n->known, term);
    bool final = signs & ASKED || pav_is_one_sign(signs);
    if (!final)
        signs &= plain_signs(n, a, &final);
    signs &= possible;
    for (pav_signs sign = PAV_NEGATIVE; sign <= PAV_POSITIVE && !final; sign *= 2)
        if (signs & sign && signs != sign && pav_nf_excludes(n, pav_nf_literal(n, a, term, sign)))
            signs &= ~sign;
    if (!n->again)
        g_hash_table_insert(n->known->signs, (void *)term, GUINT_TO_POINTER(signs | ASKED));
    n->empty |= !signs;
    return signs;
}

pav_signs pav_nf_signs(pav_nf *n, pav_nf_value a) {
    if (!a || n->again)
        return PAV_ANY_SIGN;
    note_divisors(n);
    mpq_srcptr constant = NULL;
    const pav_nf_factor *factors = pav_nf_factors(n, a, &constant);
    pav_signs signs = pav_sign_of(mpq_sgn(constant));
    unsigned open = 0;
    for (const pav_nf_factor *f = factors; f->base; f++) {
        pav_signs own =
            signs_among(n, f->base, f->term, f->exponent < 0 ? PAV_NONZERO : PAV_ANY_SIGN);
        open += (own & PAV_NONZERO) == PAV_NONZERO && f->exponent % 2;
        signs = pav_signs_times(signs, pav_signs_raised(own, (ulong)labs(f->exponent)));
    }
    return open > 1 ? signs_among(n, a, pav_nf_write(n, a), signs) : signs;
}

pav_truth pav_nf_has_signs(pav_nf *n, pav_nf_value a, pav_signs signs) {
    pav_signs known = pav_nf_signs(n, a);
    bool settled = !(known & signs) || !(known & ~signs);
    mpq_srcptr constant = NULL;
    if (a && (!settled || known == PAV_ZERO))
        for (const pav_nf_factor *f = pav_nf_factors(n, a, &constant); f->base; f++)
            pav_nf_ask(n, f->base, signs);
    return !settled ? PAV_UNKNOWN : known & signs ? PAV_TRUE : PAV_FALSE;
}
