/* Each NAME.claims here has a NAME.record, with the verdict and the method of each claim.
 * PAV_TEST_RECORD=1 writes them anew. */
#include "judged.h"

static void assert_recorded(const char *text, const char *name) {
    const char *path = test_source_path(test_format("tests/prove/%s.record", name));
    if (g_getenv("PAV_TEST_RECORD"))
        ck_assert(g_file_set_contents(path, text, -1, NULL));
    g_auto(GStrv) now = g_strsplit(text, "\n", -1);
    g_auto(GStrv) before = g_strsplit(test_read(path), "\n", -1);
    for (size_t i = 0; now[i] || before[i]; i++)
        require(g_strcmp0(now[i], before[i]) == 0,
                "%s.record:%zu has\n  %s\nbut now it is\n  %s\nIf that is meant, run again with "
                "PAV_TEST_RECORD=1 and read the diff.",
                name, i + 1, before[i] ? before[i] : "", now[i] ? now[i] : "");
}

static const struct {
    const char *name;
    pav_verdict usual; /* of a claim that states no expectation */
} corpora[] = {{"traps", PAV_REFUTED},
               {"kinds", PAV_PROVED},
               {"edges", PAV_PROVED},
               {"undefined", PAV_PROVED}};

/* A verdict is held against its claim, so that writing the record cannot bless a wrong one. */
TEST_EACH(claims_get_their_verdicts_by_the_recorded_methods, corpora) {
    g_autoptr(pav_document) document =
        judged_read(test_format("tests/prove/%s.claims", corpora[_i].name));
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < pav_document_claim_count(document); i++) {
        const pav_claim *claim = pav_document_claim(document, i);
        g_auto(pav_finding) finding;
        judged_claim(&finding, document, i, false);
        require(finding.verdict == (claim->has_expectation ? claim->expected : corpora[_i].usual),
                "%s is %s: %s", claim->id, pav_verdict_name(finding.verdict), finding.reason);
        g_string_append_printf(text, "%s: %s; %s\n", claim->id, pav_verdict_name(finding.verdict),
                               finding.method);
    }
    assert_recorded(text->str, corpora[_i].name);
}
END_TEST
