/* Zeros of a denominator are excused, unless the hypotheses leave it no other value. */
#include "prove/claim/trial.h"

/* Where the denominator is needed and zero, and no hypothesis is false. */
static const pav_expr *needs_zero(pav_trial *trial, const pav_expr *denominator) {
    pav_logic *logic = trial->logic;
    const pav_expr *const *roots = (const pav_expr *const *)trial->roots->pdata;
    const pav_expr *needed = pav_logic_constant(logic, false), *formula = roots[0];
    for (guint i = 1; i < trial->roots->len; i++)
        needed = pav_logic_or(logic, needed, pav_logic_pole(logic, roots[i], denominator));
    for (guint i = 1; i + 1 < trial->roots->len; i++) {
        const pav_expr *undefined = pav_logic_or(logic, pav_logic_pole(logic, roots[i], NULL),
                                                 pav_logic_outside(logic, roots[i]));
        const pav_expr *holds = pav_logic_is(logic, roots[i], true);
        formula = pav_logic_and(logic, formula, pav_logic_or(logic, holds, undefined));
    }
    return pav_logic_and(logic, formula, needed);
}

static bool is_needed_and_zero(pav_trial *trial, pav_point *point) {
    const pav_expr *needed = pav_logic_constant(trial->logic, false);
    for (guint i = 1; i < trial->roots->len; i++)
        needed = pav_logic_or(
            trial->logic, needed,
            pav_logic_pole(trial->logic, trial->roots->pdata[i], trial->zero_denominator));
    g_autoptr(pav_reading) reading =
        pav_reading_new(point, trial->statement, trial->pool, &needed, 1);
    return pav_reading_root(reading, 0)->truth == PAV_TRUE;
}

/* The hypotheses that are true and defined at an excused point that needs the denominator. */
static GPtrArray *hypotheses_met(pav_trial *trial, pav_point *point) {
    g_autoptr(pav_reading) reading = NULL;
    if (pav_trial_judge(trial, point, &reading) != PAV_POINT_EXCUSED ||
        !is_needed_and_zero(trial, point))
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

static bool accept_pole(pav_point *point, void *data) {
    pav_trial *trial = data;
    trial->forcing = hypotheses_met(trial, point);
    if (trial->forcing)
        trial->witness = pav_point_copy(point);
    return trial->forcing != NULL;
}

static bool accept_any(pav_point *point, void *data) {
    (void)point;
    (void)data;
    return true;
}

/* Only hypotheses that the witness meets may be used: the others might contradict each other. */
static bool is_forced_to_zero(pav_trial *trial) {
    pav_logic *logic = trial->logic;
    const pav_expr *formula = pav_logic_and(
        logic, trial->roots->pdata[0], pav_logic_sign(logic, trial->zero_denominator, PAV_NONZERO));
    for (guint i = 0; i < trial->forcing->len; i++)
        formula =
            pav_logic_and(logic, formula, pav_logic_is(logic, trial->forcing->pdata[i], true));
    pav_query query = {.formula = formula, .accept = accept_any};
    return pav_trial_search(trial, query, PAV_SIDE_WORK) == PAV_NO_POINT;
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

/* Whether `zero_denominator` is certainly harmless. If it is certainly not, makes a witness. */
static bool check_denominator(pav_trial *trial) {
    pav_query query = {.formula = needs_zero(trial, trial->zero_denominator),
                       .accept = accept_pole,
                       .data = trial};
    if (query.formula == pav_logic_constant(trial->logic, false) || is_nonzero_somewhere(trial))
        return true;
    pav_search_result found = pav_trial_find(trial, query);
    if (found != PAV_ACCEPTED)
        return found == PAV_NO_POINT;
    if (is_forced_to_zero(trial)) {
        trial->witness_kind = PAV_POINT_EXCUSED;
        pav_trial_simplify(trial, query.formula);
    } else {
        g_clear_pointer(&trial->witness, pav_point_release);
        g_clear_pointer(&trial->forcing, g_ptr_array_unref);
    }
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
