/* How each notation writes each part of a formula. The columns follow pav_notation.
 *
 * In a template, $a, $b and so on are operands in brackets where they need them, #a and #b are
 * operands as they are, #* is all of them with commas between, and @ is the node's name or digits.
 */
#ifndef PAV_CLAIMS_SYNTAX_FORMS_H
#define PAV_CLAIMS_SYNTAX_FORMS_H

#include "claims/syntax/node.h"

typedef enum { PAV_AS_CLAIMS, PAV_AS_LATEX, PAV_AS_MATHML, PAV_AS_SYMPY } pav_notation;

typedef enum {
    PAV_BINDS_IFF,
    PAV_BINDS_IMPLIES,
    PAV_BINDS_OR,
    PAV_BINDS_AND,
    PAV_BINDS_NOT,
    PAV_BINDS_COMPARISON,
    PAV_BINDS_SUM,
    PAV_BINDS_PRODUCT,
    PAV_BINDS_POWER,
    PAV_BINDS_ATOM
} pav_precedence;

typedef struct {
    pav_precedence binds;
    pav_precedence a, b; /* what the first operand, and the others, must bind to go unbracketed */
    const char *template;
} pav_form;

pav_form pav_form_of(const pav_node *node, pav_notation notation);

/* The template of round brackets. */
const char *pav_form_brackets(pav_notation notation);

/* Appends a name, with Greek letters and a subscript where the notation has them. */
void pav_name_print(GString *out, const char *name, pav_notation notation);

#endif
