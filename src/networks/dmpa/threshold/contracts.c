/* Whether F is a contraction at given deltas. */
#include "base/arith/enclosed.h"
#include "networks/dmpa/threshold/margins.h"

pav_status pav_dmpa_contracts(pav_contracts *answer, const pav_dmpa_params *params, pav_norm norm,
                              pav_error *error) {
    static const pav_contracts answers[] = {[PAV_BOX_UNKNOWN] = PAV_CONTRACTS_UNDECIDED,
                                            [PAV_BOX_HOLDS] = PAV_CONTRACTS_YES,
                                            [PAV_BOX_FAILS] = PAV_CONTRACTS_NO};
    PAV_DEFAULT_MPFR;
    g_auto(pav_margins) margins;
    pav_margins_init(&margins);
    PAV_TRY(pav_margins_set(&margins, params, norm, false, error));
    int64_t work = PAV_BOX_WORK;
    pav_range side = {.low = margins.zero, .high = margins.one};
    *answer = answers[pav_margins_decide(NULL, &margins, margins.one, side, PAV_POSITIVE, &work)];
    return PAV_OK;
}
