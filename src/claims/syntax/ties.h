#ifndef PAV_CLAIMS_SYNTAX_TIES_H
#define PAV_CLAIMS_SYNTAX_TIES_H

#include "claims/syntax/document.h"

/* Whether equalities among the hypotheses tie the variable of a diff() to another variable of its
 * formula, directly or through others. If so, gives the two. Charges its steps to `pool`, and
 * gives up once that is full. */
bool pav_find_tied_diff(const pav_variable **by, const pav_variable **other,
                        const pav_statement *statement, pav_pool *pool);

#endif
