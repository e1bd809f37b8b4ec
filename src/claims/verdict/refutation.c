/* Words a refutation in the terms that the claim was written in. */
#include "claims/verdict/wording.h"

#include "claims/syntax/print.h"
#include "claims/syntax/properties.h"
#include "claims/verdict/describe.h"

#include <string.h>

static const char *place(const pav_trial *trial) {
    return trial->witness->count ? " at the witness" : "";
}

static const char *method_of(const pav_trial *trial) {
    if (trial->witness_kind != PAV_POINT_FAILS)
        return trial->witness_kind == PAV_POINT_EXCUSED ||
                       trial->auditor->undefined.states == PAV_MAY_HAVE_POLE
                   ? "zero denominator"
                   : "outside the domain";
    if (!pav_trial_is_exact_at(trial, trial->witness))
        return "interval arithmetic";
    return pav_real_get_rational(NULL, &trial->witness->generator) ? "exact counterexample"
                                                                   : "algebraic counterexample";
}

/* A comparison that gives the condition the truth it has. */
static const pav_node *deciding_comparison(pav_evaluation *e, const pav_node *node, bool truth) {
    if (node->kind < PAV_NODE_NOT)
        return node;
    if (node->kind == PAV_NODE_NOT)
        return deciding_comparison(e, node->operands[0], !truth);
    pav_states first = pav_evaluate(e, node->operands[0], false).states;
    if (node->kind == PAV_NODE_IMPLIES && truth && first == PAV_MAY_FAIL)
        return deciding_comparison(e, node->operands[0], false);
    bool take_first =
        node->kind != PAV_NODE_IMPLIES && first == (truth ? PAV_MAY_HOLD : PAV_MAY_FAIL);
    return deciding_comparison(e, node->operands[!take_first], truth);
}

static const char *divergence(pav_signs fate) {
    return fate == PAV_POSITIVE   ? "diverges to inf"
           : fate == PAV_NEGATIVE ? "diverges to -inf"
                                  : "has no finite value";
}

/* For a condition that is no comparison, and whose truth is the opposite of what the claim needs.
 */
static void refute_by_condition(pav_finding *finding, pav_trial *trial, const pav_node *condition) {
    pav_evaluation *e = &trial->auditor->evaluation;
    g_autofree char *text = pav_node_text(condition);
    pav_facts_add(&finding->evidence, "condition", "%s", text);
    if (condition->kind != PAV_NODE_CONVERGENCE) {
        pav_finding_conclude(
            finding, PAV_REFUTED, method_of(trial), "False%s: %s %s.", place(trial), text,
            pav_evaluate(e, condition, false).states == PAV_MAY_HOLD ? "holds" : "does not hold");
        return;
    }
    pav_sense sense = pav_evaluate(e, condition->operands[0], false);
    g_autofree char *subject = pav_node_text(condition->operands[0]);
    g_autofree char *value = sense.value ? pav_value_text(&e->germs, sense.value) : NULL;
    pav_finding_conclude(finding, PAV_REFUTED, method_of(trial), "False%s: %s %s%s.", place(trial),
                         subject,
                         value                    ? "converges to "
                         : sense.fate == PAV_ZERO ? "has no limit, finite or infinite"
                         : sense.fate             ? divergence(sense.fate)
                                                  : "does not behave so",
                         value ? value : "");
}

static void refute_as_false(pav_finding *finding, pav_trial *trial) {
    pav_evaluation *e = &trial->auditor->evaluation;
    const pav_node *conclusion = pav_statement_conclusion(trial->auditor->statement);
    const pav_node *comparison = deciding_comparison(e, conclusion, false);
    if (comparison->kind > PAV_NODE_DIGITS) {
        refute_by_condition(finding, trial, comparison);
        return;
    }
    const pav_germ *a = pav_evaluate(e, comparison->operands[0], false).value,
                   *b = pav_evaluate(e, comparison->operands[1], false).value,
                   *gap = pav_germ_of(&e->germs, a, '-', b);
    g_autofree char *left = pav_value_text(&e->germs, a);
    g_autofree char *right = comparison->kind == PAV_NODE_DIGITS
                                 ? pav_node_text(comparison->operands[1])
                                 : pav_value_text(&e->germs, b);
    g_autofree char *difference = pav_value_text(&e->germs, gap);
    g_autofree char *text = pav_node_text(comparison);
    bool subtle = strcmp(left, right) == 0 && !(pav_germ_signs(&e->germs, gap) & PAV_ZERO);
    pav_finding_conclude(finding, PAV_REFUTED, method_of(trial),
                         "False%s: the left side is %s and the right side is %s%s%s.", place(trial),
                         left, right, subtle ? ", which differ by " : "", subtle ? difference : "");
    if (comparison != conclusion)
        pav_facts_add(&finding->evidence, "comparison", "%s", text);
    pav_facts_add(&finding->evidence, "left", "%s", left);
    pav_facts_add(&finding->evidence, "right", "%s", right);
    pav_facts_add(&finding->evidence, "difference", "%s", difference);
    if (comparison->signs == PAV_ZERO)
        finding->suggestion = pav_suggest_repair(trial, comparison);
}

static const char *argument_name(const pav_node *node, void *arguments) {
    return node->kind == PAV_NODE_PARAMETER ? ((char **)arguments)[node->variable->rank] : NULL;
}

