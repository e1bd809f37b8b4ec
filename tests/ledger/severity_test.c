#include "support/test.h"

#include "claims/ledger/ledger.h"

TEST(every_erratum_and_nothing_else_is_graded) {
    g_autoptr(pav_ledger) ledger = pav_ledger_new();
    ck_assert_int_eq(pav_ledger_add_builtin(ledger, NULL), PAV_OK);
    ck_assert_int_eq(pav_ledger_select(ledger, NULL, NULL), PAV_OK);
    int repeats = 0;
    for (size_t i = 0; i < pav_ledger_count(ledger); i++) {
        const pav_ruling *ruling = pav_ledger_ruling(ledger, i);
        require((ruling->severity != NULL) == (ruling->expected == PAV_REFUTED), "%s", ruling->id);
        repeats += ruling->same_as != NULL;
    }
    ck_assert_int_eq(repeats, 11);
}
