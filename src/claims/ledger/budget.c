/* Shares out the chance of error among the claims that are simulated. */
#include "claims/ledger/ledger.h"

#include "claims/ledger/experiment.h"

/* The chance that chance alone gives a run any unexpected verdict. */
static const double ERROR_BUDGET = 1e-6;

/* The budget is cut into at least this many shares, so a claim's own does not depend on how many
 * others there are. */
enum { LEAST_SHARES = 128 };

static bool may_be_simulated(const pav_entry *entry) {
    if (entry->claim->experiment)
        return pav_experiment_find(entry->claim->experiment, NULL)->random;
    const pav_node *conclusion =
        entry->statement->conditions ? pav_statement_conclusion(entry->statement) : NULL;
    /* An `after` is a recursion on a process. */
    return conclusion && pav_node_holds(conclusion, PAV_NODE_CLAUSE) &&
           (conclusion->kind == PAV_NODE_TENDS || pav_node_holds(conclusion, PAV_NODE_RECURSION));
}

double pav_error_level(const pav_ledger *ledger) {
    size_t shares = 0;
    for (size_t i = 0; i < ledger->entries->len; i++)
        shares += may_be_simulated(&g_array_index(ledger->entries, pav_entry, i));
    return ERROR_BUDGET / (double)MAX(shares, LEAST_SHARES);
}
