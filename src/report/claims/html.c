/* One page that needs no network and no script: verdicts, errata, figures, evidence. */
#include "report/claims/claims.h"

#include "claims/syntax/print.h"
#include "experiments/pa/wording.h"
#include "report/claims/mathml.h"
#include "report/figures/figures.h"
#include "report/markup.h"

#include <inttypes.h>

static const char style[] =
    "body{font:16px/1.45 system-ui,sans-serif;color:#1b1b1b;background:#fff}"
    "body{max-width:60rem;margin:2rem auto;padding:0 1rem}"
    "h2{margin-top:2.5rem;border-bottom:1px solid #ccc}h3{font-size:1em;margin:0}"
    "a{color:#1a5fa8}sub,sup{line-height:0}p,td,dd,h3{overflow-wrap:anywhere}"
    "table{border-collapse:collapse;margin:1em 0}td:first-child{white-space:nowrap}"
    "td,th{padding:.15em .7em .15em 0;text-align:left;vertical-align:top}"
    ".claims{font-size:.9em;width:100%}.claims td{border-top:1px solid #eee}"
    ".claims td:nth-child(2){width:38%}.claims a{color:inherit;text-decoration:none}"
    ".verdict{font-weight:600;white-space:nowrap}.proved{color:#0a6b35}.supported{color:#1a5fa8}"
    ".refuted,.rejected{color:#a8420b}.undecided{color:#666}"
    ".failures{white-space:pre-wrap;overflow-wrap:anywhere;background:#fdeeee;padding:.8em}"
    "h2+article{border-top:0}"
    "article{border-top:1px solid #ddd;padding:.8em 0}h3,dl,figure,tr{break-inside:avoid}"
    "dl{display:grid;grid-template-columns:min(11.5em,30%) minmax(0,1fr);gap:.1em .8em}"
    "dl{margin:.4em 0 0;align-items:baseline}dd{margin:0}"
    ".correction{background:#f1f7f2;padding:.3em 0}"
    "dt{color:#555}dt::first-letter{text-transform:uppercase}"
    "dd span{display:inline-block;max-width:100%}dd>span{margin-right:1.2em}"
    "dd .fraction{display:inline-grid;vertical-align:middle;text-align:center;margin:.3em 0}"
    "dd .fraction{max-width:calc(100% - 2em)}.fraction>span+span{border-top:1px solid}"
    ".formula{overflow:auto hidden}"
    "math{font-family:'Latin Modern Math','STIX Two Math','Cambria Math',"
    "'DejaVu Math TeX Gyre',math;math-style:normal;padding:.2em 0}"
    "figure{margin:2.5em 0}figure svg{display:block;width:100%;height:auto}"
    "figcaption{font-size:.9em;margin-top:.4em}.save{display:block}"
    "@media print{body{font-size:9pt;margin:0;max-width:none}nav,.save{display:none}"
    "h2,h3{break-after:avoid}.formula{overflow:visible}}"
    "@page{@bottom-center{content:counter(page);font:8pt system-ui,sans-serif}}";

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

typedef void printer(GString *out, const pav_node *e);

static void print_formula(GString *out, const pav_node *e) {
    pav_node_print(out, e, PAV_AS_MATHML);
}

/* In an element that is never cut. */
static void print_domain(GString *out, const pav_node *e) {
    pav_domain_print(g_string_append(out, "<mstyle>"), e->variable, PAV_AS_MATHML);
    g_string_append(out, "</mstyle>");
}

static void print_definition(GString *out, const pav_node *e) {
    print_formula(out, e);
    print_formula(g_string_append(out, "<mo>=</mo>"), e->definition->body);
}

static void formulas(GString *out, const char *label, const pav_node *const *list, size_t count,
                     printer *print) {
    if (count == 0)
        return;
    element(out, "<dt>", label, "</dt><dd class=\"formula\">");
    g_autoptr(GString) mathml = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        print(g_string_truncate(mathml, 0), list[i]);
        pav_append_math(g_string_append(out, "<span>"), mathml->str);
        g_string_append(out, "</span> ");
    }
    g_string_append(out, "</dd>\n");
}

/* The definitions that the formulas name, unless one only stands for another. */
static GPtrArray *names_to_define(const GPtrArray *roots) {
    g_autoptr(GPtrArray) nodes =
        pav_node_walk((const pav_node *const *)roots->pdata, roots->len, pav_all_parts, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++) {
        const pav_node *node = nodes->pdata[i];
        const pav_definition *named = node->kind == PAV_NODE_CALL ? node->definition : NULL;
        if (named && (named->body->kind != PAV_NODE_CALL || named->body->count) &&
            !g_ptr_array_find(names, named->use, NULL))
            g_ptr_array_add(names, (void *)named->use);
    }
    return names;
}

