/* Commands under a cap on memory, which the sanitizers cannot run with. */
#include "support/test.h"

#define PA "pa alpha=0.1 beta=0.8 delta=1 "
#define DMPA "dmpa r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 "

static const char *const small_jobs[] = {
    "solve " DMPA "delta=1:2:1e-3", "simulate " PA "--steps 1000 --runs 100",
    "simulate " DMPA "delta=1 --steps 1000 --runs 1000 --counts-only",
    "accuracy --kernel pa --samples 20"};

TEST_EACH(many_threads_do_not_use_up_the_addresses, small_jobs) {
    test_result capped = test_shell("ulimit -v 200000; paverify %s --threads 64", small_jobs[_i]);
    ck_assert_int_eq(capped.status, 0);
    ck_assert(g_str_equal(capped.out, test_shell("paverify %s", small_jobs[_i]).out));
}
END_TEST

TEST(degrees_at_many_checkpoints_do_not_pile_up) {
    test_result result = test_shell("ulimit -v 100000; paverify simulate " PA "--steps 3000 "
                                    "--every 1 --no-reciprocity --degrees - | tail -1");
    assert_contains(result.out, "0,3000,");
}
END_TEST

static const char *const large_jobs[][2] = {
    {"paverify simulate " PA "--steps 1e9 --edges e.csv", "memory"},
    {"yes 1,2 | paverify measure -", "not enough memory"},
    {"yes 1,1 | paverify conform " PA "-", "not enough memory"},
    {"yes | paverify check -", "at most 16 MiB"},
    {"yes | tr -d '\\n' | paverify solve pa --table -", "no row ends in the next 4 MiB"},
    {"paverify solve " DMPA "delta=1 --degrees 1e5 --digits 50", "out of memory"},
    {"paverify solve " PA "--degrees 1e5 --digits 50 --format json", "out of memory"}};

TEST_EACH(a_job_that_does_not_fit_is_refused, large_jobs) {
    test_result result = test_shell("ulimit -v 100000; %s; echo $?; ls -A", large_jobs[_i][0]);
    ck_assert_str_eq(result.out, "2\n");
    assert_contains(result.err, large_jobs[_i][1]);
}
END_TEST

TEST(a_killed_process_leaves_whole_rows_and_no_file) {
    test_result result =
        test_shell("paverify simulate " PA "--steps 100 --runs 1e12 --edges e.csv --format json "
                   ">rows & until [ -s rows ]; do sleep 0.02; done; kill -STOP $!; sleep 0.05; "
                   "kill -KILL $!; wait; ls -A; tail -c 2 rows");
    ck_assert_str_eq(result.out, "rows\n}\n");
}
END_TEST
