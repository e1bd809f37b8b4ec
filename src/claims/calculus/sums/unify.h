/* Values for some slots that make rational functions equal. */
#ifndef PAV_CLAIMS_CALCULUS_SUMS_UNIFY_H
#define PAV_CLAIMS_CALCULUS_SUMS_UNIFY_H

#include "claims/calculus/sums/summing.h"

typedef struct {
    pav_slots open;     /* the unknowns that have no value yet */
    pav_slots reserved; /* those that are solved for only where no other can be */
    /* In the open unknowns; NULL for any other slot. */
    const pav_ratfun *values[PAV_SUMMING_SLOTS];
} pav_unifier;

/* Narrows the unifier so that `pattern` is `value` at every index. */
bool pav_unify(pav_summing *s, pav_unifier *u, const pav_ratfun *pattern, const pav_ratfun *value);

/* The same for two atoms, operand by operand. */
bool pav_unify_atoms(pav_summing *s, pav_unifier *u, int pattern, int value);

#endif
