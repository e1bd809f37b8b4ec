#include "numerics/roundoff/library.h"

#include "base/arith/interval.h"
#include "claims/document/formulas.h"
#include "claims/terms/evaluate.h"

#include <string.h>

enum { BITS = 128 };

/* The functions that C lacks are the slow ones. */
enum { USUAL_COST = 30, HIGHER_COST = 1000 };

/* The claims language defines these by formulas, which cancel at tiny or at negative arguments. */
typedef struct {
    const char *name;
    int (*enclose)(mpfi_ptr out, mpfi_srcptr x);
    const char *slope;
} direct_form;

static const direct_form direct_forms[] = {
    {"log1p", mpfi_log1p, "1/(1 + a)"},       {"expm1", mpfi_expm1, "exp(a)"},
    {"sinh", mpfi_sinh, "cosh(a)"},           {"tanh", mpfi_tanh, "1/cosh(a)^2"},
    {"asinh", mpfi_asinh, "1/sqrt(a^2 + 1)"}, {"atanh", mpfi_atanh, "1/(1 - a^2)"}};

struct pav_library_function {
    const pav_function *entry;
    double ulp;
    unsigned cost;
    size_t arity;
    pav_formulas *formulas;
    pav_evaluator *values, *slopes[PAV_MAX_ARITY];
    const direct_form *direct; /* unless NULL, `values` only gives the argument */
    mpfi_t result;
};

/* With room above the errors of glibc's versions in both types, against which a test holds them. */
static const struct {
    double ulp;
    const char *names;
} usual_errors[] = {{0, " floor ceil sign "},
                    {1, " exp expm1 log log2 pow sin cos asin acos atan "},
                    {3, " tan log1p log10 sinh cosh tanh asinh acosh atanh erf "},
                    {8, " erfc "},
                    {16, " Gamma logGamma "}};

static double usual_error(const char *name) {
    g_autofree char *word = g_strconcat(" ", name, " ", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(usual_errors); i++)
        if (strstr(usual_errors[i].names, word))
            return usual_errors[i].ulp;
    return NAN;
}

static pav_evaluator *evaluator_of(const pav_library_function *function, const char *name) {
    const pav_expr *root = pav_formulas_find(function->formulas, name);
    const pav_expr *inputs[PAV_MAX_ARITY] = {NULL};
    for (size_t i = 0; i < function->arity; i++)
        inputs[i] = pav_formulas_find(function->formulas, (const char[]){(char)('a' + i), 0});
    return pav_evaluator_new(pav_arith_interval(BITS), &root, 1, inputs, function->arity);
}

static pav_formulas *parsed(const char *text) {
    pav_document *document = NULL;
    pav_document_parse(&document, "library", text, NULL);
    return pav_formulas_new(document);
}

/* The claims language knows each function's domain, and gives a derivative only where the function
 * is smooth. So this defines f, and its derivatives A, B and so on in its arguments a, b. */
static pav_formulas *formulas_of(const pav_function *entry, size_t arity,
                                 const direct_form *direct) {
    if (direct) {
        g_autofree char *text =
            g_strconcat("var a in (-inf, inf) let f = a let A = ", direct->slope, NULL);
        return parsed(text);
    }
    g_autoptr(GString) arguments = g_string_new("a"), text = g_string_new(NULL);
    for (int i = 1; i < (int)arity; i++)
        g_string_append_printf(arguments, ", %c", 'a' + i);
    g_string_printf(text, "var %s in (-inf, inf) let f = %s(%s)", arguments->str,
                    entry ? entry->name : "", entry ? arguments->str : "a^b");
    for (int i = 0; i < (int)arity; i++)
        g_string_append_printf(text, " let %c = partial(f, %c)", 'A' + i, 'a' + i);
    return parsed(text->str);
}

