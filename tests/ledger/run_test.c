#include "support/test.h"

#include "base/finding.h"
#include "claims/ledger/ledger.h"

#include <mpfr.h>

TEST(each_verdict_stands_against_each_expectation) {
    /* Rows are verdicts and columns expectations: undecided, proved, supported, refuted, rejected.
     */
    static const char *const table[] = {"=????", "!==!!", "!?=!!", "!!!==", "!!!?="};
    for (pav_verdict verdict = PAV_UNDECIDED; verdict <= PAV_REJECTED; verdict++)
        for (pav_verdict expected = PAV_UNDECIDED; expected <= PAV_REJECTED; expected++)
            ck_assert_int_eq("=?!"[pav_verdict_standing(verdict, expected)],
                             table[verdict][expected]);
}

TEST(a_verdict_that_the_audit_withheld_meets_no_expectation) {
    g_auto(pav_finding) finding;
    pav_finding_init(&finding);
    pav_finding_conclude(&finding, PAV_UNDECIDED, PAV_METHOD_AUDIT, "It disagrees.");
    for (pav_verdict expected = PAV_UNDECIDED; expected <= PAV_REJECTED; expected++)
        ck_assert_int_eq(pav_finding_standing(&finding, expected), PAV_LEFT_OPEN);
}

static const struct {
    pav_job_result result;
    const char *method, *reason;
} cutoffs[] = {{{.end = PAV_OUT_OF_TIME, .seconds = 9}, "time limit", "limit of 9 s"},
               {{.end = PAV_OUT_OF_MEMORY}, "memory limit", "ran out of memory"},
               {{.end = PAV_CRASHED}, "crash", "without an answer"}};

TEST_EACH(a_claim_that_was_cut_off_is_undecided_and_says_why, cutoffs) {
    g_auto(pav_finding) finding;
    pav_finding_init(&finding);
    pav_finding_of_job(&finding, &cutoffs[_i].result);
    ck_assert_int_eq(finding.verdict, PAV_UNDECIDED);
    ck_assert_str_eq(finding.method, cutoffs[_i].method);
    assert_contains(finding.reason, cutoffs[_i].reason);
}

TEST(a_ledger_runs_again_with_another_selection) {
    g_autoptr(pav_ledger) ledger = pav_ledger_new();
    pav_error error;
    assert_ok(
        pav_ledger_add_text(ledger, "a", "claim good show 1 < 2\nclaim bad show 2 < 1", &error),
        &error);
    ck_assert_uint_eq(pav_ledger_count(ledger), 0);
    assert_ok(pav_ledger_run(ledger, NULL, NULL, &error), &error);
    ck_assert_int_eq(pav_ledger_standing(ledger), PAV_CONTRARY);
    ck_assert_uint_eq(pav_ledger_ruling(ledger, 1)->line, 2);
    assert_ok(pav_ledger_run(ledger, &(pav_check_options){.only = (const char *[]){"g*", NULL}},
                             NULL, &error),
              &error);
    ck_assert_uint_eq(pav_ledger_count(ledger), 1);
    ck_assert_int_eq(pav_ledger_standing(ledger), PAV_AS_EXPECTED);
}

static bool refuse(void *data G_GNUC_UNUSED, double done G_GNUC_UNUSED) {
    return false;
}

TEST(a_stopped_run_has_no_rulings) {
    g_autoptr(pav_ledger) ledger = pav_ledger_new();
    ck_assert_int_eq(pav_ledger_add_builtin(ledger, NULL), PAV_OK);
    pav_check_options options = {.only = (const char *[]){"dmpa.double.*", NULL}};
    ck_assert_int_eq(pav_ledger_run(ledger, &options, &(pav_control){1, refuse, NULL}, NULL),
                     PAV_STOPPED);
    ck_assert_uint_eq(pav_ledger_count(ledger), 0);
}

/* As a host does that imitates doubles. One thread is the caller's own, whose range this is. */
TEST(verdicts_do_not_depend_on_the_callers_exponent_range) {
    g_autoptr(pav_ledger) ledger = pav_ledger_new();
    pav_error error;
    mpfr_exp_t least = mpfr_get_emin(), most = mpfr_get_emax();
    mpfr_set_emin(-1073);
    mpfr_set_emax(1024);
    assert_ok(pav_ledger_add_text(ledger, "t.claims",
                                  "var x in (0, inf)\n"
                                  "claim a show exp(1000) > 2*exp(999) + pi expect proved\n"
                                  "claim b given x^3 = 2e400 + x show x < 1 expect refuted\n",
                                  &error),
              &error);
    assert_ok(pav_ledger_run(ledger, NULL, &(pav_control){.threads = 1}, &error), &error);
    ck_assert_int_eq(pav_ledger_standing(ledger), PAV_AS_EXPECTED);
    ck_assert_int_eq(mpfr_get_emax(), 1024);
    mpfr_set_emin(least);
    mpfr_set_emax(most);
}
