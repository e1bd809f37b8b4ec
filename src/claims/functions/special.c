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

/* Gamma's derivatives cost a tenth of a second at some thousands of bits, so they stop short. */
#define BOUNDED_SERIES(name)                                                                       \
    static void name##_series(arb_poly_struct *out, const arb_poly_struct *x, slong length,        \
                              slong precision) {                                                   \
        arb_poly_##name##_series(out, x, length, FLINT_MIN(precision, MAX_SERIES_BITS));           \
    }
enum { MAX_SERIES_BITS = 1280 };
BOUNDED_SERIES(gamma)
BOUNDED_SERIES(lgamma)
BOUNDED_SERIES(digamma)

static bool exact_harmonic(fmpq *out, const fmpq *n) {
    enum { MAX_TERMS = 10000 };
    if (!fmpz_is_one(fmpq_denref(n)) || fmpq_sgn(n) < 0 || fmpq_cmp_ui(n, MAX_TERMS) > 0)
        return false;
    fmpq_harmonic_ui(out, fmpz_get_ui(fmpq_numref(n)));
    return true;
}

static void enclose_harmonic(arb_ptr out, arb_srcptr n, slong precision) {
    pav_scoped(arb) constant;
    arb_init(constant);
    arb_const_euler(constant, precision);
    arb_add_ui(out, n, 1, precision);
    arb_digamma(out, out, precision);
    arb_add(out, out, constant, precision);
}

static void harmonic_series(arb_poly_struct *out, const arb_poly_struct *n, slong length,
                            slong precision) {
    pav_scoped(arb) value;
    arb_init(value);
    arb_poly_get_coeff_arb(value, n, 0);
    enclose_harmonic(value, value, precision);
    arb_poly_add_si(out, n, 1, precision);
    digamma_series(out, out, length, precision);
    arb_poly_set_coeff_arb(out, 0, value);
}

/* The series of digamma, differentiated m times. */
static void polygamma_series(arb_poly_struct *out, const arb_poly_struct *arguments, slong length,
                             slong precision) {
    enum { MAX_ORDER = 200 };
    pav_scoped(arb) x;
    pav_scoped(arb_poly) step;
    arb_init(x);
    arb_poly_init(step);
    arb_poly_get_coeff_arb(x, arguments, 0);
    if (!arb_is_int(x) || arb_is_negative(x) || arf_cmp_si(arb_midref(x), MAX_ORDER) > 0) {
        arb_indeterminate(x);
        for (slong k = 0; k < length; k++)
            arb_poly_set_coeff_arb(out, k, x);
        return;
    }
    slong order = arf_get_si(arb_midref(x), ARF_RND_DOWN);
    arb_poly_get_coeff_arb(x, arguments + 1, 0);
    arb_poly_set_coeff_arb(step, 0, x);
    arb_poly_set_coeff_si(step, 1, 1);
    digamma_series(out, step, order + length, precision);
    for (slong k = 0; k < order; k++)
        arb_poly_derivative(out, out, precision);
    arb_poly_set(step, arguments + 1);
    arb_poly_set_coeff_si(step, 0, 0);
    arb_poly_compose_series(out, out, step, length, precision);
}

static void enclose_polygamma(arb_ptr out, arb_srcptr arguments, slong precision) {
    arb_poly_struct series[3];
    for (int i = 0; i < 3; i++)
        arb_poly_init(series + i);
    arb_poly_set_coeff_arb(series, 0, arguments);
    arb_poly_set_coeff_arb(series + 1, 0, arguments + 1);
    polygamma_series(series + 2, series, 1, precision);
    arb_poly_get_coeff_arb(out, series + 2, 0);
    for (int i = 0; i < 3; i++)
        arb_poly_clear(series + i);
}

