#include "prove/box/patch.h"
#include "prove/box/sign.h"

#include <flint/fmpz_vec.h>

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

pav_signs pav_box_sign_at(const fmpz_mpoly_t poly, mpq_t *point, const fmpz_mpoly_ctx_t ctx,
                          int64_t *work) {
    if (poly->length == 0)
        return PAV_ZERO;
    slong count = fmpz_mpoly_ctx_nvars(ctx);
    g_autofree slong *degrees = g_new(slong, 2 * (size_t)count);
    slong *exponents = degrees + count;
    fmpz_mpoly_degrees_si(degrees, poly, ctx);
    if (!pav_box_spend(work, value_cost(poly, point, degrees, count)))
        return PAV_ANY_SIGN;
    g_autofree fmpz **tables = g_new(fmpz *, (size_t)count);
    for (slong i = 0; i < count; i++)
        tables[i] = homogeneous_powers(point[i], degrees[i]);
    fmpz_t sum, product;
    fmpz_init(sum);
    fmpz_init(product);
    for (slong term = 0; term < poly->length; term++) {
        fmpz_mpoly_get_term_exp_si(exponents, poly, term, ctx);
        fmpz_one(product);
        for (slong i = 0; i < count; i++)
            fmpz_mul(product, product, tables[i] + exponents[i]);
        fmpz_addmul(sum, product, poly->coeffs + term);
    }
    pav_signs sign = pav_sign_of(fmpz_sgn(sum));
    fmpz_clear(sum);
    fmpz_clear(product);
    for (slong i = 0; i < count; i++)
        _fmpz_vec_clear(tables[i], degrees[i] + 1);
    return sign;
}
