/* Formulas as text. Names stay names, so print a plain formula only when it is known to be small.
 */
#ifndef PAV_CLAIMS_SYNTAX_PRINT_H
#define PAV_CLAIMS_SYNTAX_PRINT_H

#include "claims/terms/expr.h"

typedef enum { PAV_AS_CLAIMS, PAV_AS_LATEX, PAV_AS_MATHML, PAV_AS_SYMPY } pav_notation;

/* Appends `e`; MathML comes without its <math> element. A formula that shares many nodes can be
 * vast as text, so parts past some tens of thousands of characters are shown as dots. */
void pav_expr_print(GString *out, const pav_expr *e, pav_notation notation);

/* Appends the operation at `e` as Python for SymPy, writing each node below it that is a key of
 * `identifiers` as that identifier, and other names as what they stand for. */
void pav_expr_print_sympy(GString *out, const pav_expr *e, GHashTable *identifiers);

/* `e` in the claims language. Free with g_free. */
char *pav_expr_text(const pav_expr *e);

/* Appends "x in (0, 1]", in the claims language, LaTeX or MathML. */
void pav_domain_print(GString *out, const pav_variable *variable, pav_notation notation);

#endif
