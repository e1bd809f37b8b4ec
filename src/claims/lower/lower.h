/* Unfolded formulas as terms. A term says where it is defined: at each point it has a value, or a
 * zero denominator, or an argument outside its domain, or else nothing is known of it. What cannot
 * be lowered is a term of the last kind, so lowering never fails. */
#ifndef PAV_CLAIMS_LOWER_LOWER_H
#define PAV_CLAIMS_LOWER_LOWER_H

#include "claims/scope/statement.h"
#include "claims/terms/expr.h"

/* Owns the terms, and remembers what it has lowered. */
typedef struct pav_lowering pav_lowering;

/* Its terms build on those of `parent`, which may be NULL. */
pav_lowering *pav_lowering_new(const pav_pool *parent);

/* One that shares the pool of `outer` and all that it has bound, but remembers for itself. */
pav_lowering *pav_lowering_within(const pav_lowering *outer);

void pav_lowering_free(pav_lowering *lowering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_lowering, pav_lowering_free)

/* Is asked first for the term of a binder, a recursive call, a convergence, or the `weighted`
 * within a mean. It may give NULL. */
typedef const pav_expr *pav_lowering_rule(void *data, const pav_node *node, bool in_hypothesis);
void pav_lowering_set_rule(pav_lowering *lowering, pav_lowering_rule *rule, void *data);

/* Makes `term` stand for the node. Do so before anything that holds the node is lowered. */
void pav_lowering_bind(pav_lowering *lowering, const pav_node *node, const pav_expr *term);

pav_pool *pav_lowering_pool(const pav_lowering *lowering);

/* Gives the variable its term and its domain. Declare variables by rank, and before their uses. */
const pav_expr *pav_lower_variable(pav_lowering *lowering, const pav_quantified *variable);

/* Takes the variables of a statement that was lowered into the parent. */
void pav_lowering_adopt(pav_lowering *lowering, const pav_statement *statement,
                        const pav_lowered *lowered);

/* A formula, or a condition as a conclusion. NULL is a formula that could not be unfolded. */
const pav_expr *pav_lower(pav_lowering *lowering, const pav_node *node);

const pav_expr *pav_lower_hypothesis(pav_lowering *lowering, const pav_node *node);

/* Their arrays live as long as the lowering. The first leaves the conclusion NULL. */
pav_lowered pav_lower_premises(pav_lowering *lowering, const pav_statement *statement);
pav_lowered pav_lower_statement(pav_lowering *lowering, const pav_statement *statement);

#endif
