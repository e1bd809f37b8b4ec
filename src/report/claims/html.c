/* One page that needs no network and no script: verdicts, errata, figures, evidence. */
#include "report/claims/claims.h"

#include "formula/print.h"
#include "report/figures/figures.h"
#include "report/markup.h"

#include <inttypes.h>

enum { FULL_EFFORT = 10 };

static const char style[] =
    "body{font:16px/1.45 "
    "system-ui,sans-serif;color:#1b1b1b;background:#fff;max-width:62rem;margin:2rem auto;padding:0 "
    "1rem}"
    "h2{margin-top:2.5rem;border-bottom:1px solid #ccc}h3{font-size:1rem;margin:0}"
    "table{border-collapse:collapse}td,th{padding:.15rem .7rem .15rem "
    "0;text-align:left;vertical-align:top}"
    "td,dd,h3{overflow-wrap:anywhere}td:first-child{white-space:nowrap}.claims{font-size:.9rem}."
    "claims td{border-top:1px solid #eee}"
    ".claims td:nth-child(2){width:38%}"
    "article{border-top:1px solid #ddd;padding:.8rem 0;break-inside:avoid}"
    "dl{display:grid;grid-template-columns:8rem minmax(0,1fr);gap:.1rem .8rem;margin:.4rem 0 "
    "0}dt{color:#555}dd{margin:0}"
    ".formula{overflow-x:auto;overflow-y:hidden;padding:.2rem "
    "0}math{math-style:normal;font-size:1.05rem}"
    "dd math+math{margin-left:1.2rem}"
    ".verdict{font-weight:600}.proved{color:#0a6b35}.supported{color:#1a5fa8}.refuted,.rejected{"
    "color:#a8420b}.undecided{color:#666}"
    ".failures{white-space:pre-wrap;background:#fdeeee;padding:.8rem}"
    "figure{margin:2rem 0;break-inside:avoid}figure "
    "svg{max-width:100%;height:auto}figcaption{font-size:.9rem}"
    "a{color:#1a5fa8}.claims a{color:inherit;text-decoration:none}"
    "@media "
    "print{body{font-size:10pt;margin:0;max-width:none}nav,.save{display:none}h2{break-after:avoid}"
    ".formula{overflow:visible}math{font-size:8pt}}";

static void element(GString *out, const char *opening, const char *text, const char *closing) {
    pav_append_xml(g_string_append(out, opening), text ? text : "");
    g_string_append(out, closing);
}

static void verdict_label(GString *out, pav_verdict verdict) {
    const char *name = pav_verdict_name(verdict);
    g_string_append_printf(out, "<span class=\"verdict %s\">%s</span>", name, name);
}

static void field(GString *out, const char *label, const char *text) {
    if (!text || !*text)
        return;
    element(out, "<dt>", label, "</dt>");
    element(out, "<dd>", text, "</dd>\n");
}

static void formulas(GString *out, const char *label, const pav_expr *const *list, size_t count,
                     bool domains) {
    if (count == 0)
        return;
    element(out, "<dt>", label, "</dt><dd class=\"formula\">");
    for (size_t i = 0; i < count; i++) {
        g_string_append(out, "<math>");
        if (domains)
            pav_domain_print(out, list[i]->variable, PAV_AS_MATHML);
        else
            pav_expr_print(out, list[i], PAV_AS_MATHML);
        g_string_append(out, "</math> ");
    }
    g_string_append(out, "</dd>\n");
}

static void statement_fields(GString *out, const pav_claim *claim) {
    const pav_statement *statement = &claim->statement;
    if (claim->experiment) {
        g_autofree char *call = pav_experiment_text(claim);
        field(out, "Experiment", call);
        return;
    }
    formulas(out, "For all", statement->variables, statement->variable_count, true);
    formulas(out, "Given", statement->hypotheses, statement->hypothesis_count, false);
    formulas(out, "Claim", &statement->conclusion, 1, false);
}

static void article(GString *out, const pav_ruling *ruling, size_t index) {
    const pav_entry *entry = pav_ruling_entry(ruling);
    const pav_finding *finding = &ruling->finding;
    g_string_append_printf(out, "<article id=\"claim-%zu\"><h3>", index);
    verdict_label(out, finding->verdict);
    element(out, " <code>", ruling->id, "</code> ");
    element(out, "", ruling->title, "</h3>\n<dl>");
    field(out, "Printed in", ruling->cite);
    statement_fields(out, entry->claim);
    field(out, "Method", finding->method);
    field(out, "Reason", finding->reason);
    g_autofree char *witness = pav_facts_text(&finding->witness);
    field(out, "Witness", witness);
    for (size_t i = 0; i < finding->evidence.count; i++)
        field(out, finding->evidence.items[i].name, finding->evidence.items[i].value);
    field(out, "Suggestion", finding->suggestion);
    for (const pav_entry *fix = entry->correction; fix; fix = fix->next_correction) {
        g_autofree char *text = pav_correction_text(fix);
        field(out, "Correction", text);
        formulas(out, "", &fix->claim->statement.conclusion, !fix->claim->experiment, false);
    }
    field(out, "Corrects", ruling->corrects);
    field(out, "Note", ruling->note);
    g_string_append(out, "</dl></article>\n");
}

