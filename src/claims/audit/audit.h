/* A second opinion on a statement at single points. It reads the tree as it was written, in
 * arithmetic of its own, and shares nothing with lowering or the search. */
#ifndef PAV_CLAIMS_AUDIT_AUDIT_H
#define PAV_CLAIMS_AUDIT_AUDIT_H

#include "claims/audit/meaning.h"
#include "claims/scope/statement.h"

typedef enum {
    PAV_POINT_UNKNOWN,    /* none of the below could be shown */
    PAV_POINT_IRRELEVANT, /* it is outside the domains, or a hypothesis is false */
    PAV_POINT_UNMET,      /* no hypothesis is false, but one is undefined */
    /* In the rest, the hypotheses are true. */
    PAV_POINT_EXCUSED,  /* only zero denominators leave the conclusion undefined */
    PAV_POINT_UNJUDGED, /* the conclusion rests on a derivative at a corner */
    PAV_POINT_OUTSIDE,  /* it is undefined for another cause */
    PAV_POINT_TIED,     /* it is true or false, but which could not be told */
    PAV_POINT_HOLDS,
    PAV_POINT_FAILS
} pav_point_kind;

static inline bool pav_point_is_open(pav_point_kind kind) {
    return kind == PAV_POINT_UNKNOWN || kind == PAV_POINT_TIED;
}

static inline bool pav_point_refutes(pav_point_kind kind) {
    return kind == PAV_POINT_FAILS || kind == PAV_POINT_OUTSIDE;
}

/* The value of a variable: a formula without variables, or else a polynomial in the point's root.
 * Unless `radius_bits` is 0, it is only known to lie within 2^-radius_bits of that. */
typedef struct {
    const pav_node *formula;
    const fmpq_poly_struct *polynomial;
    slong radius_bits;
} pav_coordinate;

typedef struct {
    const pav_coordinate *coordinates; /* for the statement's variables */
    /* Unless NULL, the root is one of this polynomial, between two rationals. */
    const fmpz_poly_struct *polynomial;
    const fmpq *low, *high;
} pav_audit_point;

typedef struct {
    pav_point_kind kind; /* for certain */
    /* Where that is unknown or tied: the kind if numbers that agree to a hundred bits and more,
     * past the size of all others, are equal. Otherwise the same as `kind`. */
    pav_point_kind supposed;
    slong agreement; /* the fewest such bits */
} pav_opinion;

typedef struct {
    const pav_statement *statement;
    pav_evaluation evaluation; /* as the last opinion left it */
    pav_sense undefined;       /* the hypothesis or conclusion that the opinion found so */
} pav_auditor;

static inline void pav_auditor_clear(pav_auditor *auditor) {
    pav_evaluation_reset(&auditor->evaluation);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_auditor, pav_auditor_clear)

/* Whether it has a part whose value at a point can take many operations. */
bool pav_statement_accumulates(const pav_statement *statement);

/* Spends from `work`, in operations on small numbers. A `thorough` opinion takes numbers to be
 * equal only after thousands of bits. */
pav_opinion pav_audit_at(pav_auditor *auditor, const pav_audit_point *point, bool thorough,
                         int64_t *work);

#endif
