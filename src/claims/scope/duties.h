/* What must be true for a claim's laws and processes to be such. Nothing is excused in these. */
#ifndef PAV_CLAIMS_SCOPE_DUTIES_H
#define PAV_CLAIMS_SCOPE_DUTIES_H

#include "claims/scope/statement.h"

/* Gives the statement its duties. Refuses a random variable or a `tends` that is out of place. */
pav_status pav_find_duties(pav_statement *statement, pav_unfolder *unfolder, const pav_claim *claim,
                           pav_error *error);

#endif
