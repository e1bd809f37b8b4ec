/* The exchange with z3, against the program itself where it is installed and against stand-ins. */
#include "staged.h"

#include "claims/search/z3/z3.h"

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
    {VERSION, PAV_SUPPORTED, "z3 9.8.7 did not settle it"},
    {"unsat unsat", PAV_SUPPORTED, "z3 gave no answer"},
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
    g_auto(pav_trial) trial;
    judged_trial(&trial, document->statements);
    const pav_lowered *statement = trial.statement;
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

static const struct {
    const char *exponent;
    bool written;
} exponents[] = {{"100", true},  {"101", false},  {"-100", true}, {"-101", false},
                 {"1/12", true}, {"1/13", false}, {"x", false}};

TEST_EACH(only_small_constant_exponents_are_written_out, exponents) {
    g_autoptr(stage) s = stage_new(test_format("show (1 + x)^(%s) > 0", exponents[_i].exponent));
    g_autofree char *script = pav_smt_script(s->trial.statement, s->trial.counterexample);
    ck_assert_int_eq(script != NULL, exponents[_i].written);
}
END_TEST

/* The limit on resources decides, and time and memory only back it up. */
TEST_CASES(z3_is_given_limits_that_grow_with_the_effort, 2) {
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    const char *seen = test_scratch_path("seen");
    stand_in(test_format("\"$*\" >%s; /bin/cat >>%s", seen, seen));
    g_autoptr(stage) s = stage_new("show x > 0");
    g_auto(pav_z3_answer) answer;
    pav_z3_check(&answer, s->trial.statement, s->trial.counterexample, _i ? 8 : 1);
    g_setenv("PATH", path, TRUE);
    assert_contains(test_read(seen), "-memory:2000");
    assert_contains(test_read(seen), _i ? ":rlimit 40000000)" : ":rlimit 5000000)");
}
END_TEST

/* One line from z3 for each script. They run in one process, which is much the cheaper. */
static GStrv answers_to(const GString *scripts) {
    test_write("all.smt2", scripts->str);
    return g_strsplit(test_shell("z3 -smt2 all.smt2").out, "\n", -1);
}

static const struct {
    const char *term, *at, *value; /* NULL where it is undefined */
} values[] = {
    {"-X + 2*X*X - 1/X", "-2", "21/2"},
    {"1/X", "0", NULL},
    {"X^3", "-2", "-8"},
    {"X^-2", "-2", "1/4"},
    {"X^-1", "0", NULL},
    {"X^0", "0", "1"},
    {"X^1", "0", "0"},
    {"sqrt(X)", "4", "2"},
    {"sqrt(X)", "0", "0"},
    {"sqrt(X)", "-1", NULL},
    {"X^(2/3)", "8", "4"},
    {"X^(1/3)", "-8", NULL},
    {"X^(-3/2)", "4", "1/8"},
    {"X^(-3/2)", "0", NULL},
    {"abs(X)", "-3/7", "3/7"},
    {"min(X, 1) + 2*max(X, 1)", "3", "7"},
    {"weighted(X, 1/X)", "0", "0"},
    {"weighted(X, 1/X)", "2", "1"},
    {"weighted(X, sqrt(-X))", "2", NULL},
    {"if(X > 0, 1/X, X - 1)", "0", "-1"},
};

static void add_script(GString *scripts, const char *at, const char *condition) {
    g_autoptr(stage) s = stage_new(test_format("given X = %s, %s show X = 0", at, condition));
    g_autofree char *script = pav_smt_script(s->trial.statement, s->trial.hypotheses);
    g_string_append_printf(scripts, "%s(reset)\n", script);
}

TEST(z3_reads_each_operation_as_we_do) {
    g_autofree char *program = g_find_program_in_path("z3");
    if (!program)
        return;
    g_autoptr(GString) scripts = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        for (int equal = 0; equal < 2; equal++)
            add_script(scripts, values[i].at,
                       test_format("%s %s %s", values[i].term,
                                   equal ? "=" : "!=", values[i].value ? values[i].value : "0"));
    g_auto(GStrv) answers = answers_to(scripts);
    ck_assert_uint_gt(g_strv_length(answers), 2 * G_N_ELEMENTS(values));
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(values); i++)
        require(strcmp(answers[i], i % 2 && values[i / 2].value ? "sat" : "unsat") == 0,
                "%s at %s: %s", values[i / 2].term, values[i / 2].at, answers[i]);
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
