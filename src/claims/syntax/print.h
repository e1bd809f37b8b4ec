/* Formulas as text, in each notation. */
#ifndef PAV_CLAIMS_SYNTAX_PRINT_H
#define PAV_CLAIMS_SYNTAX_PRINT_H

#include "claims/syntax/forms.h"

typedef struct {
    pav_notation notation;
    bool expanded; /* a node with a body is written as that body */
    /* Nothing is left out. Otherwise a variable is written as pav_node_shown has it, and since
     * shared nodes can be vast as text, dots stand for parts past some 50000 characters. */
    bool whole;
    /* Unless NULL, gives what to write for a node, or NULL to write it out. */
    const char *(*identifier)(const pav_node *node, void *data);
    void *data;
} pav_print_style;

/* Appends `node`. MathML comes without its <math> element. */
void pav_node_print_as(GString *out, const pav_node *node, pav_print_style style);
void pav_node_print(GString *out, const pav_node *node, pav_notation notation);

/* `node` in the claims language. Free with g_free. */
char *pav_node_text(const pav_node *node);

/* The name or number that a variable is bound to, if its binding is no more; or else `node`. */
const pav_node *pav_node_shown(const pav_node *node);

/* Appends "x in (0, 1]", in the claims language, LaTeX or MathML. */
void pav_domain_print(GString *out, const pav_declared *variable, pav_notation notation);

#endif
