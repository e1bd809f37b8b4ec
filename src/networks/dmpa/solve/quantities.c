/* What is read at a fixed point: numbers, its stability and its glass ceiling. */
#include "base/rational.h"
#include "networks/dmpa/solve/solver.h"

/* A parameter of b bits can bring a quantity within 2^-(a few b) of a tie without making one. */
enum { PATIENCE_PER_BIT = 8 };

const char *pav_fixed_quantity_name(pav_fixed_quantity quantity) {
    static const char *const names[PAV_FIXED_QUANTITY_COUNT] = {
        "theta_in",           "theta_out",         "J_in_in",
        "J_in_out",           "J_out_in",          "J_out_out",
        "leading_eigenvalue", "second_eigenvalue", "alpha_in_red",
        "alpha_out_red",      "alpha_in_blue",     "alpha_out_blue",
        "exponent_in_red",    "exponent_out_red",  "exponent_in_blue",
        "exponent_out_blue"};
    return names[quantity];
}

const char *pav_stability_name(pav_stability stability) {
    static const char *const names[] = {"stable", "saddle", "unstable", "marginal"};
    return names[stability];
}

const char *pav_ceiling_name(pav_ceiling ceiling) {
    static const char *const names[] = {"red", "blue", "none", "undefined"};
    return names[ceiling];
}

static bool is_eigenvalue(int formula) {
    return formula == PAV_FIXED_LEADING_EIGENVALUE || formula == PAV_FIXED_SECOND_EIGENVALUE;
}

static bool get_interval(mpfi_ptr out, const pav_evaluator *values, int formula) {
    const pav_result *result = pav_evaluator_root(values, (size_t)formula);
    if (result->outcome == PAV_DEFINED)
        pav_tracked_get_interval(out, result->value);
    return result->outcome == PAV_DEFINED;
}

/* The discriminant is never negative, as J_in_out and J_out_in have one sign. */
static bool find_half_gap(mpfi_ptr half_gap, const pav_evaluator *values) {
    if (!mpfi_nan_p(half_gap))
        return true;
    if (!get_interval(half_gap, values, PAV_FIXED_DISCRIMINANT))
        return false;
    if (mpfr_sgn(&half_gap->left) < 0)
        mpfr_set_zero(&half_gap->left, 1);
    mpfi_sqrt(half_gap, half_gap);
    mpfi_div_2ui(half_gap, half_gap, 1);
    return true;
}

static mpfi_srcptr enclose(void *data, mpfr_prec_t precision) {
    pav_fixed_number *x = data;
    const pav_evaluator *values = pav_fixed_evaluate(x->solver, x->point, x->formula, precision);
    mpfi_ptr out = x->solver->enclosure, half_gap = x->solver->half_gap;
    if (!get_interval(out, values, x->formula) ||
        (is_eigenvalue(x->formula) && !find_half_gap(half_gap, values)))
        return NULL;
    if (is_eigenvalue(x->formula)) {
        mpfi_div_2ui(out, out, 1);
        (x->formula == PAV_FIXED_LEADING_EIGENVALUE ? mpfi_add : mpfi_sub)(out, out, half_gap);
    }
    return out;
}

static bool equals(void *data, mpq_srcptr value) {
    pav_fixed_number *x = data;
    pav_real *generator = NULL;
    const fmpq_poly_struct *exact = pav_fixed_exact(&generator, x->solver, x->point, x->formula);
    pav_scoped(fmpq) candidate;
    pav_scoped(fmpq_poly) gap;
    fmpq_init(candidate);
    fmpq_poly_init(gap);
    fmpq_set_mpq(candidate, value);
    fmpq_poly_sub_fmpq(gap, exact, candidate);
    if (!is_eigenvalue(x->formula))
        return fmpq_poly_is_zero(gap);

    /* The trace minus twice an eigenvalue is a square root of the discriminant. */
    fmpq_poly_sub_fmpq(gap, gap, candidate);
    int sign = pav_field_sign(gap, generator);
    pav_field_mul(gap, gap, gap, generator);
    return (x->formula == PAV_FIXED_LEADING_EIGENVALUE ? sign <= 0 : sign >= 0) &&
           fmpq_poly_equal(
               gap, pav_fixed_exact(&generator, x->solver, x->point, PAV_FIXED_DISCRIMINANT));
}