#define INCOMPLETE_GAMMA(side)                                                                     \
    static void enclose_##side(arb_ptr out, arb_srcptr arguments, slong precision) {               \
        arb_hypgeom_gamma_##side(out, arguments, arguments + 1, 0, precision);                     \
    }                                                                                              \
    static void side##_series(arb_poly_struct *out, const arb_poly_struct *arguments,              \
                              slong length, slong precision) {                                     \
        pav_scoped(arb) a;                                                                         \
        arb_init(a);                                                                               \
        arb_poly_get_coeff_arb(a, arguments, 0);                                                   \
        arb_hypgeom_gamma_##side##_series(out, a, arguments + 1, 0, length, precision);            \
    }
INCOMPLETE_GAMMA(lower)
INCOMPLETE_GAMMA(upper)

#define BINOMIAL_BY_GAMMA "Gamma(x + 1)/(Gamma(k + 1)*Gamma(x - k + 1))"
#define POLYGAMMAS_DOMAIN "m >= 0 and m = floor(m) and (" OFF_GAMMAS_POLES ")"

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
     .series = gamma_series,
     .latex = "\\Gamma\\left(#a\\right)",
     .sympy = "sp.gamma(x)"},
    {.name = "digamma",
     .parameters = "x",
     .domain = OFF_GAMMAS_POLES,
     .smooth = OFF_GAMMAS_POLES,
     .slopes = {"polygamma(1, x)"},
     .continuous = true,
     .values = {.arity = 1, .enclose = arb_digamma, .pieces = {{0, INFINITY, 1}}},
     .series = digamma_series,
     .latex = "\\psi\\left(#a\\right)",
     .mathml = PAV_MATHML_CALL("&#968;", "#a"),
     .sympy = "sp.digamma(x)"},
    {.name = "logGamma",
     .parameters = "x",
     .domain = "x > 0",
     .smooth = "x > 0",
     .slopes = {"digamma(x)"},
     .facts = "logGamma(x) = log(Gamma(x))",
     .continuous = true,
     .values = {.arity = 1,
                .enclose = arb_lgamma,
                .pieces = {{0, 1.46, -1}, {1.47, INFINITY, 1}},
                .least = -0.125,
                .greatest = INFINITY},
     .series = lgamma_series,
     .latex = "\\log\\Gamma\\left(#a\\right)",
     .mathml = PAV_MATHML_CALL("log &#915;", "#a"),
     .sympy = "sp.loggamma(x)"},
    /* It is smooth in x alone, so it has no slope in m. */
    {.name = "polygamma",
     .parameters = "m, x",
     .domain = POLYGAMMAS_DOMAIN,
     .smooth = POLYGAMMAS_DOMAIN,
     .slopes = {NULL, "polygamma(m + 1, x)"},
     .facts = "(m != 0 or polygamma(m, x) = digamma(x)) and (m != 1 or polygamma(m, x) > 0)",
     .continuous = true,
     .values = {.arity = 2, .enclose = enclose_polygamma},
     .series = polygamma_series,
     .latex = "\\psi^{(#a)}\\left(#b\\right)",
     .sympy = "sp.polygamma(m, x)"},
    {.name = "euler_gamma",
     .parameters = "",
     .definition = "-digamma(1)",
     .values = {.arity = 0},
     .latex = "\\gamma ",
     .mathml = "<mi>&#947;</mi>",
     .sympy = "sp.EulerGamma"},
    {.name = "harmonic",
     .parameters = "n",
     .domain = "n > -1 or n != floor(n)",
     .smooth = "n > -1 or n != floor(n)",
     .slopes = {"polygamma(1, n + 1)"},
     .facts = "harmonic(n) = digamma(n + 1) - digamma(1)",
     .continuous = true,
     .values = {.arity = 1,
                .enclose = enclose_harmonic,
                .exact = exact_harmonic,
                .pieces = {{-1, INFINITY, 1}}},
     .series = harmonic_series,
     .latex = "H_{#a}",
     .mathml = "<msub><mi>H</mi><mrow>#a</mrow></msub>",
     .sympy = "sp.harmonic(n)"},
    {.name = "factorial", .parameters = "n", .definition = "Gamma(n + 1)", .values = {.arity = 1}},
    /* Where Gamma has poles, these three take the limit of its quotient: first in x, for whole k.
     */
    {.name = "binomial",
     .parameters = "x, k",
     .definition = "if(k > -1 and x - k > -1, " BINOMIAL_BY_GAMMA ", "
                   "if(k = floor(k) and k < 0, 0*x, "
                   "if(k = floor(k) and x < 0, (-1)^k*Gamma(k - x)/(Gamma(k + 1)*Gamma(-x)), "
                   "if(x - k <= -1 and x - k = floor(x - k), 0, " BINOMIAL_BY_GAMMA "))))",
     .values = {.arity = 2},
     .latex = "{#a \\choose #b}",
     .mathml = "<mrow><mo>(</mo><mfrac "
               "linethickness=\"0\"><mrow>#a</mrow><mrow>#b</mrow></mfrac><mo>)</mo></mrow>"},
    {.name = "rising",
     .parameters = "x, k",
     .definition = "if(" OFF_GAMMAS_POLES ", Gamma(x + k)/Gamma(x), "
                   "if(x + k > 0 or k != floor(k), 0, (-1)^k*Gamma(1 - x)/Gamma(1 - x - k)))",
     .values = {.arity = 2}},
    {.name = "Beta",
     .parameters = "a, b",
     .definition = "Gamma(a)*Gamma(b)*if(a + b > 0 or a + b != floor(a + b), 1/Gamma(a + b), 0)",
     .values = {.arity = 2}},
    {.name = "lowerGamma",
     .parameters = "a, x",
     .domain = "a > 0 and x >= 0",
     .smooth = "a > 0 and x > 0",
     .slopes = {NULL, "x^(a - 1)*exp(-x)"},
     .facts = "lowerGamma(a, x) < Gamma(a) and (x > 0 or lowerGamma(a, x) = 0) and (x = 0 or "
              "lowerGamma(a, x) > 0)",
     .continuous = true,
     .values = {.arity = 2, .enclose = enclose_lower, .least = 0, .greatest = INFINITY},
     .series = lower_series,
     .latex = "\\gamma\\left(#a, #b\\right)",
     .mathml = PAV_MATHML_CALL("&#947;", "#a<mo>,</mo>#b"),
     .sympy = "sp.lowergamma(a, x)"},
    {.name = "upperGamma",
     .parameters = "a, x",
     .domain = "x > 0 or (x = 0 and a > 0)",
     .smooth = "x > 0",
     .slopes = {NULL, "-x^(a - 1)*exp(-x)"},
     .facts = "upperGamma(a, x) > 0 and (a <= 0 or upperGamma(a, x) = Gamma(a) - lowerGamma(a, x))",
     .continuous = true,
     .values = {.arity = 2, .enclose = enclose_upper, .least = 0, .greatest = INFINITY},
     .series = upper_series,
     .latex = "\\Gamma\\left(#a, #b\\right)",
     .mathml = PAV_MATHML_CALL("&#915;", "#a<mo>,</mo>#b"),
     .sympy = "sp.uppergamma(a, x)"},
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
    {.name = "erfc",
     .parameters = "x",
     .domain = PAV_EVERYWHERE,
     .smooth = PAV_EVERYWHERE,
     .slopes = {"-2*exp(-x^2)/sqrt(pi)"},
     .facts = "erfc(x) = 1 - erf(x)",
     .continuous = true,
     .values = {.arity = 1,
                .enclose = arb_hypgeom_erfc,
                .pieces = {{-INFINITY, INFINITY, -1}},
                .least = 0,
                .greatest = 2},
     .series = arb_hypgeom_erfc_series,
     .sympy = "sp.erfc(x)"},
    {0},
};
