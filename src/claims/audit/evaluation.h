/* What is known while formulas are evaluated at one point: their senses, and the values of the
 * variables that binders have set. */
#ifndef PAV_CLAIMS_AUDIT_EVALUATION_H
#define PAV_CLAIMS_AUDIT_EVALUATION_H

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
    /* Unless 0, the culprit diverges: to the infinity of one of these signs, or for PAV_ZERO to
     * neither. */
    pav_signs fate;
    const pav_germ *value;   /* of a formula, where `states` is PAV_MAY_HOLD */
    const pav_node *culprit; /* where it is undefined: the operation that made it so */
    /* Where that is an argument outside a domain: the first argument, if it is a number. */
    const pav_germ *argument;
    /* Unless NULL, the culprit is undefined in the term of this binder where its variable is `at`.
     */
    const pav_node *binder;
    const pav_germ *at;
    bool pole; /* it has a zero denominator, which excuses nothing there */
} pav_sense;

#define PAV_NOT_KNOWN ((pav_sense){.states = PAV_MAY_BE_ANYTHING})

/* The values under one binder. */
typedef struct pav_scope pav_scope;
struct pav_scope {
    GHashTable *known;  /* senses by node */
    GHashTable *moving; /* the nodes that hold its variable; NULL if any may */
    pav_scope *outer;
};

/* Start from {0}, give `germs` its settings and the variables their values, and then evaluate. */
typedef struct pav_evaluation pav_evaluation;
struct pav_evaluation {
    pav_germs germs;
    /* For binders to evaluate their parts. `arguments` is NULL, or holds what the parameters of a
     * property of the function table stand for. */
    pav_sense (*evaluate)(pav_evaluation *e, const pav_node *node, const pav_sense *arguments);
    GHashTable *known; /* outside all binders */
    pav_scope *scope;
    GHashTable *moving; /* each binder's set of that name */
    struct pav_recursion *recursion;
    int level;  /* how many derivatives and limits are under way */
    int limits; /* how many of those are limits */
    bool in_hypothesis;
    GPtrArray *vanished; /* the denominators found to be zero, and functions found at a pole */
};

static inline bool pav_node_accumulates(const pav_node *node) {
    return pav_node_holds(node, PAV_NODE_SUM) || pav_node_holds(node, PAV_NODE_PRODUCT) ||
           pav_node_holds(node, PAV_NODE_INTEGRAL) || pav_node_holds(node, PAV_NODE_RECURSION);
}

/* Forgets all values. The settings stay. */
void pav_evaluation_reset(pav_evaluation *e);

/* `value` may be NULL. */
void pav_evaluation_set(pav_evaluation *e, const pav_node *variable, const pav_germ *value);

/* What was remembered of the node, or NULL. */
const pav_sense *pav_evaluation_recall(pav_evaluation *e, const pav_node *node);
void pav_evaluation_remember(pav_evaluation *e, const pav_node *node, pav_sense sense);

/* Scopes are left in the opposite order. `binder` may be NULL. */
void pav_scope_enter(pav_evaluation *e, pav_scope *scope, const pav_node *binder);
void pav_scope_leave(pav_evaluation *e);

/* A part of the innermost scope's binder, with that value for its variable. */
pav_sense pav_scope_evaluate(pav_evaluation *e, const pav_node *binder, const pav_node *part,
                             const pav_germ *value);

/* A sum or integral whose formula is undefined, as `term` says, where its variable is `at`. It is
 * excused only if `term`'s denominator is zero for all values of the variable, and not excused only
 * if it is nonzero at `other`, which may be NULL. */
pav_sense pav_scope_undefined(pav_evaluation *e, const pav_node *binder, pav_sense term,
                              const pav_germ *at, const pav_germ *other);

static inline pav_sense pav_sense_of(const pav_germ *value) {
    return value ? (pav_sense){.states = PAV_MAY_HOLD, .value = value} : PAV_NOT_KNOWN;
}

/* Stands for a limit that does not exist, until pav_sense_settle makes it undefined. */
static inline pav_sense pav_sense_divergent(pav_signs fate) {
    return (pav_sense){.states = PAV_MAY_FAIL, .fate = fate};
}

/* In a hypothesis, what diverges is not known. */
pav_sense pav_sense_settle(const pav_evaluation *e, const pav_node *binder, pav_sense sense);

/* Of two formulas, the one that says more of why an operation on both has no value. */
pav_sense pav_sense_worse(pav_sense a, pav_sense b);

/* The sum or product of two parts of a range, each of which must converge by itself. */
pav_sense pav_sense_join(pav_evaluation *e, pav_sense a, char op, pav_sense b);

/* Kleene's `and` of two conditions. */
pav_sense pav_sense_both(pav_sense a, pav_sense b);

/* Any of the connectives, on its one or two operands. */
pav_sense pav_sense_connect(pav_node_kind kind, const pav_sense *parts);

/* That a number which has one of the signs `found` has one of those `wanted`. */
pav_sense pav_sense_among(pav_signs found, pav_signs wanted);

/* The condition that `a` - `b` has one of the signs. */
pav_sense pav_sense_compare(pav_evaluation *e, pav_sense a, pav_signs signs, pav_sense b);

#endif