/* The hypothesis that keeps the operation within its domain, or the plainest part of that. */
static char *missing_hypothesis(pav_evaluation *e, const pav_node *node, const pav_germ *argument) {
    g_auto(GStrv) arguments = g_new0(char *, node->count + 1);
    for (size_t i = 0; i < node->count; i++)
        arguments[i] = pav_node_text(node->operands[i]);
    if (node->kind == PAV_NODE_POW) {
        const pav_node *exponent = node->operands[1];
        const pav_germ *value = pav_evaluate(e, exponent, false).value;
        bool fixed = value && !pav_node_holds(exponent, PAV_NODE_VARIABLE);
        const char *relation = fixed && pav_germ_signs(&e->germs, value) == PAV_POSITIVE ? ">="
                               : fixed && pav_germ_signs(&e->germs, argument) == PAV_ZERO &&
                                       pav_number_is_whole(&e->germs.numbers, value->number, true)
                                   ? "!="
                                   : ">";
        return g_strdup_printf("%s %s 0", arguments[0], relation);
    }
    const pav_node *domain = pav_function_properties(node->function)->domain;
    while (domain && domain->kind == PAV_NODE_OR)
        domain = domain->operands[0];
    if (!domain)
        return NULL;
    GString *text = g_string_new(NULL);
    pav_node_print_as(text, domain,
                      (pav_print_style){.identifier = argument_name, .data = arguments});
    return g_string_free(text, FALSE);
}

/* Why the culprit is undefined, and in `missing` any hypothesis that would prevent it. */
static char *cause_text(pav_finding *finding, char **missing, pav_evaluation *e, pav_sense cause,
                        const char *operation) {
    const pav_node *culprit = cause.culprit;
    if (cause.fate)
        return g_strdup_printf("%s %s", operation, divergence(cause.fate));
    if (cause.pole)
        return g_strdup_printf(
            culprit->kind == PAV_NODE_DIV ? "%s divides by zero" : "%s has a pole", operation);
    if (culprit->kind == PAV_NODE_RECURSION)
        return g_strdup_printf("a call of %s reaches no base case", operation);
    if (!cause.argument)
        return g_strdup_printf(
            "%s is not defined next to the point where a derivative or limit is taken", operation);
    g_autofree char *value = pav_value_text(&e->germs, cause.argument);
    pav_facts_add(&finding->evidence, "argument", "%s", value);
    if (pav_node_is_binder(culprit))
        return g_strdup_printf("an end of %s is %s, which is not whole", operation, value);
    *missing = cause.binder ? NULL : missing_hypothesis(e, culprit, cause.argument);
    return g_strdup_printf("in %s the argument is %s, outside the domain", operation, value);
}

static char *term_text(pav_evaluation *e, pav_sense cause) {
    if (!cause.binder)
        return g_strdup("");
    const char *name = cause.binder->operands[1]->variable->name;
    g_autofree char *value = cause.at ? pav_value_text(&e->germs, cause.at) : NULL;
    return value ? g_strdup_printf("where %s is %s, ", name, value)
                 : g_strdup_printf("for some %s, ", name);
}

static void refute_as_outside(pav_finding *finding, pav_trial *trial, const char *where) {
    pav_sense cause = trial->auditor->undefined;
    pav_evaluation *e = &trial->auditor->evaluation;
    g_autofree char *operation = cause.culprit->kind == PAV_NODE_RECURSION
                                     ? g_strdup(cause.culprit->definition->name)
                                     : pav_node_text(cause.culprit);
    pav_facts_add(&finding->evidence, "undefined", "%s", operation);
    g_autofree char *missing = NULL;
    g_autofree char *why = cause_text(finding, &missing, e, cause, operation);
    g_autofree char *term = term_text(e, cause);
    bool lacks = missing && trial->witness_kind == PAV_POINT_OUTSIDE;
    finding->suggestion = lacks ? g_strconcat("given ", missing, NULL) : NULL;
    pav_finding_conclude(finding, PAV_REFUTED, method_of(trial), "Undefined%s: %s%s.%s%s%s", where,
                         term, why, lacks ? " The claim lacks `given " : "", lacks ? missing : "",
                         lacks ? "`." : "");
}

static void refute_by_pole(pav_finding *finding, pav_trial *trial, const char *where) {
    const pav_node *culprit = trial->auditor->undefined.culprit;
    bool divides = culprit->kind == PAV_NODE_DIV;
    g_autofree char *text = pav_node_text(divides ? culprit->operands[1] : culprit);
    pav_finding_conclude(finding, PAV_REFUTED, method_of(trial),
                         divides ? "Undefined%s: the denominator %s is zero."
                                 : "Undefined%s: %s has a pole.",
                         where, text);
    pav_facts_add(&finding->evidence, "zero denominator", "%s", text);
}

void pav_word_refutation(pav_finding *finding, pav_trial *trial, bool seen) {
    pav_point_kind kind = trial->witness_kind;
    pav_point_describe(&finding->witness, trial->witness, trial->auditor->statement);
    finding->undefined = kind != PAV_POINT_FAILS;
    g_autofree char *where =
        g_strconcat(kind == PAV_POINT_EXCUSED ? " wherever the hypotheses hold"
                    : kind == PAV_POINT_UNMET ? " in a hypothesis, wherever the others hold"
                                              : "",
                    pav_point_refutes(kind) || !trial->witness->count ? "" : ". For example",
                    place(trial), NULL);
    if (!seen)
        pav_finding_conclude(finding, PAV_REFUTED, method_of(trial), "%s%s.",
                             finding->undefined ? "Undefined" : "False", where);
    else if (!finding->undefined)
        refute_as_false(finding, trial);
    else if (trial->auditor->undefined.states == PAV_MAY_HAVE_POLE)
        refute_by_pole(finding, trial, where);
    else
        refute_as_outside(finding, trial, where);
}
