#include "support/test.h"

#define PA "paverify simulate pa alpha=0.1 beta=0.8 delta_in=2 delta_out=1 "
#define DMPA "paverify simulate dmpa r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 delta=3 "

static const char *output_of(const char *line) {
    test_result result = test_shell("%s", line);
    ck_assert_msg(result.status == 0, "%s gave %d: %s", line, result.status, result.err);
    return result.out;
}

TEST(no_steps_give_the_papers_starts) {
    ck_assert_str_eq(output_of(PA "--steps 0 --format csv --pair 1,2 --seed 5"),
                     "seed,run,steps,nodes,edges,reciprocity,edges_1_2,edges_2_1,"
                     "first_reciprocal_1_2\n5,0,0,1,1,0.0,0,0,\n");
    ck_assert_str_eq(output_of(DMPA "--steps 0 --counts-only --format json"),
                     "{\"seed\": 1, \"run\": 0, \"steps\": 0, \"nodes\": 2, \"edges\": 2, "
                     "\"red_nodes\": 1, \"theta_in\": 0.5, \"theta_out\": 0.5}\n");
    ck_assert_str_eq(output_of(DMPA "--steps 0 --first-run 7 --runs 2 --edges -"),
                     "run,source,target,source_group,target_group\n"
                     "7,1,1,red,red\n7,2,2,blue,blue\n8,1,1,red,red\n8,2,2,blue,blue\n");
    ck_assert_str_eq(output_of(PA "--steps 0 --degrees -"), "run,steps,degree,in,out\n0,0,1,1,1\n");
}
END_TEST

TEST(checkpoints_are_merged_in_order) {
    ck_assert_str_eq(output_of(PA "--steps 25 --every 10 --checkpoints '20, 3' --checkpoints 0 "
                                  "--no-reciprocity --format csv | cut -d, -f3,6"),
                     "steps\n0\n3\n10\n20\n25\n");
}
END_TEST

TEST(the_seed_and_an_adjusted_parameter_are_shown) {
    const char *line = "paverify simulate pa alpha=0.1 beta=0.8000000000001 gamma=0.1 delta=1 "
                       "--steps 1 --seed 42";
    assert_contains(test_shell("%s --format json", line).out, "\"adjusted\": \"beta\"");
    assert_contains(test_shell("%s", line).out, "\n42 ");
    ck_assert_str_eq(test_shell("%s --edges -", line).err, "seed 42, adjusted beta\n");
}
END_TEST

static const char *const jobs[] = {PA "--pair 1,2", DMPA "--every 300", DMPA "--counts-only"};

TEST_EACH(threads_and_a_split_by_gnu_parallel_change_no_byte, jobs) {
    const char *job = test_format("%s --steps 1000 --format json", jobs[_i]);
    const char *whole = output_of(test_format("%s --runs 90 --threads 1", job));
    ck_assert_str_eq(output_of(test_format("%s --runs 90 --threads 5", job)), whole);
    ck_assert_str_eq(output_of(test_format("HOME=$PWD parallel --plain --keep-order %s --runs 30 "
                                           "--first-run {} ::: 0 30 60",
                                           job)),
                     whole);
    ck_assert_str_ne(output_of(test_format("%s --runs 9 --seed 2 | cut -d, -f2-", job)),
                     output_of(test_format("%s --runs 9 | cut -d, -f2-", job)));
}
END_TEST

static void assert_same_value(const json_t *a, const json_t *b, const char *name) {
    ck_assert_msg(json_equal(json_object_get(a, name), json_object_get(b, name)), "%s", name);
}

TEST(the_edges_written_are_those_measured) {
    json_t *row = test_json(output_of(DMPA "--steps 3000 --edges e.csv --degrees d.csv "
                                           "--format json"));
    json_t *measured = test_json(output_of("paverify measure e.csv --format json"));
    json_t *read_back = test_json(output_of(DMPA "--steps 0 --initial e.csv --edges again.csv "
                                                 "--format json && cmp e.csv again.csv"));
    const char *const names[] = {"nodes", "edges", "reciprocity", "theta_in", "theta_out"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_same_value(row, measured, names[i]);
        assert_same_value(row, read_back, names[i]);
    }
    ck_assert_str_eq(output_of("head -1 d.csv; awk -F, '{n += $3 * $7} END {print n}' d.csv"),
                     output_of("echo run,steps,degree,in_red,in_blue,out_red,out_blue; "
                               "cut -d, -f4 e.csv | grep -c blue"));
}
END_TEST

