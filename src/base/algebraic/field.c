#include "base/algebraic/field.h"

#include "base/arith/product.h"
#include "base/rational.h"

#include <math.h>

#include <flint/fmpq_vec.h>

enum { FIRST_PRECISION = 64 };

void pav_field_mul(fmpq_poly_t out, const fmpq_poly_t a, const fmpq_poly_t b,
                   const pav_real *generator) {
    pav_qpoly_mul(out, a, b);
    pav_qpoly_rem(out, generator->minimal);
}

void pav_field_div(fmpq_poly_t out, const fmpq_poly_t a, const fmpq_poly_t b,
                   const pav_real *generator) {
    pav_scoped(fmpq_poly) inverse;
    fmpq_poly_init(inverse);
    if (b->length == 1) {
        fmpq_poly_inv(inverse, b);
    } else {
        pav_scoped(fmpq_poly) modulus;
        pav_scoped(fmpq_poly) one;
        pav_scoped(fmpq_poly) cofactor;
        fmpq_poly_init(modulus);
        fmpq_poly_init(one);
        fmpq_poly_init(cofactor);
        fmpq_poly_set_fmpz_poly(modulus, generator->minimal);
        fmpq_poly_xgcd(one, cofactor, inverse, modulus, b);
    }
    pav_field_mul(out, a, inverse, generator);
}

bool pav_field_get_rational(mpq_ptr value, const fmpq_poly_t element) {
    if (element->length > 1)
        return false;
    pav_scoped(fmpq) constant;
    fmpq_init(constant);
    fmpq_poly_get_coeff_fmpq(constant, element, 0);
    fmpq_get_mpq(value, constant);
    return true;
}

void pav_field_enclose(mpfi_ptr out, const fmpq_poly_t element, pav_real *generator) {
    pav_scoped(mpq) exact;
    mpq_init(exact);
    if (pav_field_get_rational(exact, element)) {
        pav_interval_set_ends(out, exact, exact);
        return;
    }
    /* The element is not zero, so enough guard bits outlast any cancellation. */
    fmpz_get_mpz(mpq_denref(exact), element->den);
    for (mpfr_prec_t guard = FIRST_PRECISION;; guard *= 4) {
        pav_scoped(mpfi) t;
        pav_scoped(mpfi) sum;
        mpfi_init2(t, mpfi_get_prec(out) + guard);
        mpfi_init2(sum, mpfi_get_prec(out) + guard);
        pav_real_enclose(t, generator);
        pav_poly_enclose(sum, element->coeffs, element->length, t);
        if (pav_interval_is_sharp(sum, mpfi_get_prec(out))) {
            mpfi_div_z(out, sum, mpq_denref(exact));
            return;
        }
    }
}

int pav_field_sign(const fmpq_poly_t element, pav_real *generator) {
    if (element->length <= 1)
        return element->length ? fmpz_sgn(element->coeffs) : 0;
    pav_scoped(mpfi) value;
    mpfi_init2(value, 2);
    pav_field_enclose(value, element, generator);
    return pav_interval_signs(value) == PAV_POSITIVE ? 1 : -1;
}

int pav_real_sign_of(const fmpz_poly_t poly, pav_real *x) {
    pav_scoped(fmpq_poly) element;
    fmpq_poly_init(element);
    fmpq_poly_set_fmpz_poly(element, poly);
    pav_qpoly_rem(element, x->minimal);
    return pav_field_sign(element, x);
}

/* Newton's identity ties the power sums p of the roots to the coefficients a of a monic polynomial,
 * counted from the top: k a[k] + p[k] + the sum of a[i] p[k - i] over 0 < i < k is 0. Sets p[k], or
 * else a[k]. FLINT's functions for this multiply series, which flint_fault.h does not allow. */
static void apply_newton(fmpq *a, fmpq *p, slong k, bool find_sum) {
    fmpq *unknown = find_sum ? p + k : a + k;
    fmpq_mul_si(unknown, find_sum ? a + k : p + k, find_sum ? -k : -1);
    for (slong i = 1; i < k; i++)
        fmpq_submul(unknown, a + i, p + k - i);
    if (!find_sum)
        fmpq_div_fmpz(unknown, unknown, &(fmpz){k});
}

