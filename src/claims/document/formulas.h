/* A document's variables and definitions as terms, for computing with. */
#ifndef PAV_CLAIMS_DOCUMENT_FORMULAS_H
#define PAV_CLAIMS_DOCUMENT_FORMULAS_H

#include "claims/document/document.h"
#include "claims/terms/expr.h"

/* Immutable, so threads may share it. A formula that is too large is PAV_UNABLE everywhere. */
typedef struct pav_formulas pav_formulas;

/* Takes over the document. */
pav_formulas *pav_formulas_new(pav_document *document);
void pav_formulas_free(pav_formulas *formulas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_formulas, pav_formulas_free)

const pav_document *pav_formulas_document(const pav_formulas *formulas);

/* As the parent of a pool to work in. */
const pav_pool *pav_formulas_pool(const pav_formulas *formulas);

/* The variable or definition of that name (private ones too), or NULL. In a definition with
 * parameters, each stands for the variable of its name: the file's own, or else one of any real
 * value, which can be found under that name unless a definition has it. */
const pav_expr *pav_formulas_find(const pav_formulas *formulas, const char *name);

/* The same formula, unfolded. */
const pav_node *pav_formulas_tree(const pav_formulas *formulas, const char *name);

/* The names of the public variables, of the public definitions, and of the variables that were made
 * for parameters: each in order of declaration. */
const GPtrArray *pav_formulas_variables(const pav_formulas *formulas);
const GPtrArray *pav_formulas_definitions(const pav_formulas *formulas);
const GPtrArray *pav_formulas_parameters(const pav_formulas *formulas);

/* The conclusion of the claim with that id, or NULL. */
const pav_expr *pav_formulas_conclusion(const pav_formulas *formulas, const char *id);

#endif
