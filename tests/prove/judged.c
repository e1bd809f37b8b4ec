#include "judged.h"

pav_document *judged_parse(const char *text) {
    pav_document *document = NULL;
    pav_error error;
    require(pav_document_parse(&document, "test.claims", text, &error) == PAV_OK, "%s",
            error.message);
    return document;
}

pav_document *judged_read(const char *source) {
    pav_document *document = NULL;
    pav_error error;
    assert_ok(pav_document_read(&document, test_source_path(source), &error), &error);
    return document;
}

void judged_claim(pav_finding *finding, const pav_document *document, size_t index, bool use_z3) {
    pav_prove_options options = {
        .seed = PAV_DEFAULT_SEED, .effort = 1, .use_z3 = use_z3, .trust_z3 = true};
    pav_finding_init(finding);
    pav_decide(finding, &document->statements[index], &options);
}

void judged_trial(pav_trial *trial, const pav_statement *statement) {
    static const pav_prove_options options = {.effort = 1};
    const pav_lowered *lowered = test_lowered(statement);
    pav_trial_init(trial, lowered, test_lowered_pool(), NULL, &options);
}

void judged_clauses(pav_finding *finding, const char *clauses, bool use_z3) {
    g_autofree char *text =
        g_strconcat("var x, y, t in [0, 1] var u, v in (0, 1) var a, b, c, d in (0, inf) "
                    "var X, Y, Z in (-inf, inf) int k, m in [1, 12] int n, j in [1, inf) ",
                    strstr(clauses, "claim ") ? "" : "claim test ", clauses, NULL);
    g_autoptr(pav_document) document = judged_parse(text);
    judged_claim(finding, document, 0, use_z3);
}

const char *judged_witness(const pav_finding *finding) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < finding->witness.count; i++)
        g_string_append_printf(text, "%s%s = %s", i ? ", " : "", finding->witness.items[i].name,
                               finding->witness.items[i].value);
    return test_keep(g_string_free(text, FALSE));
}
