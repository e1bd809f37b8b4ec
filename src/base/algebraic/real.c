#include "base/algebraic/real.h"

#include "base/rational.h"

enum { FIRST_SLACK = 64 };

void pav_real_init(pav_real *x) {
    fmpz_poly_init(x->minimal);
    fmpz_poly_set_coeff_ui(x->minimal, 1, 1);
    fmpq_init(x->low);
    fmpq_init(x->high);
}

void pav_real_clear(pav_real *x) {
    fmpz_poly_clear(x->minimal);
    fmpq_clear(x->low);
    fmpq_clear(x->high);
}

void pav_real_set(pav_real *x, const pav_real *from) {
    fmpz_poly_set(x->minimal, from->minimal);
    fmpq_set(x->low, from->low);
    fmpq_set(x->high, from->high);
}

void pav_real_set_rational(pav_real *x, mpq_srcptr value) {
    fmpq_set_mpq(x->low, value);
    fmpq_set(x->high, x->low);
    fmpz_poly_set_fmpz(x->minimal, fmpq_numref(x->low));
    fmpz_poly_neg(x->minimal, x->minimal);
    fmpz_poly_set_coeff_fmpz(x->minimal, 1, fmpq_denref(x->low));
}

bool pav_real_get_rational(mpq_ptr value, const pav_real *x) {
    bool rational = fmpz_poly_degree(x->minimal) == 1;
    if (rational && value)
        fmpq_get_mpq(value, x->low);
    return rational;
}

void pav_poly_enclose(mpfi_ptr out, const fmpz *coefficients, slong length, mpfi_srcptr x) {
    pav_scoped(mpz) coefficient;
    mpz_init(coefficient);
    mpfi_set_ui(out, 0);
    for (slong i = length - 1; i >= 0; i--) {
        fmpz_get_mpz(coefficient, coefficients + i);
        mpfi_mul(out, out, x);
        mpfi_add_z(out, out, coefficient);
        pav_interval_fix_zeros(out);
    }
}

/* An n with 2^(n - 2) < |value| < 2^n, unless the value is 0. */
static long magnitude(const fmpq_t value) {
    return (long)fmpz_bits(fmpq_numref(value)) - (long)fmpz_bits(fmpq_denref(value)) + 1;
}

/* An n for which the interval is narrower than 2^-n. */
static long known_bits(const pav_real *x) {
    pav_scoped(fmpq) width;
    fmpq_init(width);
    fmpq_sub(width, x->high, x->low);
    return -magnitude(width);
}

static void set_ends(mpfi_ptr out, const fmpq *low, const fmpq *high) {
    pav_scoped(mpq) left;
    pav_scoped(mpq) right;
    mpq_inits(left, right, NULL);
    fmpq_get_mpq(left, low);
    fmpq_get_mpq(right, high);
    pav_interval_set_ends(out, left, right);
}

/* The polynomial of an irrational at a rational point, where it is never zero, good to the
 * precision of `out`. */
static void value_at(mpfr_ptr out, const pav_real *x, const fmpq *point) {
    mpfr_prec_t bits = mpfr_get_prec(out);
    for (mpfr_prec_t guard = (mpfr_prec_t)fmpz_bits(fmpq_numref(point)) + FIRST_SLACK;;
         guard *= 2) {
        pav_scoped(mpfi) at;
        pav_scoped(mpfi) value;
        mpfi_init2(at, bits + guard);
        mpfi_init2(value, bits + guard);
        set_ends(at, point, point);
        pav_poly_enclose(value, x->minimal->coeffs, x->minimal->length, at);
        if (pav_interval_is_sharp(value, bits)) {
            mpfr_set(out, &value->left, MPFR_RNDN);
            return;
        }
    }
}

static bool is_positive_at(const pav_real *x, const fmpq *point) {
    MPFR_DECL_INIT(value, 2);
    value_at(value, x, point);
    return mpfr_sgn(value) > 0;
}

/* Abbott's quadratic interval refinement: of 2^bits equal parts, the secant picks two, and the
 * signs at their outer ends decide what is kept. The interval shrinks even where the pick was
 * wrong. */
