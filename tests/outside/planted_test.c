/* Builds the command with a fault in one of the witnesses. `check` must fail and name a claim. */
#include "support/test.h"

static const struct {
    const char *file, *right, *wrong, *claim;
} faults[] = {
    {"verify/models/dmpa_events.claims", "gain_in  = q*r", "gain_in  = p*r", "dmpa.eq55"},
    {"verify/models/pa.claims", "(1 - gamma)/", "(1 - alpha)/", "pa.eq2_1"},
    {"src/networks/dmpa/kernel.c", "step->arrive * step->r", "step->arrive * step->r * (1 + 1e-13)",
     "dmpa.double.map"},
    {"src/networks/dmpa/simulator/process.c", "law->delta[PAV_IN] = process->delta[PAV_IN]",
     "law->delta[PAV_IN] = process->delta[PAV_OUT]", "dmpa.sec21.short_runs"},
};

TEST_EACH(check_names_a_claim_that_a_planted_fault_breaks, faults) {
    const char *claim = faults[_i].claim;
    ck_assert_int_eq(test_shell("paverify check --only %s", claim).status, 0);
    test_result built = test_shell(
        "python3 '%s' '%s' %s '%s' '%s' .", test_source_path("scripts/mutation/relink.py"),
        test_build_path("."), faults[_i].file, faults[_i].right, faults[_i].wrong);
    ck_assert_msg(built.status == 0, "%.2000s", built.err);
    test_result result = test_shell("./paverify check --only %s 2>&1", claim);
    ck_assert_int_eq(result.status, 1);
    require(
        g_regex_match_simple(test_format("\\.claims:\\d+: .*\\Q%s\\E", claim), result.out, 0, 0),
        "no failure of %s in:\n%.2000s", claim, result.out);
}
END_TEST
