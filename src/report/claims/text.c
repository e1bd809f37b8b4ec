#include "report/claims/claims.h"

#include "claims/syntax/print.h"
#include "report/markup.h"

#include <inttypes.h>
#include <string.h>

enum { LABEL_WIDTH = 12, MAX_DEFINITIONS = 40 };

static void field(GString *out, const char *label, const char *text) {
    if (!text || !*text)
        return;
    g_autofree char *lead = g_strdup_printf("    %-*s", LABEL_WIDTH, label);
    pav_append_wrapped(out, lead, text);
}

static void take_field(GString *out, const char *label, char *text) {
    field(out, label, text);
    g_free(text);
}

static void heading(GString *out, const pav_ruling *ruling) {
    g_autofree char *lead = g_strdup_printf("%-9s  ", pav_verdict_name(ruling->finding.verdict));
    g_autofree char *text = g_strjoin(": ", ruling->id, ruling->title, NULL);
    pav_append_wrapped(out, lead, text);
}

static void grounds(GString *out, const pav_ruling *ruling, bool with_evidence) {
    const pav_finding *finding = &ruling->finding;
    field(out, "cite", ruling->cite);
    field(out, "method", with_evidence ? finding->method : NULL);
    field(out, "reason", finding->reason);
    take_field(out, "witness", pav_facts_text(&finding->witness));
    for (size_t i = 0; i < finding->evidence.count; i++) {
        const pav_fact *fact = &finding->evidence.items[i];
        bool is_side = strcmp(fact->name, "left") == 0 || strcmp(fact->name, "right") == 0;
        if (is_side)
            field(out, fact->name, fact->value);
        else if (with_evidence)
            take_field(out, "evidence", g_strdup_printf("%s: %s", fact->name, fact->value));
    }
    field(out, "suggestion", finding->suggestion);
    for (const pav_entry *fix = pav_ruling_entry(ruling)->correction; fix;
         fix = fix->next_correction)
        take_field(out, "correction", pav_correction_text(fix));
    field(out, "corrects", ruling->corrects);
    field(out, "severity", ruling->severity);
    field(out, "same as", ruling->same_as);
    field(out, "note", ruling->note);
}

static void failure(GString *out, const char *file, unsigned line, const char *message) {
    g_autofree char *text = g_strdup_printf("%s:%u: error: %s", file, line, message);
    pav_append_printable(out, g_strdelimit(text, "\n", ' '));
    g_string_append_c(out, '\n');
}

void pav_report_failures(GString *out, const pav_check_report *report) {
    for (size_t i = 0; i < pav_ledger_count(report->ledger); i++) {
        const pav_ruling *ruling = pav_ledger_ruling(report->ledger, i);
        if (ruling->standing == PAV_AS_EXPECTED)
            continue;
        g_autofree char *message = pav_mismatch_text(ruling);
        failure(out, ruling->file, ruling->line, message);
    }
    for (size_t i = 0; i < report->regressions->len; i++) {
        const pav_regression *regression = &g_array_index(report->regressions, pav_regression, i);
        failure(out, regression->file, regression->line, regression->message);
    }
}

/* The whole ledger is long, so only its errata and its surprises get their grounds. */
static void overview(GString *out, const pav_ledger *ledger) {
    for (size_t i = 0; i < pav_ledger_count(ledger); i++)
        if (!pav_is_erratum(pav_ledger_ruling(ledger, i)))
            heading(out, pav_ledger_ruling(ledger, i));
    g_string_append(out, "\nErrata: statements that do not hold as printed\n");
    for (size_t i = 0; i < pav_ledger_count(ledger); i++) {
        const pav_ruling *ruling = pav_ledger_ruling(ledger, i);
        if (!pav_is_erratum(ruling))
            continue;
        heading(g_string_append_c(out, '\n'), ruling);
        grounds(out, ruling, false);
    }
}

static void tally(GString *out, const pav_check_report *report) {
    g_string_append_c(out, '\n');
    for (size_t i = 0; i < G_N_ELEMENTS(pav_verdicts_in_order); i++) {
        pav_verdict verdict = pav_verdicts_in_order[i];
        size_t count = pav_count_verdicts(report->ledger, verdict);
        if (count || report->whole_builtin)
            g_string_append_printf(out, "%5zu %-9s  %s\n", count, pav_verdict_name(verdict),
                                   pav_verdict_meaning(verdict));
    }
    g_autofree char *outcome = pav_outcome_text(report);
    g_string_append_printf(
        out, "\n%s\nLevel %s, seed %" PRIu64 ".%s\n", outcome,
        report->options->full ? "full" : "quick", report->options->seed,
        report->whole_builtin ? " paverify explain ID gives the grounds for a verdict." : "");
}

void pav_report_check_text(GString *out, const pav_check_report *report) {
    if (report->whole_builtin) {
        g_string_append(out, "The statements of two papers on directed preferential attachment:\n"
                             "  dmpa.*  " PAV_DMPA_PAPER "\n"
                             "  pa.*    " PAV_PA_PAPER "\n\n");
        overview(out, report->ledger);
    }
    for (size_t i = 0; i < pav_ledger_count(report->ledger) && !report->whole_builtin; i++) {
        heading(out, pav_ledger_ruling(report->ledger, i));
        grounds(out, pav_ledger_ruling(report->ledger, i), true);
    }
    if (pav_ledger_standing(report->ledger) != PAV_AS_EXPECTED || report->regressions->len)
        pav_report_failures(g_string_append_c(out, '\n'), report);
    tally(out, report);
}

static void definitions(GString *out, const pav_statement *statement) {
    g_autoptr(GArray) used =
        pav_shown_meanings(statement->written, statement->hypothesis_count + 1);
    for (size_t i = 0; i < MIN(used->len, MAX_DEFINITIONS); i++) {
        pav_meaning meaning = g_array_index(used, pav_meaning, i);
        g_autofree char *name = pav_node_text(meaning.name);
        g_autofree char *body = pav_node_text(meaning.formula);
        take_field(out, i ? "" : "where", g_strdup_printf("%s = %s", name, body));
    }
    if (used->len > MAX_DEFINITIONS)
        take_field(out, "",
                   g_strdup_printf("and %u more definitions", used->len - MAX_DEFINITIONS));
}

static void parsed_statement(GString *out, const pav_statement *statement) {
    for (size_t i = 0; i < statement->variable_count; i++) {
        g_autoptr(GString) domain = g_string_new(NULL);
        pav_domain_print(domain, statement->variables[i].node->variable, PAV_AS_CLAIMS);
        field(out, i ? "" : "for all", domain->str);
    }
    for (size_t i = 0; i < statement->hypothesis_count; i++)
        take_field(out, i ? "" : "given", pav_node_text(statement->written[i]));
    take_field(out, "show", pav_node_text(statement->written[statement->hypothesis_count]));
    definitions(out, statement);
}

void pav_report_explanation(GString *out, const pav_ruling *ruling) {
    const pav_claim *claim = pav_ruling_entry(ruling)->claim;
    heading(out, ruling);
    take_field(out, "source", g_strdup_printf("%s:%u", ruling->file, ruling->line));
    field(out, "expected", ruling->has_expectation ? pav_verdict_name(ruling->expected) : NULL);
    g_string_append(out, "\nThe claim\n");
    if (claim->experiment)
        take_field(out, "experiment", pav_experiment_text(claim));
    else
        parsed_statement(out, pav_ruling_entry(ruling)->statement);
    g_string_append_printf(out, "\nThe verdict: %s\n",
                           pav_verdict_meaning(ruling->finding.verdict));
    grounds(out, ruling, true);
}