/* The traces of an element's powers are the power sums of its characteristic polynomial, which is
 * a power of the minimal one. */
static void get_minimal(fmpz_poly_t minimal, const fmpq_poly_t element, const pav_real *generator) {
    slong degree = fmpz_poly_degree(generator->minimal);
    pav_scoped(fmpq_poly) traces; /* of the generator's powers, the highest first */
    pav_scoped(fmpq_poly) power;
    pav_scoped(fmpq_poly) product;
    fmpq_poly_init(traces);
    fmpq_poly_init(power);
    fmpq_poly_init(product);
    fmpq *a = _fmpq_vec_init(degree + 1), *sums = _fmpq_vec_init(degree + 1);
    fmpq_poly_set_coeff_si(traces, degree - 1, degree);
    for (slong k = 1; k < degree; k++) {
        fmpq_set_fmpz_frac(a + k, generator->minimal->coeffs + degree - k,
                           fmpz_poly_lead(generator->minimal));
        apply_newton(a, sums, k, true);
        fmpq_poly_set_coeff_fmpq(traces, degree - 1 - k, sums + k);
    }
    fmpq_poly_one(power);
    for (slong k = 1; k <= degree; k++) {
        pav_field_mul(power, power, element, generator);
        pav_qpoly_mul(product, power, traces);
        fmpq_poly_get_coeff_fmpq(sums + k, product, degree - 1);
        apply_newton(a, sums, k, false);
    }
    fmpq_poly_zero(product);
    fmpq_poly_set_coeff_si(product, degree, 1);
    for (slong k = 1; k <= degree; k++)
        fmpq_poly_set_coeff_fmpq(product, degree - k, a + k);
    _fmpq_vec_clear(sums, degree + 1);
    _fmpq_vec_clear(a, degree + 1);
    fmpq_poly_get_numerator(minimal, product);
    pav_scoped(fmpz_poly) repeated;
    fmpz_poly_init(repeated);
    fmpz_poly_derivative(repeated, minimal);
    pav_poly_gcd(repeated, minimal, repeated);
    pav_poly_div(minimal, minimal, repeated);
    fmpz_poly_primitive_part(minimal, minimal);
}

void pav_field_get_real(pav_real *out, const fmpq_poly_t element, pav_real *generator) {
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(low, high, NULL);
    if (pav_field_get_rational(low, element)) {
        pav_real_set_rational(out, low);
        return;
    }
    pav_scoped(fmpz_poly) minimal;
    fmpz_poly_init(minimal);
    get_minimal(minimal, element, generator);
    for (mpfr_prec_t precision = 16;; precision *= 2) {
        pav_scoped(mpfi) value;
        mpfi_init2(value, precision);
        pav_field_enclose(value, element, generator);
        mpfr_get_q(low, &value->left);
        mpfr_get_q(high, &value->right);
        g_autoptr(GArray) roots = pav_real_roots_of_irreducible(minimal, low, high);
        if (roots->len == 1) {
            pav_real_set(out, &g_array_index(roots, pav_real, 0));
            return;
        }
    }
}

static void field_init(void *value, PAV_NO_CONTEXT) {
    fmpq_poly_init(value);
}

static void field_clear(void *value, PAV_NO_CONTEXT) {
    fmpq_poly_clear(value);
}

static void field_set_rational(void *out, mpq_srcptr value, PAV_NO_CONTEXT) {
    pav_scoped(fmpq) constant;
    fmpq_init(constant);
    fmpq_set_mpq(constant, value);
    fmpq_poly_set_fmpq(out, constant);
}

static pav_signs field_signs(const void *value, pav_arith *arith) {
    return pav_sign_of(pav_field_sign(value, arith->context));
}

static size_t size_in_bits(const fmpq_poly_struct *element) {
    size_t bits = fmpz_bits(element->den);
    for (slong i = 0; i < element->length; i++)
        bits = MAX(bits, fmpz_bits(element->coeffs + i));
    return bits;
}

static pav_outcome within_limit(const fmpq_poly_struct *element, const pav_arith *arith) {
    return size_in_bits(element) <= (size_t)arith->precision ? PAV_DEFINED : PAV_UNABLE;
}

