/* The formulas in the function table's entries, parsed. */
#ifndef PAV_CLAIMS_SYNTAX_PROPERTIES_H
#define PAV_CLAIMS_SYNTAX_PROPERTIES_H

#include "claims/syntax/node.h"

/* Each is NULL where the entry leaves it out. A parameter's rank is its argument's place. */
typedef struct {
    const pav_node *definition, *domain, *smooth, *slopes[PAV_MAX_ARITY], *facts;
} pav_properties;

/* They last as long as the process, and any thread may ask. */
const pav_properties *pav_function_properties(const pav_function *function);

#endif
