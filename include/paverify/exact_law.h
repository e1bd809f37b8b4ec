/* The laws of short runs in exact rational arithmetic, straight from the papers' definitions. They
 * share no formula with the simulators. Starts and refusals are those of <paverify/process.h>. */
#ifndef PAVERIFY_EXACT_LAW_H
#define PAVERIFY_EXACT_LAW_H

#include <paverify/process.h>

/* Past either limit, the functions below give PAV_LIMIT before they visit anything. */
#define PAV_MAX_HISTORIES 100000000
#define PAV_MAX_EXACT_COUNT_STEPS 16

/* The graph is as pav_growth_graph would give it, and lasts for the call. False stops the work. */
typedef bool (*pav_history_visitor)(void *data, const pav_graph *history, mpq_srcptr probability);

/* Visit each history of `steps` steps that has positive probability, once. Histories that share
 * their first steps come together. Their number grows faster than a factorial: from the default
 * start, 6 steps of pa or 4 of DMPA are quick. */
PAV_API pav_status pav_pa_histories(const pav_pa_params *params, const pav_graph *initial,
                                    unsigned steps, pav_history_visitor visit, void *data,
                                    pav_error *error);
PAV_API pav_status pav_dmpa_histories(const pav_dmpa_params *params, const pav_graph *initial,
                                      unsigned steps, pav_history_visitor visit, void *data,
                                      pav_error *error);

typedef bool (*pav_counts_visitor)(void *data, const pav_counts *counts, mpq_srcptr probability);

/* Visits each state that the count chain can be in after `steps` steps from `start` (NULL for the
 * default), once, in a fixed order. One step gives the transition law. About steps^5 operations on
 * rationals that grow quickly: 10 steps are quick. */
PAV_API pav_status pav_dmpa_count_law(const pav_dmpa_params *params, const pav_counts *start,
                                      unsigned steps, pav_counts_visitor visit, void *data,
                                      pav_error *error);

#endif
