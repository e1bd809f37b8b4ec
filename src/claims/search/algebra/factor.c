#include "claims/search/algebra/factor.h"

#include "base/arith/factoring.h"

#include <flint/fmpz.h>

/* FLINT's factoring cannot be interrupted, so it is not started on anything larger. */
enum { MAX_FACTORED_DEGREE = 400, MAX_FACTORED_TERMS = 20000 };

enum { EAGER_TERMS = 120 };

pav_product *pav_product_new(pav_algebra *algebra, int sign, size_t capacity) {
    pav_product *product =
        pav_algebra_block(algebra, sizeof *product + capacity * sizeof(pav_power));
    product->sign = sign;
    return product;
}

static const pav_product *alone(pav_algebra *algebra, const pav_poly *poly) {
    pav_product *product = pav_product_new(algebra, 1, 1);
    product->powers[product->count++] = (pav_power){poly, 1};
    return product;
}

const pav_poly *pav_poly_irreducible(pav_algebra *algebra, const fmpz_mpoly_t p) {
    pav_poly *poly = pav_poly_intern(algebra, p);
    if (!poly->factors)
        poly->factors = alone(algebra, poly);
    return poly;
}

bool pav_poly_is_irreducible(const pav_poly *poly) {
    return poly->factors && poly->factors->powers[0].base == poly;
}

static bool can_afford_factoring(pav_algebra *algebra, const pav_poly *poly, slong degree) {
    double limbs = pav_mpoly_limbs(poly->p);
    double work =
        2000 + 30 * (double)(poly->p->length * (degree + pav_slot_count(poly->slots))) * limbs;
    return degree <= MAX_FACTORED_DEGREE && poly->p->length <= MAX_FACTORED_TERMS &&
           pav_algebra_spend(algebra, work);
}

/* FLINT's order of factors may differ between its versions, and witnesses must not. */
static gint simpler_first(const void *a, const void *b, void *ctx) {
    const fmpz_mpoly_struct *p = ((const pav_power *)a)->base->p;
    const fmpz_mpoly_struct *q = ((const pav_power *)b)->base->p;
    return p->length != q->length ? (p->length < q->length ? -1 : 1) : fmpz_mpoly_cmp(p, q, ctx);
}

static const pav_product *factors_of(pav_algebra *algebra, pav_poly *poly) {
    if (poly->factors)
        return poly->factors;
    slong degree = fmpz_mpoly_total_degree_si(poly->p, algebra->ring.ctx);
    if (degree == 1)
        return poly->factors = alone(algebra, poly);
    fmpz_mpoly_factor_t found;
    fmpz_mpoly_factor_init(found, algebra->ring.ctx);
    if (can_afford_factoring(algebra, poly, degree) &&
        pav_mpoly_factor(found, poly->p, algebra->ring.ctx)) {
        pav_product *product = pav_product_new(algebra, 1, (size_t)found->num);
        for (slong i = 0; i < found->num; i++) {
            const pav_poly *base = pav_poly_irreducible(algebra, found->poly + i);
            product->powers[product->count++] = (pav_power){base, fmpz_get_ui(found->exp + i)};
        }
        g_qsort_with_data(product->powers, (gint)product->count, sizeof(pav_power), simpler_first,
                          algebra->ring.ctx);
        poly->factors = product;
    }
    fmpz_mpoly_factor_clear(found, algebra->ring.ctx);
    return poly->factors ? poly->factors : alone(algebra, poly);
}

const pav_product *pav_product_times(pav_algebra *algebra, const pav_product *a,
                                     const pav_product *b) {
    if (!a || !b)
        return NULL;
    pav_product *product = pav_product_new(algebra, a->sign * b->sign, a->count + b->count);
    pav_algebra_charge(algebra, 50 + (int64_t)((a->count + 1) * (b->count + 1)));
    for (size_t i = 0; product->sign && i < a->count + b->count; i++) {
        pav_power next = i < a->count ? a->powers[i] : b->powers[i - a->count];
        size_t j = 0;
        while (j < product->count && product->powers[j].base != next.base)
            j++;
        if (j == product->count)
            product->powers[product->count++] = next;
        else /* only the parity matters to a sign */
            product->powers[j].exponent = 2 - (product->powers[j].exponent + next.exponent) % 2;
    }
    return product;
}

const pav_product *pav_product_of(pav_algebra *algebra, const fmpz_mpoly_t p) {
    const pav_product *sign = pav_product_new(algebra, p->length ? fmpz_sgn(p->coeffs) : 0, 0);
    if (fmpz_mpoly_is_fmpz(p, algebra->ring.ctx))
        return sign;
    return pav_product_times(algebra, sign, factors_of(algebra, pav_poly_intern(algebra, p)));
}

const pav_product *pav_product_lazily(pav_algebra *algebra, const fmpz_mpoly_t p) {
    if (p->length <= EAGER_TERMS)
        return pav_product_of(algebra, p);
    const pav_poly *poly = pav_poly_intern(algebra, p);
    return pav_product_times(algebra, pav_product_new(algebra, fmpz_sgn(p->coeffs), 0),
                             poly->factors ? poly->factors : alone(algebra, poly));
}

pav_slots pav_product_slots(const pav_product *product) {
    pav_slots slots = 0;
    for (size_t i = 0; i < product->count; i++)
        slots |= product->powers[i].base->slots;
    return slots;
}
