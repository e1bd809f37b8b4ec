/* A case of the claim prover, set up so that a test can make one move on it. */
#ifndef PAV_TEST_STAGED_H
#define PAV_TEST_STAGED_H

#include "claims/search/cases/moves.h"
#include "claims/search/trial/trial.h"
#include "judged.h"

typedef struct {
    pav_document *document;
    pav_lowering *lowering;
    pav_lowered lowered;
    pav_prove_options options;
    pav_trial trial;
    pav_query query; /* for counterexamples */
    pav_search search;
    pav_case *c;
} stage;

/* The case has read the hypotheses, but for analytic ones, which are pending. The variables are
 * x, y in [0, 1]; a in (0, inf); X, Y real; and the integer n from 1. */
stage *stage_new(const char *clauses);
void stage_free(stage *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stage, stage_free)

/* The conclusion's left side, and the signs that the case knows it to have. */
const pav_expr *stage_term(const stage *s);
pav_signs stage_signs(const stage *s);

int stage_slot(const stage *s, const char *variable);

#endif
