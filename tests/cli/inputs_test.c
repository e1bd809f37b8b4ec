/* No command writes over a file that it reads, by whatever name. */
#include "support/test.h"

#define PA "simulate pa alpha=0.1 beta=0.8 delta=1 --steps 5 "

static const char *const clashes[] = {PA "--initial edges.csv --edges edges.csv",
                                      PA "--initial edges.csv --degrees symbolic",
                                      PA "--initial hard --edges ./edges.csv",
                                      PA "--initial - --edges edges.csv <edges.csv",
                                      PA
                                      "--initial edges.csv --groups groups.csv --edges groups.csv",
                                      "measure edges.csv >>edges.csv",
                                      "solve pa --table sets.csv >>sets.csv",
                                      "check main.claims --junit part.txt",
                                      "check main.claims --html part.txt"};

TEST_EACH(an_input_is_never_written, clashes) {
    test_write("edges.csv", "source,target\n1,2\n");
    test_write("groups.csv", "node,group\n1,red\n2,blue\n");
    test_write("sets.csv", "alpha,beta,delta\n0.1,0.8,1\n");
    test_write("part.txt", "var x in (0, 1)\n");
    test_write("main.claims", "use \"part.txt\"\nclaim a\n  show x > 0\n");
    const char *before = test_shell("ln -s edges.csv symbolic; ln edges.csv hard; cksum *").out;
    test_result result = test_shell("paverify %s", clashes[_i]);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "would write over a file that this command reads");
    ck_assert_str_eq(test_shell("cksum *").out, before);
}
END_TEST
