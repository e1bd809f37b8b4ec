/* What a point shows about the statement. No verdict but `proved` rests on anything else. */
#include "claims/search/trial/trial.h"

#include "base/rational.h"

enum { CLOSE_BITS = 100, MAX_TIES = 32, PLAIN_COORDINATE = 6 };

static bool has_ties(const pav_reading *reading) {
    return pav_reading_ties(reading)->len > 0;
}

/* With ties in the reading, an unknown truth could be a false one; then nothing is concluded. */
static pav_point_kind classify(const pav_trial *trial, const pav_reading *reading) {
    if (pav_reading_root(reading, 0)->truth != PAV_TRUE)
        return PAV_POINT_IRRELEVANT;
    guint last = trial->roots->len - 1;
    const pav_result *conclusion = pav_reading_root(reading, last);
    pav_outcome worst = conclusion->outcome;
    bool admissible = true;
    for (guint i = 1; i < last; i++) {
        const pav_result *hypothesis = pav_reading_root(reading, i);
        bool undefined = hypothesis->outcome != PAV_DEFINED && !pav_reading_is_unable(reading, i);
        if (hypothesis->truth == PAV_FALSE ||
            (hypothesis->truth == PAV_UNKNOWN && (!undefined || has_ties(reading))))
            return PAV_POINT_IRRELEVANT;
        admissible &= hypothesis->truth == PAV_TRUE;
        worst = MAX(worst, hypothesis->outcome);
    }
    if (worst >= PAV_UNABLE)
        return worst == PAV_POLE ? PAV_POINT_EXCUSED : PAV_POINT_IRRELEVANT;
    if (admissible && conclusion->truth != PAV_UNKNOWN)
        return conclusion->truth == PAV_TRUE ? PAV_POINT_HOLDS : PAV_POINT_FAILS;
    if (!has_ties(reading))
        return PAV_POINT_OUTSIDE;
    return conclusion->outcome == PAV_DEFINED ? PAV_POINT_DOUBTFUL : PAV_POINT_IRRELEVANT;
}

/* Breaks the ties that algebra shows to be exact. */
static void break_exact_ties(const pav_trial *trial, pav_point *point, pav_reading *reading) {
    for (guint i = 0; i < pav_reading_ties(reading)->len && i < MAX_TIES;) {
        const pav_expr *tie = pav_reading_ties(reading)->pdata[i];
        if (pav_tie_is_exact(trial, point, tie))
            pav_reading_break_tie(reading, tie);
        else
            i++;
    }
}

static pav_reading *read_roots(const pav_trial *trial, pav_point *point) {
    return pav_reading_new(point, trial->statement, trial->pool,
                           (const pav_expr *const *)trial->roots->pdata, trial->roots->len);
}

/* Whether the conclusion is true once the sides of each close tie are taken to be equal. */
static bool is_close(pav_trial *trial, const pav_point *point, pav_reading *reading) {
    long least = trial->agreement ? trial->agreement : LONG_MAX;
    for (int i = 0; i < MAX_TIES && has_ties(reading); i++) {
        const pav_expr *tie = pav_reading_ties(reading)->pdata[0];
        least = MIN(least, pav_reading_agreement(reading, tie));
        pav_reading_break_tie(reading, tie);
    }
    bool close = least >= CLOSE_BITS && classify(trial, reading) == PAV_POINT_HOLDS;
    trial->agreement = close ? least : trial->agreement;
    /* Far out, sides that differ may well look equal. At a plain point they probably are equal. */
    trial->doubtful |= least >= CLOSE_BITS && !close &&
                       pav_point_complexity(point) <= PLAIN_COORDINATE * (double)point->count;
    return close;
}

pav_point_kind pav_trial_judge(pav_trial *trial, pav_point *point, pav_reading **reading) {
    if (!pav_point_has_whole_integers(point, trial->statement))
        return PAV_POINT_IRRELEVANT;
    g_autoptr(pav_reading) own = read_roots(trial, point);
    pav_point_kind kind = classify(trial, own);
    if (kind == PAV_POINT_DOUBTFUL) {
        g_autoptr(pav_reading) supposed = read_roots(trial, point);
        kind = is_close(trial, point, supposed) ? PAV_POINT_CLOSE : kind;
    }
    if ((kind == PAV_POINT_IRRELEVANT || kind == PAV_POINT_DOUBTFUL) && has_ties(own)) {
        break_exact_ties(trial, point, own);
        kind = classify(trial, own);
    }
    if (reading)
        *reading = g_steal_pointer(&own);
    return kind;
}

pav_truth pav_trial_truth(const pav_trial *trial, pav_point *point, const pav_expr *condition) {
    g_autoptr(pav_reading) reading =
        pav_reading_new(point, trial->statement, trial->pool, &condition, 1);
    break_exact_ties(trial, point, reading);
    return pav_reading_root(reading, 0)->truth;
}
