/* Where DMPA's map F is a contraction of the unit square (arXiv:2103.12149v1, Theorem 1 and (56)).
 * Every answer is proved in exact arithmetic: see proofs-notes/threshold.md. */
#ifndef PAVERIFY_THRESHOLD_H
#define PAVERIFY_THRESHOLD_H

#include <paverify/dmpa.h>

#define PAV_THRESHOLD_MAX_DIGITS 100

/* A norm of the Jacobian J. The paper uses the first, which is never less than the second. */
typedef enum { PAV_FROBENIUS, PAV_SPECTRAL } pav_norm;

typedef enum { PAV_CONTRACTS_UNDECIDED, PAV_CONTRACTS_YES, PAV_CONTRACTS_NO } pav_contracts;

/* Whether the norm of J is below 1 at every point of the closed unit square. It is undecided only
 * where the greatest norm is 1, or so near to 1 that a fixed budget of work runs out.
 * At a pole of J the answer is no; where F is 0/0 but extends smoothly, the extension counts.
 * PAV_UNDEFINED where F is defined nowhere or p + q = 0. Cost: milliseconds. */
PAV_API pav_status pav_dmpa_contracts(pav_contracts *answer, const pav_dmpa_params *params,
                                      pav_norm norm, pav_error *error);

/* Encloses delta*, the least number such that the norm of J is below 1 on the whole square whenever
 * delta_in = delta_out > delta*. The two deltas in `params` are not read.
 *
 * `low` and `high` are delta* rounded down and up to `digits` significant decimal digits, and both
 * are 0 where every positive delta will do. Should the norm only touch 1 at `high`, in a way that
 * cannot be certified, `high` is one unit greater (10^-digits in place of 0). Where there are
 * deltas as large as one likes that will not do, *exists is false. PAV_UNDEFINED as above, and
 * PAV_LIMIT where a fixed budget of work runs out. Cost: milliseconds for 6 digits. */
PAV_API pav_status pav_dmpa_threshold(bool *exists, mpq_ptr low, mpq_ptr high,
                                      const pav_dmpa_params *params, pav_norm norm, int digits,
                                      pav_error *error);

#endif
