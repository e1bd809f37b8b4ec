/* A zero denominator excuses a point, and an undefined hypothesis discards one. But a statement
 * that has no other points is refuted by them. */
#include "claims/search/trial/trial.h"

enum { MAX_CHECKED = 40, UNDEFINED = PAV_BY_POLE | PAV_BY_OUTSIDE };

typedef struct {
    pav_trial *trial;
    pav_point_kind kind;
    const pav_expr *formula;
    pav_point *found;
} quarry;

static bool accept_quarry(pav_point *point, void *data) {
    quarry *q = data;
    if (pav_trial_judge(q->trial, point).kind != q->kind ||
        (q->kind == PAV_POINT_UNMET && pav_trial_truth(q->trial, point, q->formula) != PAV_TRUE))
        return false;
    q->found = pav_point_copy(point);
    return true;
}

/* A point of that kind among those of the formula, or NULL. */
static pav_point *find(pav_trial *trial, const pav_expr *formula, pav_point_kind kind) {
    quarry q = {trial, kind, formula, NULL};
    pav_trial_find(trial, (pav_query){.formula = formula, .accept = accept_quarry, .data = &q},
                   PAV_SIDE_WORK);
    return q.found;
}

/* Makes a witness of `point` if the condition is undefined wherever `premises` hold. */
static bool refute(pav_trial *trial, pav_point *point, pav_point_kind kind,
                   const pav_expr *premises, const pav_expr *condition, unsigned causes) {
    pav_logic *logic = trial->logic;
    const pav_expr *otherwise =
        pav_logic_or(logic, pav_logic_decided(logic, condition),
                     pav_logic_fails(logic, condition, PAV_BY_ANY_CAUSE & ~causes));
    pav_query query = {.formula = pav_logic_and(logic, premises, otherwise)};
    if (pav_trial_search(trial, query, PAV_SIDE_WORK) != PAV_NO_POINT)
        return false;
    trial->witness = pav_point_copy(point);
    trial->witness_kind = kind;
    pav_trial_simplify(trial,
                       pav_logic_and(logic, premises, pav_logic_fails(logic, condition, causes)));
    return true;
}

/* Only the hypotheses that are true at the point are used, as the others might be contradictory.
 * With `leniency`, those may be undefined too. */
static bool refute_by_hypothesis(pav_trial *trial, guint index, unsigned leniency) {
    pav_logic *logic = trial->logic;
    guint last = trial->roots->len - 1;
    const pav_expr *hypothesis = pav_trial_root(trial, index), *premises = pav_trial_root(trial, 0);
    const pav_expr *formula =
        pav_logic_and(logic, premises, pav_logic_fails(logic, hypothesis, UNDEFINED));
    for (guint i = 1; i < last; i++) {
        const pav_expr *other = pav_trial_root(trial, i), *met = pav_logic_is(logic, other, true);
        if (leniency)
            met = pav_logic_or(logic, met, pav_logic_fails(logic, other, leniency));
        formula = i == index ? formula : pav_logic_and(logic, formula, met);
    }
    g_autoptr(pav_point) point = find(trial, formula, PAV_POINT_UNMET);
    premises = pav_logic_possible(logic, premises);
    for (guint i = 1; point && i < last; i++)
        if (pav_trial_truth(trial, point, pav_trial_root(trial, i)) == PAV_TRUE)
            premises =
                pav_logic_and(logic, premises, pav_logic_possible(logic, pav_trial_root(trial, i)));
    return point && refute(trial, point, PAV_POINT_UNMET, premises, hypothesis, UNDEFINED);
}

void pav_trial_check_undefined(pav_trial *trial) {
    pav_logic *logic = trial->logic;
    const pav_expr *conclusion = trial->statement->conclusion;
    g_autoptr(pav_point) excused = find(
        trial,
        pav_logic_and(logic, trial->hypotheses, pav_logic_fails(logic, conclusion, PAV_BY_POLE)),
        PAV_POINT_EXCUSED);
    if (excused) {
        refute(trial, excused, PAV_POINT_EXCUSED, trial->hypotheses, conclusion, PAV_BY_POLE);
        return;
    }
    int checked = 0;
    for (unsigned leniency = 0; leniency <= UNDEFINED; leniency += UNDEFINED)
        for (guint i = 1; i + 1 < trial->roots->len; i++)
            if (!pav_trial_root(trial, i)->total &&
                (checked++ == MAX_CHECKED || refute_by_hypothesis(trial, i, leniency)))
                return;
}
