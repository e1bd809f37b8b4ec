#include "support/test.h"

/* Two edges 1 -> 2, one back, a loop, and 3 -> 1. */
static void write_files(void) {
    test_write("e.txt", "# Nodes: 3 Edges: 6\n1 2\n1 2\n2 1\n3 3\n3 1\n");
    test_write("groups.csv", "node,group\n1,red\n2,blue\n3,blue\n");
    test_write("runs.csv", "run,source,target\n0,1,1\nlast,1,2\nlast,2,1\n");
}

static const char *const outputs[][2] = {
    {"e.txt", "nodes 3, edges 5 (distinct 4), loops 1\n"},
    {"e.txt", "reciprocity_collapsed                0.500000  2/4 "},
    {"e.txt --groups groups.csv", "nodes 3 (red 1, blue 2), edges"},
    {"e.txt --groups groups.csv", "theta_out                            0.400000  2/5 "},
    {"e.txt --groups groups.csv --ceiling --format csv",
     "k,ratio,top_in_red,top_in_blue,top_out_red,top_out_blue\n1,1.0,1,2,1,2\n2,1.0,1,1,1,1\n"},
    {"e.txt --degrees --format csv", "degree,in,out\n1,1,1\n2,2,2\n"},
    {"e.txt --source 2 --target 1 --format csv", "\n3,5,1,4,0.40000000000000002,2/5,0.5,1/2,"},
    {"runs.csv --format csv", "\n0,1,1,1,1,0.0,0,0.0,0,,,"},
    {"runs.csv --format json", "{\"run\": 0, \"nodes\": 1,"},
    {"runs.csv --format json", "}\n{\"run\": \"last\", \"nodes\": 2,"},
    {"runs.csv", "\nlast        2           2           0           2               1.0 "},
    {"- --count 3 <<E\n1 1 7\nE", "reciprocity_without_loops            -         0/0 "},
    {"- --count 3 <<E\n1 2 1\n2 3 2\n3 4 3\n4 5 4\n5 6 5\n6 7 6\n7 8 7\n8 9 8\nE",
     "\n6       1   1\n7       1   1\n"}};

TEST_EACH(each_view_has_its_figures, outputs) {
    write_files();
    test_result result = test_shell("paverify measure %s", outputs[_i][0]);
    ck_assert_msg(result.status == 0, "%s", result.err);
    assert_contains(result.out, outputs[_i][1]);
}
END_TEST

TEST(json_holds_everything_and_warnings_are_told) {
    write_files();
    test_result result =
        test_shell("gzip -c e.txt | paverify measure - --groups groups.csv --format json");
    json_int_t nodes = 0, edges = 0, loops = 0, blue = 0;
    double reciprocity = 0, collapsed = 0, ratio = 0;
    const char *exact = NULL, *theta = NULL, *warning = NULL;
    ck_assert_int_eq(json_unpack(test_json(result.out),
                                 "{sI sI sI sf sf ss ss s[{sI}] s[{sf}] s[s]}", "nodes", &nodes,
                                 "edges", &edges, "loops", &loops, "reciprocity", &reciprocity,
                                 "reciprocity_collapsed", &collapsed, "reciprocity_exact", &exact,
                                 "theta_in_exact", &theta, "degrees", "in_blue", &blue,
                                 "glass_ceiling_ratio", "ratio", &ratio, "warnings", &warning),
                     0);
    ck_assert(nodes == 3 && edges == 5 && loops == 1 && blue == 1);
    ck_assert(reciprocity == 0.4 && collapsed == 0.5 && ratio == 1);
    ck_assert_str_eq(exact, "2/5");
    ck_assert_str_eq(theta, "2/5");
    assert_contains(warning, "declares 6 edges");
    assert_contains(result.err, "(standard input): warning: the header declares 6 edges");
    assert_contains(result.err, "(standard input): skipped 1 comment (line 1)");
}
END_TEST

static const char *const mistakes[][2] = {{"", "name one edge list"},
                                          {"e.txt runs.csv", "name one edge list"},
                                          {"absent.txt", "cannot read absent.txt"},
                                          {"e.txt --weight 3", "--weight"},
                                          {"e.txt --ceiling", "--ceiling needs --groups"},
                                          {"e.txt --ceiling --degrees", "give --degrees or"},
                                          {"e.txt --count 3", "e.txt:2: --count 3"}};

TEST_EACH(mistakes_exit_with_2, mistakes) {
    write_files();
    test_result result = test_shell("paverify measure %s", mistakes[_i][0]);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, mistakes[_i][1]);
}
END_TEST
