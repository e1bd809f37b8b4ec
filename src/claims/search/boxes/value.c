#include "claims/search/boxes/patch.h"
#include "claims/search/boxes/sign.h"

#include <flint/fmpz_vec.h>
#include <string.h>

/* numerator^i denominator^(degree - i), for each i. */
static fmpz *homogeneous_powers(mpq_srcptr x, slong degree) {
    fmpz *table = _fmpz_vec_init(degree + 1);
    fmpz_t numerator, denominator;
    fmpz_init_set_readonly(numerator, mpq_numref(x));
    fmpz_init_set_readonly(denominator, mpq_denref(x));
    fmpz_pow_ui(table, denominator, (ulong)degree);
    for (slong i = 1; i <= degree; i++) {
        fmpz_divexact(table + i, table + i - 1, denominator);
        fmpz_mul(table + i, table + i, numerator);
    }
    fmpz_clear_readonly(numerator);
    fmpz_clear_readonly(denominator);
    return table;
}

void pav_box_substitute(fmpz_mpoly_t out, const fmpz_mpoly_t poly, slong variable, mpq_srcptr value,
                        const fmpz_mpoly_ctx_t ctx) {
    slong degree = MAX(fmpz_mpoly_degree_si(poly, variable, ctx), 0);
    fmpz *table = homogeneous_powers(value, degree);
    g_autofree ulong *exponents = g_new(ulong, (size_t)fmpz_mpoly_ctx_nvars(ctx));
    fmpz_t product;
    fmpz_init(product);
    fmpz_mpoly_zero(out, ctx);
    for (slong term = 0; term < poly->length; term++) {
        fmpz_mpoly_get_term_exp_ui(exponents, poly, term, ctx);
        fmpz_mul(product, poly->coeffs + term, table + exponents[variable]);
        exponents[variable] = 0;
        fmpz_mpoly_push_term_fmpz_ui(out, product, exponents, ctx);
    }
    fmpz_mpoly_sort_terms(out, ctx);
    fmpz_mpoly_combine_like_terms(out, ctx);
    fmpz_clear(product);
    _fmpz_vec_clear(table, degree + 1);
}

static double value_cost(const fmpz_mpoly_t poly, mpq_t *point, const slong *degrees, slong count) {
    slong signed_bits = fmpz_mpoly_max_bits(poly);
    double bits = (double)ABS(signed_bits), cost = 200;
    for (slong i = 0; i < count; i++) {
        double more = (double)degrees[i] * (double)MAX(mpz_sizeinbase(mpq_numref(point[i]), 2),
                                                       mpz_sizeinbase(mpq_denref(point[i]), 2));
        cost += (double)(poly->length + degrees[i]) * pav_box_product_cost(bits, more);
        bits += more;
    }
    return cost;
}

/* sums[i + 1] still lacks the powers of the variables up to i. Multiplies them in, down to `until`.
 */
static void fold(fmpz *sums, fmpz *const *tables, const slong *exponents, slong until,
                 slong count) {
    for (slong i = count - 1; i >= until; i--) {
        fmpz_addmul(sums + i, sums + i + 1, tables[i] + exponents[i]);
        fmpz_zero(sums + i + 1);
    }
}

pav_signs pav_box_sign_at(const fmpz_mpoly_t poly, mpq_t *point, const fmpz_mpoly_ctx_t ctx,
                          int64_t *work) {
    if (poly->length == 0)
        return PAV_ZERO;
    slong count = fmpz_mpoly_ctx_nvars(ctx);
    g_autofree slong *degrees = g_new0(slong, 3 * (size_t)count);
    slong *exponents = degrees + count, *earlier = exponents + count;
    fmpz_mpoly_degrees_si(degrees, poly, ctx);
    if (!pav_box_spend(work, value_cost(poly, point, degrees, count)))
        return PAV_ANY_SIGN;
    g_autofree fmpz **tables = g_new(fmpz *, (size_t)count);
    for (slong i = 0; i < count; i++)
        tables[i] = homogeneous_powers(point[i], degrees[i]);
    fmpz *sums = _fmpz_vec_init(count + 1);
    for (slong term = 0; term < poly->length; term++) {
        fmpz_mpoly_get_term_exp_si(exponents, poly, term, ctx);
        /* Terms that start alike are summed before their common powers multiply them. */
        slong same = 0;
        while (same < count && exponents[same] == earlier[same])
            same++;
        fold(sums, tables, earlier, same, count);
        fmpz_set(sums + count, poly->coeffs + term);
        memcpy(earlier, exponents, (size_t)count * sizeof *earlier);
    }
    fold(sums, tables, earlier, 0, count);
    pav_signs sign = pav_sign_of(fmpz_sgn(sums));
    _fmpz_vec_clear(sums, count + 1);
    for (slong i = 0; i < count; i++)
        _fmpz_vec_clear(tables[i], degrees[i] + 1);
    return sign;
}
