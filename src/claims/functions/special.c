/* The Gamma family, and the error function. */
#include "claims/functions/function.h"

#define OFF_GAMMAS_POLES "x > 0 or x != floor(x)"

static bool exact_gamma(fmpq *out, const fmpq *x) {
    enum { MAX_FACTORIAL = 10000 };
    if (!fmpz_is_one(fmpq_denref(x)) || fmpq_sgn(x) <= 0 || fmpq_cmp_ui(x, MAX_FACTORIAL) > 0)
        return false;
    fmpq_one(out);
    fmpz_fac_ui(fmpq_numref(out), fmpz_get_ui(fmpq_numref(x)) - 1);
    return true;
}

const pav_function pav_special_functions[] = {
    {.name = "Gamma",
     .parameters = "x",
     .domain = OFF_GAMMAS_POLES,
     .smooth = OFF_GAMMAS_POLES,
     .slopes = {"Gamma(x)*digamma(x)"},
     .continuous = true,
     .values = {.arity = 1,
                .enclose = arb_gamma,
                .exact = exact_gamma,
                .pieces = {{0, 1.46, -1}, {1.47, INFINITY, 1}}},
     .series = arb_poly_gamma_series,
     .latex = "\\Gamma\\left(#a\\right)",
     .sympy = "sp.gamma(x)"},
    {.name = "digamma",
     .parameters = "x",
     .domain = OFF_GAMMAS_POLES,
     .smooth = OFF_GAMMAS_POLES,
     .continuous = true,
     .values = {.arity = 1, .enclose = arb_digamma, .pieces = {{0, INFINITY, 1}}},
     .series = arb_poly_digamma_series,
     .latex = "\\psi\\left(#a\\right)",
     .mathml = PAV_MATHML_CALL("&#968;", "#a"),
     .sympy = "sp.digamma(x)"},
    {.name = "erf",
     .parameters = "x",
     .domain = PAV_EVERYWHERE,
     .smooth = PAV_EVERYWHERE,
     .slopes = {"2*exp(-x^2)/sqrt(pi)"},
     .facts = "-1 < erf(x) < 1",
     .continuous = true,
     .values = {.arity = 1,
                .enclose = arb_hypgeom_erf,
                .pieces = {{-INFINITY, INFINITY, 1}},
                .least = -1,
                .greatest = 1},
     .series = arb_hypgeom_erf_series,
     .sympy = "sp.erf(x)"},
    {0},
};
