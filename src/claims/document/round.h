/* Correct rounding of a formula at a rational point. */
#ifndef PAV_CLAIMS_DOCUMENT_ROUND_H
#define PAV_CLAIMS_DOCUMENT_ROUND_H

#include "claims/document/model.h"

/* Rounds `formula`, in the model's inputs, as an MPFR function would, and returns the ternary
 * value. `out` is NaN where the formula is undefined, and where no rounding can be proved: at a tie
 * that rational arithmetic cannot show, such as sqrt(2)^2. */
int pav_round_formula(mpfr_ptr out, const pav_expr *formula, const pav_model *model,
                      const mpq_srcptr *point, mpfr_rnd_t rounding);

/* MPFR's answer outside a function's domain: NaN, with the ternary value 0. */
int pav_round_undefined(mpfr_ptr out);

#endif
