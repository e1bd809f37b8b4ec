/* `accuracy` on other people's code, which may misbehave. */
#include "support/test.h"

#define MODEL "var x in (-1, 9) let f = log(1 + x)"
#define HUNT "paverify accuracy m.claims --samples 200 "

/* A command whose answer for x is that awk expression, after that statement. */
#define AWK(statement, answer)                                                                     \
    "--run 'awk \"NR == 1 {print \\\"f\\\"; next} {x = \\$1 + 0; " statement                       \
    "; printf \\\"%s\\\\n\\\", " answer "}\"' "
#define FULL(value) "sprintf(\\\"%.17g\\\", " value ")"
#define CAREFUL "(1 + x == 1 ? x : log(1 + x)*(x/((1 + x) - 1)))"

static test_result run(const char *line, int status) {
    test_result result = test_shell("%s", line);
    ck_assert_msg(result.status == status, "%s gave %d:\n%.900s\n%s", line, result.status,
                  result.out, result.err);
    return result;
}

TEST(a_command_is_caught_and_its_bad_region_is_named_and_plotted) {
    test_write("m.claims", MODEL);
    assert_contains(run(HUNT AWK("", FULL(CAREFUL)), 0).out, "Passed.");
    const char *text = run(HUNT AWK("", FULL("log(1 + x)")) "--html 'a<b.html'", 1).out;
    assert_contains(text, "The worst inputs that fail:");
    assert_contains(text, "f fails where x is from -");
    const char *page = test_read(test_scratch_path("a<b.html"));
    assert_contains(page, "f against x");
    assert_contains(page, "<circle");
    assert_contains(page, "a&lt;b.html");
    json_t *record = test_json(run(HUNT AWK("", FULL("log(1 + x)")) "--format json", 1).out);
    json_t *region = json_array_get(
        json_object_get(json_array_get(json_object_get(record, "quantities"), 0), "bad_regions"),
        0);
    ck_assert_double_lt(json_number_value(json_array_get(
                            json_object_get(json_object_get(region, "inputs"), "x"), 1)),
                        1e-6);
    ck_assert_int_eq(json_integer_value(json_object_get(record, "seed")), 1);
}
END_TEST

TEST(a_narrow_region_gets_the_digits_that_it_needs) {
    test_write("m.claims", "var x in [1, 9] let f = x + 1");
    assert_contains(run(HUNT AWK("", FULL("x + (x == 2 ? 2 : 1)")), 1).out,
                    "f fails where x is 2 (");
    test_write("m.claims", "var x in [1000, 1001] let f = x + 1");
    assert_contains(run(HUNT AWK("", FULL("x + (x > 1000.5 ? 2 : 1)")), 1).out, "x is from 1000.5");
}
END_TEST

TEST(a_full_temporary_file_is_an_error) {
    test_write("m.claims", "var x in [1, 9] let f = x/3");
    assert_contains(
        run("ulimit -f 1; { echo x,f; yes 1,0.333 | head -999; } | paverify accuracy m.claims -", 2)
            .err,
        "temporary file");
}
END_TEST

TEST(short_output_is_held_to_its_digits_unless_none_are_left) {
    test_write("m.claims", MODEL);
    assert_contains(run(HUNT AWK("", "sprintf(\\\"%.6g\\\", " CAREFUL ")"), 0).out,
                    "rounded in print");
    run(HUNT AWK("", "sprintf(\\\"%.6g\\\", log(1 + x))"), 1);
    assert_contains(run(HUNT AWK("", "sprintf(\\\"%.6f\\\", log(1 + x))"), 3).out,
                    "that are undecided");
}
END_TEST

