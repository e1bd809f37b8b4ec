#ifndef PAV_CLAIMS_SCOPE_TIED_DIFF_H
#define PAV_CLAIMS_SCOPE_TIED_DIFF_H

#include "claims/scope/statement.h"

/* Refuses a diff() whose variable is tied to another variable of its formula by equalities among
 * the hypotheses, directly or through others. Charges its steps to `source`. */
pav_status pav_refuse_tied_diff(const pav_statement *statement, pav_source *source,
                                pav_error *error);

#endif
