/* Words a refutation in the terms that the claim was written in. */
#include "claims/search/trial/trial.h"

#include "claims/syntax/print.h"

#include <string.h>

/* The last node written that stands for `plain`: a name where it has one, unless `unnamed`. */
static const pav_expr *as_written(const pav_trial *trial, const pav_expr *plain, bool unnamed) {
    const GPtrArray *roots = trial->written;
    g_autoptr(GPtrArray) nodes = pav_expr_nodes((const pav_expr *const *)roots->pdata, roots->len);
    const pav_expr *found = plain;
    for (guint i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->plain == plain && !(unnamed && e->op == PAV_OP_NAMED))
            found = e;
    }
    return found;
}

static const char *place(const pav_trial *trial) {
    return trial->witness->count ? " at the witness" : "";
}

static const char *arithmetic_of(const pav_trial *trial, const pav_reading *reading) {
    if (!pav_reading_is_exact(reading))
        return "interval arithmetic";
    return pav_real_get_rational(NULL, &trial->witness->generator) ? "exact counterexample"
                                                                   : "algebraic counterexample";
}

/* A comparison that gives `e` the truth it has. */
static const pav_expr *deciding_comparison(pav_trial *trial, const pav_expr *e, bool truth) {
    if (e->op == PAV_OP_COMPARE || (e->op == PAV_OP_NAMED && strcmp(e->name, "~") == 0))
        return e;
    if (e->op == PAV_OP_NAMED || e->op == PAV_OP_NOT)
        return deciding_comparison(trial, e->a, truth != (e->op == PAV_OP_NOT));
    pav_truth first = pav_trial_truth(trial, trial->witness, e->a);
    if (e->op == PAV_OP_IMPLIES && truth && first == PAV_FALSE)
        return deciding_comparison(trial, e->a, false);
    bool take_first = e->op != PAV_OP_IMPLIES && first == (truth ? PAV_TRUE : PAV_FALSE);
    return deciding_comparison(trial, take_first ? e->a : e->b, truth);
}

static void refute_as_false(pav_finding *finding, pav_trial *trial, const char *method) {
    const pav_expr *comparison = deciding_comparison(trial, trial->statement->conclusion, false);
    bool digits = comparison->op == PAV_OP_NAMED; /* whose sides are its two arguments */
    const pav_expr *a = digits ? comparison->b->a : comparison->a;
    const pav_expr *b = digits ? comparison->b->b->a : comparison->b;
    const pav_expr *terms[] = {a, b, pav_expr_binary(trial->pool, PAV_OP_SUB, a, b), comparison};
    g_autoptr(pav_reading) reading =
        pav_reading_new(trial->witness, trial->statement, trial->pool, terms, 4);
    g_autofree char *left = pav_reading_text(reading, terms[0]);
    g_autofree char *right = digits ? pav_expr_text(b) : pav_reading_text(reading, b);
    g_autofree char *difference = pav_reading_text(reading, terms[2]);
    g_autofree char *text = pav_expr_text(comparison);
    bool subtle = strcmp(left, right) == 0 && !(pav_reading_signs(reading, terms[2]) & PAV_ZERO);
    pav_finding_conclude(finding, PAV_REFUTED, method,
                         "False%s: the left side is %s and the right side is %s%s%s.", place(trial),
                         left, right, subtle ? ", which differ by " : "", subtle ? difference : "");
    if (comparison->plain != trial->statement->conclusion->plain)
        pav_facts_add(&finding->evidence, "comparison", "%s", text);
    pav_facts_add(&finding->evidence, "left", "%s", left);
    pav_facts_add(&finding->evidence, "right", "%s", right);
    pav_facts_add(&finding->evidence, "difference", "%s", difference);
    if (comparison->signs == PAV_ZERO)
        finding->suggestion = pav_trial_suggest(trial, comparison);
}

