/* What names mean. An unfolded formula is the formula as written, with these changes:
 *
 * - A call has a body: the definition with the arguments put in, or else a recursion.
 * - A variable that `use ... with` binds has a body: its binding.
 * - A mean has a body: a sum, an integral or a recursion.
 * - A binder has a variable of its own, which nothing outside it uses.
 *
 * So the value of an unfolded node depends on nothing but the values of its variables. */
#ifndef PAV_CLAIMS_SCOPE_UNFOLD_H
#define PAV_CLAIMS_SCOPE_UNFOLD_H

#include "claims/scope/builder.h"

/* Adds to a source's tree, and remembers what it has unfolded. */
typedef struct pav_unfolder pav_unfolder;

pav_unfolder *pav_unfolder_new(pav_source *source);
void pav_unfolder_free(pav_unfolder *unfolder);

/* `written` uses no parameter. NULL where the builder fails. */
const pav_node *pav_unfold(pav_unfolder *unfolder, const pav_node *written);

pav_builder *pav_unfolder_builder(pav_unfolder *unfolder);

#endif
