#include "roundoff/trial.h"

#include "base/scoped.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

enum { BITS = 2400, NOISE = -1150, VARIABLES = 3 };

#define PICK(random, array) (array)[pav_random_below(random, G_N_ELEMENTS(array))]

static const struct {
    const char *name;
    double (*wide)(double);
    float (*narrow)(float);
    int (*exact)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
} functions[] = {{"sqrt", sqrt, sqrtf, mpfr_sqrt},     {"abs", fabs, fabsf, mpfr_abs},
                 {"exp", exp, expf, mpfr_exp},         {"log", log, logf, mpfr_log},
                 {"sin", sin, sinf, mpfr_sin},         {"log1p", log1p, log1pf, mpfr_log1p},
                 {"atan", atan, atanf, mpfr_atan},     {"acos", acos, acosf, mpfr_acos},
                 {"asinh", asinh, asinhf, mpfr_asinh}, {"floor", floor, floorf, mpfr_rint_floor}};

static const char *random_formula(pav_random *random, int depth) {
    static const char *const leaves[] = {"x", "x", "x", "x", "y",   "y",   "y",    "z",   "z",
                                         "1", "2", "3", "0", "0.5", "0.1", "1e-3", "7.3", "pi"};
    static const char *const relations[] = {"<", "<=", ">", ">=", "=", "!="};
    static const char *const powers[] = {"2", "2", "3", "4", "5", "-1", "-3", "0", "1", "1.5"};
    if (depth == 0 || pav_random_below(random, 8) == 0)
        return PICK(random, leaves);
    const char *a = random_formula(random, depth - 1), *b = random_formula(random, depth - 1);
    uint64_t kind = pav_random_below(random, 28);
    if (kind < 18)
        return test_format("(%s %c %s)", a, "++--**+*/"[kind % 9], kind == 17 ? a : b);
    if (kind < 21)
        return test_format("%s(%s)", kind == 18 ? "sqrt" : PICK(random, functions).name, a);
    if (kind < 23)
        return kind == 21 ? test_format("(-%s)", a)
                          : test_format("(%s^%s)", a, PICK(random, powers));
    if (kind < 26)
        return test_format("%s(%s, %s)",
                           kind == 23   ? "min"
                           : kind == 24 ? "max"
                                        : "weighted",
                           a, b);
    const char *left = random_formula(random, kind == 26), *right = PICK(random, leaves);
    return test_format("if(%s %s %s, %s, %s)", left, PICK(random, relations), right, a, b);
}

static const char *random_variable(pav_random *random, const char *name, const char *earlier,
                                   bool single) {
    static const char *const ends[] = {"0, 1",     "-1, 1",   "1, 2",       "0.1, 0.3",  "0.5, 4",
                                       "-7, -0.7", "1, 1.01", "1.99, 2.01", "1e-6, 1e6", "3, 3.001",
                                       "0, inf",   "1, 1e9",  "-0.1, 0.1",  "1.4, 1.5"};
    static const char *const extremes[][2] = {{"0, 1e-320", "0, 1e-43"},
                                              {"1e-310, 1e-306", "1e-40, 1e-36"},
                                              {"1e-165, 1e-150", "1e-24, 1e-17"},
                                              {"1e150, 1e154", "1e17, 1e19"},
                                              {"1e307, 1.7e308", "1e37, 3.4e38"}};
    static const char *const whole[] = {"0, 5", "-40, 40", "1, 1e5", "1e7, 2e7", "1, 1e17"};
    static const char *const tied[][2] = {
        {"", ", 5"}, {"-3, ", ""}, {"0, 1 - ", ""}, {"", "/3, 9"}};
    uint64_t kind = pav_random_below(random, 12), tie = pav_random_below(random, 4);
    const char *range = kind == 0   ? PICK(random, whole)
                        : kind == 1 ? PICK(random, extremes)[single]
                        : kind == 2 && earlier
                            ? test_format("%s%s%s", tied[tie][0], earlier, tied[tie][1])
                            : PICK(random, ends);
    bool open_low = pav_random_below(random, 4) == 0;
    bool open_high = pav_random_below(random, 4) == 0 || g_str_has_suffix(range, "inf");
    return test_format("%s %s in %c%s%c\n", kind == 0 ? "int" : "var", name, "[("[open_low], range,
                       "])"[open_high]);
}

const char *test_random_definition(pav_random *random, bool single) {
    const char *x = random_variable(random, "x", NULL, single);
    const char *y = random_variable(random, "y", "x", single);
    const char *z = random_variable(random, "z", "y", single);
    int depth = 1 + (int)pav_random_below(random, 4);
    return test_format("%s%s%slet f = %s\n", x, y, z, random_formula(random, depth));
}

typedef struct {
    bool single;
    mpfr_t inputs[VARIABLES];
    bool exception; /* a step underflowed, overflowed or divided by zero */
} point;