void pav_fixed_number_init(pav_fixed_number *x, pav_dmpa_solver *solver, size_t point,
                           int formula) {
    pav_enclosed number = {enclose, equals, x, PATIENCE_PER_BIT * solver->param_bits, 0};
    *x = (pav_fixed_number){number, solver, point, formula};
}

static int compare(pav_dmpa_solver *solver, size_t point, int formula, mpq_srcptr value) {
    pav_fixed_number x;
    pav_fixed_number_init(&x, solver, point, formula);
    pav_signs signs = pav_enclosed_compare(&x.number, value);
    return (signs == PAV_POSITIVE) - (signs == PAV_NEGATIVE);
}

static bool is_infinite(pav_dmpa_solver *solver, size_t point, pav_fixed_quantity quantity) {
    int rate = (int)quantity - PAV_FIXED_EXPONENT_IN_RED + PAV_FIXED_ALPHA_IN_RED;
    return quantity >= PAV_FIXED_EXPONENT_IN_RED && compare(solver, point, rate, NULL) == 0;
}

int pav_fixed_point_compare(pav_dmpa_solver *solver, size_t point, pav_fixed_quantity quantity,
                            mpq_srcptr value) {
    return is_infinite(solver, point, quantity) ? 1 : compare(solver, point, (int)quantity, value);
}

int pav_fixed_point_get(mpfr_ptr value, pav_dmpa_solver *solver, size_t point,
                        pav_fixed_quantity quantity, mpfr_rnd_t rounding) {
    int ternary = 0;
    pav_fixed_number x;
    pav_fixed_number_init(&x, solver, point, (int)quantity);
    if (is_infinite(solver, point, quantity))
        mpfr_set_inf(value, 1);
    else
        pav_enclosed_round(value, &ternary, &x.number, rounding);
    return ternary;
}

char *pav_fixed_point_text(pav_dmpa_solver *solver, size_t point, pav_fixed_quantity quantity,
                           size_t digits) {
    pav_fixed_number x;
    pav_fixed_number_init(&x, solver, point, (int)quantity);
    return is_infinite(solver, point, quantity) ? g_strdup("inf")
                                                : pav_enclosed_text(&x.number, digits);
}

pav_stability pav_fixed_point_stability(pav_dmpa_solver *solver, size_t point) {
    pav_scoped(mpq) one;
    mpq_init(one);
    mpq_set_ui(one, 1, 1);
    int leading = compare(solver, point, PAV_FIXED_LEADING_EIGENVALUE, one);
    if (leading <= 0)
        return leading < 0 ? PAV_STABLE : PAV_MARGINAL;
    return compare(solver, point, PAV_FIXED_SECOND_EIGENVALUE, one) < 0 ? PAV_SADDLE : PAV_UNSTABLE;
}

static bool has_margin(pav_dmpa_solver *solver, size_t point) {
    for (int rate = PAV_FIXED_ALPHA_IN_RED; rate <= PAV_FIXED_ALPHA_OUT_BLUE; rate++)
        if (compare(solver, point, rate, NULL) == 0)
            return false;
    return true;
}

pav_ceiling pav_fixed_point_ceiling(pav_dmpa_solver *solver, size_t point) {
    if (!has_margin(solver, point))
        return PAV_CEILING_UNDEFINED;
    int sign = compare(solver, point, PAV_FIXED_CEILING_MARGIN, NULL);
    return sign > 0 ? PAV_CEILING_RED : sign < 0 ? PAV_CEILING_BLUE : PAV_CEILING_NONE;
}

char *pav_fixed_point_ceiling_margin(pav_dmpa_solver *solver, size_t point, size_t digits) {
    pav_fixed_number x;
    pav_fixed_number_init(&x, solver, point, PAV_FIXED_CEILING_MARGIN);
    return has_margin(solver, point) ? pav_enclosed_text(&x.number, digits) : NULL;
}
