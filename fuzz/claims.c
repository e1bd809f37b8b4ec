/* Parses a claims file, prints its claims, and holds the number systems against one another. */
#include "fuzz.h"

#include "base/arith/interval.h"
#include "base/arith/ratfun.h"
#include "base/rational.h"
#include "claims/document/document.h"
#include "claims/lower/lower.h"
#include "claims/syntax/print.h"
#include "claims/terms/evaluate.h"

enum { RATFUN_WORK = 20000, SYSTEMS = 4 };

static void evaluate(const pav_lowered *statement, const pav_expr *condition) {
    pav_ratfun_ring ring;
    pav_ratfun_ring_init(&ring, statement->variable_count, RATFUN_WORK);
    pav_arith systems[SYSTEMS] = {pav_arith_rational(), pav_arith_interval(64), pav_arith_float(64),
                                  pav_arith_ratfun(&ring)};
    pav_truth truths[SYSTEMS];
    pav_scoped(mpq) value;
    mpq_init(value);
    for (int s = 0; s < SYSTEMS; s++) {
        g_autoptr(pav_evaluator) evaluator = pav_evaluator_new(
            systems[s], &condition, 1, statement->variables, statement->variable_count);
        for (size_t i = 0; i < statement->variable_count; i++) {
            mpq_set_si(value, (long)(i * 5 % 7) - 2, 3);
            mpq_canonicalize(value);
            if (systems[s].context)
                pav_ratfun_set_variable(pav_evaluator_input(evaluator, i), i, &ring);
            else
                pav_evaluator_set_rational(evaluator, i, value);
        }
        pav_evaluator_run(evaluator);
        truths[s] = pav_evaluator_root(evaluator, 0)->truth;
    }
    pav_ratfun_ring_clear(&ring);
    insist(truths[0] == PAV_UNKNOWN || truths[1] == PAV_UNKNOWN || truths[0] == truths[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    /* A quoted path would have the fuzzer open files of its own choosing. */
    if (g_regex_match_simple("use(\\W|#.*)*\"", text, G_REGEX_RAW | G_REGEX_DOTALL, 0))
        return 0;
    g_autoptr(pav_document) document = NULL;
    pav_error error = {""};
    if (!succeeded(pav_document_parse(&document, "fuzz", text, &error), &error))
        return 0;
    for (size_t i = 0; i < pav_document_claim_count(document); i++) {
        const pav_statement *statement = &document->statements[i];
        if (pav_document_claim(document, i)->experiment)
            continue;
        g_autoptr(pav_lowering) lowering = pav_lowering_new(NULL);
        pav_lowered lowered = pav_lower_statement(lowering, statement);
        for (size_t j = 0; j <= statement->hypothesis_count; j++) {
            g_autoptr(GString) printed = g_string_new(NULL);
            for (pav_notation notation = PAV_AS_CLAIMS; notation <= PAV_AS_MATHML; notation++)
                pav_node_print(printed, statement->written[j], notation);
            evaluate(&lowered, j ? lowered.hypotheses[j - 1] : lowered.conclusion);
        }
    }
    return 0;
}
