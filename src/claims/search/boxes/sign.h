/* Signs of integer polynomials on a box, in exact arithmetic.
 *
 * `box` has a range for each variable of `ctx`; a variable that no polynomial uses costs nothing.
 * Where a bound depends on another variable, as in 0 <= q <= 1 - p, substitute q = (1 - p) t first:
 * as a side condition it works only for inequalities that are not tight on that face.
 *
 * On PAV_BOX_FAILS, `witness` (NULL, or an initialised rational for each variable) is a point of
 * the box where the failure has been confirmed exactly. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_SIGN_H
#define PAV_CLAIMS_SEARCH_BOXES_SIGN_H

#include "claims/search/boxes/box.h"
#include "claims/terms/evaluate.h"

#include <flint/fmpz.h>
#include <flint/fmpz_mpoly.h>

/* A set that holds every sign that `poly` takes on the box, from the signs of its coefficients
 * once the box is mapped to the positive orthant. Cheap, as nothing is subdivided. */
pav_signs pav_box_coefficient_signs(const fmpz_mpoly_t poly, const pav_range *box,
                                    const fmpz_mpoly_ctx_t ctx, int64_t *work);

/* The sign at a point, or PAV_ANY_SIGN where the work is spent. */
pav_signs pav_box_sign_at(const fmpz_mpoly_t poly, mpq_t *point, const fmpz_mpoly_ctx_t ctx,
                          int64_t *work);

/* Puts `value` for a variable, and multiplies by its denominator to the degree in that variable.
 * `out` is not `poly`. */
void pav_box_substitute(fmpz_mpoly_t out, const fmpz_mpoly_t poly, slong variable, mpq_srcptr value,
                        const fmpz_mpoly_ctx_t ctx);

/* "The sign of `poly` is among `signs`". */
typedef struct {
    const fmpz_mpoly_struct *poly;
    pav_signs signs;
} pav_sign_condition;

/* Whether `goal` holds at every point of the box that meets all of `given`. */
pav_box_answer pav_box_sign(mpq_t *witness, pav_sign_condition goal,
                            const pav_sign_condition *given, size_t given_count,
                            const pav_range *box, const fmpz_mpoly_ctx_t ctx, int64_t *work);

/* The same without side conditions, and `unfactored` as below. */
pav_box_answer pav_box_sign_unfactored(mpq_t *witness, pav_sign_condition goal,
                                       const pav_range *box, const fmpz_mpoly_ctx_t ctx,
                                       int64_t *work);

/* Any condition on the signs of several polynomials. `truth` gets a set for each, and answers
 * PAV_TRUE or PAV_FALSE only if that is so for every choice of signs from the sets. */
typedef struct {
    const fmpz_mpoly_struct *const *polys;
    size_t count;
    pav_truth (*truth)(const pav_signs *signs, const void *data);
    const void *data;
    bool unfactored; /* skips factors and discriminants, which only a touching zero needs */
} pav_sign_formula;

/* Whether the formula is true on the whole box: by coefficient signs, then by subdivision. */
pav_box_answer pav_box_decide(mpq_t *witness, const pav_sign_formula *formula, const pav_range *box,
                              const fmpz_mpoly_ctx_t ctx, int64_t *work);

#endif
