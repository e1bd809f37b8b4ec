#include "report/claims/claims.h"

#include "base/rational.h"
#include "claims/syntax/print.h"

const pav_verdict pav_verdicts_in_order[5] = {PAV_PROVED, PAV_SUPPORTED, PAV_REFUTED, PAV_REJECTED,
                                              PAV_UNDECIDED};

const char *pav_verdict_meaning(pav_verdict verdict) {
    static const char *const meanings[] = {
        [PAV_PROVED] = "true on its whole domain, by exact or rigorous computation",
        [PAV_SUPPORTED] =
            "survived sampling, simulation, a finite check or z3: evidence, and no proof",
        [PAV_REFUTED] = "false or undefined at a witness that was checked exactly",
        [PAV_REJECTED] = "contradicted by a statistical test",
        [PAV_UNDECIDED] = "no usable evidence, or no point meets the hypotheses"};
    return meanings[verdict];
}

size_t pav_count_verdicts(const pav_ledger *ledger, pav_verdict verdict) {
    size_t count = 0;
    for (size_t i = 0; i < pav_ledger_count(ledger); i++)
        count += pav_ledger_ruling(ledger, i)->finding.verdict == verdict;
    return count;
}

size_t pav_count_standings(const pav_ledger *ledger, pav_standing standing) {
    size_t count = 0;
    for (size_t i = 0; i < pav_ledger_count(ledger); i++)
        count += pav_ledger_ruling(ledger, i)->standing == standing;
    return count;
}

bool pav_is_erratum(const pav_ruling *ruling) {
    return ruling->standing == PAV_AS_EXPECTED &&
           (ruling->expected == PAV_REFUTED || ruling->expected == PAV_REJECTED);
}

char *pav_facts_text(const pav_facts *facts) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < facts->count; i++)
        g_string_append_printf(text, "%s%s = %s", i ? ", " : "", facts->items[i].name,
                               facts->items[i].value);
    return g_string_free(text, FALSE);
}

char *pav_mismatch_text(const pav_ruling *ruling) {
    const pav_finding *finding = &ruling->finding;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s is %s", ruling->id, pav_verdict_name(finding->verdict));
    if (ruling->has_expectation)
        g_string_append_printf(text, ", but %s was expected", pav_verdict_name(ruling->expected));
    g_autofree char *witness = pav_facts_text(&finding->witness);
    if (*witness)
        g_string_append_printf(text, " (witness: %s)", witness);
    g_string_append_printf(text, ". %s", finding->reason);
    if (finding->verdict == PAV_SUPPORTED && !ruling->has_expectation)
        g_string_append(text, " To accept it without a proof, add `expect supported`.");
    return g_string_free(text, FALSE);
}

char *pav_correction_text(const pav_entry *correction) {
    const pav_ruling *ruling = &correction->ruling;
    return g_strdup_printf("%s (%s)%s%s", ruling->id,
                           correction->selected ? pav_verdict_name(ruling->finding.verdict)
                                                : "not run",
                           ruling->title ? ": " : "", ruling->title ? ruling->title : "");
}

char *pav_outcome_text(const pav_check_report *report) {
    const pav_ledger *ledger = report->ledger;
    size_t count = pav_ledger_count(ledger), errata = 0;
    for (size_t i = 0; i < count; i++)
        errata += pav_is_erratum(pav_ledger_ruling(ledger, i));
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu of %zu verdicts %s as expected",
                    pav_count_standings(ledger, PAV_AS_EXPECTED), count,
                    pav_count_standings(ledger, PAV_AS_EXPECTED) == 1 ? "is" : "are");
    if (errata)
        g_string_append_printf(text, ", %zu of them on known errata", errata);
    if (pav_ledger_standing(ledger) != PAV_AS_EXPECTED)
        g_string_append_printf(text, "; %zu failed and %zu left open",
                               pav_count_standings(ledger, PAV_CONTRARY),
                               pav_count_standings(ledger, PAV_LEFT_OPEN));
    if (report->regressions->len)
        g_string_append_printf(text, "; %u fell below the baseline", report->regressions->len);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

char *pav_experiment_text(const pav_claim *claim) {
    GString *text = g_string_append_c(g_string_new(claim->experiment), '(');
    for (size_t i = 0; i < claim->argument_count; i++) {
        const pav_argument *argument = &claim->arguments[i];
        g_autofree char *value = argument->number ? pav_rational_decimal_text(argument->number)
                                                  : g_strdup(argument->text);
        bool is_plain =
            argument->number || g_regex_match_simple("\\A[a-zA-Z]\\w*\\z", value, G_REGEX_RAW, 0);
        const char *quote = is_plain ? "" : "\"";
        g_string_append_printf(text, "%s%s = %s%s%s", i ? ", " : "", argument->key, quote, value,
                               quote);
    }
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

GArray *pav_shown_meanings(const pav_node *const *written, size_t count) {
    GArray *meanings = pav_meanings_of(written, count);
    for (guint i = meanings->len; i-- > 0;) {
        const pav_node *name = g_array_index(meanings, pav_meaning, i).name;
        if (pav_node_shown(name) != name)
            g_array_remove_index(meanings, i);
    }
    return meanings;
}
