#include "networks/dmpa/threshold/peak.h"

#include "base/rational.h"
#include "claims/search/boxes/cell.h"

#include <flint/fmpz_vec.h>
#include <math.h>

enum { MAX_NEWTON_STEPS = 12 };

void pav_peak_init(pav_peak *peak, const pav_margins *margins, mpq_srcptr r) {
    peak->margins = margins;
    peak->r = r;
    pav_real_init(&peak->tau);
    pav_real_set_rational(&peak->tau, margins->one);
    mpq_inits(peak->theta[0], peak->theta[1], NULL);
}

void pav_peak_clear(pav_peak *peak) {
    pav_real_clear(&peak->tau);
    mpq_clears(peak->theta[0], peak->theta[1], NULL);
}

/* The powers of r + tau (theta - r) up to `degree`, over one denominator: a row for each. */
static fmpz *ray_powers(mpq_srcptr r, mpq_srcptr theta, slong degree) {
    pav_scoped(mpq) slope;
    mpq_init(slope);
    mpq_sub(slope, theta, r);
    pav_scoped(fmpq_poly) ray;
    fmpq_poly_init(ray);
    pav_scoped(fmpq) coefficient;
    fmpq_init(coefficient);
    for (int i = 0; i < 2; i++) {
        fmpq_set_mpq(coefficient, i ? slope : r);
        fmpq_poly_set_coeff_fmpq(ray, i, coefficient);
    }
    slong width = degree + 1;
    fmpz *table = _fmpz_vec_init(width * width);
    fmpz_pow_ui(table, ray->den, (ulong)degree);
    for (slong i = 1; i <= degree; i++) {
        fmpz *row = table + i * width;
        for (slong k = 0; k < ray->length; k++)
            _fmpz_vec_scalar_addmul_fmpz(row + k, row - width, i, ray->coeffs + k);
        _fmpz_vec_scalar_divexact_fmpz(row, row, i + 1, ray->den);
    }
    return table;
}

/* A positive multiple of the margin along the ray from (r, r) to theta, as a polynomial in tau. */
static void margin_on_ray(fmpz_poly_t out, const pav_peak *peak, const fmpz_mpoly_t margin,
                          const mpq_srcptr theta[2]) {
    const fmpz_mpoly_ctx_struct *ctx = peak->margins->ring.ctx;
    slong degrees[PAV_MARGIN_VARIABLES], at[PAV_MARGIN_VARIABLES], width[2];
    fmpz_mpoly_degrees_si(degrees, margin, ctx);
    fmpz *powers[2];
    for (int i = 0; i < 2; i++) {
        powers[i] = ray_powers(peak->r, theta[i], degrees[i]);
        width[i] = degrees[i] + 1;
    }
    /* A row for each power of the first coordinate. */
    slong length = width[1] + degrees[PAV_MARGIN_TAU];
    fmpz *rows = _fmpz_vec_init(width[0] * length);
    for (slong term = 0; term < margin->length; term++) {
        fmpz_mpoly_get_term_exp_si(at, margin, term, ctx);
        _fmpz_vec_scalar_addmul_fmpz(rows + at[0] * length + at[PAV_MARGIN_TAU],
                                     powers[1] + at[1] * width[1], at[1] + 1,
                                     margin->coeffs + term);
    }
    fmpz_poly_fit_length(out, length + degrees[0]);
    for (slong i = 0; i < width[0]; i++)
        for (slong k = 0; k <= i; k++)
            _fmpz_vec_scalar_addmul_fmpz(out->coeffs + k, rows + i * length, length,
                                         powers[0] + i * width[0] + k);
    _fmpz_poly_set_length(out, length + degrees[0]);
    _fmpz_poly_normalise(out);
    _fmpz_vec_clear(rows, width[0] * length);
    for (int i = 0; i < 2; i++)
        _fmpz_vec_clear(powers[i], width[i] * width[i]);
}

/* `own` gets this point's bound. The first margin vanishes as soon as the norm reaches 1. */
static void try_point(pav_real *own, pav_peak *peak, mpq_srcptr theta_in, mpq_srcptr theta_out) {
    const pav_margins *margins = peak->margins;
    pav_scoped(fmpz_poly) margin;
    fmpz_poly_init(margin);
    margin_on_ray(margin, peak, margins->polys[0], (mpq_srcptr[]){theta_in, theta_out});
    g_autoptr(GArray) roots = pav_real_roots(margin, margins->zero, margins->one);
    if (roots->len)
        pav_real_set(own, &g_array_index(roots, pav_real, 0));
    else
        pav_real_set_rational(own, margins->one);
    if (pav_real_compare(own, &peak->tau) >= 0)
        return;
    pav_real_set(&peak->tau, own);
    mpq_set(peak->theta[PAV_IN], theta_in);
    mpq_set(peak->theta[PAV_OUT], theta_out);
}

