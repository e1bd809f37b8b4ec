/* The models' formulas, correctly rounded from exact parameters. See docs/formulas.md.
 *
 * As in MPFR, `out` gets the exact value rounded to its own precision in the direction `rounding`,
 * and the result is the ternary value: the sign of `out` minus the exact value. Outside the domain,
 * and where the formula is undefined, `out` is NaN and the result is 0. Each call evaluates the
 * reference model in verify/models/, at a cost of some tens of microseconds up to a few hundred
 * digits. */
#ifndef PAVERIFY_FORMULAS_H
#define PAVERIFY_FORMULAS_H

#include <paverify/dmpa.h>
#include <paverify/pa.h>

#include <mpfr.h>

/* A component of the map F(theta), (55) of arXiv:2103.12149v1: the chance that a step gives its
 * in-degree, or its out-degree, to a red node. */
PAV_API int pav_dmpa_map(mpfr_ptr out, pav_direction direction, const pav_dmpa_params *params,
                         mpq_srcptr theta_in, mpq_srcptr theta_out, mpfr_rnd_t rounding);

/* The derivative of F's component `row` by theta's component `column`. */
PAV_API int pav_dmpa_jacobian(mpfr_ptr out, pav_direction row, pav_direction column,
                              const pav_dmpa_params *params, mpq_srcptr theta_in,
                              mpq_srcptr theta_out, mpfr_rnd_t rounding);

/* A rate alpha, (7) and (8). At a fixed point the degree tail has the exponent 1 + 1/alpha. */
PAV_API int pav_dmpa_rate(mpfr_ptr out, pav_group group, pav_direction direction,
                          const pav_dmpa_params *params, mpq_srcptr theta_in, mpq_srcptr theta_out,
                          mpfr_rnd_t rounding);

/* The special cases (i) to (iv) of Section 4, whose fixed point has a closed form. */
typedef enum {
    PAV_CASE_UNBIASED,     /* (11): every rho is 1/2 */
    PAV_CASE_HOMOPHILIC,   /* (12): every rho is 1, and q is taken to be 1 - p */
    PAV_CASE_HETEROPHILIC, /* (13): every rho is 0, and q is taken to be 1 - p */
    /* (14): rho_red is 1, in the limit as rho_blue tends to 0. Blue's in-rate has a term that the
     * printed one lacks. */
    PAV_CASE_MIXED
} pav_dmpa_case;

/* A component of a special case's fixed point, and a rate there. `q` may be NULL in the two cases
 * that fix it. */
PAV_API int pav_dmpa_case_theta(mpfr_ptr out, pav_direction direction, pav_dmpa_case special,
                                mpq_srcptr r, mpq_srcptr p, mpq_srcptr q, mpq_srcptr delta,
                                mpfr_rnd_t rounding);
PAV_API int pav_dmpa_case_rate(mpfr_ptr out, pav_group group, pav_direction direction,
                               pav_dmpa_case special, mpq_srcptr r, mpq_srcptr p, mpq_srcptr q,
                               mpq_srcptr delta, mpfr_rnd_t rounding);

/* The growth rates of in-degrees and of out-degrees, (2.1) of arXiv:2103.07424. */
PAV_API int pav_pa_c1(mpfr_ptr out, const pav_pa_params *params, mpfr_rnd_t rounding);
PAV_API int pav_pa_c2(mpfr_ptr out, const pav_pa_params *params, mpfr_rnd_t rounding);

/* How the number of edges between two fixed nodes grows (Theorem 3.3), as c1 + c2 is below, at or
 * above 1. */
typedef enum { PAV_PAIR_FINITE, PAV_PAIR_LOGARITHMIC, PAV_PAIR_POLYNOMIAL } pav_pair_regime;

typedef struct {
    pav_pair_regime pair;
    bool below_five_thirds; /* c1 + c2 < 5/3, where Theorem 3.8 has reciprocity tend to 0 */
} pav_pa_regime;

/* Decides both in exact arithmetic. */
PAV_API pav_status pav_pa_classify(pav_pa_regime *regime, const pav_pa_params *params,
                                   pav_error *error);

/* "finite", "logarithmic" or "polynomial". */
PAV_API const char *pav_pair_regime_name(pav_pair_regime regime);

#endif