pav_library_function *pav_library_function_new(const pav_function *entry, double ulp) {
    pav_library_function *function = g_new0(pav_library_function, 1);
    function->entry = entry;
    function->ulp = isnan(ulp) ? usual_error(pav_library_name(entry)) : ulp;
    function->cost = isnan(usual_error(pav_library_name(entry))) ? HIGHER_COST : USUAL_COST;
    function->arity = entry ? entry->values.arity : 2;
    for (size_t i = 0; i < G_N_ELEMENTS(direct_forms); i++)
        if (g_str_equal(direct_forms[i].name, pav_library_name(entry)))
            function->direct = &direct_forms[i];
    mpfi_init2(function->result, BITS);
    function->formulas = formulas_of(entry, function->arity, function->direct);
    function->values = evaluator_of(function, "f");
    for (size_t i = 0; i < function->arity; i++)
        function->slopes[i] = evaluator_of(function, (const char[]){(char)('A' + i), 0});
    return function;
}

void pav_library_function_free(pav_library_function *function) {
    mpfi_clear(function->result);
    pav_evaluator_free(function->values);
    for (size_t i = 0; i < function->arity; i++)
        pav_evaluator_free(function->slopes[i]);
    pav_formulas_free(function->formulas);
    g_free(function);
}

const pav_function *pav_library_entry(const pav_library_function *function) {
    return function->entry;
}

unsigned pav_library_cost(const pav_library_function *function) {
    return function->cost;
}

double pav_library_ulp(const pav_library_function *function) {
    return function->ulp;
}

/* NULL unless the formula is defined at every point. */
static mpfi_srcptr run(pav_evaluator *evaluator, const pav_band *arguments, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mpfi_ptr input = pav_evaluator_input(evaluator, i);
        mpfr_set_d(&input->left, arguments[i].low, MPFR_RNDD);
        mpfr_set_d(&input->right, arguments[i].high, MPFR_RNDU);
        pav_interval_fix_zeros(input);
    }
    return pav_evaluator_run(evaluator) == PAV_DEFINED ? pav_evaluator_root(evaluator, 0)->value
                                                       : NULL;
}

static mpfi_srcptr values_of(pav_library_function *function, const pav_band *arguments) {
    mpfi_srcptr values = run(function->values, arguments, function->arity);
    if (!function->direct || !values)
        return values;
    function->direct->enclose(function->result, values);
    return mpfi_nan_p(function->result) ? NULL : function->result;
}

static pav_band range_of(mpfi_srcptr x) {
    return x && !mpfi_nan_p(x)
               ? (pav_band){mpfr_get_d(&x->left, MPFR_RNDD), mpfr_get_d(&x->right, MPFR_RNDU)}
               : PAV_WHOLE_LINE;
}

bool pav_library_enclose(pav_band *value, pav_band *slopes, pav_library_function *function,
                         const pav_band *arguments, unsigned wanted) {
    mpfi_srcptr values = values_of(function, arguments);
    *value = range_of(values);
    for (size_t i = 0; values && i < function->arity; i++)
        if (wanted >> i & 1)
            slopes[i] = range_of(run(function->slopes[i], arguments, function->arity));
    return values != NULL;
}

double pav_library_value(pav_library_function *function, const double *arguments) {
    pav_band points[PAV_MAX_ARITY] = {{0, 0}};
    for (size_t i = 0; i < function->arity; i++) {
        if (!isfinite(arguments[i]))
            return NAN;
        points[i] = pav_band_point(arguments[i]);
    }
    mpfi_srcptr value = values_of(function, points);
    return value ? mpfr_get_d(&value->left, MPFR_RNDN) : NAN;
}

double pav_library_constant(pav_band *error, const char *name, const pav_floats *floats) {
    g_autofree char *text = g_strconcat("let f = ", name, NULL);
    g_autoptr(pav_formulas) formulas = parsed(text);
    g_autoptr(pav_evaluator) evaluator =
        evaluator_of(&(pav_library_function){.formulas = formulas}, "f");
    mpfi_srcptr exact = run(evaluator, NULL, 0);
    double value = pav_floats_nearest(floats, mpfi_get_d(exact));
    pav_scoped(mpfi) difference;
    mpfi_init2(difference, BITS);
    mpfi_d_sub(difference, value, exact);
    *error = range_of(difference);
    return value;
}
