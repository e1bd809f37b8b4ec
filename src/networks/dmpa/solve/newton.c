/* Each numerator of F - theta is quartic in its own coordinate and linear in the other. So with the
 * powers of the first and Horner's rule in the second, it takes four long products. */
#include "networks/dmpa/solve/newton.h"

#include "base/scoped.h"

#include <flint/fmpz.h>
#include <glib.h>

/* A polynomial's value, and its derivatives by its own coordinate and by the other. */
typedef struct {
    mpfr_t value, own, other;
} equation;

static void add_multiple(mpfr_ptr sum, mpfr_srcptr x, mpz_srcptr factor) {
    pav_scoped(mpfr) term;
    mpfr_init2(term, mpfr_get_prec(sum));
    mpfr_mul_z(term, x, factor, MPFR_RNDN);
    mpfr_add(sum, sum, term, MPFR_RNDN);
}

/* Adds the coefficient of one power of the other coordinate, and its derivative. */
static void add_coefficient(equation *sums, const fmpz_mpoly_t poly, int axis, ulong power,
                            mpfr_srcptr own_powers, const fmpz_mpoly_ctx_t ctx) {
    pav_scoped(mpz) factor;
    mpz_init(factor);
    for (slong i = 0; i < poly->length; i++) {
        ulong at[2];
        fmpz_mpoly_get_term_exp_ui(at, poly, i, ctx);
        if (at[!axis] != power)
            continue;
        fmpz_get_mpz(factor, poly->coeffs + i);
        add_multiple(sums->value, own_powers + at[axis], factor);
        mpz_mul_ui(factor, factor, at[axis]);
        if (at[axis] > 0)
            add_multiple(sums->own, own_powers + at[axis] - 1, factor);
    }
}

/* The value all but cancels, so the step needs only as many bits as theta has. */
static void equation_init(equation *sums, const fmpz_mpoly_t poly, int axis, mpfr_t theta[2],
                          const fmpz_mpoly_ctx_t ctx, mpfr_prec_t precision) {
    mpfr_prec_t known = mpfr_get_prec(theta[axis]);
    slong degree = fmpz_mpoly_degree_si(poly, axis, ctx);
    g_autofree mpfr_ptr powers = g_malloc_n((size_t)degree + 1, sizeof(mpfr_t));
    mpfr_init2(powers, MPFR_PREC_MIN);
    mpfr_set_ui(powers, 1, MPFR_RNDN);
    for (slong i = 1; i <= degree; i++) {
        mpfr_init2(powers + i, MIN(i * known, precision));
        mpfr_mul(powers + i, powers + i - 1, theta[axis], MPFR_RNDN);
    }
    mpfr_init2(sums->value, precision);
    mpfr_inits2(known, sums->own, sums->other, (mpfr_ptr)NULL);
    mpfr_set_zero(sums->value, 1);
    mpfr_set_zero(sums->own, 1);
    mpfr_set_zero(sums->other, 1);
    for (slong power = fmpz_mpoly_degree_si(poly, !axis, ctx); power >= 0; power--) {
        mpfr_fma(sums->other, sums->other, theta[!axis], sums->value, MPFR_RNDN);
        mpfr_mul(sums->own, sums->own, theta[!axis], MPFR_RNDN);
        mpfr_mul(sums->value, sums->value, theta[!axis], MPFR_RNDN);
        add_coefficient(sums, poly, axis, (ulong)power, powers, ctx);
    }
    mpfr_prec_round(sums->value, known, MPFR_RNDN);
    for (slong i = 0; i <= degree; i++)
        mpfr_clear(powers + i);
}

void pav_fixed_newton_step(mpfr_t theta[2], const fmpz_mpoly_struct *const polys[2],
                           const fmpz_mpoly_ctx_t ctx, mpfr_prec_t precision) {
    equation rows[2];
    for (int axis = 0; axis < 2; axis++)
        equation_init(&rows[axis], polys[axis], axis, theta, ctx, precision);
    pav_scoped(mpfr) determinant;
    pav_scoped(mpfr) step;
    mpfr_inits2(mpfr_get_prec(theta[0]), determinant, step, (mpfr_ptr)NULL);
    mpfr_fmms(determinant, rows[0].own, rows[1].own, rows[0].other, rows[1].other, MPFR_RNDN);
    for (int axis = 0; axis < 2; axis++) {
        mpfr_fmms(step, rows[axis].value, rows[!axis].own, rows[!axis].value, rows[axis].other,
                  MPFR_RNDN);
        mpfr_div(step, step, determinant, MPFR_RNDN);
        mpfr_prec_round(theta[axis], precision, MPFR_RNDN);
        mpfr_sub(theta[axis], theta[axis], step, MPFR_RNDN);
    }
    for (int axis = 0; axis < 2; axis++)
        mpfr_clears(rows[axis].value, rows[axis].own, rows[axis].other, (mpfr_ptr)NULL);
}
