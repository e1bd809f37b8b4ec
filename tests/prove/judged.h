/* Runs the prover on claims that a test gives as text. */
#ifndef PAV_TEST_JUDGED_H
#define PAV_TEST_JUDGED_H

#include "claims/lower/lower.h"
#include "claims/verdict/verdict.h"
#include "support/formulas.h"

#include <inttypes.h>

/* Fails the test unless the text parses. */
pav_document *judged_parse(const char *text);
pav_document *judged_read(const char *source);

/* Initialises `finding` with that on a document's claim. */
void judged_claim(pav_finding *finding, const pav_document *document, size_t index, bool use_z3);

/* Starts a search on test_lowered(statement), without the audit. */
void judged_trial(pav_trial *trial, const pav_statement *statement);

/* The same for one claim's clauses, with these variables to hand: x, y, t in [0, 1]; u, v in (0,
 * 1); a, b, c, d in (0, inf); X, Y, Z real; and the integers k, m in [1, 12] and n, j from 1. */
void judged_clauses(pav_finding *finding, const char *clauses, bool use_z3);

/* "x = 1/3, y = 0". It lives until the test ends. */
const char *judged_witness(const pav_finding *finding);

#endif
