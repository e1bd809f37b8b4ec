#include "claims/syntax/notation.h"

#include <string.h>

enum { SMALL_ALPHA = 0x3b1 };

/* In the order of Unicode, from alpha. */
static const char *const greek[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "varsigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};

typedef struct {
    const char *typed, *advice;
} hint;

static const hint sign_hints[] = {
    {"**", "write ^ for a power"},
    {"==", "write = for equality"},
    {"<=>", "write iff"},
    {"<->", "write iff"},
    {"=>", "write implies, or >= for a comparison"},
    {"->", "write implies, or limit(formula, variable, value)"},
    {"=<", "write <="},
    {"<>", "write !="},
    {":=", "write ="},
    {"//", "a comment starts with #"},
    {"%", "a comment starts with #, and a percentage is written 5/100"},
    {"&", "write and"},
    {"||", "write or"},
    {"|", "write abs(x) for |x|"},
    {"!!", "there is no double factorial; write (n!)! for the factorial of one"},
    {"{", "write round brackets, as in x^(a + b), and a subscript as theta_in"},
    {"$", "leave out LaTeX's dollar signs"},
    {";", "statements need nothing between them, and hypotheses a comma"},
    {"'", "write partial(formula, variable) for a derivative, and text in double quotes"},
    {"\u201c", "write text in straight double quotes"},
    {"\u201d", "write text in straight double quotes"},
    {"\u221a", "write sqrt(x)"},
    {"\u221e", "write inf"},
    {"\u2208", "write in"},
    {"\u21d2", "write implies"},
    {"\u21d4", "write iff"},
    {"\u2202", "write partial(formula, variable)"},
    {"\\frac", "write (a)/(b) for \\frac{a}{b}"},
    {"\\dfrac", "write (a)/(b) for \\dfrac{a}{b}"},
    {"\\sqrt", "write sqrt(x) for \\sqrt{x}"},
    {"\\cdot", "write *"},
    {"\\times", "write *"},
    {"\\left", "write a plain ( for \\left("},
    {"\\right", "write a plain ) for \\right)"},
    {"\\le", "write <="},
    {"\\ge", "write >="},
    {"\\ne", "write !="},
    {"\\approx", "write ~"},
    {"\\infty", "write inf"},
    {"\\ln", "write log(x)"},
    {"\u2102", "complex numbers are not supported"},
};

/* Names between blanks. A letter's case counts only in a name of one letter. */
static const hint name_hints[] = {
    {" e ", "; write exp(x) for e^x"},
    {" ln ", "; write log(x), which is the natural logarithm"},
    {" pow ", "; write x^y"},
    {" infinity ", "; write inf"},
    {" lgamma gammaln lngamma ", "; write logGamma(x)"},
    {" i ", "; declare it if it is a variable: complex numbers are not supported"},
    {" re im conj conjugate arg complex ", "; complex numbers are not supported"},
    {" det tr trace transpose matrix eig ", "; matrices and vectors are not supported"},
};

gunichar pav_greek_letter(const char *word) {
    for (gunichar i = 0; i < G_N_ELEMENTS(greek); i++)
        if (g_ascii_tolower(*word) == *greek[i] && strcmp(word + 1, greek[i] + 1) == 0)
            return g_ascii_isupper(*word) ? g_unichar_toupper(SMALL_ALPHA + i) : SMALL_ALPHA + i;
    return 0;
}

/* Superscripts, mathematical italics and the like have plain letters behind them. */
static char *advice_for_character(const char *text) {
    gunichar typed = g_utf8_get_char_validated(text, -1), parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    if (!g_unichar_validate(typed))
        return g_strdup("save the file as UTF-8");
    g_unichar_fully_decompose(typed, TRUE, parts, G_N_ELEMENTS(parts));
    gunichar plain = parts[0], index = g_unichar_tolower(plain) - SMALL_ALPHA;
    if (index < G_N_ELEMENTS(greek))
        return g_strdup_printf(
            "write %c%s", g_unichar_isupper(plain) ? g_ascii_toupper(*greek[index]) : *greek[index],
            greek[index] + 1);
    if (typed < 0x80 || plain >= 0x80)
        return NULL;
    if (g_unichar_isdigit(plain))
        return g_strdup("write x^2 for a power, x_1 for a subscript and 1/2 for a fraction");
    return g_strdup_printf("write %c", (char)plain);
}

char *pav_notation_advice(const char *text) {
    for (size_t i = 0; i < G_N_ELEMENTS(sign_hints); i++)
        if (g_str_has_prefix(text, sign_hints[i].typed))
            return g_strdup(sign_hints[i].advice);
    if (*text != '\\')
        return advice_for_character(text);
    int length = 0;
    while (length < 20 && g_ascii_isalpha(text[length + 1]))
        length++;
    return length ? g_strdup_printf("write %.*s, without the backslash", length, text + 1) : NULL;
}

const char *pav_notation_advice_for_name(const char *name) {
    g_autofree char *small = name[1] ? g_ascii_strdown(name, -1) : g_strdup(name);
    g_autofree char *word = g_strdup_printf(" %s ", small);
    for (size_t i = 0; i < G_N_ELEMENTS(name_hints); i++)
        if (strstr(name_hints[i].typed, word))
            return name_hints[i].advice;
    return NULL;
}
