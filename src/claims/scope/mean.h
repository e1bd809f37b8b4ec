/* What means are: sums and integrals over random variables, and recursions over a process's steps.
 */
#ifndef PAV_CLAIMS_SCOPE_MEAN_H
#define PAV_CLAIMS_SCOPE_MEAN_H

#include "claims/scope/builder.h"

/* `mean` has its operands unfolded. */
const pav_node *pav_mean_body(pav_builder *b, const pav_node *mean);

/* The condition that the mean of `e` converges, or diverges to the infinity with those signs. */
const pav_node *pav_mean_converges(pav_builder *b, const pav_node *e, pav_signs signs);

/* `tends`, with variables of its own for the state. */
const pav_node *pav_bind_state(pav_builder *b, const pav_node *tends);

/* The random variables that the value of `e` depends on, also through their laws: earliest first.
 */
GPtrArray *pav_randoms_in(const pav_builder *b, const pav_node *e);

#endif
