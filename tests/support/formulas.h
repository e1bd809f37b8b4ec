/* Formulas for tests, in the real variables x and y. */
#ifndef PAV_TEST_FORMULAS_H
#define PAV_TEST_FORMULAS_H

#include "support/test.h"

#include "claims/syntax/document.h"
#include "claims/terms/evaluate.h"

/* A document that must parse. */
pav_document *test_document(const char *text);

/* Evaluates `e` with the document's x and y as inputs 0 and 1. */
pav_evaluator *test_evaluator(pav_arith arith, const pav_document *document, const pav_expr *e);

/* A random formula of at most that depth; with `rational`, of + - * / and whole powers only. */
const char *test_random_formula(pav_random *random, int depth, bool rational);

#define TEST_XY "var x, y in (-inf, inf)\n"

#endif
