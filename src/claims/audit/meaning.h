/* The meaning of an unfolded formula or condition at one point, straight from its tree. */
#ifndef PAV_CLAIMS_AUDIT_MEANING_H
#define PAV_CLAIMS_AUDIT_MEANING_H

#include "claims/audit/germ.h"
#include "claims/syntax/node.h"

/* A set of what a formula or condition may be. A formula that has a value counts as true. */
typedef unsigned pav_states;
enum {
    PAV_MAY_HOLD = 1,
    PAV_MAY_FAIL = 2,
    PAV_MAY_HAVE_POLE = 4,    /* undefined, and only zero denominators are the cause */
    PAV_MAY_BE_OUTSIDE = 8,   /* undefined for another cause */
    PAV_MAY_BE_UNJUDGED = 16, /* it rests on a derivative at a corner */
    PAV_MAY_BE_ANYTHING = 31
};

typedef struct {
    pav_states states;
    const pav_germ *value;   /* of a formula, where `states` is PAV_MAY_HOLD */
    const pav_node *culprit; /* where it is undefined: the operation that made it so */
    /* Where that is an argument outside a domain: the first argument, if it is a number. */
    const pav_germ *argument;
} pav_sense;

/* Start from {0}, give `germs` its settings and the variables their values, and then evaluate. */
typedef struct {
    pav_germs germs;
    GHashTable *known[PAV_MAX_LEVEL + 1]; /* by node, for each derivative or limit under way */
    int level;
    int limits; /* how many of those are limits */
    bool in_hypothesis;
    GPtrArray *vanished; /* the denominators found to be zero, and functions found at a pole */
} pav_evaluation;

/* Forgets all values. The settings stay. */
void pav_evaluation_reset(pav_evaluation *e);

/* `value` may be NULL. */
void pav_evaluation_set(pav_evaluation *e, const pav_node *variable, const pav_germ *value);

/* In a hypothesis, a limit that does not exist is not known. */
pav_sense pav_evaluate(pav_evaluation *e, const pav_node *node, bool in_hypothesis);

/* Kleene's `and` of two conditions. */
pav_sense pav_sense_both(pav_sense a, pav_sense b);

/* The condition that `a` - `b` has one of the signs. */
pav_sense pav_sense_compare(pav_evaluation *e, pav_sense a, pav_signs signs, pav_sense b);

#endif
