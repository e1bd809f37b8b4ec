/* The audit alone, on statements without variables. */
#ifndef PAV_TEST_OPINION_H
#define PAV_TEST_OPINION_H

#include "claims/audit/audit.h"
#include "support/test.h"

/* `definitions` are lines of a claims file. */
pav_opinion opinion_of(const char *definitions, const char *condition);

/* That the formula is the value to 30 digits, and is certainly not 1e-7 more. */
void assert_value(const char *definitions, const char *formula, const char *value);

#endif
