/* Three-valued conditions as two-valued formulas.
 *
 * A formula is made of `and`, `or` and literals. A literal is a comparison, and is true where both
 * of its sides are defined and compare as it says. Nothing is negated, so whoever assumes a literal
 * may also assume that every operation in it is defined. */
#ifndef PAV_CLAIMS_SEARCH_CASES_LOGIC_H
#define PAV_CLAIMS_SEARCH_CASES_LOGIC_H

#include "claims/syntax/document.h"

typedef struct pav_logic pav_logic;

pav_logic *pav_logic_new(pav_pool *pool);
void pav_logic_free(pav_logic *logic);

const pav_expr *pav_logic_constant(pav_logic *logic, bool truth);
const pav_expr *pav_logic_and(pav_logic *logic, const pav_expr *a, const pav_expr *b);
const pav_expr *pav_logic_or(pav_logic *logic, const pav_expr *a, const pav_expr *b);
const pav_expr *pav_logic_sign(pav_logic *logic, const pav_expr *term, pav_signs signs);

/* Every variable of the statement is within its bounds. */
const pav_expr *pav_logic_domains(pav_logic *logic, const pav_statement *statement);

/* Conditions and terms below are plain. Where the plain condition has the given truth. */
const pav_expr *pav_logic_is(pav_logic *logic, const pav_expr *condition, bool truth);

/* The formulas below hold at least at the points described, and may hold at more. */

/* The condition has that truth, and none of its denominators is zero. */
const pav_expr *pav_logic_clearly(pav_logic *logic, const pav_expr *condition, bool truth);

/* The condition is neither true nor false, for an argument outside its domain or for a kink. */
const pav_expr *pav_logic_unknown(pav_logic *logic, const pav_expr *condition);

/* Evaluating `e` meets an argument outside its domain, or a kink. */
const pav_expr *pav_logic_outside(pav_logic *logic, const pav_expr *e);

/* Evaluating `e` divides by `denominator` (NULL for any), and that is zero. */
const pav_expr *pav_logic_pole(pav_logic *logic, const pav_expr *e, const pav_expr *denominator);

/* Evaluating `e` meets no zero denominator. */
const pav_expr *pav_logic_no_pole(pav_logic *logic, const pav_expr *e);

/* Appends the operands of the `op` (and, or) at the top of `e`, however they are nested. */
void pav_logic_flatten(GPtrArray *parts, const pav_expr *e, pav_op op);

/* Whether the term's form shows that it takes only whole values. */
bool pav_logic_is_whole(pav_logic *logic, const pav_expr *term);

/* Whether the node's own operation leads out of the piecewise rational functions. */
bool pav_node_is_analytic(const pav_expr *e);

#endif
