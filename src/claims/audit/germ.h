/* What a formula is at a point, or next to one.
 *
 * The variable of a derivative or limit is moved by a small t > 0. A germ is a number, or a Laurent
 * series in such a t. Its coefficients are germs of a lower level: they may depend on the t of an
 * outer derivative or limit, beside which this one is infinitely small.
 *
 * Germs are immutable, and last as long as their numbers. NULL is one that is not known. */
#ifndef PAV_CLAIMS_AUDIT_GERM_H
#define PAV_CLAIMS_AUDIT_GERM_H

#include "claims/audit/number.h"

enum { PAV_MAX_LEVEL = 31 };

typedef struct pav_germ pav_germ;
struct pav_germ {
    int level; /* 0 for a number */
    const pav_number *number;
    /* The coefficients from t^first on. What follows them is 0 if `complete`, and else unknown. */
    slong first, count;
    const pav_germ **terms;
    bool complete;
};

typedef struct {
    pav_numbers numbers;
    slong length; /* how many terms of a series are kept */
    /* A bit for each level at which a sign was not that at t = 0. Where there was none, a formula
     * is analytic in that t. */
    uint32_t edges;
} pav_germs;

const pav_germ *pav_germ_number(pav_germs *g, const pav_number *number);
const pav_germ *pav_germ_integer(pav_germs *g, slong value);
const pav_germ *pav_germ_rational(pav_germs *g, const fmpq_t value);
const pav_germ *pav_germ_ball(pav_germs *g, const arb_t value);

/* The rational that it is, or NULL. */
const fmpq *pav_germ_exact(const pav_germ *x);

/* Whether it is a whole number of at most 20 bits, and if so which. */
bool pav_germ_get_small(slong *out, const pav_germ *x);

/* For a number. It leaves the span as it is. */
void pav_germ_enclose(arb_t out, pav_germs *g, const pav_germ *x);

/* Without its terms from that power of the t of `level` on, which are then not known. */
const pav_germ *pav_germ_cut(pav_germs *g, const pav_germ *x, int level, slong power);

/* The integral of f dx from t = 0, where both are series in one t with numbers for coefficients. */
const pav_germ *pav_germ_integral(pav_germs *g, const pav_germ *f, const pav_germ *x);

/* side*t^power, in the t of that level. */
const pav_germ *pav_germ_step(pav_germs *g, int level, int side, slong power);

/* `op` is one of + - * /. A divisor that may be zero gives NULL. */
const pav_germ *pav_germ_of(pav_germs *g, const pav_germ *a, char op, const pav_germ *b);

/* For a base that is positive, or an exponent that is whole. */
const pav_germ *pav_germ_power(pav_germs *g, const pav_germ *base, const pav_germ *exponent);

/* A function that is analytic at the cores of its arguments. */
const pav_germ *pav_germ_apply(pav_germs *g, const pav_function *f,
                               const pav_germ *const *arguments);

/* The signs that it may have for all small t. */
pav_signs pav_germ_signs(pav_germs *g, const pav_germ *x);

/* Its coefficient of that power of the t of `level`, which is its own or a higher one. */
const pav_germ *pav_germ_term(pav_germs *g, const pav_germ *x, int level, slong power);

/* The number that it tends to, or NULL where it may be unbounded. */
const pav_germ *pav_germ_core(pav_germs *g, const pav_germ *x);

#endif
