#include "prove/algebraic/real.h"

#include "base/rational.h"
#include "prove/algebraic/scoped.h"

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

static int sign_at(const fmpz_poly_t poly, const fmpq_t point) {
    pav_scoped(fmpq) value;
    fmpq_init(value);
    fmpz_poly_evaluate_fmpq(value, poly, point);
    return fmpq_sgn(value);
}

/* Of an irrational, whose polynomial has no rational root and changes sign across the interval. */
static bool lies_above(const pav_real *x, const fmpq_t inside) {
    return sign_at(x->minimal, inside) == sign_at(x->minimal, x->low);
}

static void bisect(pav_real *x) {
    pav_scoped(fmpq) middle;
    fmpq_init(middle);
    fmpq_add(middle, x->low, x->high);
    fmpq_div_2exp(middle, middle, 1);
    fmpq_swap(lies_above(x, middle) ? x->low : x->high, middle);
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

static void get_interval(mpfi_ptr out, const pav_real *x) {
    pav_auto_mpq low;
    pav_auto_mpq high;
    mpq_inits(low, high, NULL);
    fmpq_get_mpq(low, x->low);
    fmpq_get_mpq(high, x->high);
    pav_interval_set_ends(out, low, high);
}

static void intersect(pav_real *x, mpfi_srcptr bounds) {
    pav_auto_mpq end;
    pav_scoped(fmpq) bound;
    mpq_init(end);
    fmpq_init(bound);
    mpfr_get_q(end, &bounds->left);
    fmpq_set_mpq(bound, end);
    if (fmpq_cmp(bound, x->low) > 0)
        fmpq_swap(x->low, bound);
    mpfr_get_q(end, &bounds->right);
    fmpq_set_mpq(bound, end);
    if (fmpq_cmp(bound, x->high) < 0)
        fmpq_swap(x->high, bound);
}

/* By the mean value theorem the root lies in m - p(m)/p'(X), for any m in the interval X. False
 * where p'(X) may vanish. */
static bool newton_step(pav_real *x, const fmpz_poly_t derivative, mpfr_prec_t coarse,
                        mpfr_prec_t fine) {
    pav_scoped(mpfi) range;
    pav_scoped(mpfi) slope;
    pav_scoped(mpfi) next;
    mpfi_init2(range, coarse);
    mpfi_init2(slope, coarse);
    mpfi_init2(next, fine);
    get_interval(range, x);
    pav_poly_enclose(slope, derivative->coeffs, derivative->length, range);
    if (pav_interval_signs(slope) & PAV_ZERO)
        return false;
    mpfr_set(&range->right, &range->left, MPFR_RNDN);
    pav_interval_fix_zeros(range);
    pav_poly_enclose(next, x->minimal->coeffs, x->minimal->length, range);
    mpfi_div(slope, next, slope);
    mpfi_sub(next, range, slope);
    intersect(x, next);
    return true;
}

void pav_real_refine(pav_real *x, long bits) {
    if (pav_real_get_rational(NULL, x))
        return;
    pav_scoped(fmpz_poly) derivative;
    fmpz_poly_init(derivative);
    fmpz_poly_derivative(derivative, x->minimal);
    long slack = FIRST_SLACK;
    for (long known = known_bits(x); known < bits; known = known_bits(x)) {
        long whole = MAX(magnitude(x->low), magnitude(x->high));
        long held = MAX(known + whole, 0), wanted = MIN(2 * held, bits + whole);
        bool stepped = newton_step(x, derivative, held + slack, MAX(held, wanted) + slack);
        if (known_bits(x) > known + 1)
            continue;
        bisect(x);
        slack += stepped ? FIRST_SLACK : 0;
    }
}

void pav_real_enclose(mpfi_ptr out, pav_real *x) {
    if (!pav_real_get_rational(NULL, x)) {
        for (long bits = FIRST_SLACK; fmpq_sgn(x->low) != fmpq_sgn(x->high); bits *= 2)
            pav_real_refine(x, bits);
        pav_real_refine(x, mpfi_get_prec(out) + 2 - MIN(magnitude(x->low), magnitude(x->high)));
    }
    get_interval(out, x);
}

static int compare_fmpq(const pav_real *x, const fmpq_t value) {
    int from_low = fmpq_cmp(x->low, value);
    if (pav_real_get_rational(NULL, x))
        return (from_low > 0) - (from_low < 0);
    return from_low >= 0 || (fmpq_cmp(x->high, value) > 0 && lies_above(x, value)) ? 1 : -1;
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
