/* Says whether a process is known to reach the state that refutes a claim about its next step. */
#include "claims/verdict/wording.h"

#include "base/rational.h"
#include "claims/lower/lower.h"
#include "claims/scope/process.h"
#include "claims/search/points/metered.h"

#include <string.h>

enum { MAX_STEPS = 200, MAX_OPERATIONS = 300000 };

typedef struct {
    size_t count, lines;
    /* Its inputs are the state and then the claim's other variables. Its roots are the start, and
     * then the chance and the next state of each line. */
    pav_evaluator *evaluator;
    GStrv wanted; /* for each variable of the state, its value in the witness, or "" */
    GHashTable *seen;
    GPtrArray *states; /* as text, by the steps that they take */
} explorer;

/* Adds the state at those roots. True if it is the witness's. */
static bool visit(explorer *x, size_t first) {
    g_autoptr(GString) state = g_string_new(NULL);
    bool same = true;
    for (size_t i = 0; i < x->count; i++) {
        const pav_result *result = pav_evaluator_root(x->evaluator, first + i);
        if (result->outcome != PAV_DEFINED)
            return false;
        g_autofree char *value = pav_rational_text(result->value);
        same &= !*x->wanted[i] || strcmp(value, x->wanted[i]) == 0;
        g_string_append_printf(state, "%s ", value);
    }
    if (!g_hash_table_contains(x->seen, state->str)) {
        g_ptr_array_add(x->states, g_strdup(state->str));
        g_hash_table_add(x->seen, x->states->pdata[x->states->len - 1]);
    }
    return same;
}

static bool visit_successors(explorer *x, const char *state) {
    g_auto(GStrv) values = g_strsplit(state, " ", -1);
    for (size_t i = 0; i < x->count; i++)
        mpq_set_str(pav_evaluator_input(x->evaluator, i), values[i], 10);
    pav_evaluator_run(x->evaluator);
    for (size_t k = 0, root = x->count; k < x->lines; k++, root += 1 + x->count) {
        const pav_result *chance = pav_evaluator_root(x->evaluator, root);
        if (chance->outcome == PAV_DEFINED && mpq_sgn((mpq_srcptr)chance->value) > 0 &&
            visit(x, root + 1))
            return true;
    }
    return false;
}

/* The fewest steps to the witness's state, or -1. */
static int steps_to_witness(explorer *x) {
    size_t most = MAX_OPERATIONS / (pav_evaluator_size(x->evaluator) + x->count * x->lines),
           done = 0;
    pav_evaluator_run(x->evaluator);
    if (visit(x, 0))
        return 0;
    for (int step = 1; step <= MAX_STEPS; step++)
        for (size_t end = MIN(x->states->len, most); done < end; done++)
            if (visit_successors(x, x->states->pdata[done]))
                return step;
    return -1;
}

static void add_terms(GPtrArray *terms, pav_lowering *lowering, const pav_node *const *nodes,
                      size_t count) {
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(terms, (void *)pav_lower(lowering, nodes[i]));
}

static int explore(const pav_chain_rules *process, const pav_trial *trial) {
    g_autoptr(pav_lowering) lowering = pav_lowering_new(trial->pool);
    pav_lowering_adopt(lowering, trial->auditor->statement, trial->statement);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    add_terms(inputs, lowering, process->state, process->state_count);
    add_terms(roots, lowering, process->start, process->state_count);
    for (size_t k = 0; k < process->line_count; k++) {
        add_terms(roots, lowering, &process->lines[k].chance, 1);
        add_terms(roots, lowering, process->lines[k].next, process->state_count);
    }
    g_autofree guint *places = g_new(guint, trial->witness->count);
    for (size_t i = 0; i < trial->witness->count; i++)
        if (!g_ptr_array_find(inputs, trial->statement->variables[i], places + i)) {
            places[i] = inputs->len;
            g_ptr_array_add(inputs, (void *)trial->statement->variables[i]);
        }
    pav_meter meter;
    g_autoptr(pav_evaluator) evaluator =
        pav_evaluator_new(pav_arith_metered(&meter), (const pav_expr *const *)roots->pdata,
                          roots->len, (const pav_expr *const *)inputs->pdata, inputs->len);
    g_auto(GStrv) wanted = g_new0(char *, process->state_count + 1);
    for (size_t i = 0; i < process->state_count; i++)
        wanted[i] = g_strdup("");
    for (size_t i = 0; i < trial->witness->count; i++) {
        mpq_ptr value = pav_evaluator_input(evaluator, places[i]);
        if (!pav_field_get_rational(value, trial->witness->coordinates + i))
            return -1;
        if (places[i] < process->state_count) {
            g_free(wanted[places[i]]);
            wanted[places[i]] = pav_rational_text(value);
        }
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    return steps_to_witness(
        &(explorer){process->state_count, process->line_count, evaluator, wanted, seen, states});
}

static void outside_means(GPtrArray *parts, const pav_node *node, void *data) {
    if (node->kind != PAV_NODE_MEAN && !pav_node_is_binder(node))
        pav_value_parts(parts, node, data);
}

void pav_word_reachability(pav_finding *finding, const pav_trial *trial) {
    const pav_statement *statement = trial->auditor->statement;
    g_autoptr(GPtrArray) nodes =
        pav_node_walk(statement->conditions, statement->hypothesis_count + 1, outside_means, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < nodes->len; i++) {
        const pav_node *node = nodes->pdata[i];
        if (node->kind != PAV_NODE_MEAN || strcmp(node->text, "next") != 0 ||
            !g_hash_table_add(seen, (void *)node->operands[0]))
            continue;
        pav_chain_rules process = pav_process_of(trial->tree, node->operands[0]);
        int steps = trial->witness->enclosed || pav_point_has_formulas(trial->witness)
                        ? -1
                        : explore(&process, trial);
        if (steps < 0)
            pav_facts_add(&finding->evidence, "reachable", "%s is not known to reach this state",
                          process.name);
        else
            pav_facts_add(&finding->evidence, "reachable",
                          "%s can be in this state after %d step%s", process.name, steps,
                          steps == 1 ? "" : "s");
    }
}
