/* Where samples never fall: on equations, far out, where two sides just touch, and on the rare
 * whole solutions of an equation. */
#include "claims/search/trial/trial.h"

#include "base/rational.h"
#include "claims/lower/derivative.h"

#include <math.h>

enum { PROBES = 10, PROBING_WORK = 10000000, MAX_CONDITIONS = 24, SMALL_CASES = 4000 };

typedef bool acceptor(pav_point *point, void *trial);

static void probe(pav_trial *trial, const pav_expr *formula, long decades, acceptor *accept) {
    int64_t work = PROBING_WORK;
    pav_guesses guesses = {.random = &trial->random, .fineness = 3, .decades = decades};
    pav_query query = {formula, accept, trial, &guesses, false};
    for (int i = 0; i < PROBES && work > 0 && !trial->witness; i++)
        pav_solver_run(&trial->solver, &query, &work);
}

/* A point that is only enclosed cannot show that two sides are equal. One such as 1/e can. */
static bool accept_closed_form(pav_point *point, void *trial) {
    g_autoptr(pav_point) exact = pav_point_copy(point);
    if (!point->enclosed || !pav_trial_guess_closed_forms(trial, exact))
        return pav_trial_wants_only_witness(point, trial);
    bool accepted = pav_trial_wants_only_witness(exact, trial);
    point->work += exact->work;
    return accepted || pav_trial_wants_only_witness(point, trial);
}

/* Where the difference of the sides is flat: along each real variable, and along all at once. */
static void add_flat_places(GPtrArray *places, pav_trial *trial, const pav_expr *comparison) {
    pav_logic *logic = trial->logic;
    const pav_expr *gap = pav_expr_binary(trial->pool, PAV_OP_SUB, comparison->a, comparison->b);
    const pav_expr *all = pav_logic_constant(logic, true);
    g_autoptr(GPtrArray) variables = pav_expr_variables(&gap, 1);
    for (guint i = 0; i < variables->len && variables->len <= PAV_MAX_ENCLOSED; i++) {
        const pav_expr *x = variables->pdata[i];
        if (x->variable->integer)
            continue;
        const pav_expr *flat =
            pav_logic_sign(logic, pav_expr_derivative(trial->pool, gap, x), PAV_ZERO);
        g_ptr_array_add(places, (void *)flat);
        all = pav_logic_and(logic, all, flat);
    }
    if (variables->len > 1)
        g_ptr_array_add(places, (void *)all);
}

/* Sides that touch do so where their difference is flat, or where a power or a size is zero. */
static void probe_touching_points(pav_trial *trial) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&trial->statement->conclusion, 1);
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    const pav_expr *all_zero = pav_logic_constant(trial->logic, true);
    bool analytic = false;
    for (guint i = 0; i < nodes->len && places->len < MAX_CONDITIONS; i++) {
        const pav_expr *e = nodes->pdata[i];
        analytic |= pav_node_is_analytic(e);
        if (analytic && e->op == PAV_OP_COMPARE && e->signs != PAV_ZERO)
            add_flat_places(places, trial, e);
        if (analytic && (e->op == PAV_OP_ABS || e->op == PAV_OP_POW) && e->a->a) {
            const pav_expr *zero = pav_logic_sign(trial->logic, e->a, PAV_ZERO);
            g_ptr_array_add(places, (void *)zero);
            all_zero = pav_logic_and(trial->logic, all_zero, zero);
        }
    }
    if (all_zero->op == PAV_OP_AND)
        g_ptr_array_add(places, (void *)all_zero);
    for (guint i = 0; i < places->len; i++)
        probe(trial, pav_logic_and(trial->logic, trial->hypotheses, places->pdata[i]), 0,
              accept_closed_form);
}

/* Keeps all integers but one small, so that the solver goes through them and solves for that one.
 */
