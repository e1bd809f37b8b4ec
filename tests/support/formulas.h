/* Formulas for tests, in the real variables x and y. */
#ifndef PAV_TEST_FORMULAS_H
#define PAV_TEST_FORMULAS_H

#include "support/test.h"

#include "claims/document/formulas.h"
#include "claims/terms/evaluate.h"

/* A document that must parse. */
pav_document *test_document(const char *text);
pav_formulas *test_formulas(const char *text);

/* A claim as terms, and the pool that holds them. They last until the next call. */
const pav_lowered *test_lowered(const pav_statement *statement);
const pav_pool *test_lowered_pool(void);

/* Evaluates `e` with the document's x and y as inputs 0 and 1. */
pav_evaluator *test_evaluator(pav_arith arith, const pav_formulas *formulas, const pav_expr *e);

/* A random formula of at most that depth; with `rational`, of + - * / and whole powers only. */
const char *test_random_formula(pav_random *random, int depth, bool rational);

#define TEST_XY "var x, y in (-inf, inf)\n"

#endif
