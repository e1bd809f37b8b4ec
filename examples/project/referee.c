#include <paverify/check.h>

int main(void) {
    const char *claims = "var x in [0, 1]  claim product show x*(1 - x) <= 1/4";
    pav_ledger *ledger = pav_ledger_new();
    pav_error error;
    bool ran = pav_ledger_add_text(ledger, "example", claims, &error) == PAV_OK &&
               pav_ledger_run(ledger, NULL, NULL, &error) == PAV_OK;
    puts(ran ? pav_verdict_name(pav_ledger_ruling(ledger, 0)->finding.verdict) : error.message);
    pav_ledger_free(ledger);
    return !ran;
}