static void probe_small_integers(pav_trial *trial) {
    const pav_lowered *statement = trial->statement;
    g_autoptr(GPtrArray) integers = g_ptr_array_new();
    for (size_t i = 0; i < statement->variable_count; i++)
        if (statement->variables[i]->variable->integer)
            g_ptr_array_add(integers, (void *)statement->variables[i]);
    if (integers->len < 2)
        return;
    long most = MAX(lround(pow(SMALL_CASES, 1.0 / (integers->len - 1))), 2);
    for (guint left = 0; left < integers->len && left < 4 && !trial->witness; left++) {
        const pav_expr *formula = trial->counterexample;
        for (guint i = 0; i < integers->len; i++)
            for (int side = -1; side <= 1 && i != left; side += 2)
                formula = pav_logic_and(
                    trial->logic, formula,
                    pav_expr_compare(trial->pool, integers->pdata[i], pav_sign_of(-side) | PAV_ZERO,
                                     pav_expr_integer(trial->pool, side * most)));
        pav_query query = {
            .formula = formula, .accept = pav_trial_wants_only_witness, .data = trial};
        pav_trial_search(trial, query, PAV_PROOF_WORK / 4);
    }
}

static const pav_node *whole_number(pav_tree *tree, long value) {
    pav_scoped(mpq) exact;
    mpq_init(exact);
    mpq_set_si(exact, value, 1);
    return pav_node_rational(tree, exact);
}

/* 2^(2^height) towards an infinite end, or its inverse away from a constant one; else NULL. */
static const pav_node *vast_value(pav_trial *trial, size_t index, bool upper, long height) {
    pav_tree *tree = trial->tree;
    const pav_variable *variable = trial->statement->variables[index]->variable;
    const pav_expr *end = (upper ? variable->high : variable->low).at;
    if (end && (!end->value || variable->integer))
        return NULL;
    const pav_node *two = whole_number(tree, 2);
    const pav_node *bits = pav_node_join(tree, PAV_NODE_POW, two, whole_number(tree, height));
    const pav_node *size = pav_node_join(
        tree, PAV_NODE_POW, two, end ? pav_node_join(tree, PAV_NODE_NEG, bits, NULL) : bits);
    bool negative = upper == (end != NULL);
    if (end && !pav_expr_is(end, 0))
        return pav_node_join(tree, negative ? PAV_NODE_SUB : PAV_NODE_ADD,
                             pav_node_rational(tree, end->value), size);
    return negative ? pav_node_join(tree, PAV_NODE_NEG, size, NULL) : size;
}

/* Only the audit's numbers reach so far, so it looks first. */
static void try_vast_point(pav_trial *trial, uint64_t moved, bool upper, long height) {
    enum { WORK = 20000 };
    g_autoptr(pav_point) point = pav_point_copy(trial->example);
    for (size_t i = 0; i < point->count; i++)
        if (moved >> i & 1)
            point->formulas[i] = vast_value(trial, i, upper, height);
    int64_t work = WORK;
    if (pav_point_has_formulas(point) &&
        pav_point_refutes(pav_point_audit(trial->auditor, point, false, &work).kind))
        pav_trial_wants_only_witness(point, trial);
}

static void probe_vast_values(pav_trial *trial) {
    static const long heights[] = {12, 16, 32, 64, 1024};
    size_t count = trial->statement->variable_count;
    for (size_t k = 0; k < G_N_ELEMENTS(heights); k++)
        for (size_t i = 0; i < count + (count > 1); i++)
            for (int upper = 0; upper < 2 && !trial->witness; upper++)
                try_vast_point(trial, i < count ? (uint64_t)1 << i : UINT64_MAX, upper, heights[k]);
}

void pav_trial_probe_blind_spots(pav_trial *trial) {
    static const long decades[] = {20, 50, 100, 300, 1000};
    if (trial->statement->variable_count == 0)
        return;
    probe(trial, trial->counterexample, 0, accept_closed_form);
    probe(trial, trial->domain_error, 0, accept_closed_form);
    for (size_t i = 0; i < G_N_ELEMENTS(decades); i++)
        probe(trial, trial->hypotheses, decades[i], pav_trial_wants_only_witness);
    if (trial->example && !trial->example->enclosed && trial->auditor)
        probe_vast_values(trial);
    if (!trial->witness)
        probe_touching_points(trial);
    probe_small_integers(trial);
}
