/* Zeros of a denominator are excused, unless the hypotheses leave it no other value. */
#include "claims/search/trial/trial.h"

#include "claims/terms/walk.h"

static const pav_expr *is_needed_and_zero(pav_trial *trial) {
    const pav_expr *needed = pav_logic_constant(trial->logic, false);
    for (guint i = 1; i < trial->roots->len; i++)
        needed = pav_logic_or(
            trial->logic, needed,
            pav_logic_pole(trial->logic, trial->roots->pdata[i], trial->zero_denominator));
    return needed;
}

static const pav_expr *no_hypothesis_is_false(pav_trial *trial) {
    pav_logic *logic = trial->logic;
    const pav_expr *const *roots = (const pav_expr *const *)trial->roots->pdata,
                          *formula = roots[0];
    for (guint i = 1; i + 1 < trial->roots->len; i++) {
        const pav_expr *undefined = pav_logic_or(logic, pav_logic_pole(logic, roots[i], NULL),
                                                 pav_logic_outside(logic, roots[i]));
        formula = pav_logic_and(
            logic, formula, pav_logic_or(logic, pav_logic_is(logic, roots[i], true), undefined));
    }
    return formula;
}

/* The product rule meets the denominator even where a weight hides it, although the derivative may
 * exist there, as that of weighted(x, x/x) does at 0. So such a pole refutes nothing. */
static bool may_be_removable(pav_trial *trial, pav_point *point) {
    g_autoptr(GPtrArray) conditions = pav_statement_conditions(trial->statement);
    g_autoptr(GPtrArray) weights = pav_expr_differentiated_weights(
        (const pav_expr *const *)conditions->pdata, conditions->len, trial->zero_denominator);
    for (guint i = 0; i < weights->len; i++) {
        const pav_expr *nonzero = pav_logic_sign(trial->logic, weights->pdata[i], PAV_NONZERO);
        if (pav_trial_truth(trial, point, nonzero) != PAV_TRUE)
            return true;
    }
    return false;
}

/* The hypotheses that are true and defined at an excused point that needs the denominator. */
static GPtrArray *hypotheses_met(pav_trial *trial, pav_point *point) {
    g_autoptr(pav_reading) reading = NULL;
    if (pav_trial_judge(trial, point, &reading) != PAV_POINT_EXCUSED ||
        pav_trial_truth(trial, point, is_needed_and_zero(trial)) != PAV_TRUE ||
        may_be_removable(trial, point))
        return NULL;
    GPtrArray *met = g_ptr_array_new();
    for (guint i = 1; i + 1 < trial->roots->len; i++)
        if (pav_reading_root(reading, i)->outcome == PAV_DEFINED)
            g_ptr_array_add(met, trial->roots->pdata[i]);
    return met;
}

bool pav_trial_shows_zero_denominator(pav_trial *trial, pav_point *point) {
    g_autoptr(GPtrArray) met = hypotheses_met(trial, point);
    for (guint i = 0; met && i < trial->forcing->len; i++)
        if (!g_ptr_array_find(met, trial->forcing->pdata[i], NULL))
            return false;
    return met != NULL;
}

typedef struct {
    pav_trial *trial;
    pav_point *point;
    GPtrArray *met;
} pole;

static bool accept_pole(pav_point *point, void *data) {
    pole *p = data;
    p->met = hypotheses_met(p->trial, point);
    if (p->met)
        p->point = pav_point_copy(point);
    return p->met != NULL;
}

typedef struct {
    pav_trial *trial;
    const pav_expr *formula;
} confirmation;

static bool accept_confirmed(pav_point *point, void *data) {
    const confirmation *c = data;
    return pav_point_has_whole_integers(point, c->trial->statement) &&
           pav_trial_truth(c->trial, point, c->formula) == PAV_TRUE;
}

