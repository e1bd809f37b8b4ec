/* proofs-notes/fixed-points.md, "Exact elimination", says why no solution is missed. */
#include "base/algebraic/eliminate.h"

#include "base/arith/factoring.h"
#include "base/arith/product.h"
#include "base/scoped.h"

#define coefficient pav_bivariate_coefficient

static void clear_coefficient(void *poly) {
    fmpz_poly_clear(poly);
}

static GArray *new_bivariate(guint length) {
    GArray *poly = g_array_new(FALSE, FALSE, sizeof(fmpz_poly_struct));
    g_array_set_clear_func(poly, clear_coefficient);
    g_array_set_size(poly, length);
    for (guint i = 0; i < length; i++)
        fmpz_poly_init(coefficient(poly, i));
    return poly;
}

static fmpz_poly_struct *leading(const GArray *poly) {
    return coefficient(poly, poly->len - 1);
}

static GArray *trimmed(GArray *poly) {
    while (poly->len && fmpz_poly_is_zero(leading(poly)))
        g_array_set_size(poly, poly->len - 1);
    return poly;
}

GArray *pav_bivariate_new(const fmpz_mpoly_t poly, const pav_plane *plane, ulong shear) {
    GArray *out = new_bivariate((guint)(fmpz_mpoly_total_degree_si(poly, plane->ctx) + 1));
    pav_scoped(fmpz) term;
    pav_scoped(fmpz) sum;
    fmpz_init(term);
    fmpz_init(sum);
    for (slong n = 0; n < poly->length; n++) {
        ulong i = fmpz_mpoly_get_term_var_exp_ui(poly, n, plane->variable[0], plane->ctx);
        ulong j = fmpz_mpoly_get_term_var_exp_ui(poly, n, plane->variable[1], plane->ctx);
        /* The binomial expansion of (t - shear*y)^i. */
        fmpz_set(term, poly->coeffs + n);
        for (ulong k = 0; !fmpz_is_zero(term); k++) {
            fmpz_poly_struct *place = coefficient(out, (guint)(j + k));
            fmpz_poly_get_coeff_fmpz(sum, place, (slong)(i - k));
            fmpz_add(sum, sum, term);
            fmpz_poly_set_coeff_fmpz(place, (slong)(i - k), sum);
            fmpz_mul_si(term, term, -(slong)(shear * (i - k)));
            fmpz_divexact_ui(term, term, k + 1);
        }
    }
    return trimmed(out);
}

/* poly*factor/divisor, where the division is exact. */
static GArray *rescaled(const GArray *poly, const fmpz_poly_t factor, const fmpz_poly_t divisor) {
    GArray *out = new_bivariate(poly->len);
    for (guint i = 0; i < poly->len; i++) {
        pav_poly_mul(coefficient(out, i), coefficient(poly, i), factor);
        pav_poly_div(coefficient(out, i), coefficient(out, i), divisor);
    }
    return out;
}

/* The remainder of lc(b)^(deg a - deg b + 1) a by b. */
static GArray *pseudo_remainder(const GArray *a, const GArray *b) {
    pav_scoped(fmpz_poly) term;
    fmpz_poly_init(term);
    fmpz_poly_one(term);
    GArray *rest = rescaled(a, term, term);
    while (rest->len >= b->len) {
        guint shift = rest->len - b->len;
        for (guint i = 0; i + 1 < rest->len; i++) {
            pav_poly_mul(coefficient(rest, i), coefficient(rest, i), leading(b));
            if (i < shift)
                continue;
            pav_poly_mul(term, coefficient(b, i - shift), leading(rest));
            fmpz_poly_sub(coefficient(rest, i), coefficient(rest, i), term);
        }
        g_array_set_size(rest, rest->len - 1);
    }
    return trimmed(rest);
}

/* a, b, and then, up to sign, each subresultant whose principal coefficient is not zero, by the
 * subresultant remainder sequence. The last is free of y, as a and b are coprime. */
static GPtrArray *subresultants(GArray *first, GArray *second) {
    GPtrArray *chain = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_add(chain, g_array_ref(first));
    g_ptr_array_add(chain, g_array_ref(second));
    g_autoptr(GArray) a = g_array_ref(first);
    g_autoptr(GArray) b = g_array_ref(second);
    pav_scoped(fmpz_poly) divisor;
    pav_scoped(fmpz_poly) principal;
    pav_scoped(fmpz_poly) factor;
    fmpz_poly_init(divisor);
    fmpz_poly_init(principal);
    fmpz_poly_init(factor);
    fmpz_poly_one(divisor);
    pav_poly_pow(principal, leading(b), a->len - b->len);
    while (b->len > 1) {
        g_autoptr(GArray) rest = pseudo_remainder(a, b);
        g_array_unref(a);
        a = b;
        fmpz_poly_one(factor);
        b = rescaled(rest, factor, divisor);

        guint drop = a->len - b->len;
        pav_poly_pow(factor, leading(b), drop - 1);
        pav_poly_pow(divisor, principal, drop - 1);
        GArray *regular = rescaled(b, factor, divisor);
        g_ptr_array_add(chain, regular);

        pav_poly_mul(divisor, divisor, principal);
        pav_poly_mul(divisor, divisor, leading(a));
        fmpz_poly_set(principal, leading(regular));
    }
    return chain;
}