TEST(a_commands_header_chooses_among_the_outputs) {
    test_write("rates.awk", "NR == 1 {print \"C2,note\"; next}\n"
                            "{printf \"%.17g,a\\n\", (1 - $2)/(1 + $4*(1 - $1))}");
    assert_contains(run("paverify accuracy pa --samples 200 --run 'awk -F, -f rates.awk'", 0).out,
                    "\nc2 ");
    assert_contains(run("paverify accuracy pa --run 'echo c1,c_2; echo 1,1'", 2).err,
                    "did you mean c2?");
    assert_contains(run("paverify accuracy pa --quantity c1 --run 'awk -F, -f rates.awk'", 2).err,
                    "no column for the output c1");
}
END_TEST

static const char *const misbehaviours[][2] = {
    {AWK("if (x == 2) {print \\\"bad luck\\\" > \\\"/dev/stderr\\\"; exit 7}", "x"),
     "the command ended with status 7 at x = 2\nIts standard error ends:\nbad luck"},
    {AWK("if (x == 2) system(\\\"sleep 9\\\")", "x") "--timeout 0.2 --samples 16",
     "did not finish within 0.2 s at x = 2"},
    {AWK("", "x == 2 ? \\\"oops\\\" : x"), "results at x = 2\noutput:"},
    {AWK("if (x == 2) next", "x"), "printed 0 rows of results, not 1 at x = 2"},
    {AWK("if (NR > 9) exit 1", "x"), "the command ended with status 1\n"},
    {"--run 'kill -SEGV $$'", "the command crashed (Segmentation fault)"},
    {"--run true", "the command printed nothing"},
    {"--run cat", "no known output column"},
    {"--run 'sleep 9' --timeout 0.01", "a longer --timeout"},
    {"--run 'truncate -s 1G /dev/stdout; sleep 9'", "printed more than 256 MB"},
    {"--library missing.so --symbol f", "cannot load the function: missing.so"},
    {"--library libm.so.6 --symbol missing", "undefined symbol: missing"},
    {"--library libm.so.6 --symbol log1p --quantity g", "the model has no output 'g'"},
    {"--library libm.so.6", "--library and --symbol go together"},
    {"--run cat --cases 3", "one of --run, --library and --cases"},
    {"--run cat --update-baseline", "needs --baseline FILE"},
    {"--run cat --html a --baseline a", "need different files"},
    {"--run cat --type half", "--type"},
};

TEST_EACH(misbehaviour_is_an_error_that_names_the_input, misbehaviours) {
    test_write("m.claims", MODEL);
    assert_contains(run(test_format(HUNT "%s", misbehaviours[_i][0]), 2).err, misbehaviours[_i][1]);
}
END_TEST

TEST(a_c_function_gets_the_variables_in_order_of_declaration) {
    test_write("m.claims", "var y, x in (0, inf) let atan2 = atan(y/x) let other = x + y");
    run(HUNT "--library libm.so.6 --symbol atan2 --max-ulp 2", 0);
    run(HUNT
        "--library libm.so.6 --symbol atan2f --quantity atan2 --type float32 --max-scaled-ulp 2",
        0);
    assert_contains(run(HUNT "--library libm.so.6 --symbol atan2 --quantity other", 1).out,
                    "other fails throughout the domain");
    test_write("m.claims",
               "var a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q in [0, 1] let z = a + q");
    assert_contains(run(HUNT "--library libm.so.6 --symbol sin", 2).err, "at most 16 variables");
}
END_TEST

TEST(a_c_function_that_crashes_or_hangs_is_reported_with_its_input) {
    test_write("m.claims", MODEL);
    test_write("bad.c",
               "#include <stdlib.h>\n#include <unistd.h>\n"
               "double crashes(double x) { if (x == 2) abort(); return x; }\n"
               "double hangs(double x) { if (x == 2) pause(); return x; }\n"
               "double leaves(double x) { if (x == 2) _exit(0); return x; }\n"
               "__attribute__((constructor)) void start(void) { if (getenv(\"BAD\")) abort(); }\n");
    run("cc -shared -fPIC bad.c -o bad.so", 0);
    assert_contains(run(HUNT "--library bad.so --symbol crashes", 2).err,
                    "crashes crashed (Aborted) at x = 2");
    assert_contains(run(HUNT "--library bad.so --symbol hangs --timeout 1", 2).err,
                    "hangs did not finish within 1 s at x = 2");
    assert_contains(run(HUNT "--library bad.so --symbol leaves", 2).err,
                    "leaves ended the process at x = 2");
    assert_contains(run("BAD=1 " HUNT "--library bad.so --symbol leaves", 2).err,
                    "loading bad.so crashed");
    run(HUNT "--library bad.so --symbol leaves --html bad.so", 2);
}
END_TEST

