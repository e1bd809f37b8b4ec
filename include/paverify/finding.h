/* A verdict with its grounds. The library owns all of the text. */
#ifndef PAVERIFY_FINDING_H
#define PAVERIFY_FINDING_H

#include <paverify/base.h>

typedef struct {
    char *name, *value;
    /* For an irrational coordinate of a witness: the one root of `polynomial` (in x, in the claims
     * language) between the rationals `low` and `high`. Where it solves a transcendental equation,
     * or its polynomial is too long to find, there is none, and the coordinate lies between the
     * two. Otherwise all are NULL. */
    char *polynomial, *low, *high;
} pav_fact;

typedef struct {
    pav_fact *items;
    size_t count;
} pav_facts;

/* What the audit, which evaluates a claim as it was written, made of the verdict. */
typedef enum {
    PAV_AUDIT_NONE,       /* it could not evaluate the claim */
    PAV_AUDIT_CONSISTENT, /* it found nothing against the verdict */
    PAV_AUDIT_CONFIRMED   /* it settled the witness itself */
} pav_audit;

typedef struct {
    pav_verdict verdict;
    char *method;       /* a few words: "exact algebra" */
    char *reason;       /* a sentence or two */
    char *suggestion;   /* a small change that repairs a refuted claim, or NULL */
    pav_facts witness;  /* the point where the claim fails, by variable */
    pav_facts evidence; /* the two sides' values, sample sizes, bounds, excused denominators */
    pav_audit audit;
    bool undefined; /* a refuted claim is undefined at the witness, and not false */
} pav_finding;

/* The value of the first fact of that name, or NULL. */
PAV_API const char *pav_facts_find(const pav_facts *facts, const char *name);

#endif