static double nearest(point *at, mpfr_srcptr x) {
    double near = at->single ? mpfr_get_flt(x, MPFR_RNDN) : mpfr_get_d(x, MPFR_RNDN);
    at->exception |= !isfinite(near) ||
                     (fabs(near) <= (at->single ? FLT_MIN : DBL_MIN) && mpfr_cmp_d(x, near) != 0);
    return near;
}

static bool is_named(const pav_node *node, const char *name) {
    return node->kind == PAV_NODE_FUNCTION && g_str_equal(node->function->name, name);
}

static void exact(mpfr_ptr out, const pav_node *node, const point *at) {
    pav_scoped(mpfr) a, b;
    mpfr_inits2(BITS, a, b, NULL);
    if (node->body) {
        exact(out, node->body, at);
        return;
    }
    for (size_t i = 0; i < MIN(node->count, node->kind == PAV_NODE_IF ? 1 : 2); i++)
        exact(i ? b : a, node->operands[i], at);
    int (*const binary[])(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t) = {
        [PAV_NODE_ADD] = mpfr_add, [PAV_NODE_SUB] = mpfr_sub, [PAV_NODE_MUL] = mpfr_mul,
        [PAV_NODE_DIV] = mpfr_div, [PAV_NODE_POW] = mpfr_pow, [PAV_NODE_IFF] = NULL};
    if (binary[node->kind])
        binary[node->kind](out, a, b, MPFR_RNDN);
    else if (node->kind == PAV_NODE_NUMBER)
        mpfr_set_q(out, node->value, MPFR_RNDN);
    else if (node->kind == PAV_NODE_PI)
        mpfr_const_pi(out, MPFR_RNDN);
    else if (node->kind == PAV_NODE_VARIABLE)
        mpfr_set(out, at->inputs[node->variable->name[0] - 'x'], MPFR_RNDN);
    else if (node->kind == PAV_NODE_NEG)
        mpfr_neg(out, a, MPFR_RNDN);
    else if (node->kind == PAV_NODE_COMPARE)
        mpfr_set_ui(out, (node->signs & pav_sign_of(mpfr_cmp(a, b))) != 0, MPFR_RNDN);
    else if (node->kind == PAV_NODE_IF)
        exact(out, node->operands[mpfr_zero_p(a) ? 2 : 1], at);
    else if (is_named(node, "weighted"))
        mpfr_mul(out, a, mpfr_zero_p(a) ? a : b, MPFR_RNDN);
    else if (node->count == 2)
        (is_named(node, "min") ? mpfr_min : mpfr_max)(out, a, b, MPFR_RNDN);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (is_named(node, functions[i].name)) {
            /* Sines of vast numbers take for ever, and have no bound. */
            if (mpfr_regular_p(a) && mpfr_get_exp(a) > BITS)
                mpfr_set_nan(a);
            functions[i].exact(out, a, MPFR_RNDN);
        }
}

static double fitted(point *at, double x) {
    volatile double result = at->single ? (float)x : x;
    at->exception |= fetestexcept(FE_UNDERFLOW | FE_OVERFLOW | FE_DIVBYZERO | FE_INVALID) != 0;
    return result;
}

/* By squaring, which is not the order that the tape takes. */
static double whole_power(point *at, double x, int n) {
    if (n < 2)
        return n < 0 ? fitted(at, 1 / whole_power(at, x, -n)) : n ? x : 1;
    double half = whole_power(at, x, n / 2), square = fitted(at, half * half);
    return n % 2 ? fitted(at, square * x) : square;
}

static double computed(const pav_node *node, point *at) {
    if (node->body)
        return computed(node->body, at);
    if (node->count == 0) {
        MPFR_DECL_INIT(value, BITS);
        exact(value, node, at);
        return nearest(at, value);
    }
    double a = computed(node->operands[0], at);
    if (node->kind == PAV_NODE_IF)
        return computed(node->operands[a != 0 ? 1 : 2], at);
    if (is_named(node, "weighted") && a == 0)
        return 0;
    volatile double b = node->count > 1 ? computed(node->operands[1], at) : 0;
    feclearexcept(FE_ALL_EXCEPT);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (is_named(node, functions[i].name))
            return fitted(at, at->single ? functions[i].narrow((float)a) : functions[i].wide(a));
    if (node->kind == PAV_NODE_COMPARE)
        return (node->signs & pav_sign_of((a > b) - (a < b))) != 0;
    if (node->kind == PAV_NODE_POW)
        return b == floor(b) ? whole_power(at, a, (int)b)
                             : fitted(at, at->single ? powf((float)a, (float)b) : pow(a, b));
    if (is_named(node, "min") || is_named(node, "max"))
        return is_named(node, "min") ? fmin(a, b) : fmax(a, b);
    return fitted(at, node->kind == PAV_NODE_NEG   ? -a
                      : node->kind == PAV_NODE_ADD ? a + b
                      : node->kind == PAV_NODE_SUB ? a - b
                      : node->kind == PAV_NODE_DIV ? a / b
                                                   : a * b);
}