/* Looks for a point that meets just these hypotheses, where the denominator is not zero. */
static pav_search_result find_nonzero(pav_trial *trial, const GPtrArray *hypotheses) {
    pav_logic *logic = trial->logic;
    confirmation c = {trial,
                      pav_logic_and(logic, trial->roots->pdata[0],
                                    pav_logic_sign(logic, trial->zero_denominator, PAV_NONZERO))};
    for (guint i = 0; i < hypotheses->len; i++)
        c.formula =
            pav_logic_and(logic, c.formula, pav_logic_is(logic, hypotheses->pdata[i], true));
    pav_query query = {.formula = c.formula, .accept = accept_confirmed, .data = &c};
    return pav_trial_search(trial, query, PAV_SIDE_WORK);
}

/* A hypothesis that divides by the denominator cannot be what makes it zero. */
static bool is_left_free(pav_trial *trial) {
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 1; i + 1 < trial->roots->len; i++)
        if (pav_logic_pole(trial->logic, trial->roots->pdata[i], trial->zero_denominator) ==
            pav_logic_constant(trial->logic, false))
            g_ptr_array_add(others, trial->roots->pdata[i]);
    return find_nonzero(trial, others) == PAV_ACCEPTED;
}

static bool accept_nonzero(pav_point *point, void *data) {
    pav_trial *trial = data;
    return pav_trial_wants_witness(point, trial) ||
           !g_ptr_array_find(trial->suspects, trial->zero_denominator, NULL);
}

static bool is_nonzero_somewhere(pav_trial *trial) {
    const pav_expr *nonzero = pav_logic_sign(trial->logic, trial->zero_denominator, PAV_NONZERO);
    pav_query query = {.formula = pav_logic_and(trial->logic, trial->admissible, nonzero),
                       .accept = accept_nonzero,
                       .data = trial};
    return trial->example && pav_trial_find(trial, query) == PAV_ACCEPTED;
}

/* Looks for a pole among the points of the formula. It becomes the witness if the hypotheses that
 * it meets make the denominator zero; the others are not used, as they might be contradictory. */
static pav_search_result find_pole(pav_trial *trial, const pav_expr *formula) {
    pole p = {.trial = trial};
    pav_query query = {.formula = formula, .accept = accept_pole, .data = &p};
    pav_search_result found = pav_trial_find(trial, query);
    if (found == PAV_ACCEPTED && find_nonzero(trial, p.met) == PAV_NO_POINT) {
        trial->witness = g_steal_pointer(&p.point);
        trial->forcing = g_steal_pointer(&p.met);
        trial->witness_kind = PAV_POINT_EXCUSED;
        pav_trial_simplify(trial, formula);
    }
    g_clear_pointer(&p.point, pav_point_release);
    g_clear_pointer(&p.met, g_ptr_array_unref);
    return found;
}

/* Whether `zero_denominator` is certainly harmless. If it is certainly not, makes a witness. */
static bool check_denominator(pav_trial *trial) {
    pav_logic *logic = trial->logic;
    const pav_expr *needed = is_needed_and_zero(trial);
    const pav_expr *poles = pav_logic_and(logic, no_hypothesis_is_false(trial), needed);
    if (poles == pav_logic_constant(logic, false) || is_nonzero_somewhere(trial))
        return true;
    pav_search_result found = find_pole(trial, poles);
    if (found != PAV_ACCEPTED || trial->witness)
        return found == PAV_NO_POINT;
    if (is_left_free(trial))
        return true;
    /* A pole that meets every hypothesis may show more than the one that was found. */
    find_pole(trial, pav_logic_and(logic, trial->hypotheses, needed));
    return false;
}

bool pav_trial_check_denominators(pav_trial *trial) {
    enum { MAX_CHECKED = 40 };
    bool harmless = true;
    for (int i = 0; trial->suspects->len > 0 && !trial->witness && i < MAX_CHECKED; i++) {
        const pav_expr *denominator = trial->zero_denominator = trial->suspects->pdata[0];
        harmless &= check_denominator(trial);
        g_ptr_array_remove(trial->suspects, (void *)denominator);
    }
    if (!trial->forcing)
        trial->zero_denominator = NULL;
    return harmless && trial->suspects->len == 0;
}