static void specialise(fmpq_poly_t out, const fmpz_poly_t poly, const pav_real *t) {
    pav_scoped(fmpq_poly) one;
    fmpq_poly_init(one);
    fmpq_poly_one(one);
    fmpq_poly_set_fmpz_poly(out, poly);
    pav_field_mul(out, out, one, t);
}

static bool loses_degree(const GArray *poly, const pav_real *t) {
    pav_scoped(fmpq_poly) value;
    fmpq_poly_init(value);
    specialise(value, leading(poly), t);
    return fmpq_poly_is_zero(value);
}

/* Whether `poly` at t is a multiple of (Y - y)^n, and if so which y = top/bottom. Its coefficients
 * then obey (n - i) c_i = -(i + 1) y c_(i+1). */
static bool get_only_root(fmpq_poly_t top, fmpq_poly_t bottom, const GArray *poly,
                          const pav_real *t) {
    pav_scoped(fmpq_poly) left;
    pav_scoped(fmpq_poly) right;
    fmpq_poly_init(left);
    fmpq_poly_init(right);
    slong n = (slong)poly->len - 1;
    for (slong i = n - 1; i >= 0; i--) {
        specialise(left, coefficient(poly, (guint)i), t);
        specialise(right, coefficient(poly, (guint)i + 1), t);
        fmpq_poly_scalar_mul_si(left, left, n - i);
        fmpq_poly_scalar_mul_si(right, right, -(i + 1));
        if (i == n - 1) {
            fmpq_poly_swap(top, left);
            fmpq_poly_swap(bottom, right);
            continue;
        }
        pav_field_mul(left, left, bottom, t);
        pav_field_mul(right, right, top, t);
        if (!fmpq_poly_equal(left, right))
            return false;
    }
    return true;
}

static void append_point(GArray *points, const pav_real *t, const fmpq_poly_t top,
                         const fmpq_poly_t bottom, ulong shear) {
    pav_algebraic_point point;
    pav_algebraic_point_init(&point);
    pav_real_set(&point.generator, t);
    fmpq_poly_struct *x = point.coordinate[0], *y = point.coordinate[1];
    fmpq_poly_set_coeff_ui(x, 1, 1);
    pav_field_mul(x, x, bottom, t);
    fmpq_poly_scalar_mul_ui(y, top, shear);
    fmpq_poly_sub(x, x, y);
    fmpq_poly_set(y, top);
    fmpq_poly_set(point.divisor, bottom);
    if (bottom->length == 1)
        pav_algebraic_point_divide(&point);
    g_array_append_val(points, point);
}

/* Appends the solution over each of some conjugate values of t. False where this shear will not do:
 * two solutions share a t, or one has gone to infinity. */
static bool lift(GArray *points, const GArray *conjugates, const GPtrArray *chain, ulong shear) {
    const pav_real *t = &g_array_index(conjugates, pav_real, 0);
    if (loses_degree(chain->pdata[0], t))
        return false;
    guint common = chain->len - 2;
    while (loses_degree(chain->pdata[common], t))
        common--;
    const GArray *divisor = chain->pdata[common];
    if (divisor->len == 1)
        return true;
    pav_scoped(fmpq_poly) top;
    pav_scoped(fmpq_poly) bottom;
    fmpq_poly_init(top);
    fmpq_poly_init(bottom);
    if (!get_only_root(top, bottom, divisor, t))
        return false;
    for (guint i = 0; i < conjugates->len; i++)
        append_point(points, t + i, top, bottom, shear);
    return true;
}

static bool try_shear(GArray *points, const fmpz_mpoly_t f, const fmpz_mpoly_t g,
                      const pav_plane *plane, const pav_rectangle *box, ulong shear) {
    g_autoptr(GArray) a = pav_bivariate_new(f, plane, shear);
    g_autoptr(GArray) b = pav_bivariate_new(g, plane, shear);
    g_autoptr(GPtrArray) chain = a->len >= b->len ? subresultants(a, b) : subresultants(b, a);
    fmpz_poly_factor_t factors;
    fmpz_poly_factor_init(factors);
    pav_poly_factor(factors, leading(chain->pdata[chain->len - 1]));
    bool separates = true;
    for (slong i = 0; separates && i < factors->num; i++) {
        fmpz_poly_primitive_part(factors->p + i, factors->p + i);
        g_autoptr(GArray) roots = pav_real_roots_of_irreducible(
            factors->p + i, shear ? NULL : box->low[0], shear ? NULL : box->high[0]);
        separates = !roots->len || lift(points, roots, chain, shear);
    }
    fmpz_poly_factor_clear(factors);
    return separates;
}

void pav_eliminate(GArray *points, const fmpz_mpoly_t f, const fmpz_mpoly_t g,
                   const pav_plane *plane, const pav_rectangle *box) {
    guint before = points->len;
    for (ulong shear = 0; !try_shear(points, f, g, plane, box, shear); shear++)
        g_array_set_size(points, before);
}
