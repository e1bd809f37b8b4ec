/* Scripts for witnesses against sums, products and one-sided limits. */
#include "support/test.h"

static const char paper[] = "int n in [1, inf)  let f(i) = if(i = 1, 1, 2*f(i - 1))\n"
                            "claim total show sum(product(i, i, 1, k), k, 1, n) = n\n"
                            "claim pole show sum(1/(k - 2), k, 1, n + 1) < 9\n"
                            "claim side show limit_below(abs(x)/x, x, 0) = 1\n"
                            "claim whole show limit(1/n, n, inf) = 1\n"
                            "claim series show sum(1/2^k, k, 0, inf) = 1\n"
                            "claim sums show limit(sum(1/2^k, k, 0, n), n, inf) = 1\n"
                            "claim area show integral(x, x, 0, 1) = 1\n"
                            "claim calls show f(n) = 1\n"
                            "claim grows show limit(1/n, n, inf) = inf\n"
                            "claim order show big_O(n, 1, n, inf)\n";

TEST(sympy_confirms_finite_sums_and_one_sided_limits) {
    test_write("paper.claims", paper);
    test_write("run.py", "import runpy, sys\n"
                         "for name in sys.argv[1:]:\n"
                         "    try:\n"
                         "        runpy.run_path(name + '.py')\n"
                         "    except SystemExit as end:\n"
                         "        print(name, end.code, file=sys.stderr)\n");
    test_result result = test_shell(
        "ids='total pole side whole'\n"
        "for id in $ids; do paverify explain $id paper.claims --format sympy > $id.py; done\n"
        "sed \"s/^n = .*/n = Q(1)/\" total.py > moved.py\n"
        "sed 's/, \\[-1\\])/, [1])/' side.py > turned.py\n"
        "/usr/bin/python3 run.py $ids moved turned");
    ck_assert_str_eq(result.err, "total 0\npole 0\nside 0\nwhole 0\nmoved 1\nturned 1\n");
}

static const char *const refusals[][2] = {{"series", "has an infinite sum"},
                                          {"sums", "has a limit of a sum"},
                                          {"area", "has an integral"},
                                          {"calls", "has a recursion"},
                                          {"grows", "has a comparison with inf"},
                                          {"order", "has big_O"}};

TEST_EACH(other_forms_are_refused_by_name, refusals) {
    test_write("paper.claims", paper);
    test_result result =
        test_shell("paverify explain %s paper.claims --format sympy", refusals[_i][0]);
    assert_contains(result.err, refusals[_i][1]);
    ck_assert_int_eq(result.status, 2);
}
