#include "claims/syntax/forms.h"

#include "claims/syntax/notation.h"

#include <string.h>

/* A negated term binds as a sum does: a*(-b), but -a + b. */
#define INFIX(binds, a, b, claims, latex, mathml, sympy)                                           \
    {                                                                                              \
        PAV_BINDS_##binds, PAV_BINDS_##a, PAV_BINDS_##b, {                                         \
            "$a" claims "$b", "$a" latex "$b", "<mrow>$a<mo>" mathml "</mo>$b</mrow>", sympy       \
        }                                                                                          \
    }
#define ATOM(claims, latex, mathml, sympy)                                                         \
    {                                                                                              \
        PAV_BINDS_ATOM, PAV_BINDS_ATOM, PAV_BINDS_ATOM, {                                          \
            claims, latex, mathml, sympy                                                           \
        }                                                                                          \
    }
#define ROUND(inside) "<mrow><mo>(</mo>" inside "<mo>)</mo></mrow>"
#define OF_ONE(name, latex, mathml, sympy)                                                         \
    ATOM(name "(#a)", latex "\\left(#a\\right)",                                                   \
         "<mrow><mi>" mathml "</mi>" ROUND("#a") "</mrow>", sympy)
#define OF_TWO(name, sympy)                                                                        \
    ATOM(name "(#a, #b)", "\\" name "\\left(#a, #b\\right)",                                       \
         "<mrow><mi>" name "</mi>" ROUND("#a<mo>,</mo>#b") "</mrow>",                              \
         "extreme(" sympy ", #a, #b)")
#define QUOTIENT                                                                                   \
    {                                                                                              \
        PAV_BINDS_PRODUCT, PAV_BINDS_PRODUCT, PAV_BINDS_POWER, {                                   \
            "$a/$b", "\\frac{#a}{#b}", "<mfrac>#a#b</mfrac>", "$a/$b"                              \
        }                                                                                          \
    }
#define RELATION(claims, latex, mathml, sympy)                                                     \
    INFIX(COMPARISON, SUM, SUM, " " claims " ", " " latex " ", mathml, "holds(#a, " sympy ", #b)")

static const pav_form operations[] = {
    [PAV_OP_PI] = ATOM("pi", "\\pi", "<mi>&#960;</mi>", "sp.pi"),
    [PAV_OP_NEG] = {PAV_BINDS_SUM,
                    PAV_BINDS_POWER,
                    PAV_BINDS_ATOM,
                    {"-$a", "-$a", "<mrow><mo>&#8722;</mo>$a</mrow>", "-$a"}},
    [PAV_OP_ADD] = INFIX(SUM, SUM, PRODUCT, " + ", " + ", "+", "$a + $b"),
    [PAV_OP_SUB] = INFIX(SUM, SUM, PRODUCT, " - ", " - ", "&#8722;", "$a - $b"),
    [PAV_OP_MUL] = INFIX(PRODUCT, PRODUCT, POWER, "*", " \\cdot ", "&#8901;", "$a*$b"),
    [PAV_OP_DIV] = QUOTIENT,
    [PAV_OP_KINK_DIV] = QUOTIENT,
    [PAV_OP_POW] = {PAV_BINDS_POWER,
                    PAV_BINDS_ATOM,
                    PAV_BINDS_POWER,
                    {"$a^$b", "{$a}^{#b}", "<msup>$a#b</msup>", "$a**$b"}},
    [PAV_OP_SQRT] = ATOM("sqrt(#a)", "\\sqrt{#a}", "<msqrt>#a</msqrt>", "real(sp.sqrt(#a))"),
    [PAV_OP_EXP] = OF_ONE("exp", "\\exp", "exp", "sp.exp(#a)"),
    [PAV_OP_LOG] = OF_ONE("log", "\\log", "log", "real(sp.log(#a))"),
    [PAV_OP_ABS] =
        ATOM("abs(#a)", "\\left|#a\\right|", "<mrow><mo>|</mo>#a<mo>|</mo></mrow>", "sp.Abs(#a)"),
    [PAV_OP_MIN] = OF_TWO("min", "sp.Min"),
    [PAV_OP_MAX] = OF_TWO("max", "sp.Max"),
    [PAV_OP_GAMMA] = OF_ONE("Gamma", "\\Gamma", "&#915;", "real(sp.gamma(#a))"),
    [PAV_OP_DIGAMMA] = OF_ONE("digamma", "\\psi", "&#968;", "sp.digamma(#a)"),
    [PAV_OP_IF_ZERO] = ATOM("if_zero(#a, #b, #c)", "\\mathrm{ifzero}\\left(#a, #b, #c\\right)",
                            "<mrow><mi>ifzero</mi>" ROUND("#a<mo>,</mo>#b<mo>,</mo>#c") "</mrow>",
                            "(#b if sp.simplify(#a) == 0 else #c)"),
    [PAV_OP_NOT] = {PAV_BINDS_NOT,
                    PAV_BINDS_ATOM,
                    PAV_BINDS_ATOM,
                    {"not $a", "\\neg $a", "<mrow><mo>&#172;</mo>$a</mrow>", "not $a"}},
    [PAV_OP_AND] = INFIX(AND, AND, NOT, " and ", " \\;\\mbox{and}\\; ", "and", "$a and $b"),
    [PAV_OP_OR] = INFIX(OR, OR, AND, " or ", " \\;\\mbox{or}\\; ", "or", "$a or $b"),
    [PAV_OP_IMPLIES] =
        INFIX(IMPLIES, OR, IMPLIES, " implies ", " \\Rightarrow ", "&#8658;", "not (#a) or $b"),
    [PAV_OP_IFF] =
        INFIX(IFF, IMPLIES, IMPLIES, " iff ", " \\Leftrightarrow ", "&#8660;", "(#a) == (#b)"),
    [PAV_OP_INFINITY] = ATOM("inf", "\\infty", "<mi>&#8734;</mi>", "sp.oo"),
    [PAV_OP_ARGUMENTS] = ATOM("#a, #b", "#a, #b", "#a<mo>,</mo>#b", ""),
};