static double spacing(const point *at, double x) {
    int exponent = ilogb(fmax(fabs(x), at->single ? FLT_MIN : DBL_MIN));
    return ldexp(at->single ? FLT_EPSILON : DBL_EPSILON, exponent);
}

static double draw_between(double low, double high, pav_random *random) {
    static const double landmarks[] = {0, 0.1, 0.5, 1, 2, 3, 1e-3, 7.3, -1};
    double share = pav_random_unit(random);
    switch (pav_random_below(random, 8)) {
    case 0:
        return share < 0.5 ? low : high;
    case 1:
        return PICK(random, landmarks);
    case 2:
        return ldexp(high * share, -(int)pav_random_below(random, 1100));
    case 3:
        return low + ldexp(high * share, -(int)pav_random_below(random, 60));
    default:
        return low * (1 - share) + high * share;
    }
}

/* False where the draw falls outside the domain. */
static bool draw(point *at, const pav_declared *variable, bool real, pav_random *random) {
    pav_scoped(mpfr) low, high;
    mpfr_inits2(BITS, low, high, NULL);
    mpfr_ptr x = at->inputs[variable->name[0] - 'x'];
    exact(low, variable->low.at, at);
    mpfr_set_d(high, at->single ? FLT_MAX : DBL_MAX, MPFR_RNDN);
    if (variable->high.at)
        exact(high, variable->high.at, at);
    double near = draw_between(mpfr_get_d(low, MPFR_RNDN), mpfr_get_d(high, MPFR_RNDN), random);
    near = at->single ? (float)near : near;
    near += (double)((int)pav_random_below(random, 3) - 1) * spacing(at, near);
    near = at->single ? (float)near : near;
    static const double offsets[] = {0, 0.4999, -0.4999, 0.5, -0.2499, 0.3};
    mpfr_set_d(x, spacing(at, near), MPFR_RNDN);
    mpfr_mul_d(x, x, real ? PICK(random, offsets) : 0, MPFR_RNDN);
    mpfr_add_d(x, x, near, MPFR_RNDN);
    if (variable->integer)
        mpfr_round(x, x);
    return isfinite(near) && mpfr_cmp(x, low) >= (int)variable->low.open &&
           mpfr_cmp(high, x) >= (int)variable->high.open;
}

static void measure(test_errors *errors, const pav_node *f, point *at, bool barring) {
    pav_scoped(mpfr) value, error;
    mpfr_inits2(BITS, value, error, NULL);
    at->exception = false;
    double result = computed(f, at);
    if (barring && at->exception)
        return;
    errors->points++;
    exact(value, f, at);
    mpfr_sub_d(error, value, result, MPFR_RNDN);
    mpfr_abs(error, error, MPFR_RNDN);
    if (mpfr_nan_p(error))
        mpfr_set_inf(error, 1);
    if (mpfr_cmp_ui_2exp(error, 1, NOISE) < 0)
        return;
    errors->absolute = fmax(errors->absolute, mpfr_get_d(error, MPFR_RNDZ));
    double ulp = spacing(at, mpfr_get_d(value, MPFR_RNDZ));
    mpfr_div(value, error, value, MPFR_RNDZ);
    errors->relative = fmax(errors->relative, fabs(mpfr_get_d(value, MPFR_RNDZ)));
    mpfr_div_d(error, error, ulp, MPFR_RNDZ);
    errors->ulp = fmax(errors->ulp, mpfr_get_d(error, MPFR_RNDZ));
}

test_errors test_sample_errors(const pav_formulas *formulas, const pav_roundoff_options *options,
                               int tries, pav_random *random) {
    test_errors errors = {0};
    point at = {.single = options->type == PAV_ACCURACY_FLOAT32};
    const GPtrArray *names = pav_formulas_variables(formulas);
    for (int i = 0; i < VARIABLES; i++)
        mpfr_init2(at.inputs[i], BITS);
    for (int k = 0; k < tries; k++) {
        bool inside = true;
        for (unsigned i = 0; inside && i < names->len; i++) {
            const pav_declared *variable = pav_formulas_tree(formulas, names->pdata[i])->variable;
            inside = false;
            for (int attempt = 0; !inside && attempt < 4; attempt++)
                inside = draw(&at, variable, options->round_inputs, random);
        }
        if (inside)
            measure(&errors, pav_formulas_tree(formulas, "f"), &at, options->barring_exceptions);
    }
    for (int i = 0; i < VARIABLES; i++)
        mpfr_clear(at.inputs[i]);
    return errors;
}

pav_roundoff_report *test_roundoff(const char *text, pav_roundoff_options options) {
    pav_roundoff_report *report = NULL;
    pav_error error;
    assert_ok(pav_roundoff(&report, test_write("f.claims", text), "f", &options,
                           &(pav_control){.threads = 1}, &error),
              &error);
    return report;
}
