/* Times the prover, without z3, on each `show` claim of the files given. Prints a line of JSON a
 * claim, with the same question for z3 and as a list of nodes: see prover.py, which runs this. */
#include "timing.h"

#include "base/rational.h"
#include "claims/document/document.h"
#include "claims/lower/lower.h"
#include "claims/search/z3/z3.h"
#include "claims/verdict/verdict.h"

#include <jansson.h>

static const char *const operations[] = {[PAV_OP_NUMBER] = "number",
                                         [PAV_OP_PI] = "pi",
                                         [PAV_OP_VARIABLE] = "variable",
                                         [PAV_OP_NEG] = "neg",
                                         [PAV_OP_ADD] = "+",
                                         [PAV_OP_SUB] = "-",
                                         [PAV_OP_MUL] = "*",
                                         [PAV_OP_DIV] = "/",
                                         [PAV_OP_POW] = "^",
                                         [PAV_OP_SQRT] = "sqrt",
                                         [PAV_OP_EXP] = "exp",
                                         [PAV_OP_LOG] = "log",
                                         [PAV_OP_ABS] = "Abs",
                                         [PAV_OP_MIN] = "Min",
                                         [PAV_OP_MAX] = "Max",
                                         [PAV_OP_GAMMA] = "gamma",
                                         [PAV_OP_PROVIDED] = "provided",
                                         [PAV_OP_FAILURE] = "failure",
                                         [PAV_OP_IF] = "if",
                                         [PAV_OP_COMPARE] = "compare",
                                         [PAV_OP_NOT] = "Not",
                                         [PAV_OP_AND] = "And",
                                         [PAV_OP_OR] = "Or",
                                         [PAV_OP_IMPLIES] = "Implies",
                                         [PAV_OP_IFF] = "Equivalent"};

/* [operation, detail, operands...], by id. */
static json_t *node_table(const GPtrArray *roots) {
    json_t *table = json_object();
    g_autoptr(GPtrArray) nodes = pav_expr_nodes((const pav_expr *const *)roots->pdata, roots->len);
    for (guint i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i], *operands[] = {e->a, e->b, e->c};
        g_autofree char *detail = e->value ? pav_rational_text(e->value)
                                  : e->variable
                                      ? g_strdup(e->variable->integer ? "integer" : "real")
                                      : g_strdup_printf("%u", e->signs);
        json_t *node = json_pack(
            "[ss]", e->op == PAV_OP_FUNCTION ? e->function->name : operations[e->op], detail);
        for (int j = 0; j < 3 && operands[j]; j++)
            json_array_append_new(node, json_integer(operands[j]->id));
        g_autofree char *id = g_strdup_printf("%u", e->id);
        json_object_set_new(table, id, node);
    }
    return table;
}

/* The terms that the peers get say nothing of these forms. */
static bool is_beyond_peers(const pav_statement *statement) {
    static const pav_node_kind kinds[] = {PAV_NODE_SUM,       PAV_NODE_PRODUCT, PAV_NODE_INTEGRAL,
                                          PAV_NODE_RECURSION, PAV_NODE_EXISTS,  PAV_NODE_EVENTUALLY,
                                          PAV_NODE_BIG_O,     PAV_NODE_TENDS};
    g_autoptr(GPtrArray) nodes = pav_statement_nodes(statement);
    for (guint i = 0; i < nodes->len; i++)
        for (size_t j = 0; j < G_N_ELEMENTS(kinds); j++)
            if (((const pav_node *)nodes->pdata[i])->kind == kinds[j])
                return true;
    return false;
}

static void time_claim(const pav_claim *claim, const pav_statement *statement) {
    pav_prove_options options = {.seed = PAV_DEFAULT_SEED, .effort = 1};
    g_auto(pav_finding) finding;
    pav_finding_init(&finding);
    double start = cpu_seconds();
    pav_decide(&finding, statement, &options);
    double seconds = cpu_seconds() - start;

    g_autoptr(pav_lowering) lowering = pav_lowering_new(NULL);
    pav_lowered lowered = pav_lower_statement(lowering, statement);
    g_auto(pav_trial) trial;
    pav_trial_init(&trial, &lowered, pav_lowering_pool(lowering), NULL, &options);
    g_autofree char *script = pav_smt_script(
        &lowered, pav_logic_or(trial.logic, trial.counterexample, trial.domain_error));
    json_t *roots = json_array();
    for (guint i = 0; i < trial.roots->len; i++)
        json_array_append_new(roots, json_integer(((const pav_expr *)trial.roots->pdata[i])->id));
    json_t *line = json_pack("{ss ss ss sf ss? so so sb}", "id", claim->id, "verdict",
                             pav_verdict_name(finding.verdict), "method", finding.method, "seconds",
                             seconds, "smt", script, "nodes", node_table(trial.roots), "roots",
                             roots, "beyond_peers", is_beyond_peers(statement));
    json_dumpf(line, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(line);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        g_autoptr(pav_document) document = NULL;
        pav_error error;
        if (pav_document_read(&document, argv[i], &error) != PAV_OK) {
            fprintf(stderr, "%s\n", error.message);
            return 2;
        }
        for (size_t j = 0; j < pav_document_claim_count(document); j++)
            if (!pav_document_claim(document, j)->experiment)
                time_claim(pav_document_claim(document, j), &document->statements[j]);
    }
    return 0;
}