TEST(a_command_may_refuse_overflows_but_not_crash_on_them) {
    test_write("m.claims", "var x in (0, inf) let f = x^2");
    assert_contains(run(HUNT AWK("if (x*x > 1.7976931348623157e308) exit 1", FULL("x*x")), 0).out,
                    "overflows were not judged, since the command ended with status 1.");
    run(HUNT AWK("if (x*x > 1.7976931348623157e308) exit 139", FULL("x*x")), 2);
}
END_TEST

TEST(the_model_may_come_through_a_pipe) {
    test_write("m.claims", "var x in [1, 2] let f = x + 1 let g = x + 2");
    run("cat m.claims | paverify accuracy /dev/stdin --samples 20 " AWK("", FULL("x + 1")), 0);
}
END_TEST

TEST(an_interrupt_ends_the_command_too) {
    test_write("m.claims", MODEL);
    run(HUNT
        "--run 'kill -TERM $PPID; sleep 5; touch survived'; test $? = 143 && ! test -e survived",
        0);
}
END_TEST

#define SAME HUNT "--library libm.so.6 --symbol log1p --baseline b.json "

TEST(a_baseline_catches_what_the_rule_lets_through) {
    test_write("m.claims", MODEL);
    assert_contains(run(SAME, 2).err, "--update-baseline makes a new baseline");
    run(SAME "--update-baseline", 0);
    run(SAME, 0);
    run(HUNT AWK("", FULL(CAREFUL "*(1 + 1e-14)")), 0);
    assert_contains(run(HUNT AWK("", FULL(CAREFUL "*(1 + 1e-14)")) "--baseline b.json", 1).out,
                    "times the baseline's worst error");
    test_write("t.csv", "x,f\n1,0.69314718055995\n");
    run("paverify accuracy m.claims t.csv --baseline b.json --html t.html", 1);
    run("paverify accuracy m.claims t.csv --baseline b.json --update-baseline", 0);
    run("paverify accuracy m.claims t.csv --baseline b.json", 0);
    assert_contains(test_read(test_scratch_path("b.json")), "\"inputs\": [{\"x\": \"0x1p+0\"}]");
    assert_contains(run(SAME "--type float32", 2).err, "not a baseline for float32");
    test_write("m.claims", "var x in (-1, 9) let g = log(1 + x)");
    assert_contains(run(SAME, 2).err, "the baseline has the quantity 'f'");
    run(SAME "--update-baseline", 0);
}
END_TEST

static const char *const bad_baselines[][2] = {
    {"{\"paverify_accuracy_baseline\": 2}", "needs a newer paverify"},
    {"{\"paverify_baseline\": 2, \"claims\": []}", "not a baseline of accuracy"},
    {"{\"paverify_accuracy_baseline\": 1, \"quantities\": [{\"name\": \"f\"}]}",
     "not a baseline of"},
    {"{\"paverify_accuracy_baseline\": 1, \"quantities\": [{\"name\": \"f\", \"max_ulp\": 1, "
     "\"inputs\": [{\"x\": \"one\"}]}]}",
     "not a baseline of"},
};

TEST_EACH(another_file_is_neither_used_nor_replaced, bad_baselines) {
    test_write("m.claims", MODEL);
    test_write("b.json", bad_baselines[_i][0]);
    assert_contains(run(SAME "--update-baseline", 2).err, bad_baselines[_i][1]);
    ck_assert_str_eq(test_read(test_scratch_path("b.json")), bad_baselines[_i][0]);
}
END_TEST
