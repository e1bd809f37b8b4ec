/* "tau times the norm of J is below 1", as polynomials that are positive just where it is. See
 * sections 1 and 2 of proofs-notes/threshold.md. */
#ifndef PAV_NETWORKS_DMPA_THRESHOLD_MARGINS_H
#define PAV_NETWORKS_DMPA_THRESHOLD_MARGINS_H

#include <paverify/threshold.h>

#include "base/arith/ratfun.h"
#include "claims/search/boxes/sign.h"

/* The variables: theta by direction, then tau. */
enum { PAV_MARGIN_TAU = 2, PAV_MARGIN_VARIABLES };

typedef struct {
    pav_ratfun_ring ring;
    fmpz_mpoly_t polys[2];
    size_t count;
    mpq_t zero, one;
} pav_margins;

void pav_margins_init(pav_margins *margins);
void pav_margins_clear(pav_margins *margins);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_margins, pav_margins_clear)

/* With `without_delta`, J is taken at delta = 0 and the deltas of `params` are not read. */
pav_status pav_margins_set(pav_margins *margins, const pav_dmpa_params *params, pav_norm norm,
                           bool without_delta, pav_error *error);

/* The signs of the margins at a point. */
pav_signs pav_margins_signs_at(const pav_margins *margins, mpq_t *point);

/* Whether every margin at `tau` has one of `signs` on the square `side` by `side`. `witness` is as
 * in search/boxes/sign.h. */
pav_box_answer pav_margins_decide(mpq_t *witness, const pav_margins *margins, mpq_srcptr tau,
                                  pav_range side, pav_signs signs, int64_t *work);

#endif
