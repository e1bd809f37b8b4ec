/* What FLINT and z3 do to one claim stays with that claim. */
#include "support/test.h"

#include <glib/gstdio.h>

/* True, and left to z3, since our own methods know nothing of divisibility. */
#define HARD "int n, j in [1, inf) claim hard show n*(n + 1) != 2*j + 1\n"
#define WITH_STAND_IN "PATH=\"$PWD:$PATH\"; "

static void stand_in(const char *script) {
    ck_assert_int_eq(g_chmod(test_write("z3", test_format("#!/bin/sh\n%s\n", script)), 0700), 0);
    test_write("f.claims", "claim before show 1 < 2\n" HARD "claim after show 2 < 3\n");
}

static const char *text_of(const char *report, size_t claim, const char *key) {
    const json_t *claims = json_object_get(test_json(report), "claims");
    return json_string_value(json_object_get(json_array_get(claims, claim), key));
}

/* The stand-in's parent is the worker. */
static const struct {
    const char *script, *verdict, *method, *reason;
} misdeeds[] = {
    {"kill -KILL $PPID", "undecided", "crash", "ended by signal 9"},
    {"kill -ABRT $PPID", "undecided", "crash", "ended by signal 6"},
    {"kill -SEGV $$", "supported", "sampling", "z3 gave no answer"},
    {"echo '(:version \"9\")'; exec yes unsat", "supported", "sampling", "z3 9 did not settle it"},
    {"echo '(:version \"9\")'; echo unsat", "supported", "z3 9", "With --trust-z3"}};

TEST_EACH(the_other_claims_and_the_reports_survive, misdeeds) {
    stand_in(misdeeds[_i].script);
    test_result result =
        test_shell(WITH_STAND_IN "paverify check f.claims --threads 1 --format json --junit r.xml");
    ck_assert_int_eq(result.status, 3);
    ck_assert_str_eq(text_of(result.out, 1, "verdict"), misdeeds[_i].verdict);
    ck_assert_str_eq(text_of(result.out, 1, "method"), misdeeds[_i].method);
    assert_contains(text_of(result.out, 1, "reason"), misdeeds[_i].reason);
    assert_contains(result.out, "\"proved\": 2");
    assert_contains(test_read(test_scratch_path("r.xml")), "failures=\"0\" errors=\"1\"");
}

TEST(z3_proves_only_when_it_is_trusted) {
    stand_in("echo '(:version \"9\")'; echo unsat");
    test_result result =
        test_shell(WITH_STAND_IN "paverify check f.claims --trust-z3 --format json");
    ck_assert_int_eq(result.status, 0);
    ck_assert_str_eq(text_of(result.out, 1, "verdict"), "proved");
}

static const char *const signals[] = {"KILL", "TERM"};

/* A process that has ended may stay a zombie, until whoever inherits it gets round to that. */
TEST_EACH(no_process_outlives_the_command, signals) {
    stand_in("trap '' TERM HUP; sleep 600 & echo $PPID $$ $! >part; mv part pids; wait");
    test_result result = test_shell(
        WITH_STAND_IN
        "paverify check f.claims & until [ -s pids ]; do sleep 0.02; done; kill -%s $!; "
        "for try in $(seq 200); do left=; for pid in $(cat pids); do "
        "grep -qs '^State:.[^ZX]' /proc/$pid/status && left=\"$left $pid\"; done; "
        "[ -z \"$left\" ] && break; sleep 0.02; done; echo \"left:$left\"; kill -KILL $left",
        signals[_i]);
    ck_assert_str_eq(result.out, "left:\n");
}

static const struct {
    const char *file, *options, *count;
} faults[] = {{"overrun", "--only three", "\"refuted\": 1"},
              {"z3-unsound", "", "\"proved\": 0"},
              {"short-histories", "", "\"supported\": 1"},
              {"flint-abort", "", "\"proved\": 1"}};

TEST_EACH(known_faults_give_no_false_verdict, faults) {
    const char *path = test_source_path(test_format("tests/cli/faults/%s.claims", faults[_i].file));
    assert_contains(
        test_shell("paverify check '%s' --format json %s", path, faults[_i].options).out,
        faults[_i].count);
}
