/* Three-valued conditions as two-valued formulas.
 *
 * A formula is made of `and`, `or` and literals. A literal is a comparison, and is true where both
 * of its sides are defined and compare as it says. Nothing is negated, so whoever assumes a literal
 * may also assume that every operation in it is defined. */
#ifndef PAV_CLAIMS_SEARCH_CASES_LOGIC_H
#define PAV_CLAIMS_SEARCH_CASES_LOGIC_H

#include "claims/terms/expr.h"

typedef struct pav_logic pav_logic;

pav_logic *pav_logic_new(pav_pool *pool);
void pav_logic_free(pav_logic *logic);

const pav_expr *pav_logic_constant(pav_logic *logic, bool truth);
const pav_expr *pav_logic_and(pav_logic *logic, const pav_expr *a, const pav_expr *b);
const pav_expr *pav_logic_or(pav_logic *logic, const pav_expr *a, const pav_expr *b);
const pav_expr *pav_logic_sign(pav_logic *logic, const pav_expr *term, pav_signs signs);

/* Every variable of the statement is within its bounds. */
const pav_expr *pav_logic_domains(pav_logic *logic, const pav_lowered *statement);

/* Where the condition has the given truth. */
const pav_expr *pav_logic_is(pav_logic *logic, const pav_expr *condition, bool truth);

/* Where it is true or false. */
const pav_expr *pav_logic_decided(pav_logic *logic, const pav_expr *condition);

/* Sets of the causes for which a term may have no value, or a condition no truth. */
enum {
    PAV_BY_POLE = 1 << PAV_POLE,
    PAV_BY_UNKNOWN = 1 << PAV_UNABLE,
    PAV_BY_OUTSIDE = 1 << PAV_OUTSIDE,
    PAV_BY_ANY_CAUSE = PAV_BY_POLE | PAV_BY_UNKNOWN | PAV_BY_OUTSIDE
};

/* The formulas below hold at least at the points described, and may hold at more. */

/* The term or condition fails, and one of `causes` has a part in that. */
const pav_expr *pav_logic_fails(pav_logic *logic, const pav_expr *e, unsigned causes);

/* Likewise for one pole: a zero of the denominator `site`, or `site` itself if it is a failure. */
const pav_expr *pav_logic_fails_at(pav_logic *logic, const pav_expr *e, const pav_expr *site);

/* The condition is true, or is not known to be anything else. */
const pav_expr *pav_logic_possible(pav_logic *logic, const pav_expr *condition);

/* Appends the operands of the `op` (and, or) at the top of `e`, however they are nested. */
void pav_logic_flatten(GPtrArray *parts, const pav_expr *e, pav_op op);

/* Whether the node's own operation leads out of the piecewise rational functions. */
bool pav_node_is_analytic(const pav_expr *e);

#endif
