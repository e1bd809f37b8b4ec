/* What a point shows about the statement. */
#include "claims/search/trial/trial.h"

/* The audit's work on one point, and the price of its unit in the search's. */
enum { MAX_TIES = 32, AUDIT_WORK = 400000, AUDIT_PRICE = 40, SOLE_POINT_FACTOR = 5 };

static bool is_undefined(const pav_result *result) {
    return result->outcome == PAV_POLE || result->outcome == PAV_OUTSIDE;
}

static pav_point_kind classify(const pav_trial *trial, const pav_reading *reading) {
    guint last = trial->roots->len - 1;
    bool open = false, unmet = false;
    for (guint i = 0; i < last; i++) {
        const pav_result *result = pav_reading_root(reading, i);
        if (result->truth == PAV_FALSE || (i == 0 && is_undefined(result)))
            return PAV_POINT_IRRELEVANT;
        unmet |= is_undefined(result);
        open |= result->truth == PAV_UNKNOWN && !is_undefined(result);
    }
    if (open || unmet)
        return open ? PAV_POINT_UNKNOWN : PAV_POINT_UNMET;
    const pav_result *conclusion = pav_reading_root(reading, last);
    if (conclusion->truth != PAV_UNKNOWN)
        return conclusion->truth == PAV_TRUE ? PAV_POINT_HOLDS : PAV_POINT_FAILS;
    static const pav_point_kind kinds[] = {[PAV_DEFINED] = PAV_POINT_TIED,
                                           [PAV_POLE] = PAV_POINT_EXCUSED,
                                           [PAV_UNABLE] = PAV_POINT_UNKNOWN,
                                           [PAV_OUTSIDE] = PAV_POINT_OUTSIDE};
    return kinds[conclusion->outcome];
}

/* Breaks the ties that algebra can. */
static void break_ties(const pav_trial *trial, pav_point *point, pav_reading *reading) {
    for (guint i = 0, turn = 0; i < pav_reading_ties(reading)->len && turn < MAX_TIES; turn++) {
        const pav_expr *tie = pav_reading_ties(reading)->pdata[i];
        pav_truth truth = pav_tie_truth(trial, point, tie, pav_reading_pool(reading));
        if (truth == PAV_UNKNOWN)
            i++;
        else
            pav_reading_break_tie(reading, tie, truth == PAV_TRUE);
    }
}

static pav_reading *read_roots(const pav_trial *trial, pav_point *point) {
    return pav_reading_new(point, trial->statement, trial->pool,
                           (const pav_expr *const *)trial->roots->pdata, trial->roots->len);
}

static pav_opinion certain(pav_point_kind kind) {
    return (pav_opinion){kind, kind, 0};
}

pav_opinion pav_trial_judge(const pav_trial *trial, pav_point *point) {
    if (!pav_point_has_whole_integers(point, trial->statement))
        return certain(PAV_POINT_IRRELEVANT);
    g_autoptr(pav_reading) reading = read_roots(trial, point);
    pav_opinion opinion = certain(classify(trial, reading));
    if (pav_point_is_open(opinion.kind) && trial->auditor) {
        int64_t allowed = (int64_t)AUDIT_WORK *
                          (point->count ? 1 : SOLE_POINT_FACTOR * trial->options->effort),
                work = allowed;
        pav_point_kind own = opinion.kind;
        opinion = pav_point_audit(trial->auditor, point, false, &work);
        opinion.kind = opinion.kind == PAV_POINT_UNKNOWN ? own : opinion.kind;
        point->work += AUDIT_PRICE * (allowed - work);
    }
    bool seems_to_hold = opinion.kind == PAV_POINT_TIED && opinion.supposed == PAV_POINT_HOLDS;
    if (!pav_point_is_open(opinion.kind) || seems_to_hold)
        return opinion;
    break_ties(trial, point, reading);
    pav_point_kind kind = classify(trial, reading);
    opinion.kind = MAX(opinion.kind, kind);
    return pav_point_is_open(kind) ? opinion : certain(kind);
}

pav_truth pav_trial_truth(const pav_trial *trial, pav_point *point, const pav_expr *condition) {
    g_autoptr(pav_reading) reading =
        pav_reading_new(point, trial->statement, trial->pool, &condition, 1);
    break_ties(trial, point, reading);
    return pav_reading_root(reading, 0)->truth;
}

bool pav_trial_is_exact_at(const pav_trial *trial, pav_point *point) {
    g_autoptr(pav_reading) reading = read_roots(trial, point);
    return pav_reading_is_exact(reading);
}