void pav_peak_try(pav_peak *peak, mpq_srcptr theta_in, mpq_srcptr theta_out) {
    g_auto(pav_real) own;
    pav_real_init(&own);
    try_point(&own, peak, theta_in, theta_out);
}

static void shift(mpq_ptr out, mpq_srcptr from, double step, const pav_margins *margins) {
    mpq_set_d(out, step);
    mpq_add(out, out, from);
    if (mpq_sgn(out) < 0)
        mpq_set(out, margins->zero);
    if (mpq_cmp(out, margins->one) > 0)
        mpq_set(out, margins->one);
}

void pav_peak_try_near(pav_peak *peak, mpq_t theta[2], const double step[2], double tolerance) {
    pav_scoped(mpq) middle;
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(middle, low, high, NULL);
    mpq_t *simplest = pav_rationals_new(2);
    for (int i = 0; i < 2; i++) {
        shift(middle, theta[i], step[i], peak->margins);
        shift(low, middle, -tolerance, peak->margins);
        shift(high, middle, tolerance, peak->margins);
        pav_range_simplest(simplest[i], &(pav_range){.low = low, .high = high});
    }
    pav_peak_try(peak, simplest[PAV_IN], simplest[PAV_OUT]);
    pav_rationals_free(simplest, 2);
}

/* Differences of the bound around `centre`. They are small, so doubles hold them well. */
typedef struct {
    pav_peak *peak;
    mpq_t *centre;
    mpfi_t value;
    double spacing;
} stencil;

static double rise(stencil *around, int in, int out) {
    mpq_t *point = pav_rationals_new(2);
    shift(point[PAV_IN], around->centre[PAV_IN], in * around->spacing, around->peak->margins);
    shift(point[PAV_OUT], around->centre[PAV_OUT], out * around->spacing, around->peak->margins);
    g_auto(pav_real) own;
    pav_real_init(&own);
    try_point(&own, around->peak, point[PAV_IN], point[PAV_OUT]);
    pav_rationals_free(point, 2);
    pav_scoped(mpfi) value;
    mpfi_init2(value, mpfi_get_prec(around->value));
    pav_real_enclose(value, &own);
    mpfi_div(value, value, around->value);
    mpfi_ui_sub(value, 1, value);
    return mpfi_get_d(value) / around->spacing / around->spacing;
}

/* A coordinate on the edge of the square stays there. False where there is no cap to step to. */
static bool newton_step(double step[2], stencil *around) {
    double slope[2] = {0, 0}, bend[2] = {-1, -1}, twist = 0;
    bool moves[2];
    for (int i = 0; i < 2; i++) {
        moves[i] = mpz_cmp_ui(mpq_denref(around->centre[i]), 1) != 0;
        if (!moves[i])
            continue;
        double ahead = rise(around, !i, i), behind = rise(around, -!i, -i);
        slope[i] = (ahead - behind) / 2;
        bend[i] = ahead + behind;
    }
    if (moves[0] && moves[1])
        twist = (rise(around, 1, 1) + rise(around, -1, -1) - bend[0] - bend[1]) / 2;
    double determinant = bend[0] * bend[1] - twist * twist;
    for (int i = 0; i < 2; i++)
        step[i] = around->spacing * (twist * slope[!i] - bend[!i] * slope[i]) / determinant;
    return bend[0] < 0 && determinant > 0 && isfinite(step[0] + step[1]);
}

void pav_peak_polish(pav_peak *peak, int digits) {
    double goal = ldexp(1, -(5 * digits / 3 + 16));
    stencil around = {.peak = peak, .centre = pav_rationals_new(2), .spacing = 0x1p-24};
    mpfi_init2(around.value, 4 * digits + 160);
    for (int count = 0; count < MAX_NEWTON_STEPS && around.spacing > goal; count++) {
        mpq_set(around.centre[PAV_IN], peak->theta[PAV_IN]);
        mpq_set(around.centre[PAV_OUT], peak->theta[PAV_OUT]);
        pav_real_enclose(around.value, &peak->tau);
        double step[2];
        if (!newton_step(step, &around))
            break;
        /* The next error is about the square of this one. */
        double length = fmax(fabs(step[0]), fabs(step[1]));
        double next = fmax(length * fmax(length, 0x1p-40), goal);
        pav_peak_try_near(peak, around.centre, step, fmin(next, 0x1p-24) / 16);
        around.spacing = fmin(around.spacing, ldexp(1, ilogb(next)));
    }
    mpfi_clear(around.value);
    pav_rationals_free(around.centre, 2);
}
