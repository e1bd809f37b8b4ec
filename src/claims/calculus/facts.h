/* Standard facts, which are claims in verify/facts/. */
#ifndef PAV_CLAIMS_CALCULUS_FACTS_H
#define PAV_CLAIMS_CALCULUS_FACTS_H

#include "claims/scope/statement.h"

/* Wherever its hypotheses hold, its conclusion is defined and true. */
typedef struct {
    const pav_claim *claim;
    pav_statement statement;
} pav_standard_fact;

/* Those of verify/facts/FAMILY.claims, ending with a null claim. They are read at the first call,
 * and last as long as the program. */
const pav_standard_fact *pav_facts_of(const char *family);

#endif