/* The hypothesis that keeps the operation within its domain. */
static const pav_expr *missing_hypothesis(pav_trial *trial, const pav_expr *e, pav_signs argument) {
    pav_signs signs = PAV_POSITIVE;
    if (e->op == PAV_OP_SQRT || (e->op == PAV_OP_POW && e->b->value && mpq_sgn(e->b->value) > 0))
        signs = PAV_NONNEGATIVE;
    else if (e->op == PAV_OP_POW && argument == PAV_ZERO &&
             pav_logic_is_whole(trial->logic, e->b->plain))
        signs = PAV_NONZERO;
    return pav_expr_compare(trial->pool, e->a, signs, pav_expr_integer(trial->pool, 0));
}

static bool has_node(const pav_expr *e, const pav_expr *node) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&e->plain, 1);
    return g_ptr_array_find(nodes, node, NULL);
}

/* The limit, as written, that brought in the 0^-1 which stands for an infinite one; or NULL. */
static const pav_expr *infinite_limit(const pav_trial *trial, const pav_expr *culprit) {
    const GPtrArray *roots = trial->written;
    g_autoptr(GPtrArray) nodes = pav_expr_nodes((const pav_expr *const *)roots->pdata, roots->len);
    for (guint i = 0; culprit->op == PAV_OP_POW && i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op == PAV_OP_NAMED && strcmp(e->name, "limit") == 0 && has_node(e, culprit) &&
            !has_node(e->b->a, culprit) && !has_node(e->b->b->b->a, culprit))
            return e;
    }
    return NULL;
}

static void refute_as_infinite(pav_finding *finding, const pav_trial *trial,
                               const pav_expr *limit) {
    g_autofree char *text = pav_expr_text(limit);
    pav_facts_add(&finding->evidence, "undefined", "%s", text);
    pav_finding_conclude(finding, PAV_REFUTED, "outside the domain",
                         "Undefined%s: %s has no finite value.", place(trial), text);
}

static void refute_as_outside(pav_finding *finding, pav_trial *trial, const pav_reading *reading) {
    guint i = 1;
    while (pav_reading_root(reading, i)->truth != PAV_UNKNOWN)
        i++;
    const pav_expr *limit = infinite_limit(trial, pav_reading_root(reading, i)->culprit);
    if (limit) {
        refute_as_infinite(finding, trial, limit);
        return;
    }
    const pav_expr *culprit = as_written(trial, pav_reading_root(reading, i)->culprit, true);
    g_autofree char *operation = pav_expr_text(culprit);
    g_autofree char *value = pav_reading_text(reading, culprit->a);
    pav_facts_add(&finding->evidence, "undefined", "%s", operation);
    pav_facts_add(&finding->evidence, "argument", "%s", value);
    g_autofree char *missing =
        pav_expr_text(missing_hypothesis(trial, culprit, pav_reading_signs(reading, culprit->a)));
    pav_finding_conclude(
        finding, PAV_REFUTED, "outside the domain",
        "Undefined%s: in %s the argument is %s, outside the domain. The claim lacks `given %s`.",
        place(trial), operation, value, missing);
    finding->suggestion = g_strdup_printf("given %s", missing);
}

static void refute_as_undefined(pav_finding *finding, pav_trial *trial) {
    g_autofree char *text = pav_expr_text(as_written(trial, trial->zero_denominator, false));
    pav_finding_conclude(finding, PAV_REFUTED, "zero denominator",
                         "Undefined: the denominator %s is zero wherever the hypotheses hold.",
                         text);
    pav_facts_add(&finding->evidence, "zero denominator", "%s", text);
}

void pav_trial_refute(pav_finding *finding, pav_trial *trial) {
    pav_point_describe(&finding->witness, trial->witness, trial->statement);
    g_autoptr(pav_reading) reading = NULL;
    pav_trial_judge(trial, trial->witness, &reading);
    finding->undefined = trial->witness_kind != PAV_POINT_FAILS;
    if (trial->witness_kind == PAV_POINT_FAILS)
        refute_as_false(finding, trial, arithmetic_of(trial, reading));
    else if (trial->witness_kind == PAV_POINT_OUTSIDE)
        refute_as_outside(finding, trial, reading);
    else
        refute_as_undefined(finding, trial);
}