/* `term` may be NULL. */
static void statement_fields(GString *out, const pav_statement *statement, const pav_node *term,
                             const char *label) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (size_t i = 0; i < statement->variable_count; i++)
        g_ptr_array_add(nodes, (void *)statement->variables[i].node);
    formulas(out, "For all", (const pav_node *const *)nodes->pdata, nodes->len, print_domain);
    formulas(out, "Given", statement->written, statement->hypothesis_count, print_formula);
    formulas(out, label, statement->written + statement->hypothesis_count, 1, print_formula);
    formulas(out, "Term of the sum", &term, term != NULL, print_formula);
    g_ptr_array_set_size(nodes, 0);
    for (size_t i = 0; i <= statement->hypothesis_count; i++)
        g_ptr_array_add(nodes, (void *)statement->written[i]);
    if (term)
        g_ptr_array_add(nodes, (void *)term);
    g_autoptr(GPtrArray) names = names_to_define(nodes);
    formulas(out, "Where", (const pav_node *const *)names->pdata, names->len, print_definition);
}

static void claim_fields(GString *out, const pav_entry *entry, const char *label) {
    const pav_claim *claim = entry->claim;
    if (!claim->experiment) {
        statement_fields(out, entry->statement, NULL, label);
        return;
    }
    g_auto(pav_wording) wording = {0};
    if (pav_wording_read(&wording, claim)) {
        field(out, "Scope", wording.scope);
        statement_fields(out, &wording.statement, wording.term, label);
    }
    g_autofree char *call = pav_experiment_text(claim);
    field(out, "Experiment", call);
}

/* Its names are typeset, so that they look as they do in the claim. */
static void witness_field(GString *out, const pav_facts *witness) {
    for (size_t i = 0; i < witness->count; i++) {
        g_string_append(out, i ? " <span><math>" : "<dt>Witness</dt><dd><span><math>");
        pav_name_print(out, witness->items[i].name, PAV_AS_MATHML);
        element(out, "</math> = ", witness->items[i].value, "</span>");
    }
    g_string_append(out, witness->count ? "</dd>\n" : "");
}

/* Facts of one name share a field. */
static void evidence_fields(GString *out, const pav_facts *evidence) {
    const pav_fact *facts = evidence->items;
    for (size_t i = 0; i < evidence->count;) {
        const char *name = facts[i].name;
        element(out, "<dt>", name, "</dt><dd>");
        for (; i < evidence->count && g_str_equal(facts[i].name, name); i++)
            element(out, "<span>", facts[i].value, "</span> ");
        g_string_append(out, "</dd>\n");
    }
}

static void article(GString *out, const pav_ruling *ruling, size_t index) {
    const pav_entry *entry = pav_ruling_entry(ruling);
    const pav_finding *finding = &ruling->finding;
    g_string_append_printf(out, "<article id=\"claim-%zu\"><h3>", index);
    verdict_label(out, finding->verdict);
    element(out, " <code>", ruling->id, "</code> ");
    element(out, "", ruling->title, "</h3>\n<dl>");
    field(out, "Printed in", ruling->cite);
    claim_fields(out, entry, "Claim");
    field(out, "Method", finding->method);
    field(out, "Reason", finding->reason);
    witness_field(out, &finding->witness);
    evidence_fields(out, &finding->evidence);
    field(out, "Suggestion", finding->suggestion);
    field(out, "Corrects", ruling->corrects);
    field(out, "Severity", ruling->severity);
    field(out, "Same slip as", ruling->same_as);
    field(out, "Note", ruling->note);
    g_string_append(out, "</dl>");
    for (const pav_entry *fix = entry->correction; fix; fix = fix->next_correction) {
        g_autofree char *text = pav_correction_text(fix);
        field(g_string_append(out, "<dl class=\"correction\">"), "Correction", text);
        claim_fields(out, fix, "Corrected claim");
        g_string_append(out, "</dl>");
    }
    g_string_append(out, "</article>\n");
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
    g_string_append(out, papers & PAV_PAPER_DMPA
                             ? "<p>The claims <code>dmpa.*</code> are from " PAV_DMPA_PAPER
                               ".</p>\n"
                             : "");
    g_string_append(out, papers & PAV_PAPER_PA
                             ? "<p>The claims <code>pa.*</code> are from " PAV_PA_PAPER ".</p>\n"
                             : "");
    g_string_append_printf(
        out,
        "<nav><a href=\"#verdicts\">Verdicts</a> | <a href=\"#errata\">Errata</a> | %s"
        "<a href=\"#evidence\">Evidence</a></nav>\n",
        papers ? "<a href=\"#figures\">Figures</a> | " : "");
    verdicts(out, report);
    g_string_append(out, "<h2 id=\"errata\">Errata</h2>\n");
    articles(out, report->ledger, true);
    g_string_append(out, papers ? "<h2 id=\"figures\">Figures</h2>\n" : "");
    pav_figure_request request = {report->options->seed, pav_check_effort(report->options),
                                  control};
    PAV_TRY(pav_figures_html(out, papers, &request, error));
    g_string_append(out, "<h2 id=\"evidence\">Evidence for the other verdicts</h2>\n");
    articles(out, report->ledger, false);
    g_string_append(out, "</body></html>\n");
    return PAV_OK;
}