static const pav_form relations[PAV_ANY_SIGN + 1] = {
    [0] = ATOM("(0 = 1)", "\\bot", "<mi>false</mi>", "False"),
    [PAV_NEGATIVE] = RELATION("<", "<", "&lt;", "'<'"),
    [PAV_ZERO] = RELATION("=", "=", "=", "'='"),
    [PAV_POSITIVE] = RELATION(">", ">", "&gt;", "'>'"),
    [PAV_NONPOSITIVE] = RELATION("<=", "\\le", "&#8804;", "'<='"),
    [PAV_NONZERO] = RELATION("!=", "\\ne", "&#8800;", "'<>'"),
    [PAV_NONNEGATIVE] = RELATION(">=", "\\ge", "&#8805;", "'>='"),
    [PAV_ANY_SIGN] = ATOM("(0 = 0)", "\\top", "<mi>true</mi>", "True"),
};

#define DERIVATIVE(name)                                                                           \
    ATOM(name "(#a, #b)", "\\frac{\\partial $a}{\\partial #b}",                                    \
         "<mfrac><mrow><mo>&#8706;</mo>$a</mrow><mrow><mo>&#8706;</mo>#b</mrow></mfrac>", "")

static const struct {
    const char *name;
    size_t argument_count;
    pav_form form;
} builtins[] = {
    {"~", 2, RELATION("~", "\\approx", "&#8776;", "")},
    {"partial", 2, DERIVATIVE("partial")},
    {"diff", 2, DERIVATIVE("diff")},
    {"limit", 3,
     ATOM("limit(#a, #b, #c)", "\\lim_{#b \\to #c} $a",
          "<mrow><munder><mo>lim</mo><mrow>#b<mo>&#8594;</mo>#c</mrow></munder>$a</mrow>", "")},
};

const pav_form pav_form_brackets = ATOM("(#a)", "\\left(#a\\right)", ROUND("#a"), "(#a)");
const pav_form pav_form_digits = ATOM("@", "@", "<mn>@</mn>", "Q('@')");
const pav_form pav_form_real_power = {
    PAV_BINDS_ATOM, PAV_BINDS_ATOM, PAV_BINDS_POWER, {[PAV_AS_SYMPY] = "real($a**$b)"}};
const pav_form pav_form_call =
    ATOM("@(#a)", "@\\left(#a\\right)", "<mrow>@" ROUND("#a") "</mrow>", "");
const pav_form pav_form_omitted = ATOM("...", "\\dots", "<mo>&#8230;</mo>", "...");

const pav_form *pav_form_of_op(pav_op op) {
    return &operations[op];
}

const pav_form *pav_form_of_relation(pav_signs signs) {
    return &relations[signs];
}

const pav_form *pav_form_of_builtin(const char *name, size_t argument_count) {
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
        if (builtins[i].argument_count == argument_count && strcmp(builtins[i].name, name) == 0)
            return &builtins[i].form;
    return NULL;
}

/* TeX has no command for a Greek letter that looks like a Latin one. */
static bool has_tex_command(const char *word) {
    static const char *const capitals[] = {"Gamma", "Delta",   "Theta", "Lambda", "Xi",    "Pi",
                                           "Sigma", "Upsilon", "Phi",   "Psi",    "Omega", NULL};
    return g_ascii_isupper(*word) ? g_strv_contains(capitals, word) : strcmp(word, "omicron") != 0;
}

/* Names hold only letters, digits, dots and underscores, and the last are gone by here. */
static void print_part(GString *out, const char *part, pav_notation notation) {
    gunichar letter = *part ? pav_greek_letter(part) : 0;
    if (notation == PAV_AS_MATHML && letter)
        g_string_append_printf(out, "<mi>&#%u;</mi>", letter);
    else if (notation == PAV_AS_MATHML)
        g_string_append_printf(out, "<mi>%s</mi>", part);
    else if (letter && has_tex_command(part))
        g_string_append_printf(out, "\\%s", part);
    else
        g_string_append_printf(out, strlen(part) == 1 ? "%s" : "\\mathrm{%s}", part);
}

void pav_name_print(GString *out, const char *name, pav_notation notation) {
    if (notation != PAV_AS_LATEX && notation != PAV_AS_MATHML) {
        g_string_append(out, name);
        return;
    }
    g_auto(GStrv) parts = g_strsplit(name, "_", 2);
    bool mathml = notation == PAV_AS_MATHML;
    if (parts[1] && mathml)
        g_string_append(out, "<msub>");
    print_part(out, parts[0], notation);
    if (!parts[1])
        return;
    g_string_append(out, mathml ? "" : "_{");
    print_part(out, g_strdelimit(parts[1], "_", ','), notation);
    g_string_append(out, mathml ? "</msub>" : "}");
}