static void secant_step(pav_real *x, long bits) {
    pav_scoped(mpfr) at_low;
    pav_scoped(mpfr) share;
    mpfr_inits2(bits + 8, at_low, share, (mpfr_ptr)NULL);
    value_at(at_low, x, x->low);
    value_at(share, x, x->high);
    mpfr_sub(share, at_low, share, MPFR_RNDN);
    mpfr_div(share, at_low, share, MPFR_RNDN);
    mpfr_mul_2si(share, share, bits, MPFR_RNDN);

    pav_scoped(mpz) nearest;
    pav_scoped(fmpq) part;
    pav_scoped(fmpq) pick;
    pav_scoped(fmpq) cut;
    mpz_init(nearest);
    fmpq_init(part);
    fmpq_init(pick);
    fmpq_init(cut);
    fmpq_sub(part, x->high, x->low);
    fmpq_div_2exp(part, part, (ulong)bits);
    mpfr_get_z(nearest, share, MPFR_RNDN);
    fmpz_set_mpz(fmpq_numref(pick), nearest);
    fmpq_mul(pick, pick, part);
    fmpq_add(pick, pick, x->low);
    for (int side = 0; side < 2; side++) {
        (side ? fmpq_add : fmpq_sub)(cut, pick, part);
        if (fmpq_cmp(x->low, cut) < 0 && fmpq_cmp(cut, x->high) < 0)
            fmpq_swap(is_positive_at(x, cut) == (mpfr_sgn(at_low) > 0) ? x->low : x->high, cut);
    }
}

void pav_real_refine(pav_real *x, long bits) {
    if (pav_real_get_rational(NULL, x))
        return;
    for (long known = known_bits(x), stride = known / 2; known < bits;) {
        stride = MAX(MIN(stride, bits - known + 3), 4);
        secant_step(x, stride);
        long before = known;
        known = known_bits(x);
        stride = known - before >= stride - 2 ? 2 * stride : stride / 2;
    }
}

void pav_real_enclose(mpfi_ptr out, pav_real *x) {
    if (!pav_real_get_rational(NULL, x)) {
        for (long bits = FIRST_SLACK; fmpq_sgn(x->low) != fmpq_sgn(x->high); bits *= 2)
            pav_real_refine(x, bits);
        pav_real_refine(x, mpfi_get_prec(out) + 2 - MIN(magnitude(x->low), magnitude(x->high)));
    }
    set_ends(out, x->low, x->high);
}

static int compare_fmpq(const pav_real *x, const fmpq_t value) {
    int from_low = fmpq_cmp(x->low, value);
    if (pav_real_get_rational(NULL, x))
        return (from_low > 0) - (from_low < 0);
    if (from_low >= 0 || fmpq_cmp(x->high, value) <= 0)
        return from_low >= 0 ? 1 : -1;
    return is_positive_at(x, value) == is_positive_at(x, x->low) ? 1 : -1;
}

int pav_real_compare_rational(const pav_real *x, mpq_srcptr value) {
    pav_scoped(fmpq) point;
    fmpq_init(point);
    fmpq_set_mpq(point, value);
    return compare_fmpq(x, point);
}

/* Narrows the intervals of two different numbers until a gap parts them. */
static void separate(pav_real *a, pav_real *b) {
    for (long bits = 1; fmpq_cmp(a->high, b->low) >= 0 && fmpq_cmp(b->high, a->low) >= 0;
         bits *= 2) {
        pav_real_refine(a, bits);
        pav_real_refine(b, bits);
    }
}

int pav_real_compare(pav_real *a, pav_real *b) {
    if (fmpz_poly_equal(a->minimal, b->minimal) && compare_fmpq(a, b->low) >= 0 &&
        compare_fmpq(a, b->high) <= 0)
        return 0;
    separate(a, b);
    return fmpq_cmp(a->high, b->low) < 0 ? -1 : 1;
}

void pav_real_between(mpq_ptr out, pav_real *a, pav_real *b) {
    pav_scoped(fmpq) middle;
    fmpq_init(middle);
    separate(a, b);
    fmpq_add(middle, a->high, b->low);
    fmpq_div_2exp(middle, middle, 1);
    fmpq_get_mpq(out, middle);
}
