/* A paragraph for a referee's report. It needs no package. */
#include "report/claims/claims.h"

#include "formula/forms.h"
#include "formula/print.h"
#include "report/markup.h"

#include <string.h>

static void phrase(GString *out, const char *before, const char *text, const char *after) {
    if (!text)
        return;
    pav_append_latex(g_string_append(out, before), text);
    g_string_append(out, after);
}

static void statement_sentence(GString *out, const pav_statement *statement) {
    g_string_append(out, "The claim is that");
    for (size_t i = 0; i < statement->variable_count; i++) {
        g_string_append(out, i ? ",\n$" : ", for all $");
        pav_domain_print(out, statement->variables[i]->variable, PAV_AS_LATEX);
        g_string_append_c(out, '$');
    }
    for (size_t i = 0; i < statement->hypothesis_count; i++) {
        g_string_append(out, i ? " and\n$" : "\ngiven $");
        pav_expr_print(out, statement->hypotheses[i], PAV_AS_LATEX);
        g_string_append_c(out, '$');
    }
    g_string_append(out, statement->variable_count ? ",\n\\[ " : "\n\\[ ");
    pav_expr_print(out, statement->conclusion, PAV_AS_LATEX);
    g_string_append(out, " . \\]\n");
}

/* The outermost few: a whole model's would fill pages. */
static void definitions_sentence(GString *out, const pav_statement *statement) {
    enum { MAX_DEFINITIONS = 6 };
    g_autoptr(GPtrArray) used = pav_statement_definitions(statement);
    size_t count = MIN(used->len, MAX_DEFINITIONS);
    for (size_t i = 0; i < count; i++) {
        const pav_expr *named = used->pdata[i];
        pav_expr_print(g_string_append(out, i ? ",\n$" : "Here $"), named, PAV_AS_LATEX);
        pav_expr_print(g_string_append(out, " = "), named->a, PAV_AS_LATEX);
        g_string_append(out, i + 1 < count ? "$" : count < used->len ? "$, and so on.\n" : "$.\n");
    }
}

static void witness_sentence(GString *out, const pav_facts *witness) {
    for (size_t i = 0; i < witness->count; i++) {
        const pav_fact *fact = &witness->items[i];
        pav_name_print(g_string_append(out, i ? ",\n$" : "The witness is $"), fact->name,
                       PAV_AS_LATEX);
        g_string_append(out, fact->low ? " \\approx " : " = ");
        /* As text, since in a formula 1e-5 would read as a difference. */
        bool scientific = strchr(fact->value, 'e') != NULL;
        phrase(out, scientific ? "\\mbox{" : "", fact->value, scientific ? "}$" : "$");
        phrase(out, ", the root of ", fact->polynomial, "");
        phrase(out, " between ", fact->low, " and ");
        phrase(out, "", fact->high, "");
        g_string_append(out, i + 1 == witness->count ? ".\n" : "");
    }
}

static void evidence_sentence(GString *out, const pav_facts *facts) {
    for (size_t i = 0; i < facts->count; i++) {
        phrase(out, i ? ";\n" : "The evidence is as follows: ", facts->items[i].name, " = ");
        phrase(out, "", facts->items[i].value, i + 1 == facts->count ? ".\n" : "");
    }
}

void pav_report_latex(GString *out, const pav_ruling *ruling) {
    const pav_entry *entry = pav_ruling_entry(ruling);
    const pav_finding *finding = &ruling->finding;
    phrase(out, "\\paragraph{", ruling->title ? ruling->title : ruling->id, "}\n");
    phrase(out, "This concerns ", ruling->cite, ".\n");
    if (entry->claim->experiment) {
        g_autofree char *call = pav_experiment_text(entry->claim);
        phrase(out, "It was checked by the experiment ", call, ".\n");
    } else {
        statement_sentence(out, &entry->claim->statement);
        definitions_sentence(out, &entry->claim->statement);
    }
    g_string_append_printf(out, "The verdict of paverify %s is \\emph{%s}", pav_version(),
                           pav_verdict_name(finding->verdict));
    phrase(out, " (", finding->method, ").\n");
    phrase(out, "", finding->reason, "\n");
    witness_sentence(out, &finding->witness);
    evidence_sentence(out, &finding->evidence);
    phrase(out, "A possible repair: ", finding->suggestion, "\n");
    for (const pav_entry *fix = entry->correction; fix; fix = fix->next_correction)
        phrase(out,
               "A corrected statement: ", fix->ruling.title ? fix->ruling.title : fix->ruling.id,
               ".\n");
    phrase(out, "", ruling->note, "\n");
}
