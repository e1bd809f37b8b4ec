/* Every command with a full disk, a closed pipe and an interrupt. */
#include "support/test.h"

#define PA "pa alpha=0.1 beta=0.8 delta=1 "
#define DMPA "dmpa r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 "
/* Weeks of work, whose first rows are ready at once. */
#define ENDLESS "paverify simulate " DMPA "delta=1 --counts-only --steps 1e15 --checkpoints 1,2 "
#define WITH_FILE "paverify simulate " PA "--steps 1000 --runs 1e12 --degrees d.csv "

static void write_inputs(void) {
    test_write("a.claims", "claim one show 1 < 2\n");
    test_write("e.csv", "source,target\n1,1\n2,1\n");
    test_write("c1.csv", "alpha,beta,delta_in,delta_out,c1\n0.25,0.5,2,2,0.375\n");
}

static const char *const commands[] = {"--version",
                                       "solve --help",
                                       "check a.claims",
                                       "explain one a.claims",
                                       "solve " PA,
                                       "solve " DMPA "delta=1:2:1e-11",
                                       "threshold " DMPA,
                                       "moments " PA "--steps 3",
                                       "simulate " PA "--steps 3",
                                       "simulate " PA "--steps 3 --runs 1e12 --edges -",
                                       "accuracy pa c1.csv",
                                       "accuracy pa --cases 1e9",
                                       "conform " PA "e.csv",
                                       "measure e.csv"};

TEST_EACH(a_full_disk_is_an_error, commands) {
    write_inputs();
    test_result result = test_shell("paverify %s >/dev/full", commands[_i]);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "cannot write standard output: No space left");
}
END_TEST

/* The pipe has lost its reader before the command starts. */
TEST_EACH(a_closed_pipe_is_an_error, commands) {
    write_inputs();
    test_result result =
        test_shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; paverify %s >&4", commands[_i]);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "cannot write standard output: Broken pipe");
}
END_TEST

static const char *const file_options[] = {"check a.claims --junit",
                                           "check a.claims --html",
                                           "check a.claims --update-baseline --baseline",
                                           "accuracy --samples 1 --kernel pa --save-worst",
                                           "simulate " PA "--steps 9 --edges",
                                           "simulate " PA "--steps 9 --degrees"};

TEST_EACH(a_file_that_cannot_be_made_is_refused_before_the_work, file_options) {
    write_inputs();
    test_result result = test_shell("paverify %s none/out", file_options[_i]);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, "cannot write none/out");
}
END_TEST

/* GCOV_PREFIX keeps the limit away from the counts of a coverage build. */
TEST_EACH(a_file_that_does_not_fit_is_an_error_and_the_old_one_stays, file_options) {
    write_inputs();
    const char *old = "{\"paverify_baseline\": 1, \"claims\": []}";
    test_write("out", old);
    test_result result = test_shell("ulimit -f 0; GCOV_PREFIX=. paverify %s out", file_options[_i]);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "cannot write out: File too large");
    ck_assert_str_eq(test_read(test_scratch_path("out")), old);
}
END_TEST

static const char *const failures[] = {">/dev/full", ">&-", "--degrees /dev/full >/dev/null",
                                       "--degrees ''"};

TEST_EACH(a_failed_job_leaves_none_of_its_files, failures) {
    test_result result =
        test_shell("paverify simulate " PA "--steps 3 --runs 3 --edges e.csv %s; echo $?; ls -A",
                   failures[_i]);
    ck_assert_str_eq(result.out, "2\n");
}
END_TEST

TEST(a_file_that_is_standard_output_is_not_replaced) {
    test_result result = test_shell("echo earlier >log; paverify simulate " PA
                                    "--steps 0 --edges /dev/stdout --format csv >>log; cat log");
    assert_contains(result.out, "earlier\n");
    assert_contains(result.out, "\n0,1,1\n");
    assert_contains(result.out, "\nseed,run");
}
END_TEST

TEST(a_closed_pipe_ends_the_work) {
    test_result result = test_shell("{ " WITH_FILE "; echo $? >&2; } | head -1 >/dev/null; ls -A");
    ck_assert_str_eq(result.out, "");
    ck_assert_str_eq(result.err, "paverify: cannot write standard output: Broken pipe\n2\n");
}
END_TEST

