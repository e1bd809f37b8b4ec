/* What names mean. An unfolded formula is the formula as written, with three changes:
 *
 * - A call has a body: the definition with the arguments put in, or else a recursion.
 * - A variable that `use ... with` binds has a body: its binding.
 * - A binder has a variable of its own, which nothing outside it uses.
 *
 * So the value of an unfolded node depends on nothing but the values of its variables. */
#ifndef PAV_CLAIMS_SCOPE_UNFOLD_H
#define PAV_CLAIMS_SCOPE_UNFOLD_H

#include "claims/syntax/source.h"

/* Adds to a source's tree, and remembers what it has unfolded. */
typedef struct pav_unfolder pav_unfolder;

pav_unfolder *pav_unfolder_new(pav_source *source);
void pav_unfolder_free(pav_unfolder *unfolder);

/* `written` uses no parameter. NULL once the source is too large, or the formula too deep. */
const pav_node *pav_unfold(pav_unfolder *unfolder, const pav_node *written);

/* The same, with each variable of a `for` clause put in for the one that it replaces. */
const pav_node *pav_unfold_for(pav_unfolder *unfolder, const pav_node *written,
                               const pav_node *const *locals, size_t count);

/* Why that failed. */
const char *pav_unfolder_problem(const pav_unfolder *unfolder);

#endif
