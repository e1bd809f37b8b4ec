#include "claims/search/boxes/factors.h"

#include "base/arith/factoring.h"
#include "claims/search/boxes/patch.h"
#include "claims/search/boxes/quadratic.h"

/* FLINT's factoring cannot be stopped, so only what it does in moments is handed to it. */
enum { MAX_TERMS = 5000, MAX_DEGREE = 64, MAX_BITS = 2048, MAX_SHARED = 4 };

typedef struct {
    size_t poly, factor;
    ulong exponent;
} power;

static void add_factor(pav_factors *factors, size_t poly, const fmpz_mpoly_t factor,
                       ulong exponent) {
    size_t index = 0;
    while (index < factors->factors->len &&
           !fmpz_mpoly_equal(pav_factor(factors, index), factor, factors->ctx))
        index++;
    if (index == factors->factors->len) {
        fmpz_mpoly_t copy;
        fmpz_mpoly_init(copy, factors->ctx);
        fmpz_mpoly_set(copy, factor, factors->ctx);
        g_array_append_vals(factors->factors, copy, 1);
    } else if (factors->shared->len < MAX_SHARED) {
        g_array_append_val(factors->shared, index);
    }
    g_array_append_vals(factors->powers, &(power){poly, index, exponent}, 1);
}

static bool can_factor(const fmpz_mpoly_t poly, const fmpz_mpoly_ctx_t ctx, int64_t *work) {
    slong degree = fmpz_mpoly_total_degree_si(poly, ctx), bits = fmpz_mpoly_max_bits(poly);
    double cost = 5000 + 30 * (double)degree * ((double)poly->length + (double)degree) *
                             pav_box_product_cost((double)ABS(bits), 0);
    return poly->length <= MAX_TERMS && degree <= MAX_DEGREE && ABS(bits) <= MAX_BITS &&
           cost < (double)*work / 2 && pav_box_spend(work, cost);
}

static void add_poly(pav_factors *factors, size_t index, int64_t *work) {
    const fmpz_mpoly_struct *poly = factors->formula->polys[index];
    fmpz_mpoly_factor_t product;
    fmpz_mpoly_factor_init(product, factors->ctx);
    if (!factors->formula->unfactored && can_factor(poly, factors->ctx, work) &&
        pav_mpoly_factor(product, poly, factors->ctx)) {
        fmpz_mpoly_factor_sort(product, factors->ctx);
        factors->units[index] = pav_sign_of(fmpz_sgn(product->constant));
        for (slong i = 0; i < product->num; i++)
            add_factor(factors, index, product->poly + i, fmpz_get_ui(product->exp + i));
    } else {
        factors->units[index] = PAV_POSITIVE;
        add_factor(factors, index, poly, 1);
    }
    fmpz_mpoly_factor_clear(product, factors->ctx);
}

void pav_factors_init(pav_factors *factors, const pav_sign_formula *formula, const pav_signs *known,
                      const pav_range *box, const fmpz_mpoly_ctx_t ctx, int64_t *work) {
    *factors = (pav_factors){.formula = formula,
                             .ctx = ctx,
                             .known = known,
                             .units = g_memdup2(known, formula->count * sizeof *known),
                             .scratch = g_new(pav_signs, formula->count),
                             .factors = g_array_new(false, false, sizeof(fmpz_mpoly_struct)),
                             .powers = g_array_new(false, false, sizeof(power)),
                             .shared = g_array_new(false, false, sizeof(size_t))};
    for (size_t i = 0; i < formula->count; i++)
        if (!pav_is_one_sign(known[i]))
            add_poly(factors, i, work);
    factors->bounds = g_new(pav_signs, factors->factors->len);
    for (size_t i = 0; i < factors->factors->len; i++)
        factors->bounds[i] = formula->unfactored
                                 ? PAV_ANY_SIGN
                                 : pav_quadratic_signs(pav_factor(factors, i), box, ctx, work);
}

void pav_factors_clear(pav_factors *factors) {
    for (size_t i = 0; i < factors->factors->len; i++)
        fmpz_mpoly_clear(&g_array_index(factors->factors, fmpz_mpoly_struct, i), factors->ctx);
    g_array_unref(factors->factors);
    g_array_unref(factors->powers);
    g_array_unref(factors->shared);
    g_free(factors->units);
    g_free(factors->bounds);
    g_free(factors->scratch);
}

static pav_truth truth_of_products(pav_factors *factors, const pav_signs *signs) {
    const pav_sign_formula *formula = factors->formula;
    pav_signs *products = factors->scratch;
    for (size_t i = 0; i < formula->count; i++)
        products[i] = factors->units[i];
    for (size_t i = 0; i < factors->powers->len; i++) {
        power term = g_array_index(factors->powers, power, i);
        pav_signs factor = signs[term.factor] & factors->bounds[term.factor];
        if (factor == 0)
            return PAV_TRUE; /* no point of the box has these signs */
        products[term.poly] =
            pav_signs_times(products[term.poly], pav_signs_raised(factor, term.exponent));
    }
    for (size_t i = 0; i < formula->count; i++) {
        products[i] &= factors->known[i];
        if (products[i] == 0)
            return PAV_TRUE; /* likewise */
    }
    return formula->truth(products, formula->data);
}

/* A shared factor has the same sign in each polynomial, so its cases are taken one by one. */
static pav_truth truth_by_cases(pav_factors *factors, pav_signs *signs, size_t from,
                                int64_t *work) {
    pav_box_spend(work, 20 + 10 * (double)(factors->formula->count + factors->powers->len));
    pav_truth truth = truth_of_products(factors, signs);
    if (truth != PAV_UNKNOWN || from == factors->shared->len)
        return truth;
    pav_signs *own = &signs[g_array_index(factors->shared, size_t, from)], cases = *own;
    bool always = true;
    for (pav_signs sign = PAV_NEGATIVE; always && sign <= PAV_POSITIVE; sign *= 2) {
        *own = sign;
        always = !(cases & sign) || truth_by_cases(factors, signs, from + 1, work) == PAV_TRUE;
    }
    *own = cases;
    return always ? PAV_TRUE : PAV_UNKNOWN;
}

pav_truth pav_factors_truth(pav_factors *factors, pav_signs *signs, int64_t *work) {
    return truth_by_cases(factors, signs, 0, work);
}
