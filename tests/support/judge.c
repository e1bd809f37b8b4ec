#include "support/judge.h"

#include "base/bundle.h"
#include "support/test.h"

#include <string.h>

const pav_finding *test_judge(const char *text, const char *id, pav_error *error) {
    static pav_ledger *ledger;
    g_clear_pointer(&ledger, pav_ledger_free);
    ledger = pav_ledger_new();
    const char *const only[] = {id, NULL};
    const pav_check_options options = {.only = only, .without_z3 = true, .seed = PAV_DEFAULT_SEED};
    if (pav_ledger_add_text(ledger, "test.claims", text, error) != PAV_OK ||
        pav_ledger_run(ledger, &options, NULL, error) != PAV_OK)
        return NULL;
    return &pav_ledger_ruling(ledger, 0)->finding;
}

/* The erratum that a claim repeats may be in another file. */
static const char *without_repeats(const char *text) {
    g_autoptr(GRegex) clause = g_regex_new("  same_as .*", 0, 0, NULL);
    return test_keep(g_regex_replace_literal(clause, text, -1, 0, "", 0, NULL));
}

const pav_finding *test_judge_edited(const char *id, const char *from, const char *to) {
    const char *heading = test_format("\nclaim %s ", id);
    const pav_bundled_file *file = pav_bundle;
    while (file->path && !strstr(file->text, heading))
        file++;
    ck_assert_msg(file->path, "the ledger has no claim %s", id);
    const char *start = strstr(file->text, heading);
    const char *end = strchr(strstr(start, "\n  expect ") + 1, '\n');
    g_autoptr(GString) claim = g_string_new_len(start, end - start);
    ck_assert_msg(g_string_replace(claim, from, to, 0), "%s does not hold '%s'", id, from);
    pav_error error;
    const pav_finding *finding =
        test_judge(without_repeats(test_format("%.*s%s%s", (int)(start - file->text), file->text,
                                               claim->str, end)),
                   id, &error);
    ck_assert_msg(finding, "%s", error.message);
    return finding;
}
