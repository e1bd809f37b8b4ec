/* Sampling refutes most false claims before the solver could wrongly prove them, and a step may go
 * wrong only when its work runs out. So here the solver is alone, accepts no point, and is cut
 * short at many places. */
#include "judged.h"

#include "claims/search/trial/trial.h"

/* The budgets start apart, so that similar claims are cut short at different steps. */
static void assert_never_ruled_out(pav_trial *trial, pav_query query, const char *id) {
    enum { LEAST = 2000, MOST = 300000 };
    for (int64_t work = LEAST + g_str_hash(id) % LEAST; work < MOST; work += work / 2) {
        int64_t left = work;
        require(pav_solver_run(&trial->solver, &query, &left) == PAV_OPEN,
                "%s is proved with %" PRId64 " of work", id, work);
    }
    int64_t work = query.by_intervals ? MOST : 10000000;
    require(pav_solver_run(&trial->solver, &query, &work) == PAV_OPEN, "%s is proved", id);
}

TEST_CASES(no_budget_proves_a_false_claim, 2) {
    g_autoptr(pav_document) document = judged_read("tests/prove/traps.claims");
    for (size_t i = 0; i < pav_document_claim_count(document); i++) {
        const pav_claim *claim = pav_document_claim(document, i);
        g_auto(pav_trial) trial;
        judged_trial(&trial, &document->statements[i]);
        pav_query query = {.formula =
                               pav_logic_or(trial.logic, trial.counterexample, trial.domain_error),
                           .by_intervals = _i};
        assert_never_ruled_out(&trial, query, claim->id);
    }
}
END_TEST

static bool accept_last(G_GNUC_UNUSED pav_point *point, void *offers_left) {
    return --*(int *)offers_left == 0;
}

/* Accepting a point may make it the witness, so no move may go on as if nothing had happened. */
TEST_CASES(an_accepted_point_ends_the_search, 3) {
    g_autoptr(pav_document) document = judged_read("tests/prove/traps.claims");
    for (size_t i = 0; i < pav_document_claim_count(document); i++) {
        const pav_claim *claim = pav_document_claim(document, i);
        g_auto(pav_trial) trial;
        judged_trial(&trial, &document->statements[i]);
        int offers_left = _i + 1;
        pav_query query = {
            .formula = trial.counterexample, .accept = accept_last, .data = &offers_left};
        bool accepted = pav_trial_search(&trial, query, 1000000) == PAV_ACCEPTED;
        require(accepted ? offers_left == 0 : offers_left > 0, "%s loses its point", claim->id);
    }
}
END_TEST
