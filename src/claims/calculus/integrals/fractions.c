#include "claims/calculus/integrals/fractions.h"

#include "claims/search/algebra/factor.h"

enum { X_SLOT = 0 };

/* u + v*x, modulo x^2 + p*x + q. */
typedef struct {
    const pav_ratfun *u, *v;
} residue;

static const pav_ratfun *times(pav_algebra *a, const pav_ratfun *b, const pav_ratfun *c) {
    return pav_value_of(a, b, '*', c);
}

static const pav_ratfun *minus(pav_algebra *a, const pav_ratfun *b, const pav_ratfun *c) {
    return pav_value_of(a, b, '-', c);
}

/* By Horner's rule. */
static residue reduced(pav_algebra *a, const fmpz_mpoly_t poly, const pav_ratfun *p,
                       const pav_ratfun *q) {
    residue r = {pav_value_integer(a, 0), pav_value_integer(a, 0)};
    fmpz_mpoly_t coefficient;
    fmpz_mpoly_init(coefficient, a->ring.ctx);
    for (slong i = fmpz_mpoly_degree_si(poly, X_SLOT, a->ring.ctx); i >= 0; i--) {
        fmpz_mpoly_get_coeff_vars_ui(coefficient, poly, &(slong){X_SLOT}, &(ulong){(ulong)i}, 1,
                                     a->ring.ctx);
        r = (residue){minus(a, pav_value_poly(a, coefficient), times(a, r.v, q)),
                      minus(a, r.u, times(a, r.v, p))};
    }
    fmpz_mpoly_clear(coefficient, a->ring.ctx);
    return r;
}

/* The polynomial of lower degree that `value` is, modulo `factor`. */
static const pav_ratfun *remainder_of(pav_algebra *a, const pav_ratfun *value,
                                      const pav_poly *factor) {
    slong degree = pav_poly_degree(a, factor, X_SLOT);
    if (!value || degree > 2)
        return NULL;
    if (degree == 1)
        return pav_value_substitute(a, value, X_SLOT, pav_poly_zero(a, factor, X_SLOT));
    const pav_ratfun *top = pav_poly_coefficient(a, factor, X_SLOT, 2),
                     *p = pav_value_of(a, pav_poly_coefficient(a, factor, X_SLOT, 1), '/', top),
                     *q = pav_value_of(a, pav_poly_coefficient(a, factor, X_SLOT, 0), '/', top);
    residue n = reduced(a, value->num, p, q), d = reduced(a, value->den, p, q);
    /* Both are multiplied by the conjugate of d, which is c - d.v*x. */
    const pav_ratfun *c = minus(a, d.u, times(a, p, d.v)), *qv = times(a, q, d.v);
    const pav_ratfun *norm = pav_value_of(a, times(a, d.u, c), '+', times(a, d.v, qv)),
                     *u = pav_value_of(a, times(a, n.u, c), '+', times(a, n.v, qv)),
                     *v = minus(a, times(a, n.v, d.u), times(a, n.u, d.v));
    return pav_value_of(a, pav_value_of(a, u, '+', times(a, v, pav_value_slot(a, X_SLOT))), '/',
                        norm);
}

static bool is_rational(pav_workshop *w, const pav_ratfun *value) {
    PAV_EACH_SLOT(slot, pav_value_slots(&w->algebra, value)) {
        if (slot != X_SLOT && pav_workshop_varies(w, w->atoms->pdata[slot]))
            return false;
    }
    return true;
}

const pav_expr *pav_partial_fractions(pav_workshop *w, const pav_expr *e) {
    pav_algebra *a = &w->algebra;
    const pav_ratfun *rest = pav_workshop_value(w, e);
    const pav_product *denominator =
        rest && is_rational(w, rest) ? pav_product_of(a, rest->den) : NULL;
    const pav_expr *sum = w->zero;
    for (size_t i = 0; denominator && i < denominator->count; i++) {
        pav_power factor = denominator->powers[i];
        const pav_ratfun *base = pav_value_poly(a, factor.base->p);
        for (long k = (long)factor.exponent; k > 0 && factor.base->slots & pav_slot(X_SLOT); k--) {
            const pav_ratfun *power = pav_value_power(a, base, k),
                             *top = remainder_of(a, times(a, rest, power), factor.base);
            rest = minus(a, rest, pav_value_of(a, top, '/', power));
            if (!rest)
                return NULL;
            const pav_expr *bottom = pav_workshop_join(w, pav_workshop_term(w, base), '^',
                                                       pav_expr_integer(w->pool, -k));
            sum = pav_workshop_join(w, sum, '+',
                                    pav_workshop_join(w, pav_workshop_term(w, top), '*', bottom));
        }
    }
    return denominator ? pav_workshop_join(w, sum, '+', pav_workshop_term(w, rest)) : NULL;
}