static bool is_negative(const pav_ruling *ruling) {
    return ruling->finding.verdict == PAV_REFUTED || ruling->finding.verdict == PAV_REJECTED;
}

static void articles(GString *out, const pav_ledger *ledger, bool negative) {
    size_t start = out->len;
    for (size_t i = 0; i < pav_ledger_count(ledger); i++)
        if (is_negative(pav_ledger_ruling(ledger, i)) == negative)
            article(out, pav_ledger_ruling(ledger, i), i);
    g_string_append(out, out->len == start ? "<p>None.</p>\n" : "");
}

static void verdicts(GString *out, const pav_check_report *report) {
    g_autofree char *outcome = pav_outcome_text(report);
    element(out, "<h2 id=\"verdicts\">Verdicts</h2>\n<p><strong>", outcome,
            "</strong></p>\n<table>");
    for (size_t i = 0; i < G_N_ELEMENTS(pav_verdicts_in_order); i++) {
        pav_verdict verdict = pav_verdicts_in_order[i];
        g_string_append_printf(out, "<tr><td>%zu</td><td>",
                               pav_count_verdicts(report->ledger, verdict));
        verdict_label(out, verdict);
        element(out, "</td><td>", pav_verdict_meaning(verdict), "</td></tr>\n");
    }
    g_string_append(out, "</table>\n");
    g_autoptr(GString) failures = g_string_new(NULL);
    pav_report_failures(failures, report);
    if (failures->len)
        element(out, "<pre class=\"failures\">", failures->str, "</pre>\n");
    g_string_append(
        out, "<table class=\"claims\"><tr><th>Verdict</th><th>Claim</th><th>Statement</th></tr>\n");
    for (size_t i = 0; i < pav_ledger_count(report->ledger); i++) {
        const pav_ruling *ruling = pav_ledger_ruling(report->ledger, i);
        verdict_label(g_string_append(out, "<tr><td>"), ruling->finding.verdict);
        g_string_append_printf(out, "</td><td><a href=\"#claim-%zu\">", i);
        element(out, "<code>", ruling->id, "</code></a></td>");
        element(out, "<td>", ruling->title, "</td></tr>\n");
    }
    g_string_append(out, "</table>\n");
}

/* The papers of the selected claims; none, unless these are the built-in ones. */
static unsigned papers_of(const pav_ledger *ledger) {
    unsigned papers = 0;
    for (size_t i = 0; i < pav_ledger_count(ledger); i++) {
        const pav_ruling *ruling = pav_ledger_ruling(ledger, i);
        if (pav_ruling_entry(ruling)->builtin)
            papers |= g_str_has_prefix(ruling->id, "dmpa.") ? PAV_PAPER_DMPA : PAV_PAPER_PA;
    }
    return papers;
}

pav_status pav_report_html(GString *out, const pav_check_report *report, const pav_control *control,
                           pav_error *error) {
    unsigned papers = papers_of(report->ledger);
    g_string_append_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
        "<title>paverify report</title><style>%s</style></head>\n<body><h1>paverify report</h1>\n"
        "<p>Version %s, level %s, seed %" PRIu64 ".",
        style, pav_version(), report->options->full ? "full" : "quick", report->options->seed);
    element(out, " Command: <code>", report->command_line, "</code></p>\n");
    g_string_append_printf(
        out,
        "<nav><a href=\"#verdicts\">Verdicts</a> | <a href=\"#errata\">Errata</a> | %s"
        "<a href=\"#evidence\">Evidence</a></nav>\n",
        papers ? "<a href=\"#figures\">Figures</a> | " : "");
    verdicts(out, report);
    g_string_append(out, "<h2 id=\"errata\">Errata</h2>\n");
    articles(out, report->ledger, true);
    g_string_append(out, papers ? "<h2 id=\"figures\">Figures</h2>\n" : "");
    pav_figure_request request = {report->options->seed, report->options->full ? FULL_EFFORT : 1,
                                  control};
    PAV_TRY(pav_figures_html(out, papers, &request, error));
    g_string_append(out, "<h2 id=\"evidence\">Evidence for the other verdicts</h2>\n");
    articles(out, report->ledger, false);
    g_string_append(out, "</body></html>\n");
    return PAV_OK;
}
