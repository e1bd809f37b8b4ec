#include "experiments/pa/wording.h"

#include "experiments/pa/experiments.h"

/* The call as a claims file, or NULL. Free with g_free. */
static char *source_of(int *scope, const pav_call *call) {
    const char *holds = NULL, *where = "", *term = "";
    if (pav_call_choice(scope, call, "scope", PAV_HISTORY_SCOPES, NULL) != PAV_OK ||
        pav_call_text(&holds, call, "holds", NULL) != PAV_OK ||
        pav_call_text(&where, call, "where", NULL) != PAV_OK ||
        pav_call_text(&term, call, "term", NULL) != PAV_OK)
        return NULL;
    return g_strdup_printf("use pa_observed # scope %d\n%s%s\nclaim c %s%s\nshow %s", *scope,
                           *term ? "let term = " : "", term, *where ? "given " : "", where, holds);
}

bool pav_wording_read(pav_wording *wording, const pav_claim *claim) {
    static const char *const scopes[] = {"on every short history",
                                         "in the mean over the step that follows any short history",
                                         "in the mean over all short histories of one length"};
    if (g_strcmp0(claim->experiment, "pa_histories") != 0)
        return false;
    int scope = 0;
    g_autofree char *quick = source_of(&scope, &(pav_call){.claim = claim});
    g_autofree char *full = source_of(&scope, &(pav_call){.claim = claim, .full = true});
    if (!quick || g_strcmp0(quick, full) != 0 ||
        pav_document_parse(&wording->document, claim->file, quick, NULL) != PAV_OK)
        return false;
    const pav_node *term = pav_document_find(wording->document, "term");
    wording->term = term ? term->definition->body : NULL;
    wording->scope = scopes[scope];
    wording->statement = wording->document->statements[0];
    wording->statement.variable_count = 0;
    return wording->statement.conditions != NULL;
}
