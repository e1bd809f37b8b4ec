#include "support/test.h"

#include "report/claims/baseline.h"

TEST(the_whole_ledger_is_a_list_then_errata_then_counts) {
    g_autoptr(pav_ledger) ledger = pav_ledger_new();
    pav_ledger_add_text(
        ledger, "f",
        "var x in [0, 1]\n"
        "claim slip \"Strict\" cite \"(1)\" note \"Harmless.\" show x > 0 expect refuted\n"
        "claim fix \"Weak\" cite \"(1)\" corrects slip show x >= 0",
        NULL);
    ck_assert_int_eq(pav_ledger_run(ledger, NULL, NULL, NULL), PAV_OK);
    g_autoptr(GArray) regressions = pav_regressions_new();
    g_autoptr(GString) text = g_string_new(NULL);
    pav_report_check_text(
        text, &(pav_check_report){ledger, &(pav_check_options){.seed = 5}, "", true, regressions});
    assert_contains(text->str, "\n\nproved     fix: Weak\n\n"
                               "Errata: statements that do not hold as printed\n\n"
                               "refuted    slip: Strict\n"
                               "    cite        (1)\n");
    assert_contains(text->str, "    witness     x = 0\n"
                               "    left        0\n"
                               "    right       0\n");
    assert_contains(text->str, "    correction  fix (proved): Weak\n"
                               "    note        Harmless.\n\n"
                               "    1 proved ");
    assert_contains(text->str, "    0 undecided ");
    assert_contains(text->str, "seed 5. paverify explain ID");
}
