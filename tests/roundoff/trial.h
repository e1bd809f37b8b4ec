/* Random definitions, and an evaluation of them that shares nothing with the proofs: in the
 * processor's own types with the C library's functions, and exactly in MPFR. */
#ifndef PAV_TEST_ROUNDOFF_TRIAL_H
#define PAV_TEST_ROUNDOFF_TRIAL_H

#include "support/formulas.h"

#include "numerics/roundoff/roundoff.h"

/* A file that defines f. */
const char *test_random_definition(pav_random *random, bool single);

typedef struct {
    double absolute, relative, ulp; /* the greatest errors; infinite where a result is not finite */
    int points;
} test_errors;

/* Evaluates f at random points of its domain, ends included. */
test_errors test_sample_errors(const pav_formulas *formulas, const pav_roundoff_options *options,
                               int tries, pav_random *random);

/* The report on f in this text, which must not be refused. */
pav_roundoff_report *test_roundoff(const char *text, pav_roundoff_options options);

#endif
