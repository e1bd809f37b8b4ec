/* Roots, exponentials, logarithms, and the functions that are made of pieces. */
#include "claims/functions/function.h"

static bool exact_floor(fmpq *out, const fmpq *x) {
    fmpz_fdiv_q(fmpq_numref(out), fmpq_numref(x), fmpq_denref(x));
    fmpz_one(fmpq_denref(out));
    return true;
}

/* Where x is a whole power of the base. */
static bool exact_logarithm(fmpq *out, const fmpq *x, ulong base) {
    bool inverse = fmpz_is_one(fmpq_numref(x));
    if (fmpq_sgn(x) <= 0 || !(inverse || fmpz_is_one(fmpq_denref(x))))
        return false;
    pav_scoped(fmpz) rest;
    pav_scoped(fmpz) factor;
    fmpz_init(rest);
    fmpz_init_set_ui(factor, base);
    slong power = fmpz_remove(rest, inverse ? fmpq_denref(x) : fmpq_numref(x), factor);
    fmpq_set_si(out, inverse ? -power : power, 1);
    return fmpz_is_one(rest);
}

static void logarithm_series(arb_poly_t out, const arb_poly_t x, ulong base, slong length,
                             slong precision) {
    pav_scoped(arb) scale;
    arb_init(scale);
    arb_log_ui(scale, base, precision);
    arb_poly_log_series(out, x, length, precision);
    arb_poly_scalar_div(out, out, scale, precision);
}

#define LOGARITHM_TO(base)                                                                         \
    static void enclose_log##base(arb_ptr out, arb_srcptr x, slong precision) {                    \
        arb_log_base_ui(out, x, base, precision);                                                  \
    }                                                                                              \
    static bool exact_log##base(fmpq *out, const fmpq *x) {                                        \
        return exact_logarithm(out, x, base);                                                      \
    }                                                                                              \
    static void series_log##base(arb_poly_struct *out, const arb_poly_struct *x, slong length,     \
                                 slong precision) {                                                \
        logarithm_series(out, x, base, length, precision);                                         \
    }
LOGARITHM_TO(2)
LOGARITHM_TO(10)

#define LOGARITHM_ENTRY(base)                                                                      \
    {                                                                                              \
        .name = "log" #base, .parameters = "x", .domain = "x > 0", .smooth = "x > 0",              \
        .slopes = {"1/(x*log(" #base "))"}, .facts = "log" #base "(x) = log(x)/log(" #base ")",    \
        .continuous = true,                                                                        \
        .values = {1, enclose_log##base, exact_log##base, .pieces = {{0, INFINITY, 1}}},           \
        .series = series_log##base, .latex = "\\log_{" #base "}\\left(#a\\right)",                 \
        .sympy = "sp.log(x, " #base ")"                                                            \
    }

const pav_function pav_basic_functions[] = {
    {.name = "sqrt",
     .parameters = "x",
     .definition = "x^(1/2)",
     .domain = "x >= 0",
     .smooth = "x > 0",
     .slopes = {"1/(2*sqrt(x))"},
     .continuous = true,
     .values = {.arity = 1},
     .latex = "\\sqrt{#a}",
     .mathml = "<msqrt>#a</msqrt>",
     .sympy = "sp.sqrt(x)"},
    {.name = "exp",
     .parameters = "x",
     .domain = PAV_EVERYWHERE,
     .smooth = PAV_EVERYWHERE,
     .slopes = {"exp(x)"},
     .continuous = true,
     .values = {.arity = 1,
                .enclose = arb_exp,
                .pieces = {{-INFINITY, INFINITY, 1}},
                .least = 0,
                .greatest = INFINITY},
     .series = arb_poly_exp_series,
     .latex = "\\exp\\left(#a\\right)",
     .sympy = "sp.exp(x)"},
    {.name = "log",
     .parameters = "x",
     .domain = "x > 0",
     .smooth = "x > 0",
     .slopes = {"1/x"},
     .continuous = true,
     .values = {.arity = 1, .enclose = arb_log, .pieces = {{0, INFINITY, 1}}},
     .series = arb_poly_log_series,
     .latex = "\\log\\left(#a\\right)",
     .sympy = "sp.log(x)"},
    LOGARITHM_ENTRY(2),
    LOGARITHM_ENTRY(10),
    {.name = "log1p", .parameters = "x", .definition = "log(1 + x)", .values = {.arity = 1}},
    {.name = "expm1", .parameters = "x", .definition = "exp(x) - 1", .values = {.arity = 1}},
    {.name = "abs",
     .parameters = "x",
     .definition = "if(x < 0, -x, x)",
     .domain = PAV_EVERYWHERE,
     .smooth = "x != 0",
     .slopes = {"if(x < 0, -1, 1)"},
     .continuous = true,
     .values = {.arity = 1},
     .latex = "\\left|#a\\right|",
     .mathml = "<mrow><mo>|</mo>#a<mo>|</mo></mrow>",
     .sympy = "sp.Abs(x)"},
    {.name = "min",
     .parameters = "a, b",
     .chains = true,
     .definition = "if(a < b, a, b)",
     .domain = PAV_EVERYWHERE,
     .smooth = "a != b",
     .slopes = {"if(a < b, 1, 0)", "if(a < b, 0, 1)"},
     .continuous = true,
     .values = {.arity = 2},
     .latex = "\\min\\left(#a, #b\\right)"},
    {.name = "max",
     .parameters = "a, b",
     .chains = true,
     .definition = "if(a > b, a, b)",
     .domain = PAV_EVERYWHERE,
     .smooth = "a != b",
     .slopes = {"if(a > b, 1, 0)", "if(a > b, 0, 1)"},
     .continuous = true,
     .values = {.arity = 2},
     .latex = "\\max\\left(#a, #b\\right)"},
    {.name = "weighted",
     .parameters = "weight, value",
     .definition = "if(weight = 0, 0, weight*value)",
     .values = {.arity = 2}},
    {.name = "floor",
     .parameters = "x",
     .domain = PAV_EVERYWHERE,
     .smooth = "x != floor(x)",
     .slopes = {"0"},
     .facts = "x - 1 < floor(x) <= x",
     .whole = true,
     .steps = true,
     .values = {.arity = 1,
                .enclose = arb_floor,
                .exact = exact_floor,
                .pieces = {{-INFINITY, INFINITY, 1}}},
     .latex = "\\left\\lfloor #a\\right\\rfloor ",
     .mathml = "<mrow><mo>&#8970;</mo>#a<mo>&#8971;</mo></mrow>",
     .sympy = "sp.floor(x)"},
    {.name = "ceil",
     .parameters = "x",
     .definition = "-floor(-x)",
     .values = {.arity = 1},
     .latex = "\\left\\lceil #a\\right\\rceil ",
     .mathml = "<mrow><mo>&#8968;</mo>#a<mo>&#8969;</mo></mrow>"},
    {.name = "sign",
     .parameters = "x",
     .definition = "if(x > 0, 1, if(x < 0, -1, 0))",
     .values = {.arity = 1}},
    {0},
};
