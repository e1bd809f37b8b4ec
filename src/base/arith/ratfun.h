/* Rational functions over the integers in several variables, in lowest terms.
 *
 * A value stands for a formula wherever that formula's denominators are not zero. PAV_POLE means a
 * denominator that is identically zero. Only constants have a known sign. */
#ifndef PAV_BASE_ARITH_RATFUN_H
#define PAV_BASE_ARITH_RATFUN_H

#include "base/arith/arith.h"

#include <flint/fmpz_mpoly.h>

/* The denominator's leading coefficient is positive. */
typedef struct {
    fmpz_mpoly_t num, den;
} pav_ratfun;

/* Past either limit, or once `work` is spent, an operation is PAV_UNABLE. */
enum { PAV_MAX_DEGREE = 2000, PAV_MAX_TERMS = 200000 };

typedef struct {
    fmpz_mpoly_ctx_t ctx; /* lexicographic, with at least one variable */
    int64_t work;         /* what is left, in products of one-word terms */
} pav_ratfun_ring;

void pav_ratfun_ring_init(pav_ratfun_ring *ring, size_t variables, int64_t work);
void pav_ratfun_ring_clear(pav_ratfun_ring *ring);

/* Values are pav_ratfun. */
pav_arith pav_arith_ratfun(pav_ratfun_ring *ring);

void pav_ratfun_set_variable(pav_ratfun *out, size_t variable, const pav_ratfun_ring *ring);

/* False unless `value` is constant. */
bool pav_ratfun_get_rational(mpq_ptr out, const pav_ratfun *value, const pav_ratfun_ring *ring);

#endif