/* An operation ends in a gcd with each coefficient, and a product in a long division too. */
static bool pay(pav_arith *arith, const fmpq_poly_struct *a, const fmpq_poly_struct *b,
                slong rounds) {
    double words = 1 + (double)(size_in_bits(a) + size_in_bits(b)) / FLINT_BITS;
    double cost = (double)(a->length + b->length) * words * (sqrt(words) + (double)rounds);
    if (cost > arith->work)
        return false;
    arith->work -= cost;
    return true;
}

static pav_outcome field_set(void *out, const void *a, PAV_NO_CONTEXT) {
    fmpq_poly_set(out, a);
    return PAV_DEFINED;
}

static pav_outcome field_neg(void *out, const void *a, PAV_NO_CONTEXT) {
    fmpq_poly_neg(out, a);
    return PAV_DEFINED;
}

static pav_outcome field_abs(void *out, const void *a, pav_arith *arith) {
    return (field_signs(a, arith) == PAV_NEGATIVE ? field_neg : field_set)(out, a, arith);
}

static pav_outcome field_add(void *out, const void *a, const void *b, pav_arith *arith) {
    if (!pay(arith, a, b, 0))
        return PAV_UNABLE;
    fmpq_poly_add(out, a, b);
    return within_limit(out, arith);
}

static pav_outcome field_sub(void *out, const void *a, const void *b, pav_arith *arith) {
    if (!pay(arith, a, b, 0))
        return PAV_UNABLE;
    fmpq_poly_sub(out, a, b);
    return within_limit(out, arith);
}

static pav_outcome field_mul(void *out, const void *a, const void *b, pav_arith *arith) {
    if (!pay(arith, a, b, MIN(fmpq_poly_length(a), fmpq_poly_length(b))))
        return PAV_UNABLE;
    pav_field_mul(out, a, b, arith->context);
    return within_limit(out, arith);
}

static pav_outcome field_div(void *out, const void *a, const void *b, pav_arith *arith) {
    if (fmpq_poly_is_zero(b))
        return PAV_POLE;
    if (!pay(arith, a, b, fmpq_poly_length(b) * fmpq_poly_length(b)))
        return PAV_UNABLE;
    pav_field_div(out, a, b, arith->context);
    return within_limit(out, arith);
}

static pav_outcome field_min(void *out, const void *a, const void *b, pav_arith *arith) {
    fmpq_poly_sub(out, a, b);
    return field_set(out, field_signs(out, arith) == PAV_NEGATIVE ? a : b, arith);
}

static pav_outcome field_max(void *out, const void *a, const void *b, pav_arith *arith) {
    fmpq_poly_sub(out, a, b);
    return field_set(out, field_signs(out, arith) == PAV_NEGATIVE ? b : a, arith);
}

static pav_outcome field_power_integer(void *out, const void *base, long exponent,
                                       pav_arith *arith) {
    pav_scoped(fmpq_poly) square;
    fmpq_poly_init(square);
    fmpq_poly_one(out);
    pav_outcome outcome =
        exponent < 0 ? field_div(square, out, base, arith) : field_set(square, base, arith);
    for (; exponent && outcome == PAV_DEFINED; exponent /= 2) {
        if (exponent % 2)
            outcome = field_mul(out, out, square, arith);
        if (exponent / 2 && outcome == PAV_DEFINED)
            outcome = field_mul(square, square, square, arith);
    }
    return outcome == PAV_POLE ? PAV_OUTSIDE : outcome;
}

pav_arith pav_arith_field(pav_real *generator) {
    static const pav_methods methods = {.size = sizeof(fmpq_poly_struct),
                                        .init = field_init,
                                        .clear = field_clear,
                                        .set_rational = field_set_rational,
                                        .signs = field_signs,
                                        .power_integer = field_power_integer,
                                        .set = field_set,
                                        .neg = field_neg,
                                        .abs = field_abs,
                                        .add = field_add,
                                        .sub = field_sub,
                                        .mul = field_mul,
                                        .div = field_div,
                                        .min = field_min,
                                        .max = field_max};
    return (pav_arith){.methods = &methods,
                       .precision = PAV_MAX_RATIONAL_BITS,
                       .context = generator,
                       .work = INFINITY};
}
