/* Taylor models: polynomials in some symbols that range over [-1, 1], with balls for coefficients.
 * At each point of that cube, the value is the polynomial's for some coefficients in the balls.
 * They keep track of terms that cancel, where intervals would add their widths. */
#ifndef PAV_NUMERICS_ACCURACY_TAYLOR_H
#define PAV_NUMERICS_ACCURACY_TAYLOR_H

#include "base/arith/arb_arith.h"

enum { PAV_MAX_TAYLOR_TERMS = 256, PAV_MAX_TAYLOR_DEGREE = 32 };

/* How many terms a polynomial of that degree has; past the most allowed, any greater number. */
size_t pav_taylor_terms(size_t symbols, int degree);

typedef struct pav_taylor pav_taylor;

/* The degree is at least 1. */
pav_taylor *pav_taylor_new(size_t symbols, int degree);
void pav_taylor_free(pav_taylor *taylor);

/* Outcomes are as in arith/interval.h. */
pav_arith pav_arith_taylor(mpfr_prec_t precision, pav_taylor *taylor);

/* Makes `value` run from `low` to `high` with that symbol, or be `low` where the two are equal. */
void pav_taylor_set(void *value, const arf_t low, const arf_t high, size_t symbol);

/* Multiplies `value` by factor 2^twos. */
void pav_taylor_scale(void *value, long factor, long twos, const pav_arith *arith);

void pav_taylor_range(arb_t range, const void *value, const pav_taylor *taylor);

/* Whether something that may jump was computed since the last call. */
bool pav_taylor_take_broken(pav_taylor *taylor);

#endif
