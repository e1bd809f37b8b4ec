/* Signs from coefficients. A polynomial that is too large or too sparse for one patch is taken
 * apart a variable at a time, which needs little memory and stops at the first mixed part. */
#include "claims/search/boxes/patch.h"
#include "claims/search/boxes/sign.h"

enum { SMALL_PATCH = 1024, SPARSE_RATIO = 256 };

static pav_signs signs_of_sum(pav_signs a, pav_signs b) {
    pav_signs strict = (a | b) & PAV_NONZERO;
    return (strict | PAV_ZERO) == PAV_ANY_SIGN ? PAV_ANY_SIGN : strict | (a & b & PAV_ZERO);
}

/* Ranges with a closed end go first, which is what makes the answer about zeros exact. */
static slong variable_to_remove(const fmpz_mpoly_t poly, const pav_range *box,
                                const fmpz_mpoly_ctx_t ctx) {
    slong chosen = 0;
    for (slong i = 0; i < fmpz_mpoly_ctx_nvars(ctx); i++) {
        if (fmpz_mpoly_degree_si(poly, i, ctx) <= 0)
            continue;
        chosen = i;
        if (pav_range_has_end(&box[i], false) || pav_range_has_end(&box[i], true) ||
            pav_range_is_line(&box[i]))
            break;
    }
    return chosen;
}

/* Adds to `parts` the Bernstein coefficients, along `variable`, of the terms with that power. */
static bool add_power(fmpz_mpoly_struct *parts, const fmpz_mpoly_t poly, slong variable,
                      slong power, slong degree, const pav_range *box, const fmpz_mpoly_ctx_t ctx,
                      int64_t *work) {
    fmpz_mpoly_t terms, scaled;
    fmpz_mpoly_init(terms, ctx);
    fmpz_mpoly_init(scaled, ctx);
    fmpz_mpoly_get_coeff_vars_ui(terms, poly, &variable, &(ulong){(ulong)power}, 1, ctx);
    bool affordable = pav_box_spend(work, 50 + 4 * (double)poly->length);
    if (affordable && terms->length > 0) {
        pav_patch monomial = {.coefficients = g_new0(fmpz, (size_t)degree + 1),
                              .size = degree + 1,
                              .axes = &(pav_axis){variable, degree, 1, {{0, 1}, {1, 0}}},
                              .axis_count = 1};
        fmpz_one(monomial.coefficients + power);
        g_autoptr(pav_patch) weights = pav_patch_restrict(&monomial, box, work);
        g_free(monomial.coefficients);
        affordable = weights != NULL;
        slong bits = fmpz_mpoly_max_bits(terms);
        for (slong i = 0; affordable && i <= degree; i++) {
            if (fmpz_is_zero(weights->coefficients + i))
                continue;
            fmpz_mpoly_scalar_mul_fmpz(scaled, terms, weights->coefficients + i, ctx);
            fmpz_mpoly_add(parts + i, parts + i, scaled, ctx);
            double each = pav_box_product_cost((double)ABS(bits), (double)weights->bits);
            affordable = pav_box_spend(work, 50 + 2 * each * (double)parts[i].length);
        }
    }
    fmpz_mpoly_clear(terms, ctx);
    fmpz_mpoly_clear(scaled, ctx);
    return affordable;
}

/* Inside the range every part has a positive weight; at a closed end, one part stands alone. */
static pav_signs combine_parts(const fmpz_mpoly_struct *parts, slong degree, const pav_range *range,
                               const pav_range *box, const fmpz_mpoly_ctx_t ctx, int64_t *work) {
    bool line = pav_range_is_line(range);
    pav_signs inside = PAV_ZERO, at_ends = 0;
    for (slong i = 0; i <= degree && inside != PAV_ANY_SIGN; i++) {
        pav_signs part = pav_box_coefficient_signs(parts + i, box, ctx, work);
        inside = line && i % 2 == 1 && part != PAV_ZERO ? PAV_ANY_SIGN : signs_of_sum(inside, part);
        if ((i == 0 && (line || pav_range_has_end(range, false))) ||
            (i == degree && pav_range_has_end(range, true)))
            at_ends |= part;
    }
    return inside | at_ends;
}

static pav_signs signs_by_parts(const fmpz_mpoly_t poly, const pav_range *box,
                                const fmpz_mpoly_ctx_t ctx, int64_t *work) {
    slong variable = variable_to_remove(poly, box, ctx);
    slong degree = fmpz_mpoly_degree_si(poly, variable, ctx);
    if (!pav_box_spend(work, 100 * ((double)degree + (double)fmpz_mpoly_ctx_nvars(ctx))))
        return PAV_ANY_SIGN;
    g_autofree fmpz_mpoly_struct *parts = g_new(fmpz_mpoly_struct, (size_t)degree + 1);
    for (slong i = 0; i <= degree; i++)
        fmpz_mpoly_init(parts + i, ctx);
    bool affordable = true;
    for (slong power = 0; affordable && power <= degree; power++)
        affordable = add_power(parts, poly, variable, power, degree, box, ctx, work);
    pav_signs signs =
        affordable ? combine_parts(parts, degree, &box[variable], box, ctx, work) : PAV_ANY_SIGN;
    for (slong i = 0; i <= degree; i++)
        fmpz_mpoly_clear(parts + i, ctx);
    return signs;
}

pav_signs pav_box_coefficient_signs(const fmpz_mpoly_t poly, const pav_range *box,
                                    const fmpz_mpoly_ctx_t ctx, int64_t *work) {
    if (poly->length == 0 || pav_box_is_empty(box, (size_t)fmpz_mpoly_ctx_nvars(ctx)))
        return PAV_ZERO;
    double size = pav_patch_size(poly, ctx);
    if (size > PAV_MAX_PATCH_SIZE || size > SMALL_PATCH + SPARSE_RATIO * (double)poly->length)
        return signs_by_parts(poly, box, ctx, work);
    g_autoptr(pav_patch) patch = pav_patch_new(poly, box, ctx, work);
    return patch ? pav_patch_signs(patch, box) : PAV_ANY_SIGN;
}
