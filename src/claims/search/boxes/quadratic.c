/* Subdivision cannot settle a polynomial such as x^2 - x y + y^2 or (x - y)^2 + z (x - 1)^2, which
 * touches zero inside the box. Where it is quadratic in some variable, its discriminant can. */
#include "claims/search/boxes/quadratic.h"

#include "base/arith/product.h"
#include "claims/search/boxes/patch.h"

enum { MAX_TERMS = 300, MAX_WORK = PAV_BOX_WORK / 20 };

typedef struct {
    const pav_range *box;
    const fmpz_mpoly_ctx_struct *ctx;
    int64_t work;
} scope;

static bool holds(scope *on, const fmpz_mpoly_t poly, pav_signs signs) {
    int64_t share = on->work / 2;
    on->work -= share;
    pav_box_answer answer =
        pav_box_sign(NULL, (pav_sign_condition){poly, signs}, NULL, 0, on->box, on->ctx, &share);
    on->work += share;
    return answer == PAV_BOX_HOLDS;
}

/* a v^2 + b v + c keeps the sign of a + c wherever b^2 <= 4 a c, and strictly where b^2 < 4 a c. */
static pav_signs signs_along(scope *on, const fmpz_mpoly_t poly, slong variable) {
    fmpz_mpoly_t parts[3], gap;
    for (ulong power = 0; power < 3; power++) {
        fmpz_mpoly_init(parts[power], on->ctx);
        fmpz_mpoly_get_coeff_vars_ui(parts[power], poly, &variable, &power, 1, on->ctx);
    }
    fmpz_mpoly_init(gap, on->ctx);
    pav_mpoly_mul(gap, parts[0], parts[2], on->ctx);
    fmpz_mpoly_scalar_mul_ui(gap, gap, 4, on->ctx);
    pav_mpoly_mul(parts[1], parts[1], parts[1], on->ctx);
    fmpz_mpoly_sub(gap, gap, parts[1], on->ctx);
    fmpz_mpoly_add(parts[0], parts[0], parts[2], on->ctx);
    pav_signs signs = PAV_ANY_SIGN;
    if (holds(on, gap, PAV_NONNEGATIVE)) {
        for (pav_signs sign = PAV_NEGATIVE; sign <= PAV_POSITIVE; sign *= 4)
            if (signs == PAV_ANY_SIGN && holds(on, parts[0], sign | PAV_ZERO))
                signs = holds(on, gap, PAV_POSITIVE) ? sign : sign | PAV_ZERO;
    }
    for (int power = 0; power < 3; power++)
        fmpz_mpoly_clear(parts[power], on->ctx);
    fmpz_mpoly_clear(gap, on->ctx);
    return signs;
}

pav_signs pav_quadratic_signs(const fmpz_mpoly_t poly, const pav_range *box,
                              const fmpz_mpoly_ctx_t ctx, int64_t *work) {
    if (poly->length > MAX_TERMS || pav_box_coefficient_signs(poly, box, ctx, work) != PAV_ANY_SIGN)
        return PAV_ANY_SIGN;
    scope on = {box, ctx, MIN(*work / 2, MAX_WORK)};
    *work -= on.work;
    slong bits = fmpz_mpoly_max_bits(poly);
    double cost = (double)(poly->length * poly->length) *
                  pav_box_product_cost((double)ABS(bits), (double)ABS(bits));
    pav_signs signs = PAV_ANY_SIGN;
    for (slong i = 0; i < fmpz_mpoly_ctx_nvars(ctx) && signs == PAV_ANY_SIGN; i++)
        if (fmpz_mpoly_degree_si(poly, i, ctx) == 2 && pav_box_spend(&on.work, 1000 + cost))
            signs = signs_along(&on, poly, i);
    *work += on.work;
    return signs;
}