TEST(an_initial_graph_is_read_as_measure_reads_it) {
    test_write("start.txt", "# who follows whom\nann bob 2\nbob ann 1\nbob cy 1\n");
    json_t *row =
        test_json(output_of(PA "--steps 0 --initial start.txt --count 3 --pair 2,1 --format json"));
    ck_assert_double_eq(json_real_value(json_object_get(row, "reciprocity")), 0.5);
    ck_assert_int_eq(json_integer_value(json_object_get(row, "edges_1_2")), 2);
    const json_t *first = json_object_get(row, "first_reciprocal_2_1");
    ck_assert(json_is_integer(first) && json_integer_value(first) == 0);
}
END_TEST

/* The signal is sent when the first rows arrive, which is long before the last. */
TEST(an_interrupt_keeps_whole_rows_and_leaves_no_file) {
    test_result result =
        test_shell("mkfifo rows; " DMPA "--steps 100 --runs 1e12 --format json --edges e.csv "
                   ">rows & { read -r first; kill $!; echo \"$first\"; cat; } <rows >kept; "
                   "wait $!; echo $?; ls; tail -1 kept");
    assert_contains(result.out, "143\nkept\nrows\n{\"seed\": 1");
    ck_assert(g_str_has_suffix(result.out, "}\n"));
    assert_contains(result.err, "interrupted");
}
END_TEST

static const char *const refusals[][2] = {
    {PA, "give the number of steps or edges to add"},
    {PA "--steps 1.5", "--steps 1.5: give a whole number"},
    {PA "--steps 1 --runs 0", "--runs 0"},
    {PA "--steps 1 --first-run -1", "--first-run -1"},
    {PA "--steps 1 --run 10", "the number of runs is --runs"},
    {PA "--steps 10 --checkpoints 5,11", "--checkpoints 11: give a whole number from 0 to 10"},
    {PA "--steps 1e9 --every 1", "--every 1: give a whole number from 10000"},
    {PA "--steps 1 --pair 1", "give two numbers"},
    {PA "--steps 1 --pair 0,1", "--pair 0: give a whole number from 1"},
    {PA "--steps 1 start.txt", "'start.txt' is not of the form NAME=VALUE"},
    {PA "--steps 1 gamma=0.5", "must be 1"},
    {PA "--steps 1 --counts-only", "only dmpa has a count chain"},
    {PA "--steps 1e12", "pass the limit of 2000000000 edges"},
    {PA "--steps 1 --edges a --degrees ./a", "need different files"},
    {PA "--steps 1 --edges - --degrees -", "need different files"},
    {"ln -s . here; " PA "--steps 1 --edges a --degrees here/a", "need different files"},
    {PA "--steps 1 --edges none/e.csv", "cannot write none/e.csv"},
    {PA "--steps 1e5 --edges /dev/full", "cannot write /dev/full"},
    {PA "--steps 10 --runs 1e12 >/dev/full", "cannot write standard output"},
    {PA "--steps 1 --initial none.csv", "none.csv"},
    {PA "--steps 1 --runs 2 --edges - | " PA "--steps 1 --initial -", "holds 2 runs"},
    {"echo 1 2 | " DMPA "--steps 1 --initial -", "dmpa needs the groups"},
    {"printf 'source,target,source_group,target_group\\n1,2,f,m\\n' | " DMPA
     "--steps 1 --initial -",
     "with --red LABEL"},
    {DMPA "--steps 1 --counts-only --edges e.csv", "the count chain has no graph"},
    {"paverify simulate dmpa r=0.5 p=0.5 q=0.5 rho_red=1 rho_blue=0 delta=1 --steps 1",
     "event 1 would never end"},
    {"paverify simulate --steps 1", "name a model"},
};

TEST_EACH(bad_input_is_refused_with_its_cause, refusals) {
    test_result result = test_shell("%s", refusals[_i][0]);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, refusals[_i][1]);
}
END_TEST
