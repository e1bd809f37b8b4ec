/* Makes a witness plainer, one coordinate at a time. The solver keeps the equations satisfied. */
#include "claims/search/trial/trial.h"

#include "base/rational.h"
#include "claims/search/boxes/box.h"

enum { SIMPLIFY_WORK = 20000000, SWEEPS = 2, NEIGHBOURS = 8 };

typedef struct {
    pav_trial *trial;
    const pav_expr *formula;
    int64_t work;
    mpq_t values[PAV_MAX_CLAIM_VARIABLES];
    mpq_srcptr wishes[PAV_MAX_CLAIM_VARIABLES];
    bool obeyed; /* the variable being varied took the value wished for */
    size_t varied;
} simplifier;

static bool accept_simpler(pav_point *point, void *data) {
    simplifier *s = data;
    pav_trial *trial = s->trial;
    pav_scoped(mpq) value;
    mpq_init(value);
    s->obeyed &= pav_field_get_rational(value, point->coordinates + s->varied) &&
                 mpq_equal(value, s->wishes[s->varied]);
    if (pav_point_complexity(point) >= pav_point_complexity(trial->witness) ||
        pav_trial_judge(trial, point).kind != trial->witness_kind ||
        (trial->witness_kind == PAV_POINT_UNMET &&
         pav_trial_truth(trial, point, s->formula) != PAV_TRUE))
        return false;
    pav_point_release(trial->witness);
    trial->witness = pav_point_copy(point);
    return true;
}

static bool try_value(simplifier *s, mpq_srcptr value) {
    const pav_point *witness = s->trial->witness;
    for (size_t i = 0; i < witness->count; i++)
        s->wishes[i] =
            pav_field_get_rational(s->values[i], witness->coordinates + i) ? s->values[i] : NULL;
    mpq_srcptr now = s->wishes[s->varied];
    if (s->work <= 0 || !s->obeyed ||
        (now && pav_rational_complexity(now) <= pav_rational_complexity(value)))
        return false;
    s->wishes[s->varied] = value;
    pav_guesses guesses = {.random = &s->trial->random, .fineness = 2, .wishes = s->wishes};
    pav_query query = {s->formula, accept_simpler, s, &guesses, false};
    return pav_solver_run(&s->trial->solver, &query, &s->work) == PAV_ACCEPTED;
}

/* The plainest numbers, and then the simplest in ever smaller ranges around the coordinate. */
static bool simplify_coordinate(simplifier *s) {
    static const char *const plainest[] = {"0",    "1", "-1",  "2",   "1/2", "-2",
                                           "-1/2", "3", "1/3", "1/4", "2/3"};
    pav_scoped(mpq) value;
    pav_scoped(mpq) centre;
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(value, centre, low, high, NULL);
    s->obeyed = true;
    for (size_t i = 0; i < G_N_ELEMENTS(plainest); i++) {
        mpq_set_str(value, plainest[i], 10);
        if (try_value(s, value))
            return true;
    }
    if (!pav_field_get_rational(centre, s->trial->witness->coordinates + s->varied))
        return false;
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        mpq_abs(value, centre);
        mpq_div_2exp(value, value, 1 + i * i);
        mpq_sub(low, centre, value);
        mpq_add(high, centre, value);
        pav_range_simplest(value, &(pav_range){.low = low, .high = high});
        if (try_value(s, value))
            return true;
    }
    return false;
}

void pav_trial_simplify(pav_trial *trial, const pav_expr *formula) {
    simplifier s = {.trial = trial, .formula = formula, .work = SIMPLIFY_WORK};
    size_t count = trial->witness->count;
    for (size_t i = 0; i < count; i++)
        mpq_init(s.values[i]);
    bool changed = !pav_point_has_formulas(trial->witness);
    for (int sweep = 0; sweep < SWEEPS && changed; sweep++) {
        changed = false;
        for (s.varied = 0; s.varied < count; s.varied++)
            changed |= simplify_coordinate(&s);
    }
    for (size_t i = 0; i < count; i++)
        mpq_clear(s.values[i]);
}
