/* The facts of verify/facts/integrals.claims, matched against a summand. */
#ifndef PAV_CLAIMS_CALCULUS_INTEGRALS_TABLE_H
#define PAV_CLAIMS_CALCULUS_INTEGRALS_TABLE_H

#include "claims/calculus/integrals/expansion.h"

/* A multiple of a fact whose conditions are shown. Its integrand has the summand as one part. */
typedef struct {
    const pav_expr *integrand;
    /* One is NULL: the integral over the range, which converges; or a proposed antiderivative. */
    const pav_expr *value, *antiderivative;
} pav_instance;

/* Finds the first fact that fits, and cites it. Without a range, only antiderivatives do. */
bool pav_table_match(pav_instance *out, pav_workshop *w, const pav_summand *summand,
                     const pav_range_piece *range);

#endif