/* Runs `command`, sends `signals` once it has given `lines` lines, and prints all its lines. */
static test_result signalled(const char *command, int lines, const char *signals) {
    return test_shell("mkfifo rows; %s >rows & { for i in $(seq %d); do read -r line; "
                      "echo \"$line\"; done; %s; cat; } <rows; wait $!; echo status $?; ls -A",
                      command, lines, signals);
}

TEST(checkpoints_go_out_as_they_are_reached) {
    test_result result = signalled(ENDLESS "--format csv", 3, "kill $!");
    assert_contains(result.out, "\n1,0,1,");
    assert_contains(result.out, "\n1,0,2,");
    assert_contains(result.out, "status 143\n");
}
END_TEST

/* The edges are more than the pipe holds, so the process cannot end before `cat` reads them. */
#define BLOCKED "paverify simulate " PA "--steps 3e5 --edges - "

static const struct {
    const char *command, *signals, *ending, *message;
} interrupts[] = {
    {WITH_FILE, "kill -HUP $!", "\nstatus 129\nrows\n", "interrupted"},
    {WITH_FILE, "kill $!; kill -HUP $!; kill $!", "\nrows\n", "interrupted"},
    {"trap '' HUP; " WITH_FILE, "kill -HUP $!; sleep 0.05; kill $!", "\nstatus 143\nrows\n",
     "interrupted"},
    {BLOCKED, "kill $!; sleep 0.7; kill $!; wait $!", "\nrows\n", "seed 1"},
};

TEST_EACH(an_interrupt_ends_the_work_and_leaves_no_file, interrupts) {
    test_result result = signalled(interrupts[_i].command, 2, interrupts[_i].signals);
    ck_assert_msg(g_str_has_suffix(result.out, interrupts[_i].ending), "%.3000s", result.out);
    assert_contains(result.err, interrupts[_i].message);
}
END_TEST

/* Each would take many seconds at the least. */
static const char *const long_jobs[] = {
    "paverify check --level full --junit r.xml --html r.html --update-baseline --baseline v.json",
    "echo 'claim c experiment double_solver(samples = 1e6)' | paverify explain c -",
    "echo 'claim c experiment double_regimes(samples = 1e7)' | paverify check -",
    "echo 'claim c experiment pa_histories(alpha = 0.2, beta = 0.5, delta = 1, steps = 6, scope = "
    "mean, "
    "holds = \"sum_all >= 0\", term = \"L_ij\")' | paverify check -",
    "paverify solve " DMPA "delta=1:2:1e-11",
    "paverify moments " PA "--steps 1e7",
    "paverify accuracy --samples 1e8 --save-worst w.txt",
    "paverify accuracy pa --cases 1e9",
    "{ echo alpha,beta,delta,c1; yes 0.25,0.5,2,0.375; } | paverify accuracy pa -",
    "yes 1,1 | paverify conform " PA "-",
    "yes 1,2 | paverify measure -"};

/* The signal waits until the command catches it: SIGTERM is bit 14 of the mask. */
TEST_EACH(every_long_job_stops_in_good_order, long_jobs) {
    test_result result = test_shell("%s >/dev/null &\n"
                                    "until grep -q '^SigCgt:.*[4-7c-f]...$' /proc/$!/status; do "
                                    "kill -0 $! || exit; sleep 0.01; "
                                    "done\n"
                                    "kill $!; wait $!; echo $?; ls -A",
                                    long_jobs[_i]);
    ck_assert_str_eq(result.out, "143\n");
    assert_contains(result.err, "paverify: interrupted\n");
}
END_TEST

TEST(an_interrupt_while_z3_runs_leaves_no_script) {
    test_write("a.claims", "int n, j in [0, inf)\nclaim odd show n*(n + 1) != 2*j + 1\n");
    /* Its parent is a worker, whose parent is the command. */
    test_write("bin/z3", "#!/bin/sh\ngrep -c check-sat >asked; "
                         "kill $(cut -d' ' -f4 /proc/$PPID/stat); sleep 600\n");
    test_result result = test_shell("chmod +x bin/z3; mkdir tmp; TMPDIR=tmp PATH=$PWD/bin:$PATH "
                                    "paverify check a.claims; echo $?; cat asked; ls -A tmp");
    ck_assert_str_eq(result.out, "143\n1\n");
}
END_TEST
