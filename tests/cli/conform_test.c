#include "support/test.h"

#define PA "pa alpha=0.1 beta=0.8 delta_in=2 delta_out=1"
#define NO_DELTA "pa alpha=0.3 beta=0.4 delta=0"
#define DMPA "dmpa r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 delta=3"

static const struct {
    const char *command;
    int status;
    const char *text;
} sessions[] = {
    {"paverify simulate " PA " --steps 200 --runs 50 --edges e.csv && paverify conform " PA
     " e.csv",
     0, "supported: 10000 steps in 50 runs\n"},
    {"paverify simulate " DMPA " --steps 200 --runs 50 --edges e.csv && paverify conform " DMPA
     " e.csv",
     0, "\nhomophily "},
    {"yes 'a a' | head -500 | paverify conform " PA " -", 1,
     "event_mix: too often, neither end is new (beta): 499 against 399.2 expected, in 499 steps\n"},
    {"yes 'a a' | head -900 | paverify conform " PA " - --format json", 1,
     "\"what\": \"the source is new (alpha)\", \"direction\": \"too rarely\""},
    {"paverify conform " PA " good.txt bad.txt", 1,
     "1 impossible step:\nbad.txt:4: a new node links to itself\n"},
    {"paverify conform " PA " bad.txt --format json", 1,
     "\"impossible\": [{\"file\": \"bad.txt\", \"line\": 4, "},
    {"paverify conform " PA " bad.txt --initial 3 --format csv", 3, "\nundecided,1,1,"},
    {"seq 3000 | paste - - | paverify conform " PA " -", 1,
     "1499 impossible steps, of which these are the first:\n"},
    {"paverify conform " PA " good.txt --initial 2", 3, "No edge follows the initial graph"},
    {"paverify conform " PA " gamma=0.1000000000001 good.txt", 3, "beta was adjusted"},
    {"paverify conform " PA " good.txt --initial 3", 2, "good.txt:1: this run ends within"},
    {"paverify conform " PA " good.txt --initial 0", 2, "--initial 0"},
    {"paverify conform " PA " good.txt ./good.txt", 2, "named twice"},
    {"ln -s good.txt link && paverify conform " PA " good.txt link", 2, "link is named twice"},
    {"paverify conform " PA, 2, "name at least one edge list"},
    {"paverify conform pa alpha=0.1 beta=0.8 delta_in=1e100 delta_out=1e-100 good.txt", 3,
     "too few to show a fault"},
    {"paverify conform pa alpha=0.1 beta=0.8 delta=1e101 good.txt", 2, "between 1e-100 and 1e100"},
    {"paverify conform " DMPA " good.txt", 2, "dmpa needs the nodes' groups"},
    {"paverify conform " DMPA " bad.txt --groups sexes.txt", 2, "which group is red?"},
    {"paverify conform " DMPA " bad.txt --groups sexes.txt --red f --initial 3", 3, "undecided"},
    {"paverify simulate " PA " --steps 30 --edges - | paverify conform " PA " -", 3, "too few"},
    {"paverify simulate " PA " --steps 100 --edges - | paverify conform " PA " -", 0, "supported"},
    {"yes 'a a' | head -500 | paverify conform " PA " -", 1, "edges are in order of creation"},
    {"paverify simulate " NO_DELTA " --steps 500 --edges - | paverify conform " NO_DELTA " -", 0,
     "supported"},
    {"printf '1 1\\n2 1\\n1 2\\n' | paverify conform " NO_DELTA " -", 1,
     ":3: its target had in-degree 0"},
    {"printf '1 2\\n2 2\\n' | paverify conform " NO_DELTA " -", 1,
     ":2: its source had out-degree 0"},
    {"printf '1 1 3\\n2 1 4\\n3 4 2\\n5 6 1\\n' | paverify conform " PA " - --count 3", 1,
     "9 steps in 1 run\n2 impossible steps:\n(standard input):3: both of its nodes are "
     "new\n(standard input):4: "},
    {"printf '3 2 9\\n1 1 5\\n2 1 5\\n' | paverify conform " PA " - --time 3", 3,
     "kept in the file's order: 1\n"}};

TEST_EACH(verdicts_set_the_exit_status, sessions) {
    test_write("good.txt", "x x\ny x\n");
    test_write("bad.txt", "# A run\n1 1\n2 1\n3 3\n3 2\n");
    test_write("sexes.txt", "1 f\n2 m\n3 m\n");
    test_result result = test_shell("%s", sessions[_i].command);
    assert_contains(sessions[_i].status == 2 ? result.err : result.out, sessions[_i].text);
    ck_assert_int_eq(result.status, sessions[_i].status);
}
END_TEST
