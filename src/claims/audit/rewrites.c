#include "claims/audit/rewrites.h"

#include "claims/syntax/source.h"

static const struct {
    const char *name;
    bool far;
    const char *condition, *formula, *order;
} texts[] = {
    {"log2", false, "x > 0", "log(x)/log(2)", NULL},
    {"log10", false, "x > 0", "log(x)/log(10)", NULL},
    {"atan", true, "x != 0", "sign(x)*pi/2 - atan(1/x)", NULL},
    {"asin", false, "x != 0", "sign(x)*pi/2 - atan(sqrt(1 - x^2)/x)", NULL},
    {"acos", false, "x != 0", "pi/2 - asin(x)", NULL},
    {"erf", true, "x != 0", "1 - erfc(x)", NULL},
    {"erfc", true, "x < 0", "2 - erfc(-x)", NULL},
    /* DLMF 7.12.1: the remainder is smaller than the first term that is left out. */
    {"erfc", true, "x > 0", "exp(-x^2)/(x*sqrt(pi))*(1 - 1/(2*x^2) + slack*3/(4*x^4))", NULL},
    {"Gamma", true, "x > 0", "sqrt(2*pi/x)*x^x*exp(-x)*exp(x*stirling)", "-1"},
    {"Gamma", true, "x < 0", "pi/(sin(pi*x)*Gamma(1 - x))", NULL},
    {"Gamma", false, "x < 1", "Gamma(x + 1)/x", NULL},
    {"logGamma", true, "x > 0", "(x - 1/2)*log(x) - x + log(2*pi)/2 + x*stirling", "-1"},
    {"logGamma", false, "x < 1", "logGamma(x + 1) - log(x)", NULL},
    {"digamma", true, "x > 0", "log(x) - 1/(2*x) - stirling", "0"},
    {"digamma", false, "x < 1", "digamma(x + 1) - 1/x", NULL},
    {"harmonic", false, "0 = 0", "digamma(x + 1) + euler_gamma", NULL},
    {"polygamma", false, "a = 0", "digamma(x)", NULL},
    {"polygamma", true, "a > 0 and x > 0",
     "(-1)^(a + 1)*(Gamma(a) + Gamma(a + 1)/(2*x) + stirling)/x^a", "a"},
    /* The terms from the third on come to at most 3^-x (1 + 3/(x - 1)). */
    {"zeta", true, "x > 4", "1 + 2^(-x) + 2*slack*3^(-x)", NULL},
};

static const pav_node *parsed(pav_tree *tree, const char *text) {
    pav_error error;
    return text ? pav_parse_alone(tree, "a, x, slack, stirling", text, &error) : NULL;
}

static void *parse_all(void *tree) {
    static pav_rewrite rewrites[G_N_ELEMENTS(texts) + 1];
    pav_tree *own = *(pav_tree **)tree = pav_tree_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        rewrites[i] = (pav_rewrite){texts[i].name, texts[i].far, parsed(own, texts[i].condition),
                                    parsed(own, texts[i].formula), parsed(own, texts[i].order)};
    return rewrites;
}

const pav_rewrite *pav_rewrites(void) {
    static GOnce once = G_ONCE_INIT;
    static pav_tree *tree;
    return g_once(&once, parse_all, &tree);
}
