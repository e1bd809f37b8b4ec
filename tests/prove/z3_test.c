/* The exchange with z3, against the program itself where it is installed and against stand-ins. */
#include "judged.h"

#include "prove/claim/trial.h"
#include "prove/z3/z3.h"

#include <glib/gstdio.h>

/* True, and beyond our own methods, which know nothing of divisibility. */
static const char *const HARD = "show n*(n + 1) != 2*j + 1";

/* Leaves on the PATH only a z3 that prints `output`, or none. */
static void stand_in(const char *output) {
    const char *path = test_scratch_path("z3");
    if (output) {
        test_write("z3", test_format("#!/bin/sh\nprintf '%%s\\n' %s\n", output));
        ck_assert_int_eq(g_chmod(path, 0700), 0);
    }
    g_setenv("PATH", test_keep(g_path_get_dirname(path)), TRUE);
}

#define VERSION "'(:version \"9.8.7\")' "

static const struct {
    const char *output;
    pav_verdict verdict;
    const char *text;
} exchanges[] = {
    {NULL, PAV_SUPPORTED, "z3, which is not installed, would have been asked"},
    {"''", PAV_SUPPORTED, "z3 gave no answer"},
    {VERSION "unknown", PAV_SUPPORTED, "z3 9.8.7 did not settle it"},
    {VERSION "'(error \"line 4\")' unsat", PAV_SUPPORTED, "did not settle it"},
    {VERSION "sat", PAV_SUPPORTED, "did not settle it"},
    {VERSION "sat 3 5 3 5", PAV_SUPPORTED, "could not be confirmed"},
    {VERSION "sat what 5 what 5", PAV_SUPPORTED, "could not be confirmed"},
    {VERSION "unsat", PAV_PROVED, "z3 9.8.7 finds that no counterexample exists"},
};

TEST_EACH(only_unsat_is_taken_on_trust, exchanges) {
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    stand_in(exchanges[_i].output);
    g_auto(pav_finding) finding;
    judged_clauses(&finding, HARD, true);
    g_setenv("PATH", path, TRUE);
    ck_assert_int_eq(finding.verdict, exchanges[_i].verdict);
    assert_contains(finding.reason, exchanges[_i].text);
    ck_assert_str_eq(finding.method, finding.verdict == PAV_PROVED ? "z3 9.8.7" : "sampling");
}
END_TEST

TEST(a_true_witness_from_z3_is_confirmed) {
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    stand_in(VERSION "sat 1766319049 226153980 1766319049 226153980");
    g_auto(pav_finding) finding;
    judged_clauses(&finding, "show n^2 - 61*j^2 != 1", true);
    g_setenv("PATH", path, TRUE);
    ck_assert_str_eq(judged_witness(&finding), "n = 1766319049, j = 226153980");
    ck_assert_str_eq(finding.method, "exact counterexample");
}
END_TEST

static void check_directly(pav_z3_answer *answer, char **script, const char *text) {
    g_autoptr(pav_document) document = judged_parse(text);
    const pav_statement *statement = &pav_document_claim(document, 0)->statement;
    g_auto(pav_trial) trial;
    pav_trial_init(&trial, statement, pav_document_pool(document),
                   &(pav_prove_options){.effort = 1});
    *script = pav_smt_script(statement, trial.counterexample);
    pav_z3_check(answer, statement, trial.counterexample, 1);
}

TEST(names_stay_out_of_the_script) {
    g_auto(pav_z3_answer) answer;
    g_autofree char *script = NULL;
    check_directly(&answer, &script,
                   "var exit, shutdown in [-1, 1] claim echo \"(exit)\" show exit*shutdown <= 1");
    assert_contains(script, "(declare-const x1 Real)");
    ck_assert(!strstr(script, "exit") && !strstr(script, "shutdown") && !strstr(script, "echo"));
}
END_TEST

TEST(z3_is_not_asked_about_exp) {
    g_auto(pav_z3_answer) answer;
    g_autofree char *script = NULL;
    check_directly(&answer, &script, "var x in [0, 1] claim it show exp(x) > 0");
    ck_assert(!script && !answer.text && answer.result == PAV_Z3_UNKNOWN);
}
END_TEST

TEST(the_real_z3_is_understood) {
    g_autofree char *program = g_find_program_in_path("z3");
    if (!program)
        return;
    g_auto(pav_z3_answer) answer;
    g_autofree char *script = NULL;
    check_directly(
        &answer, &script,
        "var x, y, z in (-inf, 4] claim it given 3*x = -1, y^2 = 2, y < 0, z = 3 show x > z");
    ck_assert_int_eq(answer.result, PAV_Z3_POINT);
    assert_rational(answer.values[0], "-1/3");
    ck_assert_double_eq_tol(mpq_get_d(answer.values[1]), -G_SQRT2, 1e-15);
    assert_rational(answer.values[2], "3");
    g_auto(pav_finding) finding;
    judged_clauses(&finding, "show 2*n != 2*j + 1", true);
    ck_assert_int_eq(finding.verdict, PAV_PROVED);
    ck_assert(g_regex_match_simple("^z3 [0-9]+\\.[0-9]+", finding.method, 0, 0));
}
END_TEST
